import type { Graphics, GraphicsContext } from "pixi.js";
import { Vec2, type Vec2Like } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";
import { point, type Rect } from "../arguments.js";
import type { TextureResource } from "../assets/texture-input.js";
import type { Stage } from "../stage/stage.js";
import { checkTexture, sizeOfTexture } from "../visuals/texture-checks.js";
import { VisualComponent, type VisualOptions } from "../visuals/visual-component.js";
import type { VisualView } from "../visuals/visual-view.js";
import type { DrawContext } from "./draw-context.js";
import { type Drawing, recordDrawing, textureKeysOf } from "./drawing.js";
import { drawingBounds } from "./drawing-bounds.js";
import type { Shared } from "./geometry-cache.js";

/** Options of {@link GraphicsComponent}. */
export interface GraphicsOptions extends VisualOptions {
  /** The point of the drawing that sits on the entity. Defaults to (0, 0). */
  readonly pivot?: Vec2Like;
}

/** Shows shapes and lines. */
export class GraphicsComponent extends VisualComponent {
  private _commands = "";
  private _resources: readonly TextureResource[] | undefined = undefined;
  private _pivot = Vec2.ZERO;

  constructor(options: GraphicsOptions = {}) {
    super(options);
    if (options.pivot) this.pivot = options.pivot;
  }

  /** The point of the drawing that sits on the entity, and that it turns about. */
  get pivot(): Vec2 {
    return this._pivot;
  }

  set pivot(pivot: Vec2Like) {
    const { x, y } = point("GraphicsComponent: pivot", pivot);
    this._pivot = new Vec2(x, y);
    this._changed();
  }

  /** Runs `draw` at once, and adds its commands to the drawing. Begin with `clear()` to replace the drawing. */
  draw(draw: (context: DrawContext) => unknown): this {
    const drawing = recordDrawing(draw, this._drawing);
    this.checkTextures(drawing);
    this._commands = drawing.commands;
    this._resources = drawing.resources;
    this._changed();
    return this;
  }

  /** Curves count by their control points, arcs and stars by their whole circle, and mitres not at all. */
  override get localBounds(): Rect {
    const measure = (name: string | number) =>
      sizeOfTexture(this, typeof name === "string" ? name : this._resources![name]!);
    const box = drawingBounds(this._drawing, measure);
    return { ...box, x: box.x - this._pivot.x, y: box.y - this._pivot.y };
  }

  override onAdd(): void {
    this.checkTextures(this._drawing);
  }

  /** @internal */
  get _drawing(): Drawing {
    return { commands: this._commands, resources: this._resources };
  }

  /** @internal */
  override _createView(stage: Stage): VisualView {
    return new GraphicsView(this, stage);
  }

  private checkTextures(drawing: Drawing): void {
    for (const key of textureKeysOf(drawing)) checkTexture("draw", this, key);
  }
}

class GraphicsView implements VisualView {
  readonly lazy = true;
  readonly object: Graphics;
  private geometry: Shared<GraphicsContext>;

  constructor(
    private readonly visual: GraphicsComponent,
    private readonly stage: Stage,
  ) {
    this.geometry = stage.geometry.take(visual._drawing);
    this.object = new stage.pixi.Graphics(this.geometry.value);
  }

  refresh(): void {
    // Take before releasing, so that an unchanged drawing, or a gradient that both use, is not built again.
    const geometry = this.stage.geometry.take(this.visual._drawing);
    this.object.context = geometry.value;
    this.geometry.release();
    this.geometry = geometry;
    this.object.pivot.copyFrom(this.visual.pivot);
  }

  destroy(): void {
    this.geometry.release();
  }
}

engineClasses({ GraphicsComponent });
