import { Engine, SystemSchedulerKey } from "reprise";
import { InputPlugin } from "reprise/input";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { HEIGHT, WIDTH } from "./art.js";
import { actions, Lair } from "./lair.js";
import { Listing } from "./listing.js";

const engine = new Engine();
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
