import { markOf } from "./marks.js";

const MAX_DEPTH = 64;
// Of the latest call, and made only once it meets a nested object: most params are flat.
let copies: Map<object, object> | undefined;
let entities: object[] | undefined;

function copy(value: object, depth: number): object {
  if (markOf(value) || depth > MAX_DEPTH) return value;
  const isArray = Array.isArray(value);
  if (!isArray && Object.getPrototypeOf(value) !== Object.prototype) {
    if ("_components" in value && "_wiring" in value) (entities ??= []).push(value);
    return value;
  }
  const known = copies?.get(value);
  if (known) return known;
  // A frozen object is a definition, which games compare by identity.
  if (Object.isFrozen(value)) return value;
  const result = (isArray ? value.slice() : { ...value }) as Record<string, unknown>;
  copies?.set(value, result);
  for (const key in result) {
    const item = result[key];
    if (typeof item !== "object" || item === null) continue;
    copies ??= new Map([[value, result]]);
    result[key] = copy(item, depth + 1);
  }
  return result;
}

/** Copies the plain objects and arrays in params, so that a save sees them as `setup` did. */
export function copyParams(value: unknown): unknown {
  copies = entities = undefined;
  return typeof value === "object" && value !== null ? copy(value, 0) : value;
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
