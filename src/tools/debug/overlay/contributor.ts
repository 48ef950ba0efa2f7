import type { Graphics } from "pixi.js";
import type { Scene } from "../../../core/index.js";

/** Draws in the world of one scene, under that scene's camera. */
export interface SceneDebugApi {
  /** An empty Pixi `Graphics` for this frame only, or `undefined` past `maxGraphics`. */
  acquireGraphics(): Graphics | undefined;
  /** Divide a line's width by it to keep the line equally thick at any zoom. */
  readonly cameraZoom: number;
  /** World pixels in one pixel of the page, after the zoom and the renderer's fit. A line this wide is a hairline. */
  readonly pixelSize: number;
}

/** What `drawWorld` gets. Its own graphics follow the camera of the highest shown scene that has one. */
export interface WorldDebugApi extends SceneDebugApi {
  /** The same for a given scene, or `undefined` while that scene is not shown. */
  forScene(scene: Scene): SceneDebugApi | undefined;
  /** Whether one of this contributor's flags is on. */
  isFlagEnabled(flag: string): boolean;
}

/** What `drawHud` gets. */
export interface HudDebugApi {
  /** Adds a line of text for this frame. Lines past `maxHudLines` are dropped. */
  addLine(text: string): void;
  /** In virtual pixels, and 0 with no renderer. */
  readonly screenWidth: number;
  /** In virtual pixels, and 0 with no renderer. */
  readonly screenHeight: number;
  /** Whether one of this contributor's flags is on. */
  isFlagEnabled(flag: string): boolean;
}

/** Something that draws on the debug overlay. It must only read the game. */
export interface DebugContributor {
  /** Unique, and the first half of its flags' keys, as in `"physics.shapes"`. */
  readonly name: string;
  /** Switches that the panel offers. Each starts on. */
  readonly flags?: readonly string[];
  /** Runs on each shown frame while the overlay is on and there is a renderer. */
  drawWorld?(api: WorldDebugApi): void;
  /** Runs on each shown frame while the overlay is on. */
  drawHud?(api: HudDebugApi): void;
  /** Runs when it is removed or the engine is destroyed. */
  dispose?(): void;
}
