import type { BLEND_MODES, Container, FilterEffect } from "pixi.js";
import type { Pixi } from "../stage/pixi.js";

// The other modes are filters themselves, and a filter cannot be drawn with one.
const GPU_MODES = new Set<BLEND_MODES>(["add", "multiply", "screen", "erase", "min", "max"]);

/**
 * A filter or a soft mask has its container drawn into an empty texture, where a blend mode finds nothing to blend
 * with. This moves the mode to one more pass, around them all.
 */
export class BlendPass {
  private pass: FilterEffect | undefined;

  constructor(
    private readonly pixi: Pixi,
    private readonly container: Container,
  ) {}

  sync(mode: BLEND_MODES, isOffscreen: boolean): void {
    const { container, pixi } = this;
    if (!isOffscreen || !GPU_MODES.has(mode)) {
      if (this.pass) container.blendMode = mode;
      return this.destroy();
    }
    if (!this.pass) {
      const filters = [new pixi.AlphaFilter({ alpha: 1, resolution: "inherit", antialias: "inherit" })];
      container.addEffect((this.pass = Object.assign(new pixi.FilterEffect(), { filters, priority: -1 })));
    }
    this.pass.filters![0]!.blendMode = mode;
    container.blendMode = "normal";
  }

  destroy(): void {
    if (!this.pass) return;
    this.container.removeEffect(this.pass);
    this.pass.destroy();
    this.pass = undefined;
  }
}
