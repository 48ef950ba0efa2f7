// The prototype of a class that a function made is no module's content. So what it holds counts among the class's own
// `#private` fields, under keys that no source can spell.
import { engineClassName } from "../capture/engine-classes.js";
import { defineField, PRIVATE, readField, type Field } from "../capture/object-state.js";
import { partsOf } from "./closures.js";

/** Every such class has this key, so that a restore visits it even if it had nothing. */
export const PROTOTYPE = "#.prototype";

/** The prototype of a closure that can be called with `new`. A generator's is the engine's. */
export function madePrototypeOf(type: object): object | undefined {
  const { prototype } = type as { prototype?: object };
  if (Object(prototype) !== prototype || !partsOf(type) || partsOf(type)![0].module === "reprise")
    return undefined;
  return engineClassName(prototype!.constructor) === undefined ? prototype : undefined;
}

/** Whether it is written as a `function`, whose prototype is an ordinary object, and not as a `class`. */
const hasOrdinaryPrototype = (type: object): boolean =>
  Object.getOwnPropertyDescriptor(type, "prototype")?.writable === true;

/** Each class's own prototype, with the methods and accessors that it declares. Making the class again brings these back. */
const declarations = new WeakMap<object, [prototype: object, members: Map<string, PropertyDescriptor>]>();

function isDeclared(key: string, { value, get, set, enumerable }: PropertyDescriptor): boolean {
  const code: unknown = value ?? get ?? set;
  if (key === "constructor") return true;
  return (
    !enumerable && typeof code === "function" && !partsOf(code) && code.name.replace(/^[gs]et /, "") === key
  );
}

/** The keys that have been assigned or defined on a class's prototype since the class was made. */
function changedKeysOf(type: object, prototype: object): string[] {
  if (!declarations.has(type) && prototype.constructor === type)
    declarations.set(type, [prototype, new Map()]);
  const [own, members] = declarations.get(type) ?? [];
  return Object.entries(Object.getOwnPropertyDescriptors(prototype)).flatMap(([key, descriptor]) => {
    if (!isDeclared(key, descriptor)) return key;
    if (own === prototype) members!.set(key, descriptor);
    return [];
  });
}

/** Gives a class back its own prototype, with only what it declares, and returns that. */
function resetPrototype(type: object): object | undefined {
  const present = madePrototypeOf(type);
  if (present) changedKeysOf(type, present);
  const [prototype, members] = declarations.get(type) ?? [];
  if (!prototype) return undefined;
  Reflect.set(type, "prototype", prototype);
  for (const key of changedKeysOf(type, prototype)) Reflect.deleteProperty(prototype, key);
  for (const [key, descriptor] of members!) Reflect.defineProperty(prototype, key, descriptor);
  return prototype;
}

/** Adds what a closure's prototype holds to the closure's fields. */
export function readPrototype(type: object, fields: Field[]): void {
  const prototype = madePrototypeOf(type);
  if (!prototype) return;
  const keys = changedKeysOf(type, prototype);
  if (hasOrdinaryPrototype(type)) {
    const isUsed =
      keys.length > 0 ||
      prototype.constructor !== type ||
      Object.getPrototypeOf(prototype) !== Object.prototype;
    return void fields.push({ key: PROTOTYPE, value: isUsed ? prototype : undefined, flags: PRIVATE });
  }
  fields.push({ key: PROTOTYPE, value: undefined, flags: PRIVATE });
  for (const key of keys) {
    const { value, flags } = readField(prototype, key, Object.isExtensible(prototype));
    fields.push({ key: `${PROTOTYPE}.${key}`, value, flags: flags | PRIVATE });
  }
}

/** The reverse of {@link readPrototype}. */
export function writePrototype(type: object, fields: readonly Field[]): void {
  const [first, ...rest] = fields.filter(
    ({ key, flags }) => flags & PRIVATE && String(key).startsWith(PROTOTYPE),
  );
  if (!first) return;
  if (Object(first.value) === first.value) return void Reflect.set(type, "prototype", first.value);
  const prototype = resetPrototype(type);
  if (!prototype) return;
  for (const { key, value, flags } of rest)
    defineField(prototype, {
      key: (key as string).slice(PROTOTYPE.length + 1),
      value,
      flags: flags & ~PRIVATE,
    });
}
