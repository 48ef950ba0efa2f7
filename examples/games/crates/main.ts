import { Engine } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { HEIGHT, WIDTH } from "./art.js";
import { keepRecords } from "./records.js";
import { actions, Yard } from "./yard.js";

const container = document.querySelector("main")!;
export const engine = new Engine({ seed: 1 });
engine.use(
  new RendererPlugin({
    width: WIDTH,
    height: HEIGHT,
    container,
    backgroundColor: 0x0d1020,
    pixi: { antialias: true },
  }),
);
engine.use(new InputPlugin({ actions, preventDefaultKeys: ["Space", "ArrowUp"] }));
engine.use(new PhysicsPlugin({ gravity: { x: 0, y: 1100 } }));
engine.use(new RewindPlugin({ seconds: 30, action: "rewind", speed: 1.5 }));
await engine.start();
await engine.scenes.push(new Yard());

/** Does something, and tells the player how it went. */
async function report(task: () => string | Promise<string>) {
  const notice = document.querySelector("output")!;
  try {
    notice.textContent = await task();
  } catch (error) {
    notice.textContent = error instanceof Error ? error.message : String(error);
  }
  notice.animate({ opacity: [1, 1, 1, 0] }, 1500 + 40 * notice.textContent.length);
}

// `local` is this machine's keys, which are neither recorded nor rewound.
const { local } = engine.context.resolve(InputManagerKey);
const records = keepRecords(engine);
local.onAction("save", () => report(records.quickSave));
local.onAction("load", () => report(records.quickLoad));
local.onAction("replay", () => report(records.downloadReplay));
