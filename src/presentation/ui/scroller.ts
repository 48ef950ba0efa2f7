import type { Rect } from "../renderer/index.js";
import type { UIElement } from "./elements/ui-element.js";

export interface ScrollAxis {
  readonly along: "x" | "y";
  readonly length: "width" | "height";
}

/** What the pointer and the focus need of a scroll view. */
export interface Scroller {
  readonly scrollOffset: number;
  readonly maxScroll: number;
  /** @internal */ readonly _axis: ScrollAxis;
  /** @internal */ readonly _hasScrollbar: boolean;
  scrollTo(offset: number): void;
  scrollIntoView(element: UIElement, options: { padding: number }): void;
}

const THICKNESS = 6;
const SHORTEST = 20;

export function isScroller(element: UIElement): element is UIElement & Scroller {
  return "_axis" in element;
}

/** The scrollbar's thumb, in the scroll view's coordinates. */
export function thumbOf(view: UIElement & Scroller, offset: number, limit: number): Rect {
  const { _box: box, _axis: axis, _mounted: mounted } = view;
  const track = box[axis.length];
  const length = Math.min(track, Math.max(SHORTEST, (track * track) / (track + limit)));
  const start = ((track - length) * offset) / limit;
  return axis.along === "y"
    ? {
        x: mounted?.direction === "rtl" ? 0 : box.width - THICKNESS,
        y: start,
        width: THICKNESS,
        height: length,
      }
    : { x: start, y: box.height - THICKNESS, width: length, height: THICKNESS };
}
