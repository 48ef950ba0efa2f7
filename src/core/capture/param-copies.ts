import { markOf } from "./marks.js";

const MAX_DEPTH = 64;
// Of the latest call, and made only once it meets a nested object: most params are flat.
let copies: Map<object, object> | undefined;
let entities: object[] | undefined;

/** Whether a value is plain data. An entity is not, but is noted. */
function isCopied(value: object): boolean {
  if (markOf(value)) return false;
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) {
    if ("_components" in value && "_wiring" in value) (entities ??= []).push(value);
    return false;
  }
  // A frozen object is a definition, which games compare by identity.
  return Object.isExtensible(value) || !Object.isFrozen(value);
}

function copy(value: object, depth: number): object {
  const result = (Array.isArray(value) ? value.slice() : { ...value }) as Record<string, unknown>;
  copies?.set(value, result);
  for (const key in result) {
    const item = result[key];
    if (typeof item !== "object" || item === null || depth >= MAX_DEPTH || !isCopied(item)) continue;
    copies ??= new Map([[value, result]]);
    result[key] = copies.get(item) ?? copy(item, depth + 1);
  }
  return result;
}

/** Copies the plain objects and arrays in params, so that a save sees them as `setup` did. */
export function copyParams(value: unknown): unknown {
  copies = entities = undefined;
  return typeof value === "object" && value !== null && isCopied(value) ? copy(value, 0) : value;
}

/** What the latest `copyParams` made, by original, if it went below the top. */
export function takeCopies(): ReadonlyMap<object, object> | undefined {
  const result = copies;
  copies = undefined;
  return result;
}

/** The entities that the latest `copyParams` met. */
export function takeEntities(): readonly object[] | undefined {
  const result = entities;
  entities = undefined;
  return result;
}
