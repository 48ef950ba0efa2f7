// The prototype of a class that a function made is no module's content. So what it holds counts among the class's own
// `#private` fields, under keys that no source can spell.
import { partsOf } from "../code/closures.js";
import { engineClassName } from "./engine-classes.js";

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
export const hasOrdinaryPrototype = (type: object): boolean =>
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
export function changedKeysOf(type: object, prototype: object): string[] {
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
export function resetPrototype(type: object): object | undefined {
  const present = madePrototypeOf(type);
  if (present) changedKeysOf(type, present);
  const [prototype, members] = declarations.get(type) ?? [];
  if (!prototype) return undefined;
  Reflect.set(type, "prototype", prototype);
  for (const key of changedKeysOf(type, prototype)) Reflect.deleteProperty(prototype, key);
  for (const [key, descriptor] of members!) Reflect.defineProperty(prototype, key, descriptor);
  return prototype;
}
