import type { EasingFunction } from "./easing.js";
import { Vec2, type Vec2Like } from "./vec2.js";

/** What {@link interpolate} and keyframe tracks can blend. */
export type Interpolatable = number | Vec2Like;

/**
 * Blends two numbers, or two vectors into a `Vec2`. `t` goes through `easing` first and is not clamped.
 * At 1 the result is exactly `to`.
 */
export function interpolate(from: number, to: number, t: number, easing?: EasingFunction): number;
export function interpolate(from: Vec2Like, to: Vec2Like, t: number, easing?: EasingFunction): Vec2;
export function interpolate<T extends Interpolatable>(from: T, to: T, t: number, easing?: EasingFunction): T;
export function interpolate(
  from: Interpolatable,
  to: Interpolatable,
  t: number,
  easing?: EasingFunction,
): Interpolatable {
  const eased = easing ? easing(t) : t;
  if (typeof from === "number" && typeof to === "number")
    return eased === 1 ? to : from + (to - from) * eased;
  if (isVector(from) && isVector(to)) return eased === 1 ? Vec2.from(to) : Vec2.lerp(from, to, eased);
  throw new TypeError(
    `interpolate: from and to must be two numbers or two { x, y } vectors, got ${kindOf(from)} and ${kindOf(to)}.`,
  );
}

function isVector(value: unknown): value is Vec2Like {
  const vector = value as Partial<Vec2Like> | null | undefined;
  return typeof vector?.x === "number" && typeof vector.y === "number";
}

function kindOf(value: unknown): string {
  if (isVector(value)) return "a vector";
  if (typeof value === "string") return JSON.stringify(value);
  return Object(value) === value ? "an object without a numeric x and y" : String(value);
}
