import { Engine, SystemSchedulerKey, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { UIPlugin } from "reprise/ui";
import { offerMenuAndSaveKeys } from "../pause-menu.js";
import { HEIGHT, WIDTH } from "./art.js";
import { actions, Lair } from "./lair.js";
import { Listing } from "./listing.js";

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
engine.use(
  new InputPlugin({
    actions,
    touchControls: {
      show: "pointer",
      stick: true,
      buttons: [
        { action: "strike", label: "Strike" },
        { action: "rewind", label: "Rewind" },
        { action: "menu", label: "Menu", place: "top" },
        { action: "pause", label: "Hold script", place: "top" },
      ],
    },
  }),
);
engine.use(new UIPlugin());
engine.use(new RewindPlugin({ seconds: 30, action: "rewind", speed: 2 }));
await engine.start();
engine.context.resolve(SystemSchedulerKey).add(new Listing(engine, document.querySelector("aside")!));
await engine.scenes.push(new Lair());

offerMenuAndSaveKeys(engine, {
  game: "boss-entrance",
  firstScene: () => new Lair(),
  action: "menu",
  textStyle: { fontFamily: "Georgia, serif", fontSize: 26 },
});

const { local } = engine.context.resolve(InputManagerKey);
local.steerWithMouse({
  from: () => engine.director.currentScene?.findByKey("hero")?.get(Transform).position,
  left: "left",
  right: "right",
  deadZone: 20,
});
