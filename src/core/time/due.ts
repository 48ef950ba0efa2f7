// Fifteen steps of 1/60 add up to a hair less than 0.25. Without this margin such a wait ends a step late.
const NEARLY_ALL = 1 - 1e-9;

/** Whether a running total of seconds has reached a duration, allowing for the rounding of its additions. */
export function isDue(elapsed: number, duration: number): boolean {
  return elapsed >= duration * NEARLY_ALL;
}
