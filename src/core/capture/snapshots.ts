// Copies of one object's own state, and how to compare them and put them back.
import { symbolKeys } from "../code/modules.js";
import { Kind, planOf, planOfClassPart, type ClassPlan } from "./class-plans.js";
import {
  ACCESSOR,
  bytesOf,
  classParts,
  fieldsOf,
  hasItems,
  HIDDEN,
  itemsOf,
  ownKeysOf,
  PRIVATE,
  readField,
  redefined,
  setFields,
  setItems,
  type Accessors,
  type Field,
  type Key,
} from "./object-state.js";

/** A whole copy of one object's own state. */
export interface Snapshot {
  readonly plan: ClassPlan;
  readonly fields: readonly Field[];
  readonly items: readonly unknown[] | undefined;
  readonly bytes: Uint8Array | undefined;
}

/** Copies one object's state, and none of the objects that it holds. */
export function snapshotOf(object: object, withHeld = false): Snapshot {
  const plan = classParts.has(object) ? planOfClassPart(object) : planOf(object);
  const bytes = plan.kind === Kind.Bytes ? bytesOf(object).slice() : undefined;
  return { plan, fields: fieldsOf(object, plan, withHeld), items: itemsOf(object, plan.kind), bytes };
}

/** A quick test that an object still holds what a snapshot does. `false` may only mean that it cannot tell. */
export function isSurelyAs(object: object, { plan, fields, items, bytes }: Snapshot): boolean {
  if (bytes || plan.privates || plan.rules) return false;
  if (plan.kind !== Kind.Function && Object.getPrototypeOf(object) !== plan.prototype) return false;
  if (items && !hasItems(object, plan.kind, items, 0, items.length)) return false;
  const isRedefined = redefined.objects?.has(object) === true;
  // Listing hidden keys is slow, and only `defineProperty` can give a class another method or accessor.
  const skipsHidden = !isRedefined && classParts.has(object);
  const keys = skipsHidden ? enumerableKeysOf(object) : ownKeysOf(object, plan);
  let matched = 0;
  for (const field of fields) {
    const { key, value, flags } = field;
    if (flags & PRIVATE) return false;
    const isListed = !skipsHidden || !(flags & HIDDEN);
    if (isListed && key !== keys[matched++]) return false;
    const isSame =
      isRedefined || (isListed && flags & ACCESSOR)
        ? isSameField(field, readField(object, key, Object.isExtensible(object)))
        : flags & ACCESSOR
          ? Object.hasOwn(object, key)
          : Object.is((object as Record<Key, unknown>)[key], value);
    if (!isSame) return false;
  }
  return matched === keys.length;
}

function enumerableKeysOf(object: object): readonly Key[] {
  const keys: Key[] = Object.keys(object);
  if (symbolKeys.areRuledOut) return keys;
  for (const key of Object.getOwnPropertySymbols(object))
    if (Object.prototype.propertyIsEnumerable.call(object, key)) keys.push(key);
  return keys;
}

/** Puts a snapshot back. */
export function applySnapshot(
  object: object,
  { plan, fields, items, bytes }: Snapshot,
  withHeld = false,
): void {
  if (plan.kind !== Kind.Function) Reflect.setPrototypeOf(object, plan.prototype);
  if (items) setItems(object, plan.kind, items);
  if (bytes) bytesOf(object).set(bytes.subarray(0, bytesOf(object).length));
  setFields(object, fields, plan, withHeld);
}

/** Whether two fields hold the same. */
export function isSameField(a: Field, b: Field): boolean {
  if (a.key !== b.key || a.flags !== b.flags) return false;
  if (!(a.flags & ACCESSOR)) return Object.is(a.value, b.value);
  return (a.value as Accessors).every((each, at) => each === (b.value as Accessors)[at]);
}
