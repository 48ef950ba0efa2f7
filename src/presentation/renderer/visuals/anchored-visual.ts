import type { Vec2Like } from "../../../core/index.js";
import { finite, point, type Rect } from "../arguments.js";
import { VisualComponent, type VisualOptions } from "./visual-component.js";

/** The options of a visual that has an anchor. */
export interface AnchoredOptions extends VisualOptions {
  /** Defaults to the top left corner, `{ x: 0, y: 0 }`. */
  readonly anchor?: Vec2Like;
}

/** A visual with a size, a fraction of which names the point that sits on its entity. */
export abstract class AnchoredVisual extends VisualComponent {
  /** @internal */ _anchorX = 0;
  /** @internal */ _anchorY = 0;

  constructor(options: AnchoredOptions) {
    super(options);
    if (options.anchor) this.anchor = options.anchor;
  }

  /** The point that sits on the entity, and that it turns about: (0.5, 0.5) is the middle. Its fields are writable. */
  get anchor(): { x: number; y: number } {
    return liveAnchor(this);
  }

  set anchor(anchor: Vec2Like) {
    ({ x: this._anchorX, y: this._anchorY } = point("visual: anchor", anchor));
    this._changed();
  }

  /** @internal */
  protected _boxOf(width: number, height: number): Rect {
    return { x: 0 - this._anchorX * width, y: 0 - this._anchorY * height, width, height };
  }
}

// The visual keeps two numbers and not a point: one object fewer for each sprite in each checkpoint.
function liveAnchor(visual: AnchoredVisual): { x: number; y: number } {
  return {
    get x() {
      return visual._anchorX;
    },
    set x(x) {
      visual._anchorX = finite("visual: anchor.x", x);
      visual._changed();
    },
    get y() {
      return visual._anchorY;
    },
    set y(y) {
      visual._anchorY = finite("visual: anchor.y", y);
      visual._changed();
    },
  };
}
