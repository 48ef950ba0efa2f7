import { exp } from "./exponentials.js";

/** One step of {@link MathUtils.smoothDamp}. */
export interface SmoothDampResult {
  /** Where the value is after the step. */
  readonly value: number;
  /** Its speed in units per second. Keep it, and pass it to the next step. */
  readonly velocity: number;
}

const PI = 3.141592653589793;
const TAU = 6.283185307179586;

/** The number a fraction `t` of the way from `a` to `b`. `t` is not clamped. */
function lerp(a: number, b: number, t: number): number {
  return a + (b - a) * t;
}

/** How far `v` lies from `a` toward `b`, clamped to [0, 1]. It is 0 when `a` equals `b`. */
function inverseLerp(a: number, b: number, v: number): number {
  return a === b ? 0 : clamp((v - a) / (b - a), 0, 1);
}

/** The nearest number to `value` in [min, max]. */
function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** Carries `value` from one range to another, unclamped. An empty input range gives `outMin`. */
function remap(value: number, inMin: number, inMax: number, outMin: number, outMax: number): number {
  return inMin === inMax ? outMin : lerp(outMin, outMax, (value - inMin) / (inMax - inMin));
}

/** Wraps `value` into [min, max), from either side. An empty range gives `min`. */
function wrap(value: number, min: number, max: number): number {
  const span = max - min;
  if (span <= 0) return min;
  if (value >= min && value < max) return value;
  const offset = (value - min) % span;
  const wrapped = min + (offset < 0 ? offset + span : offset);
  // A value a hair below `min` rounds up to `max`.
  return wrapped >= max ? min : wrapped;
}

/** The signed turn from angle `a` to angle `b` the short way round, in [-PI, PI]. */
function shortestAngleBetween(a: number, b: number): number {
  const turn = (b - a) % TAU;
  if (turn > PI) return turn - TAU;
  return turn < -PI ? turn + TAU : turn;
}

/** The angle a fraction `t` of the short way from `a` to `b`, in [-PI, PI]. */
function lerpAngle(a: number, b: number, t: number): number {
  return shortestAngleBetween(0, a + shortestAngleBetween(a, b) * t);
}

/** Runs from 0 up to `length` and back as `t` grows. A length of 0 or less gives 0. */
function pingPong(t: number, length: number): number {
  return length <= 0 ? 0 : length - Math.abs(wrap(t, 0, 2 * length) - length);
}

/** Steps at most `step` toward `target`, and lands on it exactly. */
function approach(current: number, target: number, step: number): number {
  return current < target ? Math.min(current + step, target) : Math.max(current - step, target);
}

/** Degrees as radians. */
function degToRad(degrees: number): number {
  return (degrees * PI) / 180;
}

/** Radians as degrees. */
function radToDeg(radians: number): number {
  return (radians * 180) / PI;
}

/**
 * One step of a critically damped spring, which eases toward `target` and never passes it. `smoothTime` is
 * roughly how far the value lags behind a moving target, in the unit of `deltaTime`; `maxSpeed` is per that
 * unit. A `deltaTime` of 0 or less, as in a hitstop, changes nothing.
 */
function smoothDamp(
  current: number,
  target: number,
  velocity: number,
  smoothTime: number,
  deltaTime: number,
  maxSpeed = Infinity,
): SmoothDampResult {
  if (deltaTime <= 0) return { value: current, velocity };
  const lag = Math.max(smoothTime, 1e-4);
  const stiffness = 2 / lag;
  // The spring is pulled by a goal at most this far off, which is what caps its speed.
  const offset = clamp(current - target, -maxSpeed * lag, maxSpeed * lag);
  // The spring's exact solution, so the path does not depend on the frame rate.
  const decay = exp(-stiffness * deltaTime);
  const drift = (velocity + stiffness * offset) * deltaTime;
  const value = current - offset + (offset + drift) * decay;
  if (current < target ? value > target : current === target || value < target) {
    return { value: target, velocity: 0 };
  }
  return { value, velocity: (velocity - stiffness * drift) * decay };
}

/** Blending, ranges, angles and smoothing for plain numbers. Angles are in radians. */
export const MathUtils = {
  lerp,
  inverseLerp,
  lerpAngle,
  shortestAngleBetween,
  clamp,
  remap,
  wrap,
  pingPong,
  approach,
  smoothDamp,
  degToRad,
  radToDeg,
} as const;
