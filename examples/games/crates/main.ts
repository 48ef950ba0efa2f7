import { Engine } from "reprise";
import { InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { HEIGHT, WIDTH } from "./art.js";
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
