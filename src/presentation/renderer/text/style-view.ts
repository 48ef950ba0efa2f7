import type { BitmapText, FillGradient, Text, TextStyle as PixiTextStyle, TextStyleOptions } from "pixi.js";
import type { Shared } from "../graphics/geometry-cache.js";
import { isGradient } from "../graphics/gradients.js";
import type { Stage } from "../stage/stage.js";
import { bitmapVariantOf } from "./bitmap-fonts.js";
import { layerStyles, type TextStyle } from "./text-style.js";
import type { TextVisual } from "./text-visual.js";

/** Keeps the Pixi style of one text visual, and makes text objects in it. */
export class StyleView {
  style!: PixiTextStyle;
  private shown: TextStyle | undefined | null = null;
  private fontRevision = -1;
  private gradient: Shared<FillGradient> | undefined;

  constructor(
    private readonly visual: TextVisual,
    private readonly stage: Stage,
    private readonly overrides?: TextStyle,
  ) {}

  get options(): TextStyle {
    return layerStyles(this.stage.defaultTextStyle, this.visual.style);
  }

  get resolution(): number {
    return this.visual.resolution ?? this.stage.textResolution;
  }

  /** Returns whether `style` is a new one. */
  refresh(): boolean {
    const { visual, stage } = this;
    if (this.shown === visual.style && this.fontRevision === stage.fontRevision) return false;
    this.shown = visual.style;
    this.fontRevision = stage.fontRevision;
    const options = layerStyles(this.options, this.overrides);
    const previous = this.gradient;
    this.gradient = isGradient(options.fill) ? stage.geometry.takeGradient(options.fill) : undefined;
    previous?.release();
    if (this.gradient) options.fill = this.gradient.value;
    if (visual.bitmap) {
      // A bitmap font is tinted by its fill, so Pixi's default of black would blot it out.
      options.fill ??= 0xffffff;
      if (typeof options.fontFamily === "string")
        options.fontFamily = bitmapVariantOf(options.fontFamily, options);
    }
    this.style = new stage.pixi.TextStyle(options as TextStyleOptions);
    return true;
  }

  create(text: string): Text | BitmapText {
    const { BitmapText, Text } = this.stage.pixi;
    const { style, resolution } = this;
    return this.visual.bitmap ? new BitmapText({ text, style }) : new Text({ text, style, resolution });
  }

  destroy(): void {
    this.gradient?.release();
  }
}
