// The functions of `Object` and `Reflect` that change an object. Compiled code reads these in their place, so each
// announces its write wherever it is passed, and under whatever name it is called.
import { constant } from "../capture/marks.js";
import { noteRedefined } from "../capture/object-state.js";
import { mayBeRestored, touch } from "../code/module-watch.js";
import { asBase, asClass } from "./constructors.js";

type Native = (target: object, ...rest: unknown[]) => unknown;
type Descriptors = Record<PropertyKey, unknown>;

const announced =
  (native: Native): Native =>
  (target, ...rest) =>
    native(touch(target), ...rest);

/** Nothing can undo `Object.freeze` and its kind, so they pass over an object that a restore may have to write. */
const closing =
  (native: Native): Native =>
  (target) =>
    !mayBeRestored(target) ? native(target) : native === Reflect.preventExtensions || target;

/** For the same reason, a field of such an object stays one that can be deleted. */
function undoable(target: object, key: unknown, descriptor: unknown): unknown {
  const isOpen = Object.getOwnPropertyDescriptor(target, key as PropertyKey)?.configurable !== false;
  return isOpen && Object(descriptor) === descriptor
    ? { __proto__: descriptor, configurable: true }
    : descriptor;
}

function beforeDefining(target: object): object {
  if (Object(target) === target) noteRedefined(target);
  return touch(target);
}

const defining =
  (native: Native): Native =>
  (target, key, given) =>
    native(beforeDefining(target), key, mayBeRestored(target) ? undoable(target, key, given) : given);

const definingAll =
  (native: Native): Native =>
  (target, given) => {
    if (!mayBeRestored(target)) return native(beforeDefining(target), given);
    const all = { ...(given as Descriptors) };
    for (const key of Reflect.ownKeys(all)) all[key] = undoable(target, key, all[key]);
    return native(beforeDefining(target), all);
  };

const constructing =
  (native: Native): Native =>
  (type, args, ...derived) =>
    native((derived.length > 0 ? asBase(type) : asClass(type)) as object, args, ...derived);

function wrap(name: "Object" | "Reflect", wrappers: Record<string, (native: Native) => Native>): object {
  const holder = globalThis[name] as unknown as Record<string, Native>;
  const wrapped: Record<string, unknown> = { __proto__: holder };
  for (const [key, wrapper] of Object.entries(wrappers)) {
    const native = holder[key]!;
    const own = { name: { value: key }, length: { value: native.length } };
    // A field may hold it, so it has a name in a save.
    wrapped[key] = constant(Object.defineProperties(wrapper(native), own), `global:${name}.${key}`);
  }
  return wrapped;
}

const SHARED = { defineProperty: defining, setPrototypeOf: announced, preventExtensions: closing };
const OBJECT = wrap("Object", {
  ...SHARED,
  assign: announced,
  defineProperties: definingAll,
  freeze: closing,
  seal: closing,
});
const REFLECT = wrap("Reflect", {
  ...SHARED,
  set: announced,
  deleteProperty: announced,
  construct: constructing,
});

/** What to read `assign`, `set` or their kind from. Any value but `Object` and `Reflect` is given back. */
export const asReflection = (value: unknown): unknown =>
  value === Object ? OBJECT : value === Reflect ? REFLECT : value;
