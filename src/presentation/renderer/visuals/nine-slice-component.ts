import { engineClasses } from "../../../core/internal.js";
import { nonNegative, type Rect } from "../arguments.js";
import { type TextureInput, type TextureSource, textureSourceOf } from "../assets/texture-input.js";
import type { Stage } from "../stage/stage.js";
import { type AnchoredOptions, AnchoredVisual } from "./anchored-visual.js";
import { checkTexture } from "./texture-checks.js";
import type { VisualView } from "./visual-view.js";

/** The widths of a texture's four borders, in its own pixels. */
export interface Insets {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Options of {@link NineSliceComponent}. */
export interface NineSliceOptions extends AnchoredOptions {
  readonly texture: TextureInput;
  readonly insets: Insets;
  readonly width: number;
  readonly height: number;
}

/** Stretches a texture to any size, while its corners keep theirs. */
export class NineSliceComponent extends AnchoredVisual {
  readonly insets: Insets;
  private readonly _texture: TextureSource;
  private _width = 0;
  private _height = 0;

  constructor(options: NineSliceOptions) {
    super(options);
    this._texture = textureSourceOf("NineSliceComponent", options.texture);
    const inset = (side: keyof Insets): number =>
      nonNegative(`NineSliceComponent: insets.${side}`, options.insets?.[side]);
    this.insets = { left: inset("left"), top: inset("top"), right: inset("right"), bottom: inset("bottom") };
    this.setSize(options.width, options.height);
  }

  get width(): number {
    return this._width;
  }

  get height(): number {
    return this._height;
  }

  setSize(width: number, height: number): void {
    nonNegative("NineSliceComponent: width", width);
    this._height = nonNegative("NineSliceComponent: height", height);
    this._width = width;
    this._changed();
  }

  override get localBounds(): Rect {
    return this._boxOf(this._width, this._height);
  }

  override onAdd(): void {
    checkTexture("NineSliceComponent", this, this._texture);
  }

  /** @internal */
  override _createView(stage: Stage): VisualView {
    const { left, top, right, bottom } = this.insets;
    const object = new stage.pixi.NineSliceSprite({
      texture: stage.textureOrEmpty(this._texture),
      leftWidth: left,
      topHeight: top,
      rightWidth: right,
      bottomHeight: bottom,
    });
    const refresh = (): void => {
      object.texture = stage.textureOrEmpty(this._texture);
      object.setSize(this._width, this._height);
      object.anchor.set(this._anchorX, this._anchorY);
    };
    return { object, refresh, lazy: true };
  }
}

engineClasses({ NineSliceComponent });
