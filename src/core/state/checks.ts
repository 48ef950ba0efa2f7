/** Whether a value is an object with named fields, and not an array or a collection. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A short form of a value for a message. */
export function shortForm(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (isRecord(value)) return `{ ${Object.keys(value).slice(0, 6).join(", ")} }`;
  return String(value);
}

/** Throws the error for an argument of the wrong shape. */
export function refuse(call: string, expected: string, got: unknown, fix?: string): never {
  throw new TypeError(`${call}: expected ${expected}, got ${shortForm(got)}.${fix ? ` ${fix}` : ""}`);
}

/** The fix for anything that `hydrate` refuses. */
export const PASS_SERIALIZED = "Pass what serialize() returned, or migrate older data first.";

/** Refuses a default passed in place of the options, as in `createCounter(5)`. */
export function checkOptions(call: string, options: unknown): void {
  if (!isRecord(options))
    refuse(call, "an options object", options, "Give a starting value as { default: value }.");
}

/** The members of an array, a Set or any other iterable object. */
export function membersOf<T>(call: string, source: Iterable<T>): T[] {
  if (typeof source !== "object" || typeof source?.[Symbol.iterator] !== "function") {
    refuse(call, "an array or another iterable as the default", source);
  }
  return [...source];
}

/** Checks that encoded data is an array. */
export function checkArray(call: string, raw: unknown): void {
  if (!Array.isArray(raw)) refuse(call, "an array", raw, PASS_SERIALIZED);
}

/** Checks that every member is a `[key, value]` pair. */
export function checkPairs(call: string, pairs: readonly unknown[], fix?: string): void {
  for (const [index, pair] of pairs.entries()) {
    if (!Array.isArray(pair) || pair.length !== 2)
      refuse(call, `a [key, value] pair at index ${index}`, pair, fix);
  }
}
