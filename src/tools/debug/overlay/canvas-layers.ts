import type { Container, Graphics, Text } from "pixi.js";
import type { Scene } from "../../../core/index.js";
import { treeOf, type Stage } from "../../../presentation/renderer/internal.js";
import type { SceneDebugApi } from "./contributor.js";

/** The overlay's Pixi objects, over every scene. They belong to no scene, so no checkpoint meets them. */
export class CanvasLayers {
  private readonly root: Container;
  private readonly world: Container;
  private readonly hud: Text;
  private readonly pool: Graphics[] = [];
  private used = 0;

  constructor(
    readonly stage: Stage,
    private readonly maxGraphics: number,
  ) {
    const { Container, Text } = stage.pixi;
    this.world = new Container();
    this.hud = new Text({
      position: { x: 6, y: 5 },
      style: {
        fontFamily: "ui-monospace, Menlo, Consolas, monospace",
        fontSize: 12,
        fill: 0xffffff,
        stroke: { color: 0x000000, width: 3, join: "round" },
      },
    });
    const children = [this.world, this.hud];
    this.root = stage.overlay.addChild(
      new Container({ label: "debug", zIndex: 1e6, eventMode: "none", visible: false, children }),
    );
  }

  /** Takes back every `Graphics`, ready for a new frame. */
  begin(visible: boolean): void {
    this.root.visible = visible;
    for (let i = 0; i < this.used; i++) this.pool[i]!.clear().visible = false;
    this.used = 0;
  }

  /** With no scene, the highest shown one that has a camera. */
  worldOf(scene?: Scene): SceneDebugApi {
    const followed = scene ?? this.stage.activeCamera()?.scene;
    const layer = followed && treeOf(followed).defaultLayer.container;
    const cameraZoom = layer?.scale.x || 1;
    const pixelSize = 1 / (cameraZoom * (this.stage.viewport.scaleX || 1));
    return { cameraZoom, pixelSize, acquireGraphics: () => this.acquire(layer) };
  }

  isShown(scene: Scene): boolean {
    return this.stage.viewOf(scene)?.slot.visible ?? false;
  }

  /** The text keeps its size on screen, however small the virtual area is. */
  showHud(lines: readonly string[], visible: boolean): void {
    const { scaleX, scaleY, visibleRect } = this.stage.viewport;
    this.hud.visible = visible;
    this.hud.scale.set(1 / scaleX, 1 / scaleY);
    this.hud.position.set(visibleRect.x + 8 / scaleX, visibleRect.y + 6 / scaleY);
    if (visible) this.hud.text = lines.join("\n");
  }

  destroy(): void {
    if (!this.root.destroyed) this.root.destroy({ children: true });
  }

  private acquire(layer: Container | undefined): Graphics | undefined {
    if (this.used >= this.maxGraphics) return undefined;
    const { Container, Graphics } = this.stage.pixi;
    // The camera is on a holder, so that a contributor is free to move and turn the graphics itself.
    const graphics = (this.pool[this.used++] ??= this.world
      .addChild(new Container())
      .addChild(new Graphics()));
    const holder = graphics.parent!;
    holder.position.set(layer?.x ?? 0, layer?.y ?? 0);
    holder.scale.set(layer?.scale.x ?? 1, layer?.scale.y ?? 1);
    holder.rotation = layer?.rotation ?? 0;
    graphics.updateTransform({ x: 0, y: 0, scaleX: 1, scaleY: 1, rotation: 0 });
    graphics.alpha = 1;
    graphics.visible = true;
    return graphics;
  }
}
