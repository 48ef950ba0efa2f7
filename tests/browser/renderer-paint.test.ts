import { expect, it } from "vitest";
import { BLACK, BLUE, describeOnStage, GREEN, RED, WHITE, YELLOW } from "./renderer-page.fixture.js";

describeOnStage("gradients, text and effects in a browser", ({ run }) => {
  it("runs a linear gradient from its start to its end, in any direction and either space", async () => {
    const seen = await run(async () => {
      await boot();
      const stops = [0xff0000, 0xff0000, 0x0000ff, 0x0000ff].map((color, i) => ({ offset: i / 3, color }));
      return [
        [{ start: { x: 0.6, y: 0 }, end: { x: 0.8, y: 0 } }, [55, 50], [85, 50]],
        [{ start: { x: 1, y: 0 }, end: { x: 0, y: 1 } }, [95, 5], [5, 95]],
        [{ start: { x: 20, y: 80 }, end: { x: 80, y: 20 }, space: "global" }, [5, 95], [95, 5]],
      ].map(([line, ...points]) => {
        put(
          new gfx.GraphicsComponent().draw((g) =>
            g.rect(0, 0, 100, 100).fill(gfx.linearGradient({ ...line, stops })),
          ),
        );
        return colors(...points);
      });
    });
    expect(seen).toEqual(Array(3).fill([RED, BLUE]));
  });

  it("shows what is behind the clear middle of a radial gradient", async () => {
    const seen = await run(async () => {
      await boot({ backgroundColor: 0x00ff00 });
      const stops = [
        { offset: 0.5, color: 0xff0000, alpha: 0 },
        { offset: 0.9, color: 0xff0000 },
      ];
      put(
        new gfx.GraphicsComponent().draw((g) => g.rect(0, 0, 100, 100).fill(gfx.radialGradient({ stops }))),
      );
      return colors([50, 50], [2, 2]);
    });
    expect(seen).toEqual([GREEN, RED]);
  });

  it("draws text white by default, outlines it with a gradient, and keeps it when it outgrows a texture", async () => {
    const counts = await run(async () => {
      await boot();
      const fill = gfx.linearGradient({ stops: [{ offset: 0, color: 0x0000ff }] });
      const rows = Math.ceil(renderer.capabilities.maxTextureSize / 100);
      return [
        [{ text: "H", style: { fontSize: 80 } }, 0xffffff],
        [{ text: "H", style: { fontSize: 80, stroke: { fill, width: 8 } } }, 0x0000ff],
        [{ text: "H\n".repeat(rows), style: { fontSize: 100, lineHeight: 110, fill: 0xff0000 } }, 0xff0000],
      ].map(([options, color]) => {
        const text = put(new gfx.TextComponent(options));
        const count = capture().count((each) => each === color);
        text.visible = false;
        return count;
      });
    });
    for (const count of counts) expect(count).toBeGreaterThan(200);
  });

  it("lays split text out as plain text is, with leading and broken words", async () => {
    const sizes = await run(async () => {
      await boot();
      const options = [
        { text: "a\n\nb", style: { leading: 12 } },
        { text: "I Illimitability ill", style: { wordWrap: true, wordWrapWidth: 80, breakWords: true } },
      ];
      return options.map((each) =>
        [gfx.TextComponent, gfx.SplitTextComponent].map((Kind) => put(new Kind(each)).localBounds),
      );
    });
    for (const [plain, split] of sizes) {
      expect(split.height).toBeCloseTo(plain.height, 0);
      expect(Math.abs(split.width - plain.width)).toBeLessThan(4);
    }
  });

  it("keeps a visual's blend mode under an effect or a soft mask, and after them", async () => {
    const seen = await run(async () => {
      await boot({ backgroundColor: 0x00ff00 });
      const light = put(box(0xff0000, 40, 40, { blendMode: "add" }), 50, 50);
      const effect = light.fx.addEffect(gfx.vignette({ alpha: 0 }));
      return [
        () => {},
        () => effect.remove(),
        () => light.setMask(gfx.rectMask({ x: 0, y: 0, width: 5, height: 5 })).setInverse(true),
        () => light.clearMask(),
        () => (light.fx.addEffect(gfx.vignette({ alpha: 0 })), (light.blendMode = "normal")),
      ].flatMap((change) => (change(), colors([70, 70])));
    });
    expect(seen).toEqual([YELLOW, YELLOW, YELLOW, YELLOW, RED]);
  });

  it("keeps an inverse mask's hole open while it fades, in place under a scene's effect, and clear of a glow", async () => {
    const [faded, filtered, glow] = await run(async () => {
      await boot();
      const wall = put(box(0xffffff, 60, 60, { alpha: 0.5 }), 100, 50);
      wall.setMask(gfx.rectMask({ x: 20, y: 20, width: 20, height: 20 })).setInverse(true);
      const faded = colors([130, 80]);
      wall.alpha = 1;
      scene.use(gfx.SceneRenderTreeKey).fx.addEffect(gfx.vignette({ alpha: 0 }));
      scene.use(gfx.SceneRenderTreeKey).defaultLayer.fx.addEffect(gfx.vignette({ alpha: 0 }));
      const filtered = colors([130, 80], [105, 55], [5, 5]);
      wall.fx.addEffect(gfx.bloom());
      return [faded, filtered, colors([96, 80])[0]];
    });
    expect([faded, filtered]).toEqual([[BLACK], [BLACK, WHITE, BLACK]]);
    expect(glow).not.toBe(BLACK);
  });

  it("refuses a mask with an unknown texture, and keeps the mask that it had", async () => {
    const [messages, seen] = await run(async () => {
      await boot();
      const wall = put(box(0xffffff, 60));
      wall.setMask(gfx.rectMask({ x: 0, y: 0, width: 20, height: 20 }));
      const tree = scene.use(gfx.SceneRenderTreeKey);
      const messages = [wall, tree, tree.defaultLayer].map((owner) => {
        try {
          owner.setMask(gfx.textureMask("fog.png"));
        } catch (error) {
          return error.message;
        }
      });
      return [messages, colors([10, 10], [40, 40])];
    });
    expect(messages).toEqual(Array(3).fill(expect.stringMatching(/^setMask: no texture .* "fog.png"/)));
    expect(seen).toEqual([WHITE, BLACK]);
  });
});
