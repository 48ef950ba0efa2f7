// What an object's state is. Checkpoints, checksums, saves, module state and the tools all ask here.
import { partsOf } from "../code/closures.js";
import { compiledModules, staticPrivates, type CompiledModule, type PrivateFields } from "../code/modules.js";
import { isPlainObject } from "../diagnostics/checks.js";
import { DECLARED_FUNCTION, Kind, planOf, type ClassPlan } from "./class-plans.js";
import { markOf } from "./marks.js";

/** The key of a property. */
export type Key = string | symbol;

/** A property that is not enumerable. */
export const HIDDEN = 1;
export const READ_ONLY = 2;
/** A property that cannot be deleted. */
export const FIXED = 4;
/** A `#private` field. Its key is its name, with a `#` in front for each class that it is inherited through. */
export const PRIVATE = 8;
/** A getter or a setter. Its value is the pair of them. */
export const ACCESSOR = 16;

/** One field of an object. */
export interface Field {
  readonly key: Key;
  readonly value: unknown;
  /** A sum of the flags above; 0 for what an assignment makes. */
  readonly flags: number;
}

/** The value of an {@link ACCESSOR} field. */
export type Accessors = readonly [get: unknown, set: unknown];

/** Stands for an index that an array lacks. `forEach` and `map` tell that from `undefined`. */
export const HOLE = Symbol.for("reprise.hole");

// Listing a list's keys makes a string of each index, so a long one is only counted, and a huge one counted once.
// After that it is only asked for the names that the game's code assigns.
const SHORT_LIST = 64;
const HUGE_LIST = 65_536;
const hugeWithoutNames = new WeakSet<object>();
const NO_KEYS: readonly string[] = Object.freeze([]);

const assignedNames = new WeakMap<CompiledModule, readonly string[]>();

function hasAssignedName(list: object): boolean {
  for (const module of compiledModules.values()) {
    if (!assignedNames.has(module))
      assignedNames.set(module, [
        ...new Set(module.written.flatMap((path) => /\.(\D[^.]*)$/.exec(path)?.[1] ?? [])),
      ]);
    if (assignedNames.get(module)!.some((name) => Object.hasOwn(list, name))) return true;
  }
  return false;
}

function namesOfList(list: unknown[]): readonly string[] {
  const isArray = Array.isArray(list);
  const { length } = list;
  if (length > SHORT_LIST) {
    if (hugeWithoutNames.has(list) && !hasAssignedName(list)) return NO_KEYS;
    if (Object.values(list).length === length && !(isArray && list.includes(undefined))) {
      if (length > HUGE_LIST && !isArray) hugeWithoutNames.add(list);
      return NO_KEYS;
    }
  }
  const names = Object.getOwnPropertyNames(list);
  // An array's own `length` comes first among its names.
  if (isArray) return names.at(-1) === "length" ? NO_KEYS : names.slice(names.lastIndexOf("length") + 1);
  return names.slice(length);
}

// Where an error was made, as Firefox and then Safari write it on each. Like a stack trace, it differs by platform.
const ERROR_PLACE = ["fileName", "lineNumber", "columnNumber", "sourceURL", "line", "column"];

function namesOfError(error: Error): string[] {
  return Object.getOwnPropertyNames(error).filter(
    (name) => !ERROR_PLACE.includes(name) || Object.prototype.propertyIsEnumerable.call(error, name),
  );
}

/** The functions, classes and prototypes that compiled modules hold. Their methods and accessors are fields too. */
export const classParts = new WeakSet<object>();

const isOfEveryFunction = (name: string): boolean =>
  name === "length" || name === "name" || name === "arguments" || name === "caller";

/** The strings among {@link ownKeysOf}. */
export function ownNamesOf(object: object, plan: ClassPlan): readonly string[] {
  const { kind, rules } = plan;
  if (rules?.has("stack") && object instanceof Error) return namesOfError(object);
  if (kind === Kind.Array || (kind === Kind.Bytes && "length" in object)) return namesOfList(object as []);
  if (kind !== Kind.Function) return Object.getOwnPropertyNames(object);
  // The rest of a closure's properties are its name, its length, its prototype and its static methods.
  if (plan !== DECLARED_FUNCTION) return Object.keys(object);
  return Object.getOwnPropertyNames(object).filter(
    (name) => !isOfEveryFunction(name) || Object.prototype.propertyIsEnumerable.call(object, name),
  );
}

