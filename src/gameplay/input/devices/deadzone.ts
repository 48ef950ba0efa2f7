import { Vec2 } from "../../../core/index.js";
import { checkNumber } from "../arguments.js";

/**
 * Zeroes a stick within `deadzone` (0 to 1) of its centre, and stretches the rest so that its length still
 * runs smoothly from 0 to 1. The direction is kept.
 */
export function applyRadialDeadzone(x: number, y: number, deadzone: number): Vec2 {
  checkNumber("applyRadialDeadzone", "x", x);
  checkNumber("applyRadialDeadzone", "y", y);
  checkNumber("applyRadialDeadzone", "deadzone", deadzone, 0, 1);
  const length = Math.sqrt(x * x + y * y);
  const kept = applyDeadzone(length, deadzone);
  return kept === 0 ? Vec2.ZERO : new Vec2((x / length) * kept, (y / length) * kept);
}

/** The same along one axis that starts at 0. */
export function applyDeadzone(value: number, deadzone: number): number {
  const clamped = Math.min(value, 1);
  return clamped <= deadzone ? 0 : (clamped - deadzone) / (1 - deadzone);
}
