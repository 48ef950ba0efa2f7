import { advanceFrames, Engine, Scene } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { onTestFinished } from "vitest";
import { UIPlugin, UISurface } from "./index.js";

/** A scene made from `fields`. */
export const sceneOf = (fields = {}) =>
  Object.assign(new (class extends Scene {})(), { name: "test" }, fields);

/** An engine with input and UI but no renderer, in an empty scene. */
export async function uiGame({
  actions = {},
  plugins = [],
  fields = {},
  base = "",
  ui = new UIPlugin(),
} = {}) {
  const engine = new Engine({ seed: 1 });
  for (const plugin of [new InputPlugin({ actions }), ...(ui ? [ui] : []), ...plugins]) engine.use(plugin);
  engine.assets.base = base;
  await engine.start();
  onTestFinished(() => engine.destroy());
  const scene = sceneOf(fields);
  await engine.scenes.push(scene);
  const input = engine.context.resolve(InputManagerKey);
  const step = (frames = 1) => advanceFrames(engine, frames);
  const tap = (...codes) => {
    for (const code of codes) {
      input.fireKeyDown(code);
      step();
      input.fireKeyUp(code);
      step();
    }
  };
  const surface = (options = {}, where = scene) => where.spawn("ui").add(new UISurface(options));
  return { engine, scene, ui, input, step, tap, surface };
}
