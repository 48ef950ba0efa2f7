// How a save reads one object. It follows the checksum's walk, so that the two cover the same state.
import { Component, Entity, Scene } from "../../../core/index.js";
import {
  isStateKey,
  isTransientValue,
  Kind,
  markOf,
  ownKeysOf,
  planOf,
  roleOf,
  type Thing,
} from "../../../core/internal.js";
import type { SavedObject } from "../format/save-data.js";
import { globalName } from "../names/globals.js";
import { isSubclass, isThing, savedKindOf } from "../names/things.js";

export { contentsOf, definitionKeysOf, fieldOf, isThing } from "../names/things.js";

export type Owner = Scene | Entity | Component;

export function kindOf(thing: Thing): SavedObject["kind"] {
  return typeof thing !== "object" || markOf(thing) || thing instanceof Error || thing instanceof RegExp
    ? "code"
    : (savedKindOf(planOf(thing).kind) ?? "code");
}

export function isOwner(value: unknown): value is Owner {
  return !markOf(value as object) && roleOf(value) !== undefined;
}

export const isOwnerClass = (type: unknown): boolean =>
  [Entity, Component, Scene].some((base) => isSubclass(type, base));

/** The class that a file must name to build this object; `undefined` for the language's own. */
export function classOf(object: object): unknown {
  const prototype = Object.getPrototypeOf(object) as object | null;
  if (prototype === null || prototype === Object.prototype || globalName(prototype) !== undefined)
    return undefined;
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

/** The names of the fields that are state. An instance's are sorted: their order depends on how it was built. */
export function keysOf(object: object): string[] {
  const plan = planOf(object);
  const keys = ownKeysOf(object, plan).filter(
    (key): key is string =>
      typeof key === "string" &&
      Object.prototype.propertyIsEnumerable.call(object, key) &&
      isStateKey(key, plan),
  );
  return classOf(object) === undefined ? keys : keys.sort();
}
