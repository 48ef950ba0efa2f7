import { requireArray, requireName, requireObject } from "../../core/internal.js";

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
