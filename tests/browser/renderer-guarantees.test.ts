import { join } from "node:path";
import { build } from "vite";
import { expect, it } from "vitest";
import { sourceAliases } from "../../scripts/source-aliases.js";
import { artFolder } from "../../src/presentation/renderer/renderer.fixture.js";
import { pixelsOf, repositoryRoot } from "../support/browser.js";
import { play } from "./renderer-game.fixture.js";
import { BLACK, BLUE, GREEN, RED, describeOnStage } from "./renderer-page.fixture.js";

const folder = artFolder();

describeOnStage("what the renderer guarantees", ({ open, run, url }) => {
  it("shows the picture of a checkpoint after restoring it, backward and forward", async () => {
    const { taken, restored } = await run(async () => {
      await boot();
      await engine.scenes.replace(new game.Meadow());
      const saves = Array.from(
        { length: 6 },
        () => (step(25), { saved: checkpoint(engine), hash: capture().hash }),
      );
      const order = [0, 5, 2, 1, 4, 3, 0];
      return {
        taken: order.map((i) => saves[i].hash),
        restored: order.map((i) => {
          restore(engine, saves[i].saved);
          const { hash } = capture();
          step(7);
          return hash;
        }),
      };
    });
    expect(new Set(taken).size).toBe(6);
    expect(restored).toEqual(taken);
  });

  it("has the checksums of plain Node in a minified build, on a page that forbids eval", async () => {
    const entry = join(repositoryRoot, "tests/browser/renderer-game.fixture.ts");
    const { output } = await build({
      configFile: false,
      logLevel: "error",
      resolve: { alias: sourceAliases },
      build: {
        write: false,
        minify: true,
        modulePreload: false,
        rolldownOptions: {
          input: entry,
          preserveEntrySignatures: "strict",
          output: { entryFileNames: "game.js", chunkFileNames: "[hash].js" },
        },
      },
    });
    const page = await open({ draws: false });
    await page.route("**/built/*", (route) => {
      const name = route.request().url().split("/").at(-1);
      const body =
        name === "main.js"
          ? 'import { play } from "./game.js"; window.sums = play("/art", true);'
          : output.find((file) => file.fileName === name)?.code;
      if (body) return route.fulfill({ body, contentType: "text/javascript" });
      const headers = { "content-security-policy": "script-src 'self'", "content-type": "text/html" };
      return route.fulfill({ body: '<script type="module" src="main.js"></script>', headers });
    });
    await page.goto(url("/built/index.html"));
    const headless = await play(folder, false);
    expect(new Set(headless).size).toBe(15);
    expect(await page.evaluate(() => window.sums)).toEqual(headless);
  });

  it.each([1, 1.5, 2])(
    "lands a click on the right button at device scale %s, and after a resize",
    async (deviceScaleFactor) => {
      const page = await open({ deviceScaleFactor, viewport: { width: 500, height: 300 } });
      await page.evaluate(async () => {
        document.body.innerHTML = '<div style="position:fixed;inset:30px 10px 10px 40px;padding:5px"></div>';
        await boot(
          { container: document.body.firstChild },
          { layers: [{ name: "hud", order: 1, space: "screen" }] },
        );
        scene.spawn(gfx.CameraEntity, { zoom: 2, position: { x: 30, y: 0 } });
        window.taps = [];
        const interactive = { consumeOnInteraction: true };
        put(box(0xff0000, 10, 10, { layer: "hud", interactive }), 20, 20).onPointer("tap", () =>
          taps.push("red"),
        );
        put(box(0x00ff00, 10, 10, { layer: "hud", interactive }), 30, 20).onPointer("tap", () =>
          taps.push("green"),
        );
        put(box(0x0000ff, 5), 50, 10).onPointer("tap", () => taps.push("blue"));
        const adapter = engine.context.resolve(core.RendererAdapterKey);
        adapter.canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
          const { x, y } = adapter.canvasToVirtual(offsetX, offsetY);
          if (!adapter.hitTestUI(x, y)) taps.push(adapter.screenToWorld(x, y).x < 52.5 ? "left" : "right");
        });
        step();
      });
      for (const size of [
        { width: 500, height: 300 },
        { width: 333, height: 471 },
      ]) {
        await page.setViewportSize(size);
        await page.waitForFunction(
          (width) => Math.abs(renderer.canvasSize.width - width) < 1,
          size.width - 60,
        );
        // Each button is found by its pixels, and pressed just inside its left and its right edge.
        const { width, height, at } = await pixelsOf(page);
        for (const channel of [0, 1, 2]) {
          const [xs, ys] = [[], []];
          for (let i = 0; i < width * height; i++) {
            const pixel = at(i % width, i / width);
            if (pixel[channel] !== 255 || pixel[0] + pixel[1] + pixel[2] !== 255) continue;
            xs.push((i % width) / deviceScaleFactor);
            ys.push(Math.floor(i / width) / deviceScaleFactor);
          }
          for (const x of [Math.min(...xs) + 1, Math.max(...xs) - 0.5])
            await page.mouse.click(x, ys[ys.length >> 1]);
        }
        expect(await page.evaluate(() => taps.splice(0).map(String).sort())).toEqual([
          "blue",
          "blue",
          "green",
          "green",
          "left",
          "red",
          "red",
          "right",
        ]);
        expect(await page.evaluate(() => renderer.canvas.width / renderer.canvasSize.width)).toBeCloseTo(
          deviceScaleFactor,
        );
      }
    },
  );

  it("fits the virtual area in each mode, and leaves canvas layers unclipped", async () => {
    const seen = await run(async () => {
      await boot(
        { virtualWidth: 100, virtualHeight: 50 },
        { layers: [{ name: "page", order: 1, space: "canvas" }] },
      );
      put(box(0x0000ff, 900), -400, -400);
      put(box(0xff0000, 100, 50));
      put(box(0x00ff00, 10, 10, { layer: "page" }));
      return ["letterbox", "expand", "cover", "stretch"].map((mode) => {
        renderer.setFit({ mode });
        return [...colors([5, 5], [100, 20], [100, 30]), renderer.virtualToCanvas(100, 50).x];
      });
    });
    expect(seen).toEqual([
      [GREEN, BLACK, RED, 200],
      [GREEN, BLUE, RED, 200],
      [GREEN, RED, RED, 250],
      [GREEN, RED, RED, 200],
    ]);
  });

  it("brings the picture back after a lost context, while the game runs on", async () => {
    const seen = await run(async () => {
      const layers = [{ name: "map", renderTarget: { width: 20, height: 20, refresh: "on-demand" } }];
      await boot({ virtualHeight: 140 }, { layers, preload: [gfx.texture("cells.png")] });
      const stops = [
        { offset: 0, color: 0xff0000 },
        { offset: 1, color: 0x0000ff },
      ];
      put(box(gfx.linearGradient({ stops }), 20, 20, { layer: "map" }));
      const baked = renderer.createTexture((g) => g.star(0, 0, 5, 12).fill(0xffff00));
      ["cells.png", "map", baked].forEach((texture, i) =>
        put(new gfx.SpriteComponent({ texture }), i * 40).fx.addEffect(gfx.bloom()),
      );
      for (const bitmap of [false, true])
        put(new gfx.TextComponent({ text: "Hi", bitmap, style: { fill: 0xffffff } }), bitmap * 60, 60);
      const before = capture().hash;
      const events = [];
      const next = () =>
        new Promise((resolve) =>
          engine.events.once("graphics:context", (event) => setTimeout(resolve, 0, events.push(event.lost))),
        );
      const extension = renderer.application.renderer.gl.getExtension("WEBGL_lose_context");
      extension.loseContext();
      await next();
      step(3);
      const during = [renderer.contextLost, engine.loop.frameCount];
      extension.restoreContext();
      await next();
      step();
      return { events, during, same: capture().hash === before, lost: renderer.contextLost };
    });
    expect(seen).toEqual({ events: [true, false], during: [true, 3], same: true, lost: false });
  });

  it.each([
    [1, 200],
    [1.5, 200],
    [1, 276],
  ])(
    "keeps pixel art still under a moving camera, at device scale %s and width %s",
    async (deviceScaleFactor, width) => {
      const seen = await run(
        async (width) => {
          const size = { width, height: width * 0.75, virtualWidth: 200, virtualHeight: 150 };
          await boot(
            { ...size, pixelArtPreset: true },
            { preload: [gfx.texture("ground.png"), gfx.texture("checker.png")] },
          );
          for (let i = 0; i < 80; i++)
            put(
              new gfx.SpriteComponent({ texture: "ground.png" }),
              (i % 10) * 16 - 48,
              Math.floor(i / 10) * 16 - 48,
            );
          const hero = put(
            new gfx.SpriteComponent({ texture: "checker.png", anchor: { x: 0.5, y: 0.5 } }),
          ).entity;
          scene.spawn(gfx.CameraEntity, { follow: hero, zoom: 3 });
          const isHero = (color) => color === 0xff0000 || color === 0x00ff00 || color === 0x0000ff;
          const isGround = (color) => color === 0xffff00 || color === 0xff00ff || color === 0x00ffff;
          const seen = { foreign: 0, heroChanged: 0, shifts: [] };
          let last = capture();
          for (let frame = 0; frame < 40; frame++) {
            hero.get(core.Transform).translate(0.37, 0);
            step();
            const now = capture();
            seen.foreign += now.count((color) => !isHero(color) && !isGround(color));
            seen.heroChanged += now.count(
              (color, x, y) => (isHero(color) || isHero(last.at(x, y))) && color !== last.at(x, y),
            );
            // The ground must be the last frame's, moved by whole pixels and otherwise the same.
            const slid = (by) =>
              !now.count((color, x, y) => y < 30 && x < now.width - 4 && color !== last.at(x + by, y));
            seen.shifts.push([0, 1, 2, 3].find(slid) ?? "shimmer");
            last = now;
          }
          return seen;
        },
        width,
        deviceScaleFactor === 1 ? undefined : { deviceScaleFactor },
      );
      expect(seen).toMatchObject({ foreign: 0, heroChanged: 0 });
      expect([...new Set(seen.shifts)].sort()).toEqual([1, 2]);
    },
  );

  it("leaves no texture, buffer or Pixi object behind after 100 scene changes", async () => {
    const [early, late] = await run(async () => {
      const live = { Texture: new Set(), Buffer: new Set(), Framebuffer: new Set(), Renderbuffer: new Set() };
      const gl = WebGL2RenderingContext.prototype;
      for (const [kind, made] of Object.entries(live)) {
        const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]];
        gl[`create${kind}`] = function () {
          const object = create.call(this);
          return (made.add(object), object);
        };
        gl[`delete${kind}`] = function (object) {
          made.delete(object);
          remove.call(this, object);
        };
      }
      await boot({ virtualHeight: 140 });
      const size = (node) => node.children.reduce((sum, child) => sum + size(child), 1);
      const visit = async (i) => {
        const layers = [
          { name: "map", renderTarget: { width: 20, height: 20 } },
          { name: "group", isRenderGroup: true },
        ];
        window.scene = sceneOf({
          layers,
          preload: [gfx.texture("checker.png"), gfx.spritesheet("pack.json")],
        });
        await engine.scenes.replace(scene);
        const stops = [
          { offset: 0, color: i },
          { offset: 1, color: 0xffffff },
        ];
        put(box(gfx.linearGradient({ stops }), 20 + i, 20, { layer: "map" }));
        put(box(0xff0000, 9, 9, { layer: "group" })).setMask(
          gfx.rectMask({ x: 0, y: 0, width: 1 + i, height: 5 }),
        );
        for (const texture of ["checker.png", "flag.png", "map"])
          put(new gfx.SpriteComponent({ texture })).fx.addEffect(gfx.vignette());
        put(new gfx.TextComponent({ text: `Level ${100 + i}` }));
        step();
      };
      const census = async () => {
        await engine.scenes.replace(sceneOf());
        step();
        return {
          nodes: size(renderer.application.stage),
          ...Object.fromEntries(Object.entries(live).map(([kind, made]) => [kind, made.size])),
        };
      };
      for (let i = 0; i < 3; i++) await visit(i);
      const early = await census();
      for (let i = 0; i < 100; i++) await visit(i);
      return [early, await census()];
    });
    expect(early.Texture).toBeGreaterThan(0);
    expect(late).toEqual(early);
  });

  it("says so on the page when there is no WebGL", async () => {
    const page = await open();
    const refusal = await page.evaluate(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
      };
      Object.defineProperty(navigator, "gpu", { value: undefined });
      return boot().catch(String);
    });
    expect(refusal).toMatch(/needs WebGL/);
    expect(await page.getByRole("alert").innerText()).toMatch(/This game needs WebGL/);
    expect(await page.locator("canvas").count()).toBe(0);
  });

  it("finds pointer targets while drawing is off, reports fullscreen once, and takes its canvas when destroyed", async () => {
    const page = await open();
    await page.evaluate(async () => {
      await boot();
      window.heard = [];
      engine.events.on("screen:fullscreen", ({ active }) => heard.push(active));
      renderer.drawingEnabled = false;
      put(box(0xff0000), 50, 50).onPointer("tap", () => renderer.requestFullscreen());
      step();
    });
    expect((await pixelsOf(page)).at(60, 60)).not.toEqual([255, 0, 0, 255]);
    await page.mouse.click(60, 60);
    await page.waitForFunction(() => renderer.isFullscreen && heard.length > 0);
    await page.evaluate(() => renderer.exitFullscreen());
    await page.waitForFunction(() => heard.length > 1);
    expect(await page.evaluate(() => (engine.destroy(), heard))).toEqual([true, false]);
    expect(await page.locator("canvas").count()).toBe(0);
  });
});