/** The keys of an object's own properties in order, transient ones too, without the indexes of a list. */
export function ownKeysOf(object: object, plan: ClassPlan): readonly Key[] {
  const names = ownNamesOf(object, plan);
  // Asked apart, since `Reflect.ownKeys` takes three times as long as both.
  const symbols = Object.getOwnPropertySymbols(object);
  return symbols.length === 0 ? names : [...names, ...symbols];
}

function privatesOf(object: object, plan: ClassPlan): readonly PrivateFields[] | undefined {
  if (plan.kind !== Kind.Function) return plan.privates;
  const own = staticPrivates.get(object);
  return own && [own];
}

const privateKeys = new WeakMap<readonly PrivateFields[], string[][]>();

/** Calls `visit` with each set of private fields that an object has, and their keys. */
function eachPrivates(
  object: object,
  plan: ClassPlan,
  visit: (own: PrivateFields, keys: string[]) => void,
): void {
  const all = privatesOf(object, plan);
  if (all === undefined) return;
  let keys = privateKeys.get(all);
  if (keys === undefined) {
    const seen = new Set<string>();
    const unique = (name: string): string => (seen.has(name) ? unique(`#${name}`) : (seen.add(name), name));
    privateKeys.set(all, (keys = all.map(({ names }) => names.map(unique))));
  }
  for (let i = 0; i < all.length; i++) if (all[i]!.has(object)) visit(all[i]!, keys[i]!);
}

/** The objects on which `defineProperty` has been called, whose fields may differ in more than their keys. */
export const redefined: { objects: WeakSet<object> | undefined } = { objects: undefined };

export function noteRedefined(object: object): void {
  (redefined.objects ??= new WeakSet()).add(object);
}

/** Whether a field is state. With `withHeld`, so is one that only a checkpoint keeps. */
export function isStateKey(key: Key, { rules }: ClassPlan, withHeld = false): boolean {
  const rule = rules?.get(key);
  return rule !== "transient" && (withHeld || rule !== "held");
}

/** What an uncompiled getter and setter hide can still be read and written through them, unless they are a class's. */
const hidesValue = (object: object, get: object | undefined, set: object | undefined): boolean =>
  !!get && !!set && !partsOf(get) && !partsOf(set) && !classParts.has(object);

/** One own property. `isOpen` says whether the object is extensible. */
export function readField(object: object, key: Key, isOpen: boolean): Field {
  const { value, get, set, enumerable, writable, configurable } = Object.getOwnPropertyDescriptor(
    object,
    key,
  )!;
  // What freezing or sealing did to every field is said once, of the object.
  const flags = (enumerable ? 0 : HIDDEN) | (configurable || !isOpen ? 0 : FIXED);
  if (writable !== undefined) return { key, value, flags: writable || !isOpen ? flags : flags | READ_ONLY };
  if (hidesValue(object, get, set)) return { key, value: get!.call(object), flags };
  return { key, value: [get, set] satisfies Accessors, flags: flags | ACCESSOR };
}

/**
 * The fields of an object that are state, in order, private ones last. With `withHeld`, also those that only a
 * checkpoint keeps. It runs no compiled getter.
 */
export function fieldsOf(object: object, plan = planOf(object), withHeld = false): Field[] {
  const fields: Field[] = [];
  const isOpen = Object.isExtensible(object);
  for (const key of ownKeysOf(object, plan))
    if (isStateKey(key, plan, withHeld)) fields.push(readField(object, key, isOpen));
  if (plan.privates || plan.kind === Kind.Function) fields.push(...privateFieldsOf(object, plan, withHeld));
  return fields;
}

/** Adds the fields that stand for a closure's prototype, and writes them back. The first compiled module sets both. */
export const madePrototypes: {
  read?: (type: object, fields: Field[]) => void;
  write?: (type: object, fields: readonly Field[]) => void;
} = {};

