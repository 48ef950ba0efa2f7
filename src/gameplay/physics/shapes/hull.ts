import type { Vec2Like } from "../../../core/index.js";

/** A turn whose sine is under this counts as straight: Rapier's 32-bit floats could not tell. */
const STRAIGHT = 1e-5;
/** Points nearer than this, in pixels, are one point. */
const SAME_POINT = 1e-3;

function distance(a: Vec2Like, b: Vec2Like): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function sineOfTurn(a: Vec2Like, b: Vec2Like, c: Vec2Like): number {
  return ((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)) / (distance(a, b) * distance(b, c));
}

function goesStraightOn(a: Vec2Like, b: Vec2Like, c: Vec2Like): boolean {
  return Math.abs(sineOfTurn(a, b, c)) < STRAIGHT && distance(a, c) > distance(a, b);
}

function withoutRepeats(points: readonly Vec2Like[]): Vec2Like[] {
  const kept: Vec2Like[] = [];
  for (const point of points) if (!kept[0] || distance(kept.at(-1)!, point) > SAME_POINT) kept.push(point);
  return kept;
}

/** The corners of the convex hull, in the winding that Rapier wants. Under three when there is no area. */
export function convexHull(points: readonly Vec2Like[]): Vec2Like[] {
  const sorted = withoutRepeats(points.toSorted((a, b) => a.x - b.x || a.y - b.y));
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const half: Vec2Like[] = [];
    for (const point of run) {
      while (half.length > 1 && !(sineOfTurn(half.at(-2)!, half.at(-1)!, point) > STRAIGHT)) half.pop();
      half.push(point);
    }
    return half.slice(0, -1);
  });
}

/** A chain without the points at which it does not turn. */
export function corners(points: readonly Vec2Like[]): Vec2Like[] {
  const kept: Vec2Like[] = [];
  for (const point of withoutRepeats(points)) {
    if (kept.length > 1 && goesStraightOn(kept.at(-2)!, kept.at(-1)!, point)) kept.pop();
    kept.push(point);
  }
  return kept;
}

/** The area inside a convex outline that has been grown by `radius`. */
export function areaOf(points: readonly Vec2Like[], radius: number): number {
  let area = Math.PI * radius * radius;
  points.forEach((a, i) => {
    const b = points[(i + 1) % points.length]!;
    area += (a.x * b.y - a.y * b.x) / 2 + distance(a, b) * radius;
  });
  return area;
}
