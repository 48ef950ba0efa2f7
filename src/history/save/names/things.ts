// How a file sees the values of a game.
import {
  fieldRulesOf,
  isPlainObject,
  isTransientValue,
  Kind,
  markOf,
  planOf,
  roleOf,
  stateClasses,
  type AnyClass,
  type Thing,
} from "../../../core/internal.js";
import type { SavedObject } from "../format/save-data.js";
import { step } from "../format/paths.js";

/** Whether a file refers to this value by number. Safe on any value, as is all of this file. */
export function isThing(value: unknown): value is Thing {
  if (typeof value === "symbol") return Symbol.keyFor(value) === undefined;
  if (typeof value !== "object" || value === null) return typeof value === "function";
  return markOf(value) !== undefined || planOf(value).kind !== Kind.Value;
}

const SAVED_KINDS = ["object", "array", "map", "set", "date", "bytes", "regexp"] as const;

/** What a file calls objects of a kind, if it holds their contents. */
export const savedKindOf = (kind: Kind): SavedObject["kind"] | undefined => SAVED_KINDS[kind as number];

export function isSubclass(type: unknown, base: AnyClass): boolean {
  return type === base || (typeof type === "function" && type.prototype instanceof base);
}

/** The fields in which a store keeps its default, its codec and its key. Other features rebuild their own. */
export function definitionKeysOf(type: unknown): string[] {
  if (!Object.values<unknown>(stateClasses).includes(type)) return [];
  return [...fieldRulesOf(type)].flatMap(([key, rule]) => (rule === "held" ? [key] : []));
}

export const fieldOf = (object: object, key: string): unknown => (object as Record<string, unknown>)[key];

const MAX_CONTENTS = 200_000;
const contentsOfConstants = new WeakMap<object, ReadonlyMap<string, Thing>>();

const isContainer = (value: Thing): value is object =>
  typeof value === "object" && !markOf(value) && !roleOf(value) && planOf(value).kind <= Kind.Date;

/** What a definition or an entry of `types` holds, by path, nearest first. It stops at what has its own name. */
export function contentsOf(root: object): ReadonlyMap<string, Thing> {
  const isConstant = markOf(root)?.kind === "constant";
  const known = isConstant ? contentsOfConstants.get(root) : undefined;
  if (known) return known;
  const found = new Map<string, Thing>();
  if (isConstant) contentsOfConstants.set(root, found);
  else if (!isContainer(root)) return found;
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
      if (!isThing(value) || roleOf(value) || isTransientValue(value)) continue;
      const inner = path + step(isThing(key) ? index : key);
      found.set(inner, value);
      if (!isContainer(value) || queue.has(value)) continue;
      // An instance inside a definition may be live state, such as a store, whose contents come and go.
      if (!isConstant || isPlainObject(value) || planOf(value).kind !== Kind.Fields)
        queue.set(value, `${inner}.`);
    }
  }
  return found;
}
