// What stands between a point and a lamp. Gameplay reads it, so it uses only the operations on which every
// JavaScript engine agrees.

/** An occluder in the world: a polygon's corners as x, y pairs, or the image of the unit circle. */
export type Outline = Bounds & ({ readonly corners: readonly number[] } | { readonly ellipse: Ellipse });

/** A circle around an outline. */
interface Bounds {
  readonly x: number;
  readonly y: number;
  readonly reach: number;
}

interface Ellipse {
  readonly cos: number;
  readonly sin: number;
  readonly radiusX: number;
  readonly radiusY: number;
}

type Point = readonly [x: number, y: number];
type Span = [from: number, to: number];

// Rounding must not let a ray slip past a corner that it touches.
const GRAZE = 1e-9;

function toUnit({ x, y }: Bounds, { cos, sin, radiusX, radiusY }: Ellipse, px: number, py: number): Point {
  return [((px - x) * cos + (py - y) * sin) / radiusX, ((py - y) * cos - (px - x) * sin) / radiusY];
}

/** The squared distance from the origin to a segment. */
function gapSquared(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const t = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
  return (ax + t * dx) * (ax + t * dx) + (ay + t * dy) * (ay + t * dy);
}

/** Whether a point is inside an outline or on it. */
export function contains(outline: Outline, x: number, y: number): boolean {
  if ("ellipse" in outline) {
    const [u, v] = toUnit(outline, outline.ellipse, x, y);
    return u * u + v * v <= 1 + GRAZE;
  }
  const { corners } = outline;
  let inside = false;
  for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
    const ax = corners[j]! - x;
    const ay = corners[j + 1]! - y;
    const bx = corners[i]! - x;
    const by = corners[i + 1]! - y;
    if (gapSquared(ax, ay, bx, by) <= GRAZE * GRAZE) return true;
    if (ay > 0 !== by > 0 && ax - (ay * (bx - ax)) / (by - ay) > 0) inside = !inside;
  }
  return inside;
}

/** A lamp as one point sees it: a line across the direction to it, from -`half` to `half`. */
interface Sight {
  readonly x: number;
  readonly y: number;
  readonly towardX: number;
  readonly towardY: number;
  readonly distance: number;
  readonly half: number;
}

/** Adds the part of the lamp's line that each edge hides. */
function addPolygonSpans(corners: readonly number[], sight: Sight, spans: Span[]): void {
  const { x, y, towardX, towardY, distance } = sight;
  const depthOf = (i: number): number => (corners[i]! - x) * towardX + (corners[i + 1]! - y) * towardY;
  const sideOf = (i: number): number => (corners[i + 1]! - y) * towardX - (corners[i]! - x) * towardY;
  for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
    const depthA = depthOf(j);
    const depthB = depthOf(i);
    if (Math.max(depthA, depthB) < GRAZE || Math.min(depthA, depthB) > distance) continue;
    const slope = (sideOf(i) - sideOf(j)) / (depthB - depthA);
    const project = (depth: number, side: number): number => {
      const clipped = Math.min(distance, Math.max(GRAZE, depth));
      return ((clipped === depth ? side : side + (clipped - depth) * slope) * distance) / clipped;
    };
    const a = project(depthA, sideOf(j));
    const b = project(depthB, sideOf(i));
    spans.push([Math.min(a, b), Math.max(a, b)]);
  }
}

function roots(a: number, halfB: number, c: number): number[] {
  const root = Math.sqrt(halfB * halfB - a * c);
  const q = -(halfB + (halfB < 0 ? -root : root));
  return [q / a, c / q];
}

function addEllipseSpans(outline: Bounds, ellipse: Ellipse, sight: Sight, spans: Span[]): void {
  const { towardX, towardY, half } = sight;
  const lampX = sight.x + towardX * sight.distance;
  const lampY = sight.y + towardY * sight.distance;
  const [px, py] = toUnit(outline, ellipse, sight.x, sight.y);
  const [lx, ly] = toUnit(outline, ellipse, lampX, lampY);
  const [ax, ay] = toUnit(outline, ellipse, outline.x - towardY, outline.y + towardX);
  const hides = (t: number): boolean => gapSquared(px, py, lx + t * ax, ly + t * ay) <= 1 + GRAZE;
  if (half === 0) return void (hides(0) && spans.push([0, 0]));
  // A shadow can begin or end only where a ray touches the circle, or where the lamp itself enters it.
  const [dx, dy, across] = [lx - px, ly - py, ax * ax + ay * ay];
  const [turn, offset] = [px * ay - py * ax, px * dy - py * dx];
  const cuts = [
    ...roots(turn * turn - across, turn * offset - dx * ax - dy * ay, offset * offset - dx * dx - dy * dy),
    ...roots(across, lx * ax + ly * ay, lx * lx + ly * ly - 1),
  ].filter((t) => t > -half && t < half);
  let from = -half;
  for (const to of [...cuts.sort((a, b) => a - b), half]) {
    if (hides((from + to) / 2)) spans.push([from, to]);
    from = to;
  }
}

/** The share of a lamp, `size` wide, that a point can see. No outline may contain the lamp's centre. */
export function visibleShare(
  x: number,
  y: number,
  lamp: { readonly x: number; readonly y: number; readonly size: number },
  outlines: readonly Outline[],
): number {
  const distance = Math.sqrt((lamp.x - x) * (lamp.x - x) + (lamp.y - y) * (lamp.y - y));
  if (distance === 0 || outlines.length === 0) return 1;
  const half = lamp.size / 2;
  const sight = { x, y, towardX: (lamp.x - x) / distance, towardY: (lamp.y - y) / distance, distance, half };
  const spans: Span[] = [];
  for (const outline of outlines) {
    const reach = outline.reach + half + 1;
    if (gapSquared(x - outline.x, y - outline.y, lamp.x - outline.x, lamp.y - outline.y) > reach * reach)
      continue;
    if (contains(outline, x, y)) return 0;
    if ("ellipse" in outline) addEllipseSpans(outline, outline.ellipse, sight, spans);
    else addPolygonSpans(outline.corners, sight, spans);
  }
  if (half === 0) return spans.some(([from, to]) => from <= GRAZE && to >= -GRAZE) ? 0 : 1;
  let seen = 0;
  let at = -half;
  for (const [from, to] of spans.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    seen += Math.max(0, Math.min(from, half) - at);
    at = Math.max(at, to);
  }
  return Math.min(1, (seen + Math.max(0, half - at)) / lamp.size);
}
