import { Engine, Scene, SceneDirectorKey } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { fade, RendererPlugin } from "reprise/renderer";
import { RewindPlugin } from "reprise/rewind";
import { caption, HERO, picture, sprite } from "./art.js";
import { curtain } from "./curtain.js";
import { Loading } from "./level.js";
import { ClearedKey, WorldMap } from "./world-map.js";

class Title extends Scene {
  readonly name = "title";
  readonly preload = [HERO];

  onEnter() {
    picture(this, (g) => {
      g.rect(0, 0, 640, 360).fill(0x3a2a5e);
      g.circle(320, 280, 90).fill(0xff9466);
      g.rect(0, 280, 640, 80).fill(0x1b2450);
      g.poly([276, 272, 364, 272, 348, 292, 292, 292]).fill(0x7a4a32);
    });
    sprite(this, HERO, 320, 272);
    caption(this, "Gem Islands", 90, 48);
    caption(this, "Press Space", 145);
    const input = this.use(InputManagerKey);
    const waiting = this.systems.add({
      update: () => {
        if (!input.isJustPressed("choose")) return;
        this.systems.remove(waiting);
        void this.use(SceneDirectorKey).change("map", { transition: curtain });
      },
    });
  }
}

export const engine = new Engine({
  scenes: {
    title: Title,
    map: { scene: WorldMap, transition: fade() },
    loading: { scene: Loading, transition: fade() },
  },
});
const container = document.querySelector("main")!;
engine.use(
  new RendererPlugin({
    width: 640,
    height: 360,
    container,
    backgroundColor: 0x161a31,
    pixi: { antialias: true },
  }),
);
engine.use(
  new InputPlugin({
    actions: {
      left: ["ArrowLeft", "KeyA"],
      right: ["ArrowRight", "KeyD"],
      choose: ["Space", "Enter"],
      pause: ["Escape"],
      rewind: ["KeyR"],
    },
    preventDefaultKeys: ["Space"],
  }),
);
engine.use(new RewindPlugin({ action: "rewind" }));
engine.context.register(ClearedKey, new Set());
engine.scenes.autoPauseOnBlur = true;
await engine.start();
await engine.director.change("title");
