// @compiled
import { expect, it } from "vitest";
import { advanceFrames, createTestEngine } from "../../src/core/index.js";
import { checksum } from "../../src/history/rewind/index.js";
import { Gig } from "../../src/presentation/audio/audio.fixture.js";
import { describeInBrowser } from "../support/browser.js";

describeInBrowser("particles and lighting in a browser", ({ open }) => {
  const run = async (test, options) =>
    (await open("/tests/browser/particles-lighting.fixture.ts", options)).evaluate(test);

  it("has the checksum of plain Node with no plugin, and leaves no texture behind", async () => {
    const node = await createTestEngine({ seed: 1 });
    await node.scenes.push(new Gig());
    advanceFrames(node, 40);
    const [sum, ...textures] = await run(
      async () => {
        await start(
          {
            renderers: { soft: lit.shaderLighting() },
            defaultRenderer: "soft",
            bounce: { strength: 0.5, radius: 8 },
          },
          new window.Gig(),
        );
        step(40);
        const seen = [window.checksum(engine)];
        for (let i = 0; i < 100; i++) {
          await engine.scenes.replace(new window.Gig());
          step();
          if (i === 2 || i === 99)
            seen.push(renderer.application.renderer.texture.managedTextures.filter(Boolean).length);
        }
        return seen;
      },
      { draws: false },
    );
    expect(sum).toBe(checksum(node));
    expect(textures[1]).toBe(textures[0]);
  });

  it("draws particles in their tint and blend mode, left behind or carried along", async () => {
    const seen = await run(async () => {
      await start({ ambient: { level: 1 } }, plain(0x0000ff));
      const config = { lifetime: 9, shape: { type: "pixel", size: 10 }, tint: 0xff0000 };
      const emitters = [{}, { simulationSpace: "local", blendMode: "add" }].map((more, i) =>
        put(new dust.ParticleEmitterComponent({ ...config, ...more }), 20, 20 + 40 * i),
      );
      for (const emitter of emitters) {
        emitter.burst(1);
        emitter.entity.get(core.Transform).translate(50, 0);
      }
      step();
      return colors([20, 20], [70, 20], [20, 60], [70, 60]);
    });
    expect(seen).toEqual(["#ff0000", "#0000ff", "#0000ff", "#ff00ff"]);
  });

  it("draws what levelAt says under a moved camera, with hard and with soft shadows", async () => {
    const [hard, soft, bounced] = await run(async () => {
      const renderers = { hard: lit.overlayLighting({ resolutionScale: 1 }), soft: lit.shaderLighting() };
      await start({ renderers, defaultRenderer: "hard" }, sceneOf());
      const results = [];
      for (const [lighting, size] of [
        [{}, 0],
        [{ renderer: "soft" }, 24],
        [{ bounce: { strength: 1, radius: 20 } }, 0],
      ]) {
        await engine.scenes.replace((window.scene = plain(0xffffff, { lighting })));
        scene.spawn(gfx.CameraEntity, { position: new core.Vec2(50, 0), zoom: 2 });
        put(new lit.LightSource({ radius: 120, size, cone: { angle: 3, softness: 0.3 } }), 5, 0)
          .entity.get(core.Transform)
          .rotate(0.2);
        put(new lit.LightOccluder({ shape: { type: "box", width: 10, height: 10 } }), 45, -12);
        put(new lit.LightOccluder({ shape: { type: "circle", radius: 6 } }), 50, 14);
        step();
        const world = scene.use(lit.LightingWorldKey);
        const errorAt = (color, x, y) =>
          (color & 255) / 255 - world.levelAt(50 + (x - 99.5) / 2, (y - 74.5) / 2);
        const { count } = capture();
        results.push({
          brighter: count((...at) => errorAt(...at) > 0.04),
          darker: count((...at) => errorAt(...at) < -0.04),
        });
      }
      return results;
    });
    // Of 30,000 pixels, a few on the very edge of a shadow may fall either way.
    for (const { brighter, darker } of [hard, soft]) expect(brighter + darker).toBeLessThan(150);
    expect(bounced.brighter).toBeGreaterThan(500);
    expect(bounced.darker).toBeLessThan(150);
  });
});
