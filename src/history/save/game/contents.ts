// How a save reads one object. It follows the checksum's walk, so that the two cover the same state.
import { Component, Entity, Scene } from "../../../core/index.js";
import { fieldRulesOf, markOf, stateClasses, type FieldRule } from "../../../core/internal.js";
import { isElementKey, isTransientValue, Kind, planOf } from "../../rewind/internal.js";
import { step } from "../format/paths.js";
import type { SavedObject } from "../format/save-data.js";

/** Anything with an identity. */
export type Thing = object | symbol;
export type Owner = Scene | Entity | Component;

const KINDS: Partial<Record<Kind, SavedObject["kind"]>> = {
  [Kind.Fields]: "object",
  [Kind.Array]: "array",
  [Kind.Map]: "map",
  [Kind.Set]: "set",
  [Kind.Date]: "date",
  [Kind.Bytes]: "bytes",
};

/** Whether a file refers to this value by number. Safe on a lazy proxy, as are the three that follow. */
export function isThing(value: unknown): value is Thing {
  if (typeof value === "symbol") return Symbol.keyFor(value) === undefined;
  if (typeof value !== "object" || value === null) return typeof value === "function";
  return markOf(value) !== undefined || planOf(value).kind !== Kind.Value;
}

export function kindOf(thing: Thing): SavedObject["kind"] {
  return typeof thing !== "object" || markOf(thing) ? "code" : (KINDS[planOf(thing).kind] ?? "code");
}

export function isOwner(value: unknown): value is Owner {
  if (typeof value !== "object" || value === null || markOf(value)) return false;
  return value instanceof Entity || value instanceof Component || value instanceof Scene;
}

/** The class that a file must name to build this object; `undefined` for the language's own. */
export function classOf(object: object): unknown {
  const prototype = Object.getPrototypeOf(object) as object | null;
  if (prototype === null || prototype === Object.prototype || !planOf(object).hasFields) return undefined;
  return Object.hasOwn(prototype, "constructor") ? prototype.constructor : prototype;
}

/** Whether it is a plain object or an array. */
export function isPlain(value: unknown): value is object {
  if (!isThing(value)) return false;
  const kind = kindOf(value);
  return (kind === "object" || kind === "array") && classOf(value as object) === undefined;
}

/** A collection's members, without the transient ones. A map's keys and values alternate. */
export function itemsOf(object: object): unknown[] | undefined {
  const { kind } = planOf(object);
  if (kind === Kind.Date) return [(object as Date).getTime()];
  if (kind === Kind.Array || kind === Kind.Set)
    return Array.from(object as Iterable<unknown>).filter((item) => !isTransientValue(item));
  if (kind !== Kind.Map) return undefined;
  const items: unknown[] = [];
  for (const [key, item] of object as Map<unknown, unknown>)
    if (!isTransientValue(key) && !isTransientValue(item)) items.push(key, item);
  return items;
}

/** The gaps among an array's members, which `forEach` and its like pass over: an index, then a length. */
export function holesOf(array: readonly unknown[]): number[] {
  const holes: number[] = [];
  for (let at = array.includes(undefined) ? 0 : array.length, member = 0; at < array.length; at++) {
    if (!(at in array)) {
      if (at > 0 && !(at - 1 in array)) holes[holes.length - 1]!++;
      else holes.push(member, 1);
    }
    if (!isTransientValue(array[at])) member++;
  }
  return holes;
}

export function ruleOf(object: object, key: string): FieldRule | undefined {
  return planOf(object).rules?.get(key);
}

function namedKeysOf(array: unknown[]): string[] {
  const keys = Object.keys(array);
  return keys.slice(keys.findLastIndex((key) => isElementKey(array, key)) + 1);
}

/** The names of the fields that are state. An instance's are sorted: their order depends on how it was built. */
export function keysOf(object: object): string[] {
  const { hasFields, rules } = planOf(object);
  // An array has fields too, as after `row[-1] = tile`.
  if (!hasFields) return Array.isArray(object) ? namedKeysOf(object) : [];
  const keys = Object.keys(object).filter((key) => {
    const rule = rules?.get(key);
    return rule !== "transient" && rule !== "held" && !isElementKey(object, key);
  });
  return classOf(object) === undefined ? keys : keys.sort();
}

/** The fields in which a store keeps its default, its codec and its key. Other features rebuild their own. */
export function definitionKeysOf(type: unknown): string[] {
  if (!Object.values<unknown>(stateClasses).includes(type)) return [];
  return [...fieldRulesOf(type)].flatMap(([key, rule]) => (rule === "held" ? [key] : []));
}

export const fieldOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key];

const MAX_CONTENTS = 200_000;
const contentsOfConstants = new WeakMap<object, ReadonlyMap<string, Thing>>();

/** What a definition or an entry of `types` holds, by path, nearest first. It stops at what has its own name. */
export function contentsOf(root: object): ReadonlyMap<string, Thing> {
  const isConstant = markOf(root)?.kind === "constant";
  const known = isConstant ? contentsOfConstants.get(root) : undefined;
  if (known) return known;
  const found = new Map<string, Thing>();
  if (isConstant) contentsOfConstants.set(root, found);
  else if (kindOf(root) === "code" || isOwner(root)) return found;
  const queue = new Map<object, string>([[root, ""]]);
  let left = MAX_CONTENTS;
  for (const [holder, path] of queue) {
    const entries: [unknown, unknown][] =
      holder instanceof Map
        ? [...holder]
        : holder instanceof Set
          ? [...[...holder].entries()]
          : Object.entries(holder);
    if ((left -= entries.length) < 0) break;
    for (const [index, [key, value]] of entries.entries()) {
      if (!isThing(value) || isOwner(value) || isTransientValue(value)) continue;
      const inner = path + step(isThing(key) ? index : key);
      found.set(inner, value);
      const kind = kindOf(value);
      if (kind === "code" || kind === "bytes" || queue.has(value as object)) continue;
      // An instance inside a definition may be live state, such as a store, whose contents come and go.
      if (!isConstant || classOf(value as object) === undefined) queue.set(value as object, `${inner}.`);
    }
  }
  return found;
}
