import { refuseArgument as refuse, requireObject, requireOneOf } from "../../core/internal.js";

// `where` names the call, and the step when there is one.
export { refuse };

export function checkName(where: string, what: string, value: unknown): asserts value is string {
  if (typeof value !== "string" || value === "") refuse(where, what, "a non-empty string", value);
}

export function checkWhole(where: string, what: string, value: unknown, least: number, fix?: string): void {
  if (!Number.isSafeInteger(value) || (value as number) < least) {
    refuse(where, what, `a whole number of ${least} or more`, value, fix);
  }
}

export function checkSeconds(where: string, what: string, value: unknown): void {
  if (!Number.isFinite(value) || (value as number) < 0) {
    refuse(where, what, "a finite number of seconds, 0 or more", value);
  }
}

export function checkPositive(where: string, what: string, value: unknown): void {
  if (!Number.isFinite(value) || (value as number) <= 0)
    refuse(where, what, "a finite number above 0", value);
}

/** Accepts `undefined` or a record. With `keys`, a misspelt key is refused in place of being ignored. */
export function checkRecord(where: string, what: string, value: unknown, keys?: readonly string[]): void {
  if (value === undefined) return;
  requireObject(where, what, value);
  if (keys) for (const key of Object.keys(value!)) requireOneOf(where, `a key of ${what}`, key, keys);
}

/** Blocks nest this deep at most, which also catches a block that contains itself. */
export const MAX_DEPTH = 64;
