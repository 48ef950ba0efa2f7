// Writes one saved object's contents into a live one.
import { contentOf, isCompiled, isStateKey, Kind, planOf } from "../../../core/internal.js";
import { choose, readItems, writeBytes, writeItems, type Reader } from "../load/write-object.js";
import { MEMBERS } from "./tables.js";
import { setField } from "../format/primitives.js";
import type { SavedFields, SavedObject } from "../format/save-data.js";
import { classOf, definitionKeysOf, keysOf } from "./contents.js";

/** What a reader gives for something that is not there yet. The field or the member is then left out. */
export const MISSING: unique symbol = Symbol("missing");

const KINDS = { array: Kind.Array, map: Kind.Map, set: Kind.Set, date: Kind.Date };

/** Gives a collection those of its saved members that are there. A map's key and value go together. */
function writeMembers(target: object, saved: SavedObject, read: Reader): void {
  const kind = KINDS[saved.kind as keyof typeof KINDS];
  const items = readItems(saved, read);
  const isThere = (item: unknown, at: number): boolean =>
    item !== MISSING && (kind !== Kind.Map || items[at ^ 1] !== MISSING);
  writeItems(target, items.filter(isThere), kind);
}

function inherited(target: object, key: string): PropertyDescriptor | undefined {
  for (let at: unknown = Object.getPrototypeOf(target); at; at = Object.getPrototypeOf(at)) {
    const descriptor = Object.getOwnPropertyDescriptor(at, key);
    if (descriptor) return descriptor;
  }
  return undefined;
}

/** Sets one field of an instance. False if the class has no place for it any more. */
export function writeField(target: object, key: string, value: unknown): boolean {
  if (!isStateKey(key, planOf(target))) return false;
  const own = Object.getOwnPropertyDescriptor(target, key);
  if (own) {
    if (own.writable) (target as Record<string, unknown>)[key] = choose(own.value, value);
    return true;
  }
  const member = key in target ? inherited(target, key) : undefined;
  if (member && (member.get || member.set || key === "constructor")) return false;
  if (typeof member?.value === "function" && typeof value !== "function") return false;
  return Reflect.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
}

/** A plain object may be a dictionary, so it gets exactly the saved keys, in their order. */
function writePlain(target: object, fields: SavedFields, read: Reader): void {
  const present = Object.getOwnPropertyDescriptors(target);
  if (Object.isExtensible(target)) for (const key of keysOf(target)) Reflect.deleteProperty(target, key);
  for (const key of Object.keys(fields)) {
    const own = Object.hasOwn(present, key) ? present[key] : undefined;
    const value = read(fields[key]!);
    if (Array.isArray(target) && /^(length|\d+)$/.test(key)) continue;
    if (own && (!own.writable || value === MISSING)) Reflect.defineProperty(target, key, own);
    else if (value !== MISSING) setField(target, key, choose(own?.value, value));
  }
}

/** Whether an object is one of this build's tables, or what else a compiled module holds. */
export const isTable = (target: object): boolean =>
  !!contentOf(target) && (classOf(target) === undefined || isCompiled(target.constructor));

/** Returns whether every field found a place. `isPlayed` says which parts of a table play may have changed. */
export function writeObject(
  target: object,
  saved: SavedObject,
  read: Reader,
  isPlayed: (key: string) => boolean,
): boolean {
  const { kind, fields = {}, held, bytes } = saved;
  if (isTable(target) && !isPlayed(MEMBERS)) {
    for (const key of Object.keys(fields).filter(isPlayed)) {
      const value = read(fields[key]!);
      if (value !== MISSING) writeField(target, key, value);
    }
    return true;
  }
  if (bytes) writeBytes(target, saved);
  else if (kind !== "object") writeMembers(target, saved, read);
  if (classOf(target) === undefined) {
    if (kind === "object" || (kind === "array" && saved.fields)) writePlain(target, fields, read);
    return true;
  }
  let isWhole = true;
  for (const key of Object.keys(fields)) {
    const value = read(fields[key]!);
    if (value !== MISSING && !writeField(target, key, value)) isWhole = false;
  }
  for (const key of held ? definitionKeysOf(classOf(target)) : []) {
    const value = Object.hasOwn(held!, key) ? read(held![key]!) : MISSING;
    if (value !== MISSING) setField(target, key, value);
  }
  return isWhole;
}