/** The `#private` ones among {@link fieldsOf}. */
export function privateFieldsOf(object: object, plan: ClassPlan, withHeld = false): Field[] {
  const fields: Field[] = [];
  eachPrivates(object, plan, (own, keys) =>
    own.read(object).forEach((value, at) => {
      if (isStateKey(keys[at]!, plan, withHeld)) fields.push({ key: keys[at]!, value, flags: PRIVATE });
    }),
  );
  if (plan.kind === Kind.Function && plan !== DECLARED_FUNCTION) madePrototypes.read?.(object, fields);
  return fields;
}

/** One of {@link fieldsOf}, with no need to read the others. */
export function fieldNamed(object: object, key: string, plan: ClassPlan): Field | undefined {
  if (plan.kind !== Kind.Fields || key.startsWith("#"))
    return fieldsOf(object, plan).find((field) => field.key === key);
  const isField = Object.hasOwn(object, key) && isStateKey(key, plan);
  return isField ? readField(object, key, Object.isExtensible(object)) : undefined;
}

/** What a tool shows of an object: its state, and its transient fields too. It runs no getter at all. */
export function shownFieldsOf(object: object): Field[] {
  const plan = planOf(object);
  const own = ownKeysOf(object, plan).flatMap((key) => {
    const { value, get, set, enumerable } = Object.getOwnPropertyDescriptor(object, key)!;
    return get || set || (!enumerable && typeof value === "function")
      ? []
      : { key, value: value as unknown, flags: 0 };
  });
  eachPrivates(object, plan, (privates, keys) =>
    privates.read(object).forEach((value, at) => own.push({ key: keys[at]!, value, flags: PRIVATE })),
  );
  return own;
}

/** Sets one property, whatever its key, and whatever the object inherits. Does nothing where it cannot be set. */
export function defineField(object: object, { key, value, flags }: Field): void {
  const own = Object.getOwnPropertyDescriptor(object, key);
  const isOrdinary = own === undefined || (own.writable && own.enumerable && own.configurable);
  if (flags !== 0 || !isOrdinary || typeof key === "symbol") noteRedefined(object);
  const common = {
    enumerable: !(flags & HIDDEN),
    configurable: !(flags & FIXED) && own?.configurable !== false,
  };
  if (flags & ACCESSOR) {
    const [get, set] = value as [() => unknown, () => void];
    Reflect.defineProperty(object, key, { ...common, get, set });
  } else if (own && hidesValue(object, own.get, own.set)) {
    if (!Object.is(own.get!.call(object), value)) own.set!.call(object, value);
  } else Reflect.defineProperty(object, key, { ...common, value, writable: !(flags & READ_ONLY) });
}

/** The reverse of {@link fieldsOf}: gives an object exactly these fields, in this order. */
export function setFields(
  object: object,
  fields: readonly Field[],
  plan = planOf(object),
  withHeld = false,
): void {
  const wanted = fields.filter(({ flags }) => !(flags & PRIVATE));
  let matching = 0;
  let inOrder = true;
  for (const key of ownKeysOf(object, plan)) {
    if (!isStateKey(key, plan, withHeld)) continue;
    if (inOrder && key === wanted[matching]?.key) matching++;
    else {
      inOrder = false;
      if (Object.isExtensible(object) || !wanted.some((field) => field.key === key))
        Reflect.deleteProperty(object, key);
    }
  }
  for (const field of wanted) defineField(object, field);
  if (wanted.length < fields.length) setPrivateFields(object, fields, plan);
}

/** Writes those of `fields` that are `#private`. */
export function setPrivateFields(object: object, fields: readonly Field[], plan = planOf(object)): void {
  eachPrivates(object, plan, (own, keys) => {
    const values = own.read(object);
    for (const { key, value, flags } of fields) {
      const at = flags & PRIVATE ? keys.indexOf(key as string) : -1;
      if (at >= 0) values[at] = value;
    }
    own.write(object, values);
  });
  if (plan.kind === Kind.Function) madePrototypes.write?.(object, fields);
}

/** The bytes of a typed array, a `DataView` or an `ArrayBuffer`, not copied. */
export function bytesOf(value: object): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}

/**
 * A copy of what a collection holds: its members, a map's keys and values in turn, or a date's time. It goes
 * through the language's own methods, since a subclass's may count, evict or notify.
 */
