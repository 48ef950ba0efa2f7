import * as React from "react";
import * as core from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import * as react from "reprise/react";
import * as gfx from "reprise/renderer";
import * as rewind from "reprise/rewind";
import * as ui from "reprise/ui";
import { kernelOf } from "../../src/core/internal.js";
import { runFrames } from "./frames.fixture.js";
import * as game from "./ui-game.fixture.js";

/** Starts an engine of 400 by 300 that fills the page, whose frames run by hand, and makes its parts globals. */
export async function boot(options = {}, { withInput = true } = {}) {
  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = "width:100vw;height:100vh";
  const renderer = new gfx.RendererPlugin({ width: 400, height: 300, container, pixi: { antialias: false } });
  const plugin = new ui.UIPlugin(options);
  const devices = withInput ? [new InputPlugin({ actions: { fire: ["MouseLeft"], type: ["KeyA"] } })] : [];
  const engine = await core.createTestEngine({ seed: 1 }, [
    plugin,
    renderer,
    ...devices,
    new react.UIReactPlugin(),
  ]);
  const sceneOf = (fields = {}) =>
    Object.assign(new (class extends core.Scene {})(), { name: "test" }, fields);
  const log = [];
  const step = (frames = 1) => runFrames(engine, frames);
  Object.assign(window, {
    core,
    gfx,
    ui,
    react,
    React,
    rewind,
    game,
    engine,
    renderer,
    plugin,
    log,
    step,
    sceneOf,
    capture,
  });
  window.note =
    (name) =>
    (...args) =>
      log.push([name, ...args].join(" "));
  window.present = () => kernelOf(engine).frames.present(16);
  window.resimulate = () => kernelOf(engine).frames.simulate(kernelOf(engine).frames.sample(16), false);
  if (!withInput) return;
  const scene = sceneOf();
  await engine.scenes.push(scene);
  const input = engine.context.resolve(InputManagerKey);
  for (const action of ["fire", "type"]) input.onAction(action, () => log.push(`game ${action}`));
  Object.assign(window, { scene, surface: (props) => scene.spawn("ui").add(new ui.UISurface(props)) });
}

/** The canvas after drawing: `at(x, y)` is `0xRRGGBB`, and `inkRight(y0, y1)` the last column that is not black. */
function capture() {
  const canvas = window.renderer.captureCanvas();
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const at = (x, y) => {
    const i = (y * width + x) * 4;
    return (data[i] << 16) | (data[i + 1] << 8) | data[i + 2];
  };
  const inkRight = (top = 0, bottom = height) => {
    for (let x = width - 1; x >= 0; x--) for (let y = top; y < bottom; y++) if (at(x, y) !== 0) return x;
    return -1;
  };
  return { at, inkRight, hash: data.reduce((sum, byte) => Math.imul(sum ^ byte, 16777619), 1) };
}
