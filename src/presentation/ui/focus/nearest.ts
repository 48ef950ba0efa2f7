import type { Rect } from "../../renderer/index.js";
import type { FocusDirection } from "../elements/element-props.js";
import type { UIElement } from "../elements/ui-element.js";
import { isScroller } from "../scroller.js";

/** A box seen from a direction of travel: `near` and `far` lie along it, `low` and `high` across. */
interface Span {
  readonly near: number;
  readonly far: number;
  readonly low: number;
  readonly high: number;
}

// How much worse a pixel to the side is than a pixel ahead.
const SIDEWAYS_COST = 2;

function spanOf({ x, y, width, height }: Rect, direction: FocusDirection): Span {
  const upright = direction === "up" || direction === "down";
  const [start, length, low, breadth] = upright ? [y, height, x, width] : [x, width, y, height];
  const near = direction === "down" || direction === "right" ? start : -start - length;
  return { near, far: near + length, low, high: low + breadth };
}

const isAhead = (from: Span, to: Span): boolean => to.near >= (from.near + from.far) / 2 && to.far > from.far;
// Boxes that only touch at a corner are a pixel apart, so that one in line wins.
const sideGap = (a: Span, b: Span): number => Math.max(0, a.low - b.high + 1, b.low - a.high + 1);

function isScrolledAway(element: UIElement, from: UIElement): boolean {
  const inner = element.bounds;
  return [...element._lineage()].filter(isScroller).some((view) => {
    const { along, length } = view._axis;
    const outer = view.bounds;
    const hidden =
      inner[along] >= outer[along] + outer[length] || inner[along] + inner[length] <= outer[along];
    return hidden && !view._holds(from);
  });
}

function cheapest(
  elements: readonly UIElement[],
  cost: (element: UIElement) => number,
): UIElement | undefined {
  let [best, least]: [UIElement | undefined, number] = [undefined, Infinity];
  for (const element of elements) {
    const each = cost(element);
    if (each < least) [best, least] = [element, each];
  }
  return best;
}

/** The candidate that a player would expect in a direction. Ties go by the order of the tree. */
export function nearest(
  from: UIElement,
  candidates: readonly UIElement[],
  direction: FocusDirection,
  wrap: boolean,
): UIElement | undefined {
  const origin = spanOf(from.bounds, direction);
  const others = candidates.filter((each) => each !== from);
  const ahead = (element: UIElement): number => {
    const span = spanOf(element.bounds, direction);
    if (!isAhead(origin, span) || isScrolledAway(element, from)) return Infinity;
    return span.near - origin.far + SIDEWAYS_COST * sideGap(origin, span);
  };
  const farthestBehind = (element: UIElement): number => {
    const span = spanOf(element.bounds, direction);
    return isAhead(span, origin) ? span.near + SIDEWAYS_COST * sideGap(origin, span) : Infinity;
  };
  // A list is walked to its end before the focus leaves it for what lies over its hidden rows.
  for (const view of [...from._lineage()].filter(isScroller)) {
    const inside = cheapest(
      others.filter((each) => view._holds(each)),
      ahead,
    );
    if (inside) return inside;
  }
  return cheapest(others, ahead) ?? (wrap ? cheapest(others, farthestBehind) : undefined);
}
