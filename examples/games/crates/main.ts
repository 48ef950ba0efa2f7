import { Engine, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { UIPlugin } from "reprise/ui";
import { offerMenuAndSaveKeys } from "../pause-menu.js";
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
engine.use(
  new InputPlugin({
    actions,
    touchControls: {
      show: "pointer",
      stick: true,
      buttons: [
        { action: "jump", label: "Jump" },
        { action: "rewind", label: "Rewind" },
        { action: "pause", label: "Menu", place: "top" },
      ],
    },
  }),
);
engine.use(new UIPlugin());
engine.use(new PhysicsPlugin({ gravity: { x: 0, y: 1100 } }));
engine.use(new RewindPlugin({ seconds: 30, action: "rewind", speed: 1.5 }));
await engine.start();
await engine.scenes.push(new Yard());

offerMenuAndSaveKeys(engine, { game: "crates", firstScene: () => new Yard(), textStyle: { fontSize: 26 } });

const { local } = engine.context.resolve(InputManagerKey);
local.steerWithMouse({
  from: () => engine.director.currentScene?.findByKey("hero")?.get(Transform).position,
  left: "left",
  right: "right",
  deadZone: 20,
});
