// Refuses a game's member that has the name of one of the engine's. The published types do too, where they are checked.
import { partsOf } from "../code/closures.js";
import { contentOf } from "../code/content.js";
import { compiledModules } from "../code/modules.js";
import { fieldsOf, type Field, type Key } from "./object-state.js";

const checked = new WeakSet<object>();

const pristines = new Map<unknown, Record<string, unknown>>();

/** An instance of `Scene`, `Entity` or `Component` itself, whichever an object is one of. */
function pristineOf(owner: object): Record<string, unknown> {
  let root: object = owner.constructor;
  while (!Object.hasOwn(root, "_role")) root = Object.getPrototypeOf(root) as object;
  if (!pristines.has(root))
    pristines.set(root, Reflect.construct(root as () => object, []) as Record<string, unknown>);
  return pristines.get(root)!;
}

/** Whether the engine keeps a field on every scene, entity or component like this one. */
export function isEngineField(owner: object, key: Key): boolean {
  return key === "entity" || (typeof key === "string" && key.startsWith("_") && key in pristineOf(owner));
}

/** The ordinary fields of a scene or a component that are not the engine's. */
export function gameFieldsOf(owner: object): Field[] {
  return fieldsOf(owner).filter(
    ({ key, flags }) => flags === 0 && typeof key === "string" && !isEngineField(owner, key),
  );
}

function refuse(type: { name: string }, name: string): never {
  throw new TypeError(
    `${type.name} has a member named ${name}, which the engine uses for itself. Give it another name, such as ${name.slice(1)} or #${name.slice(1)}.`,
  );
}

/** Throws if the class of a new scene, entity or component has taken one of the engine's names. */
export function checkReservedNames(made: object): void {
  const type = made.constructor;
  if (checked.has(type)) return;
  const base = pristineOf(made);
  for (const [name, value] of Object.entries(base)) {
    const present = (made as Record<string, unknown>)[name];
    const isScalar = typeof present === "boolean" || typeof present === "number";
    const isTaken = value === undefined || value === null ? isScalar : typeof present !== typeof value;
    // A new entity is in no list yet, whatever its constructor has called.
    const isPlaced = name === "_index" && present !== value;
    if (name.startsWith("_") && (isTaken || isPlaced)) refuse(type, name);
  }
  for (const name of Object.keys(made))
    if (name.startsWith("_") && name in base && !Object.hasOwn(base, name)) refuse(type, name);
  for (let at: object = type; at !== base.constructor; at = Object.getPrototypeOf(at) as object) {
    const { prototype } = at as { prototype: object };
    const members = Object.getOwnPropertyNames(prototype);
    const fields = writtenFieldsOf(at);
    const inherited = Object.getPrototypeOf(prototype) as object;
    // A class that is not compiled may be the engine's, which overrides methods but hides no field with one.
    const engines = (name: string): boolean =>
      fields ? name in base || (!partsOf(at) && isEngineMember(inherited, name)) : Object.hasOwn(base, name);
    for (const name of [...(fields ?? []), ...members])
      if (name.startsWith("_") && engines(name)) refuse(type, name);
  }
  checked.add(type);
}

/** The fields that a compiled class declares or assigns. */
function writtenFieldsOf(type: object): readonly string[] | undefined {
  const code = partsOf(type)?.[0];
  if (code) return compiledModules.get(code.module)?.fields[code.id] ?? [];
  const content = contentOf(type);
  return content && !content.isForeign ? (content.module.fields[content.step] ?? []) : undefined;
}

function isEngineMember(prototype: object | null, name: string): boolean {
  for (let at = prototype; at; at = Object.getPrototypeOf(at) as object | null)
    if (Object.hasOwn(at, name)) return contentOf(at)?.isForeign !== false && !partsOf(at.constructor);
  return false;
}
