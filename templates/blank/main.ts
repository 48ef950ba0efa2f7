import { Engine } from "reprise";
import { InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { RendererPlugin } from "reprise/renderer";
import { actions, Level, physics } from "./level.js";

const engine = new Engine({ seed: 1, assetBase: "assets" });
engine.use(
  new RendererPlugin({
    width: 320,
    height: 192,
    container: document.querySelector("main")!,
    pixelArtPreset: true,
    backgroundColor: 0x14121f,
  }),
);
engine.use(new InputPlugin({ actions, preventDefaultKeys: ["ArrowUp", "ArrowDown"] }));
engine.use(new PhysicsPlugin(physics));
// The ` key opens the debugger. A build leaves it out.
if (import.meta.env.DEV) engine.use(new (await import("reprise/debug")).DebugPlugin());
await engine.start();
await engine.scenes.push(new Level());
