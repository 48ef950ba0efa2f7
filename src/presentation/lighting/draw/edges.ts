import { FULL_TURN, type Lamp } from "../lamp.js";
import type { Outline } from "../shadow.js";

const ELLIPSE_SIDES = 32;

function cornersOf(outline: Outline): readonly number[] {
  if ("corners" in outline) return outline.corners;
  const { cos, sin, radiusX, radiusY } = outline.ellipse;
  return Array.from({ length: ELLIPSE_SIDES }, (_, i) => (i * FULL_TURN) / ELLIPSE_SIDES).flatMap((angle) => {
    const [u, v] = [Math.cos(angle) * radiusX, Math.sin(angle) * radiusY];
    return [outline.x + u * cos - v * sin, outline.y + u * sin + v * cos];
  });
}

/** The edges that shade a lamp, four numbers each, measured from the lamp and turned so that its axis is x. */
export function edgesOf(lamp: Lamp): number[] {
  const [cos, sin] = [Math.cos(lamp.rotation), Math.sin(lamp.rotation)];
  const edges: number[] = [];
  for (const corners of lamp.outlines.map(cornersOf)) {
    for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
      for (const at of [j, i]) {
        const [x, y] = [corners[at]! - lamp.x, corners[at + 1]! - lamp.y];
        edges.push(x * cos + y * sin, y * cos - x * sin);
      }
    }
  }
  return edges;
}
