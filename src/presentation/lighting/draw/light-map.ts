import type { Container, Matrix, Sprite } from "pixi.js";
import { finite, positive, RenderTarget, type Stage, StageKey, treeOf } from "../../renderer/internal.js";
import type { Lamp } from "../lamp.js";
import type { LightingFrame, LightingRenderer, LightingRendererContext } from "../lighting-renderer.js";

/** The picture of one lamp, around its own origin and along x. It is reused for whichever lamp comes next. */
export interface LampView {
  readonly object: Container;
  show(lamp: Lamp): void;
  destroy(): void;
}

export interface LightMapOptions {
  /** The layer that the light is multiplied on. It is made unless the scene has it. Defaults to `"lighting"`. */
  readonly layer?: string;
  /** That layer's order. Layers above it stay unlit. Defaults to 900, just below the UI. */
  readonly order?: number;
  /** Texels of light for each virtual pixel. */
  readonly resolutionScale?: number;
}

export function checkMapOptions(
  call: string,
  options: LightMapOptions,
  scale: number,
): Required<LightMapOptions> {
  return {
    layer: options.layer ?? "lighting",
    order: finite(`${call}: order`, options.order ?? 900),
    resolutionScale: positive(`${call}: resolutionScale`, options.resolutionScale ?? scale),
  };
}

/** Adds a scene's lamps to its ambient light in a texture, and multiplies that over the scene. */
export class LightMap implements LightingRenderer {
  private readonly stage: Stage;
  private readonly layer: Container;
  private readonly ambient: Sprite;
  private readonly lamps: Container;
  private readonly cover: Sprite;
  private readonly views: LampView[] = [];
  /** Drawn in this order, each from those before it. */
  private readonly passes: { source: Container; target: RenderTarget }[] = [];

  constructor(
    private readonly context: LightingRendererContext,
    private readonly options: Required<LightMapOptions>,
    private readonly createView: (stage: Stage) => LampView,
  ) {
    const { scene, bounce } = context;
    const { pixi } = (this.stage = scene.context.resolve(StageKey));
    this.layer = treeOf(scene).ensureLayer({
      name: options.layer,
      order: options.order,
      space: "screen",
    }).container;
    this.ambient = new pixi.Sprite(pixi.Texture.WHITE);
    this.lamps = new pixi.Container();
    let texture = this.addPass(this.ambient, this.lamps);
    if (bounce) {
      const strength = (bounce.radius * options.resolutionScale) / 2;
      const blur = new pixi.BlurFilter({
        strength,
        quality: 4,
        kernelSize: 9,
        resolution: options.resolutionScale,
      });
      blur.repeatEdgePixels = true;
      const spill = new pixi.Sprite(this.addPass(new pixi.Sprite({ texture, filters: [blur] })));
      spill.alpha = bounce.strength;
      if (bounce.blend === "max") spill.blendMode = "max";
      texture = this.addPass(new pixi.Sprite(texture), spill);
    }
    this.cover = this.layer.addChild(new pixi.Sprite({ texture, blendMode: "multiply", eventMode: "none" }));
    this.cover.visible = false;
  }

  render({ worldToScreen: { a, b, c, d, tx, ty } }: LightingFrame): void {
    const { scene, world } = this.context;
    const { Matrix, Color } = this.stage.pixi;
    const lamps = world._lamps();
    // A menu over a lit scene would otherwise darken it a second time.
    this.cover.visible = !scene.transparentBelow || lamps.length > 0 || scene.lighting !== undefined;
    if (!this.cover.visible) return;
    const area = this.stage.viewport.paintedRect;
    const [width, height] = [Math.max(1, Math.ceil(area.width)), Math.max(1, Math.ceil(area.height))];
    const isResized = this.ambient.width !== width || this.ambient.height !== height;
    for (const { target } of this.passes) {
      if (isResized) target.resize(width, height);
      target.invalidate();
    }
    this.ambient.setSize(width, height);
    const level = world.ambientLevel;
    this.ambient.tint = new Color(world.ambientColor).multiply([level, level, level, 1]).toNumber();
    this.layer.updateLocalTransform();
    this.cover.setFromMatrix(
      this.layer.localTransform
        .clone()
        .invert()
        .append(new Matrix(1, 0, 0, 1, area.x, area.y)),
    );
    const toMap = new Matrix(a, b, c, d, tx - area.x, ty - area.y);
    this.lamps.setFromMatrix(toMap);
    this.showLamps(lamps.filter((lamp) => isInView(lamp, toMap, width, height)));
  }

  destroy(): void {
    if (!this.cover.destroyed) this.cover.destroy();
    for (const view of this.views) view.destroy();
    for (const { source, target } of this.passes.toReversed()) {
      for (const child of source.children) for (const filter of child.filters ?? []) filter.destroy();
      source.destroy({ children: true });
      target.destroy();
    }
  }

  private showLamps(lamps: readonly Lamp[]): void {
    lamps.forEach((lamp, i) => {
      const view = (this.views[i] ??= this.createView(this.stage));
      if (!view.object.parent) this.lamps.addChild(view.object);
      view.object.updateTransform({ x: lamp.x, y: lamp.y, rotation: lamp.rotation });
      view.show(lamp);
    });
    this.views.forEach(({ object }, i) => (object.visible = i < lamps.length));
  }

  private addPass(...children: Container[]): RenderTarget["texture"] {
    const source = new this.stage.pixi.Container({ children });
    const options = { width: 2, height: 2, resolutionScale: this.options.resolutionScale, clearColor: 0 };
    const target = new RenderTarget(this.stage, source, options, 1);
    this.passes.push({ source, target });
    return target.texture;
  }
}

function isInView(lamp: Lamp, toMap: Matrix, width: number, height: number): boolean {
  const { x, y } = toMap.apply(lamp);
  const reach = lamp.radius * Math.hypot(toMap.a, toMap.b);
  return lamp.intensity > 0 && x > -reach && y > -reach && x < width + reach && y < height + reach;
}