export function itemsOf(object: object, kind: Kind): unknown[] | undefined {
  if (kind === Kind.Set) return [...Set.prototype.values.call(object)];
  if (kind === Kind.Date) return [Date.prototype.getTime.call(object)];
  const items: unknown[] = [];
  if (kind === Kind.Map) Map.prototype.forEach.call(object, (item, key) => items.push(key, item));
  else if (kind !== Kind.Array) return undefined;
  else {
    const array = object as unknown[];
    for (let i = 0; i < array.length; i++)
      items.push(array[i] === undefined && !(i in array) ? HOLE : array[i]);
  }
  return items;
}

/** Whether a collection holds `count` items from `items[start]` on, and no others. */
export function hasItems(
  object: object,
  kind: Kind,
  items: readonly unknown[],
  start = 0,
  count = items.length,
): boolean {
  if (kind !== Kind.Array) {
    const present = itemsOf(object, kind)!;
    return present.length === count && present.every((item, at) => Object.is(item, items[start + at]));
  }
  const array = object as unknown[];
  if (array.length !== count) return false;
  for (let i = 0; i < count; i++) {
    const item = array[i];
    if (!Object.is(item === undefined && !(i in array) ? HOLE : item, items[start + i])) return false;
  }
  return true;
}

/** The reverse of {@link itemsOf}. A collection that holds the same already is left as it is. */
export function setItems(
  object: object,
  kind: Kind,
  items: readonly unknown[],
  start = 0,
  count = items.length,
): void {
  if (hasItems(object, kind, items, start, count)) return;
  if (kind === Kind.Date) Date.prototype.setTime.call(object, items[start] as number);
  else if (kind === Kind.Set) {
    Set.prototype.clear.call(object);
    for (let i = 0; i < count; i++) Set.prototype.add.call(object, items[start + i]);
  } else if (kind === Kind.Map) {
    Map.prototype.clear.call(object);
    for (let i = 0; i < count; i += 2) Map.prototype.set.call(object, items[start + i], items[start + i + 1]);
  } else if (!Object.isFrozen(object)) {
    const array = object as unknown[];
    if (array.length > count) array.length = count;
    for (let i = 0; i < count; i++) {
      const item = items[start + i];
      if (typeof item === "symbol" && item === HOLE) Reflect.deleteProperty(array, i);
      else array[i] = item;
    }
    if (array.length < count) array.length = count;
  }
}

/** Calls `visit` with each object, function and symbol that an object holds, and the key or place that holds it. */
export function forEachReference(
  object: object,
  visit: (value: object | symbol, key: Key | number) => void,
): void {
  const offer = (value: unknown, key: Key | number): void => {
    if (Object(value) === value || (typeof value === "symbol" && value !== HOLE)) visit(value as object, key);
  };
  const parts = partsOf(object);
  parts?.[0].captures.forEach((name, at) => offer(parts[at + 1], `(${name.replace("&", "")})`));
  if (parts && typeof object !== "function") return;
  const plan = planOf(object);
  if (plan.kind >= Kind.Value) return;
  itemsOf(object, plan.kind)?.forEach((item, at, items) => {
    if (plan.kind !== Kind.Map) return offer(item, at);
    const key = at % 2 === 1 ? items[at - 1] : `(key ${at / 2})`;
    offer(item, typeof key === "string" || typeof key === "number" ? key : at >> 1);
  });
  for (const { key, value, flags } of fieldsOf(object, plan)) {
    if (!(flags & ACCESSOR)) offer(value, key);
    else (value as Accessors).forEach((each, at) => offer(each, `(${at ? "set" : "get"} ${String(key)})`));
  }
}

// A constant never changes, so neither does this.
const closuresOfConstants = new WeakMap<object, object[]>();

/** The closures inside a constant, such as a state table. The variables that they captured are state. */
export function closuresIn(constant: object): readonly object[] {
  let found = closuresOfConstants.get(constant);
  if (found) return found;
  closuresOfConstants.set(constant, (found = []));
  const holders = new Set([constant]);
  for (const holder of compiledModules.size > 0 ? holders : []) {
    if (partsOf(holder)) found.push(holder);
    else if (Array.isArray(holder) || holder instanceof Map || isPlainObject(holder))
      forEachReference(
        holder,
        (inner) => typeof inner !== "symbol" && markOf(inner)?.kind !== "lazy" && holders.add(inner),
      );
  }
  return found;
}
