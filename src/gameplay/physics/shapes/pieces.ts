import type { Shape } from "@dimforge/rapier2d-deterministic-compat";
import { PortableMath, type Vec2Like } from "../../../core/index.js";
import type { RapierApi } from "../world/backend.js";
import type { ColliderShape, StoredPart } from "./collider-shape.js";
import { areaOf, convexHull, corners } from "./hull.js";

/** Where something is, in pixels and radians. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
}

/** A convex outline grown by a radius. A circle is one point, a capsule or a segment two. */
export interface Convex {
  readonly points: readonly Vec2Like[];
  readonly radius: number;
}

/**
 * What becomes one Rapier collider: a scaled part, or one segment of a polyline. Segments stand alone so that
 * each can be told to let a body pass (see `seams.ts`). The pose and the points are in the body's space.
 */
export interface Piece extends Convex, Pose {
  /** The index of the part that it comes from. */
  readonly part: number;
  readonly kind: ColliderShape["type"];
  /** The outline before the piece's own pose. */
  readonly own: readonly Vec2Like[];
  /** In square pixels. */
  readonly area: number;
  /** Half of the narrowest width, roughly. */
  readonly thickness: number;
}

const ARC_STEPS = 24;
/** Pixels. Rapier's casts, in 32-bit floats, let a round shape sink into a segment some 30,000 long. */
const LONGEST_SEGMENT = 4096;
const MOST_CUTS = 256;
const ORIGIN: Pose = { x: 0, y: 0, rotation: 0 };

/** Points of a local space, in the space around it. */
export function place(points: readonly Vec2Like[], { x, y, rotation }: Pose): Vec2Like[] {
  const cos = rotation === 0 ? 1 : PortableMath.cos(rotation);
  const sin = rotation === 0 ? 0 : PortableMath.sin(rotation);
  return points.map((p) => ({ x: x + p.x * cos - p.y * sin, y: y + p.x * sin + p.y * cos }));
}

/** A local direction in the space around it. */
export function turn(vector: Vec2Like, rotation: number): Vec2Like {
  return rotation === 0 ? vector : place([vector], { x: 0, y: 0, rotation })[0]!;
}

/** A local pose in the space around it. */
export function compose(outer: Pose, inner: Pose): Pose {
  const { x, y } = turn(inner, outer.rotation);
  return { x: outer.x + x, y: outer.y + y, rotation: outer.rotation + inner.rotation };
}

/** The least and the greatest of the points' coordinates along a unit axis. */
export function extent(points: readonly Vec2Like[], axisX: number, axisY: number): [number, number] {
  let least = Infinity;
  let most = -Infinity;
  for (const { x, y } of points) {
    least = Math.min(least, x * axisX + y * axisY);
    most = Math.max(most, x * axisX + y * axisY);
  }
  return [least, most];
}

/** The outline with its round parts as short straight edges. */
export function flatten({ points, radius }: Convex): readonly Vec2Like[] {
  if (radius === 0) return points;
  const ring = Array.from({ length: ARC_STEPS }, (_, i) =>
    turn({ x: radius, y: 0 }, (2 * Math.PI * i) / ARC_STEPS),
  );
  return convexHull(points.flatMap((point) => place(ring, { x: point.x, y: point.y, rotation: 0 })));
}

function rectangle(x: number, y: number): Vec2Like[] {
  return [
    { x, y },
    { x: -x, y },
    { x: -x, y: -y },
    { x, y: -y },
  ];
}

function outlineOf(shape: ColliderShape): Convex {
  switch (shape.type) {
    case "box": {
      const radius = shape.borderRadius ?? 0;
      return { points: rectangle(shape.width / 2 - radius, shape.height / 2 - radius), radius };
    }
    case "circle":
      return { points: [ORIGIN], radius: shape.radius };
    case "capsule": {
      const { halfHeight: y, radius } = shape;
      return {
        points:
          y === 0
            ? [ORIGIN]
            : [
                { x: 0, y },
                { x: 0, y: -y },
              ],
        radius,
      };
    }
    default:
      return { points: shape.vertices, radius: 0 };
  }
}

