import { Engine, RendererAdapterKey } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";

const actions = {
  jump: ["Space", "GamepadA"],
  left: ["KeyA", "GamepadLeftStickLeft"],
  right: ["KeyD"],
  fire: ["MouseLeft", "GamepadRT"],
  aim: ["MouseRight", "GamepadButton2"],
  zoom: ["WheelDown"],
};

export let engine, input;
/** What `navigator.getGamepads` returns: Chromium's protocol has no way to plug in a pad. */
export const pads = [];
let log = [];

/** A 400 by 300 canvas at (100, 50) that shows 800 by 600 virtual pixels, with UI along its top. */
export async function start(options = {}) {
  document.body.innerHTML = `
    <canvas style="position:absolute;left:100px;top:50px;width:400px;height:300px;background:#247"></canvas>
    <input id="name"><div id="notes" contenteditable>notes</div><div id="host"></div><div style="height:3000px"></div>`;
  document.querySelector("#host").attachShadow({ mode: "open" }).innerHTML = "<textarea></textarea>";
  navigator.getGamepads = () => pads;
  const adapter = {
    canvas: document.querySelector("canvas"),
    canvasToVirtual: (x, y) => ({ x: x * 2, y: y * 2 }),
    screenToWorld: (x, y) => ({ x: x + 1000, y }),
    hitTestUI: (_x, y) => y < 40,
  };
  engine = new Engine({ autoRun: false });
  engine.use(new InputPlugin({ actions, preventDefaultKeys: ["Space"], ...options }));
  engine.use({
    name: "renderer",
    version: "1",
    install: (context) => context.register(RendererAdapterKey, adapter),
  });
  await engine.start();
  input = engine.context.resolve(InputManagerKey);
  for (const player of [0, 1]) {
    const reader = input.player(player);
    for (const name of Object.keys(actions)) {
      const label = player === 0 ? name : `${name}@${player}`;
      reader.onAction(name, () => log.push(`+${label}`));
      reader.onActionReleased(name, () =>
        log.push(`${reader.isJustReleasedByPlayer(name) ? "-" : "!"}${label}`),
      );
    }
  }
}

/** Runs a frame, and gives its presses (+), releases (-) and forced releases (!). */
export function frame() {
  log = [];
  engine.loop.tick(1000 / 60);
  return log;
}

export function plug(index, mapping = "standard") {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  return (pads[index] = { index, id: `Pad ${index}`, connected: true, mapping, buttons, axes: [0, 0, 0, 0] });
}
