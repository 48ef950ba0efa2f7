/** A scene's time, or `null` for the input's own clock, which ignores pause and time scale. */
export type ClockKey = { readonly elapsed: number } | null;

/** A clock that holds are measured on. */
export interface Clock {
  readonly key: ClockKey;
  now: number;
  /** Its reading when the previous frame ended. */
  frameFrom: number;
  /** Its reading at the previous fixed step, and at the running one. */
  stepFrom: number;
  stepTo: number;
}

/** Sums of `dt` miss round numbers: thirty frames of 1/60 s must count as half a second. */
export const TIME_TOLERANCE = 1e-9;

export function createClock(key: ClockKey, now: number): Clock {
  return { key, now, frameFrom: now, stepFrom: now, stepTo: now };
}
