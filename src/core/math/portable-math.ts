// ECMAScript lets each engine approximate `Math.sin` and its kin in its own way, but fixes every bit of
// `+ - * /` and `sqrt`. These functions round only in those five. What else they use (`abs`, `round`,
// a float's exponent, BigInt) is exact. The order of operations is part of the replay and save formats:
// rearranging a formula changes last bits, and with them every recorded game.
import {
  acosh,
  asinh,
  atanh,
  cbrt,
  cosh,
  exp,
  expm1,
  hypot,
  log,
  log10,
  log1p,
  log2,
  pow,
  sinh,
  tanh,
} from "./exponentials.js";
import { acos, asin, atan, atan2, cos, sin, tan } from "./trigonometry.js";

export { acos, asin, atan, atan2, cos, sin, tan };
export { acosh, asinh, atanh, cbrt, cosh, exp, expm1, hypot, log, log10, log1p, log2, pow, sinh, tanh };

/**
 * The functions of `Math` that differ between JavaScript engines, in a form that gives the same bits in all
 * of them. Simulation code uses these, so that a replay, a save or a netplay peer may run in any browser.
 */
export const PortableMath = {
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  atan2,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  exp,
  expm1,
  log,
  log2,
  log10,
  log1p,
  pow,
  hypot,
  cbrt,
  /** The square root, which every engine already rounds alike. */
  sqrt: (x: number): number => Math.sqrt(x),
} as const;
