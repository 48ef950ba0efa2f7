import type { Vec2Like } from "../../../core/index.js";
import { describeValue, requireNonNegative, requireOneOf, requirePositive } from "../../../core/internal.js";
import { requireFits, requireVector } from "../checks.js";
import { convexHull } from "./hull.js";

/** A shape in pixels. Boxes, circles and capsules are centred on their origin. */
export type ColliderShape =
  /** `borderRadius` rounds the corners within the same width and height. */
  | { type: "box"; width: number; height: number; borderRadius?: number }
  | { type: "circle"; radius: number }
  /** Its length along `axis`, by default `"y"`, is `2 * (halfHeight + radius)`. */
  | { type: "capsule"; halfHeight: number; radius: number; axis?: "x" | "y" }
  /** The convex hull of three or more points. */
  | { type: "polygon"; vertices: readonly Vec2Like[] }
  /** A chain of two or more points, for static bodies. Repeat the first point at the end to close it. */
  | { type: "polyline"; vertices: readonly Vec2Like[] };

/** One shape of a collider, placed in its body's space. */
export interface ColliderPart {
  /** Its form and size, in pixels. */
  shape: ColliderShape;
  /** From the body's origin, in pixels. */
  offset?: Vec2Like | undefined;
  /** Radians about the shape's own origin. */
  rotation?: number | undefined;
}

/** A checked copy of a part. */
export interface StoredPart {
  shape: ColliderShape;
  x: number;
  y: number;
  rotation: number;
  /** Set when the part keeps the mass of an earlier shape. */
  mass?: number | undefined;
}

const TYPES = ["box", "circle", "capsule", "polygon", "polyline"];

function size(call: string, name: string, value: number): number {
  requirePositive(call, name, value);
  requireFits(call, name, value);
  return value;
}

function readVertices(call: string, name: string, vertices: readonly Vec2Like[], least: number): Vec2Like[] {
  if (!Array.isArray(vertices) || vertices.length < least) {
    const got = Array.isArray(vertices) ? vertices.length : describeValue(vertices);
    throw new RangeError(`${call}: ${name} must hold at least ${least} points, got ${got}.`);
  }
  return Array.from(vertices, (vertex: Vec2Like, i) => {
    requireVector(call, `${name}[${i}]`, vertex);
    return { x: vertex.x, y: vertex.y };
  });
}

/** Checks a shape and returns a copy with only the fields that count. */
export function readShape(call: string, name: string, shape: ColliderShape): ColliderShape {
  requireOneOf(call, `${name}.type`, shape?.type, TYPES);
  switch (shape.type) {
    case "box": {
      const width = size(call, `${name}.width`, shape.width);
      const height = size(call, `${name}.height`, shape.height);
      const { borderRadius = 0 } = shape;
      requireNonNegative(call, `${name}.borderRadius`, borderRadius);
      if (borderRadius * 2 >= Math.min(width, height)) {
        throw new RangeError(
          `${call}: ${name}.borderRadius must be under half the shorter side, got ${borderRadius}. Use a capsule or a circle.`,
        );
      }
      return borderRadius > 0 ? { type: "box", width, height, borderRadius } : { type: "box", width, height };
    }
    case "circle":
      return { type: "circle", radius: size(call, `${name}.radius`, shape.radius) };
    case "capsule": {
      const { halfHeight, axis = "y" } = shape;
      requireNonNegative(call, `${name}.halfHeight`, halfHeight);
      requireFits(call, `${name}.halfHeight`, halfHeight);
      requireOneOf(call, `${name}.axis`, axis, ["x", "y"]);
      return { type: "capsule", halfHeight, radius: size(call, `${name}.radius`, shape.radius), axis };
    }
    case "polygon": {
      const vertices = readVertices(call, `${name}.vertices`, shape.vertices, 3);
      if (convexHull(vertices).length >= 3) return { type: "polygon", vertices };
      throw new RangeError(
        `${call}: ${name}.vertices all lie on one line, so they enclose nothing. Use a polyline.`,
      );
    }
    case "polyline": {
      const vertices = readVertices(call, `${name}.vertices`, shape.vertices, 2);
      const { x, y } = vertices[0]!;
      if (vertices.some((vertex) => vertex.x !== x || vertex.y !== y)) return { type: "polyline", vertices };
      throw new RangeError(`${call}: ${name}.vertices are all one point. Give at least 2 different ones.`);
    }
  }
}

/** Checks a part. `prefix` leads the names of its fields in an error. */
export function readPart(call: string, prefix: string, part: ColliderPart): StoredPart {
  const shape = readShape(call, `${prefix}shape`, part?.shape);
  const { offset = { x: 0, y: 0 }, rotation = 0 } = part;
  requireVector(call, `${prefix}offset`, offset);
  requireFits(call, `${prefix}rotation`, rotation);
  return { shape, x: offset.x, y: offset.y, rotation };
}
