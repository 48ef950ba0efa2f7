import { describeValue } from "../diagnostics/checks.js";

/** Throws unless `options` is an object. A bare count in its place would otherwise be ignored without a word. */
export function requireOptions(call: string, options: unknown, example: string): void {
  if (typeof options === "object" && options !== null) return;
  throw new TypeError(
    `${call}: the options must be an object such as ${example}, got ${describeValue(options)}.`,
  );
}