function piece(
  part: number,
  kind: Piece["kind"],
  own: readonly Vec2Like[],
  radius: number,
  pose = ORIGIN,
): Piece {
  const [left, right] = extent(own, 1, 0);
  const [top, bottom] = extent(own, 0, 1);
  const thickness = Math.min(right - left, bottom - top) / 2 + radius;
  const area = kind === "polyline" ? 0 : areaOf(own, radius);
  return { part, kind, own, radius, ...pose, points: place(own, pose), area, thickness };
}

/** The same chain, with its longest segments cut into equal ones. */
function shortened(chain: readonly Vec2Like[]): Vec2Like[] {
  return chain.flatMap((to, index) => {
    const from = chain[index - 1] ?? to;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const count = Math.min(Math.ceil(Math.sqrt(dx * dx + dy * dy) / LONGEST_SEGMENT), MOST_CUTS);
    const cuts: Vec2Like[] = [];
    for (let i = 1; i < count; i++) cuts.push({ x: from.x + (dx * i) / count, y: from.y + (dy * i) / count });
    return [...cuts, to];
  });
}

function piecesOfPart(part: StoredPart, index: number, scaleX: number, scaleY: number): Piece[] {
  const { shape } = part;
  const outline = outlineOf(shape);
  const rotation = part.rotation + (shape.type === "capsule" && shape.axis === "x" ? Math.PI / 2 : 0);
  const sizeX = Math.abs(scaleX);
  const sizeY = Math.abs(scaleY);
  const keepsItsKind = sizeX === sizeY || (rotation === 0 && outline.radius === 0);
  if (!("vertices" in shape) && keepsItsKind) {
    // These shapes are symmetric, so a mirror only reverses their turn.
    const pose = {
      x: part.x * scaleX,
      y: part.y * scaleY,
      rotation: scaleX * scaleY < 0 ? -rotation : rotation,
    };
    const own = outline.points.map(({ x, y }) => ({ x: x * sizeX, y: y * sizeY }));
    return [piece(index, own.length === 1 ? "circle" : shape.type, own, outline.radius * sizeX, pose)];
  }
  const placed = place(flatten(outline), { x: part.x, y: part.y, rotation });
  const points = placed.map(({ x, y }) => ({ x: x * scaleX, y: y * scaleY }));
  if (shape.type === "polyline") {
    const chain = shortened(corners(points));
    return chain.slice(1).map((end, i) => piece(index, "polyline", [chain[i]!, end], 0));
  }
  const hull = convexHull(points);
  return hull.length < 3 ? [] : [piece(index, "polygon", hull, 0)];
}

/** The pieces of some parts at a scale. There are none while the scale is 0 on an axis. */
export function piecesOf(parts: readonly StoredPart[], scaleX = 1, scaleY = 1): Piece[] {
  if (Math.abs(scaleX) < 1e-6 || Math.abs(scaleY) < 1e-6) return [];
  return parts.flatMap((part, index) => piecesOfPart(part, index, scaleX, scaleY));
}

/** The Rapier shape of a piece, before the piece's pose. */
export function rapierShape(api: RapierApi, { kind, own, radius }: Piece, pixelsPerMeter: number): Shape {
  const points = own.map(({ x, y }) => ({ x: x / pixelsPerMeter, y: y / pixelsPerMeter }));
  const first = points[0]!;
  const round = radius / pixelsPerMeter;
  switch (kind) {
    case "box":
      return round > 0 ? new api.RoundCuboid(first.x, first.y, round) : new api.Cuboid(first.x, first.y);
    case "circle":
      return new api.Ball(round);
    case "capsule":
      return new api.Capsule(first.y, round);
    case "polygon":
      return new api.ConvexPolygon(new Float32Array(points.flatMap(({ x, y }) => [x, y])), true);
    case "polyline":
      return new api.Segment(first, points[1]!);
  }
}
