import { type Component, Transform } from "../../../core/index.js";
import type { Rect } from "../arguments.js";
import { VisualComponent } from "./visual-component.js";

/** What an Inspector shows of a visual: the upright box around it in the world, and whether it is drawn. */
export function renderFacet(visual: Component): { bounds: Rect; visible: boolean } | undefined {
  if (!(visual instanceof VisualComponent)) return undefined;
  const { x, y, width, height } = visual.localBounds;
  const transform = visual._mirrored?.view.ignoresTransform ? undefined : visual.entity.tryGet(Transform);
  const corners = [x, x + width]
    .flatMap((x) => [y, y + height].map((y) => ({ x, y })))
    .map((corner) => transform?.localToWorld(corner) ?? corner);
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    bounds: { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top },
    visible: visual.effectiveEnabled && visual.visible && !visual._modifiers?.some((each) => !each._visible),
  };
}
