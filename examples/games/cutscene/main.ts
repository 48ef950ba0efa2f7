import { Engine, SystemSchedulerKey } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { HEIGHT, WIDTH } from "./art.js";
import { actions, Lair } from "./lair.js";
import { Listing } from "./listing.js";
import { keepRecords } from "./records.js";

export const engine = new Engine();
const container = document.querySelector("main")!;
engine.use(
  new RendererPlugin({
    width: WIDTH,
    height: HEIGHT,
    container,
    backgroundColor: 0x05040b,
    pixi: { antialias: true },
  }),
);
engine.use(new InputPlugin({ actions, preventDefaultKeys: ["Space"] }));
engine.use(new RewindPlugin({ seconds: 30, action: "rewind", speed: 2 }));
await engine.start();
engine.context.resolve(SystemSchedulerKey).add(new Listing(engine, document.querySelector("aside")!));
await engine.scenes.push(new Lair());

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
