// Writes one saved object's contents into a live one.
import {
  ACCESSOR,
  bytesOf,
  HOLE,
  isTransientValue,
  itemsOf,
  Kind,
  markOf,
  planOf,
  PRIVATE,
  setItems,
  type Field,
  type Key,
} from "../../../core/internal.js";
import { readBytes } from "../format/byte-arrays.js";
import type { ExpandedSave, SavedObject, SavedValue } from "../format/save-data.js";

export type Reader = (value: SavedValue) => unknown;

/** A saved object's fields in their order. Those that a migration has added come last. */
export function readFields(
  { orders }: ExpandedSave,
  { fields = {}, keys = {}, order, class: type }: SavedObject,
  read: Reader,
): Field[] {
  const isInstance =
    type !== undefined && "_cleanups _components _entities".split(" ").some((key) => key in fields);
  const flagsByName = new Map(
    (orders?.[order ?? -1] ?? []).map((each) => (typeof each === "string" ? [each, 0] : each)),
  );
  const names = [...new Set([...flagsByName.keys(), ...Object.keys(fields)])].filter((name) =>
    Object.hasOwn(fields, name),
  );
  // No file may hide what the engine tells an instance's class by.
  return names
    .filter((name) => name !== "constructor" || !isInstance)
    .map((name) => {
      const saved = fields[name]!;
      const isAccessor = Array.isArray(saved) && saved[0] === "accessors";
      const flags = flagsByName.get(name) ?? (name.startsWith("#") && order !== undefined ? PRIVATE : 0);
      const key = Object.hasOwn(keys, name) ? (read(keys[name]!) as Key) : name;
      return { key, value: read(saved), flags: isAccessor ? flags | ACCESSOR : flags & ~ACCESSOR };
    });
}

const nameOf = (value: unknown): string | undefined =>
  Object(value) === value ? markOf(value as object)?.name : undefined;

/** The value for a field that holds `present` now. */
export function choose(present: unknown, value: unknown): unknown {
  if (value === undefined) return isTransientValue(present) ? present : undefined;
  // Of two tokens with one name, the hook's is the one that the game compares against.
  return nameOf(value) !== undefined && nameOf(value) === nameOf(present) ? present : value;
}

/** A saved collection's members. */
export function readItems({ items = [], holes = [], kind }: SavedObject, read: Reader): unknown[] {
  const all = items.map((item) => read(item));
  for (let i = 0; kind === "array" && i < holes.length; i += 2)
    all.fill(HOLE, holes[i], holes[i]! + holes[i + 1]!);
  return all;
}

/** Gives a collection these members. What is transient is not in the file, and keeps the place that it has. */
export function writeItems(target: object, items: unknown[], kind = planOf(target).kind): void {
  const present = itemsOf(target, kind)!;
  if (kind !== Kind.Map) present.forEach((item, at) => isTransientValue(item) && items.splice(at, 0, item));
  for (let i = 0; kind === Kind.Map && i < present.length; i += 2) {
    const entry = present.slice(i, i + 2);
    if (entry.some(isTransientValue) && !items.some((key, at) => at % 2 === 0 && key === entry[0]))
      items.push(...entry);
  }
  setItems(target, kind, items);
}

export function writeBytes(target: object, { bytes }: SavedObject): void {
  bytesOf(target).set(readBytes(bytes!));
}
