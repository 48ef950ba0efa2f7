import { PortableMath, type Vec2Like } from "../../../core/index.js";
import type { MapObject } from "./map-data.js";

const ROUND_POINTS = 24;

export const radiansOf = (degrees: number): number => (degrees * Math.PI) / 180;

export function turn({ x, y }: Vec2Like, radians: number): Vec2Like {
  if (radians === 0) return { x, y };
  const cos = PortableMath.cos(radians);
  const sin = PortableMath.sin(radians);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The points around or along an object, relative to its `x` and `y` and before its rotation. */
export function pointsOf(object: MapObject): readonly Vec2Like[] {
  const { width, height, ellipse, capsule } = object;
  const given = object.polygon ?? object.polyline;
  if (given) return given;
  if (object.point || width <= 0 || height <= 0) return [];
  if (!ellipse && !capsule) return [0, 1, 2, 3].map((i) => ({ x: i % 3 ? width : 0, y: i > 1 ? height : 0 }));
  const radiusX = (capsule ? Math.min(width, height) : width) / 2;
  const radiusY = (capsule ? Math.min(width, height) : height) / 2;
  return Array.from({ length: ROUND_POINTS }, (_, i) => {
    // A capsule's points avoid the axes, so that each belongs to one end.
    const { x, y } = turn({ x: 1, y: 0 }, (2 * Math.PI * (i + (capsule ? 0.5 : 0))) / ROUND_POINTS);
    return {
      x: width / 2 + x * radiusX + Math.sign(x) * (width / 2 - radiusX),
      y: height / 2 + y * radiusY + Math.sign(y) * (height / 2 - radiusY),
    };
  });
}
