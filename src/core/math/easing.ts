import { exp } from "./exponentials.js";
import { cos } from "./trigonometry.js";

/** Shapes progress: takes `t` in [0, 1], and gives 0 at 0 and 1 at 1. In between it may leave that range. */
export type EasingFunction = (t: number) => number;

// Each family is one ease-in curve. The other two forms are that curve mirrored, and both halves joined.

function mirrored(curve: EasingFunction, t: number): number {
  return 1 - curve(1 - t);
}

function joined(curve: EasingFunction, t: number): number {
  return t < 0.5 ? curve(2 * t) / 2 : 1 - curve(2 - 2 * t) / 2;
}

/** The pull that makes a back curve overshoot by a tenth. Each half of the in-out form needs more. */
const BACK_PULL = 1.70158;

function back(t: number, pull: number): number {
  return t === 0 ? 0 : t * t * (t + pull * (t - 1));
}

function halfBack(t: number): number {
  return back(t, BACK_PULL * 1.525);
}

function elastic(t: number, period: number): number {
  return t === 0 ? 0 : easeInExpo(t) * cos((2 * Math.PI * (1 - t)) / period);
}

function halfElastic(t: number): number {
  return elastic(t, 0.45);
}

/** Constant speed. */
export function easeLinear(t: number): number {
  return t;
}

/** Speeds up along a sine wave, the gentlest curve. */
export function easeInSine(t: number): number {
  return t === 1 ? 1 : 1 - cos((t * Math.PI) / 2);
}

/** Slows down along a sine wave, the gentlest curve. */
export function easeOutSine(t: number): number {
  return mirrored(easeInSine, t);
}

/** Speeds up, then slows down, along a sine wave, the gentlest curve. */
export function easeInOutSine(t: number): number {
  return joined(easeInSine, t);
}

/** Speeds up along a square. */
export function easeInQuad(t: number): number {
  return t * t;
}

/** Slows down along a square. */
export function easeOutQuad(t: number): number {
  return mirrored(easeInQuad, t);
}

/** Speeds up, then slows down, along a square. */
export function easeInOutQuad(t: number): number {
  return joined(easeInQuad, t);
}

/** Speeds up along a cube. */
export function easeInCubic(t: number): number {
  return t * t * t;
}

/** Slows down along a cube. */
export function easeOutCubic(t: number): number {
  return mirrored(easeInCubic, t);
}

/** Speeds up, then slows down, along a cube. */
export function easeInOutCubic(t: number): number {
  return joined(easeInCubic, t);
}

/** Speeds up along a fourth power. */
export function easeInQuart(t: number): number {
  return t * t * t * t;
}

/** Slows down along a fourth power. */
export function easeOutQuart(t: number): number {
  return mirrored(easeInQuart, t);
}

/** Speeds up, then slows down, along a fourth power. */
export function easeInOutQuart(t: number): number {
  return joined(easeInQuart, t);
}

/** Speeds up along a fifth power. */
export function easeInQuint(t: number): number {
  return t * t * t * t * t;
}

/** Slows down along a fifth power. */
export function easeOutQuint(t: number): number {
  return mirrored(easeInQuint, t);
}

/** Speeds up, then slows down, along a fifth power. */
export function easeInOutQuint(t: number): number {
  return joined(easeInQuint, t);
}

/** Speeds up exponentially, the sharpest curve. */
export function easeInExpo(t: number): number {
  return t === 0 ? 0 : exp(10 * Math.LN2 * (t - 1));
}

/** Slows down exponentially, the sharpest curve. */
export function easeOutExpo(t: number): number {
  return mirrored(easeInExpo, t);
}

/** Speeds up, then slows down, exponentially, the sharpest curve. */
export function easeInOutExpo(t: number): number {
  return joined(easeInExpo, t);
}

/** Speeds up along a circle's arc. */
export function easeInCirc(t: number): number {
  return 1 - Math.sqrt(1 - t * t);
}

/** Slows down along a circle's arc. */
export function easeOutCirc(t: number): number {
  return mirrored(easeInCirc, t);
}

/** Speeds up, then slows down, along a circle's arc. */
export function easeInOutCirc(t: number): number {
  return joined(easeInCirc, t);
}

/** Draws back to -0.1, then goes. */
export function easeInBack(t: number): number {
  return back(t, BACK_PULL);
}

/** Overshoots to 1.1, then settles. */
export function easeOutBack(t: number): number {
  return mirrored(easeInBack, t);
}

/** Draws back to -0.1, and overshoots to 1.1. */
export function easeInOutBack(t: number): number {
  return joined(halfBack, t);
}

/** Swings ever wider, down to -0.37, then goes. */
export function easeInElastic(t: number): number {
  return elastic(t, 0.3);
}

/** Overshoots to 1.37, and springs to rest. */
export function easeOutElastic(t: number): number {
  return mirrored(easeInElastic, t);
}

/** Swings at both ends, by up to 0.12. */
export function easeInOutElastic(t: number): number {
  return joined(halfElastic, t);
}

/** Bounces ever higher, then goes. Stays within [0, 1]. */
export function easeInBounce(t: number): number {
  // Four parabolas under one gravity, each a quarter as high as the one before it.
  const time = (1 - t) * 2.75;
  if (time < 1) return 1 - time * time;
  if (time < 2) return (time - 1) * (2 - time);
  if (time < 2.5) return (time - 2) * (2.5 - time);
  return (time - 2.5) * (2.75 - time);
}

/** Lands and bounces to rest. Stays within [0, 1]. */
export function easeOutBounce(t: number): number {
  return mirrored(easeInBounce, t);
}

/** Bounces at both ends. Stays within [0, 1]. */
export function easeInOutBounce(t: number): number {
  return joined(easeInBounce, t);
}
