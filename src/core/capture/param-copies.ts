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

/** A copy of the top level of a plain object or an array. */
export function shallowCopy(value: object): object {
  return Array.isArray(value) ? value.slice() : { ...value };
}

function copy(value: object, depth: number): object {
  const result = shallowCopy(value) as Record<string, unknown>;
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

// A cache about code, not state.
const destructuring = new WeakMap<object, boolean>();

/**
 * Whether a function destructures its first parameter, as in `setup({ x })`. Only then is it sure neither to keep
 * that object, in a view for instance, nor to compare it.
 */
export function destructuresParams(code: object): boolean {
  let does = destructuring.get(code);
  if (does === undefined) {
    const text = Function.prototype.toString.call(code);
    destructuring.set(code, (does = /^[\w$ ]*\(\s*[{[]/.test(text) && !/\barguments\b/.test(text)));
  }
  return does;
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
