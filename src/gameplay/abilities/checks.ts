import { describeValue, requireName } from "../../core/internal.js";

/** Throws unless `value` is an object other than an array. */
export function requireObject(call: string, name: string, value: unknown): void {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return;
  throw new TypeError(`${call}: ${name} must be an object, got ${describeValue(value)}.`);
}

/** Throws unless `value` is an array. */
export function requireArray(call: string, name: string, value: unknown): void {
  if (!Array.isArray(value))
    throw new TypeError(`${call}: ${name} must be an array, got ${describeValue(value)}.`);
}

/** Throws unless `tags` is absent or a list of names. */
export function requireTags(call: string, tags: readonly string[] | undefined): void {
  if (tags === undefined) return;
  requireArray(call, "tags", tags);
  for (const [i, tag] of tags.entries()) requireName(call, `tags[${i}]`, tag);
}

/** Throws unless `value` is an object with no key but the known ones, which catches a misspelt option. */
export function requireKeys(call: string, name: string, value: object, known: readonly string[]): void {
  requireObject(call, name, value);
  const stray = Object.entries(value).find(([key, item]) => item !== undefined && !known.includes(key));
  if (stray)
    throw new TypeError(`${call}: ${name} has no option "${stray[0]}". It takes: ${known.join(", ")}.`);
}
