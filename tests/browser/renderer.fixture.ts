import * as core from "reprise";
import * as gfx from "reprise/renderer";
import * as rewind from "reprise/rewind";
import { runFrames } from "./frames.fixture.js";
import * as game from "./renderer-game.fixture.js";

/** Starts an engine whose frames run by hand, and enters a scene made from `scene`'s fields. */
export async function boot(config = {}, scene = {}, plugins = []) {
  const renderer = new gfx.RendererPlugin({ width: 200, height: 150, ...config });
  const engine = await core.createTestEngine({ seed: 1 }, [renderer, ...plugins]);
  engine.assets.base = "/art";
  const step = (frames = 1, dtMs = undefined) => runFrames(engine, frames, dtMs);
  Object.assign(window, { engine, renderer, step, scene: sceneOf(scene) });
  await engine.scenes.push(window.scene);
}

export function sceneOf(fields = {}) {
  return Object.assign(new (class extends core.Scene {})(), { name: "test" }, fields);
}

/** Spawns an entity at a point with one visual, and returns the visual. */
export function put(visual, x = 0, y = 0, into = window.scene) {
  const entity = into.spawn("thing");
  entity.add(new core.Transform({ position: { x, y } }));
  return entity.add(visual);
}

export function box(color, width = 20, height = width, options = {}) {
  return new gfx.GraphicsComponent(options).draw((g) => g.rect(0, 0, width, height).fill(color));
}

/** A scene that fills the virtual area, and far beyond it, with one colour. */
export function plain(color, fields = {}) {
  const scene = sceneOf({ ...fields, onEnter: () => put(box(color, 2000), -900, -900, scene) });
  return scene;
}

/** Plays a change of scene that lasts one second, and gives the colours at `points` at each quarter of it. */
export async function quarters(change, points) {
  const settled = () => new Promise((resolve) => setTimeout(resolve));
  const done = change();
  while (!window.engine.scenes.isTransitioning) await settled();
  const seen = [colors(...points)];
  for (let i = 0; i < 4; i++) {
    window.step(1, 250);
    seen.push(colors(...points));
  }
  await done;
  return seen;
}

/** The canvas as it is after drawing the present state, with `at(x, y)` giving `0xRRGGBB` at a device pixel. */
export function capture() {
  const canvas = window.renderer.captureCanvas();
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const at = (x, y) => {
    const i = (Math.floor(y) * width + Math.floor(x)) * 4;
    return (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
  };
  const hash = data.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 1);
  const count = (test) => {
    let found = 0;
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (test(at(x, y), x, y)) found++;
    return found;
  };
  return { width, height, at, hash, count };
}

/** The colours at some points, each as `"#rrggbb"`. */
export function colors(...points) {
  const { at } = capture();
  return points.map(([x, y]) => `#${at(x, y).toString(16).padStart(6, "0")}`);
}

Object.assign(window, {
  core,
  gfx,
  game,
  ...rewind,
  boot,
  sceneOf,
  put,
  box,
  capture,
  colors,
  plain,
  quarters,
});
