import { describeValue } from "../../core/internal.js";

/** A value as an error message shows it. Stored text may be long, so it is cut short. */
export function show(value: unknown): string {
  return describeValue(typeof value === "string" && value.length > 60 ? `${value.slice(0, 60)}...` : value);
}

/** Throws unless a value is a finite number from `min` to `max`. */
export function checkNumber(
  call: string,
  field: string,
  value: number,
  min = -Infinity,
  max = Infinity,
): void {
  if (Number.isFinite(value) && value >= min && value <= max) return;
  const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : "";
  throw new RangeError(`${call}: ${field} must be a finite number${range}, got ${show(value)}.`);
}

/** Throws unless a value is a whole number from `min` to `max`. */
export function checkInteger(call: string, field: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new RangeError(`${call}: ${field} must be a whole number from ${min} to ${max}, got ${show(value)}.`);
}

/** Throws unless a value is one of a few. */
export function checkChoice(call: string, field: string, value: unknown, choices: readonly unknown[]): void {
  if (choices.includes(value)) return;
  throw new RangeError(
    `${call}: ${field} must be one of ${choices.map(show).join(", ")}, got ${show(value)}.`,
  );
}
