import { Component, Entity, Scene, Vec2Buffer } from "../../../core/index.js";
import {
  builtInEasings,
  describeValue,
  engineClassName,
  engineClassNamed,
  lineageOf,
  requireObject,
  stateClasses,
  type AnyClass,
} from "../../../core/internal.js";
import { incompatible } from "../format/errors.js";
import { step } from "../format/paths.js";
import { ENGINE_PREFIX } from "../format/save-data.js";
import { globalClass, globalName } from "./globals.js";
import { contentsOf } from "./things.js";

/** An entry of `types` for a class that cannot be built without arguments. */
export interface TypeFactory<T extends object = object> {
  /** The class that the factory builds. */
  readonly type: abstract new (...args: never[]) => T;
  /** Builds an instance from its saved fields. They are written into it afterwards, so pass only what it needs. */
  create(saved: never): T;
}

/**
 * Classes under the names that saves know them by. A game that is not compiled also lists here any function, symbol or
 * module-level object that the simulation points at.
 */
export type Types = Readonly<Record<string, TypeFactory | object | symbol>>;

/** Calls the `create` of the entry that has this name, and checks what it gives. */
export function createWith(factory: TypeFactory, name: string | undefined, fields: object): object {
  const made = factory.create(fields as never);
  if (made?.constructor === factory.type) return made;
  throw incompatible(
    `types.${name}.create must return an instance of exactly that class, got ${describeValue(made)}.`,
  );
}

/** A value's place in `types`. */
export interface Named {
  readonly name: string;
  readonly path?: string;
}

const GLOBAL_PREFIX = "global:";
const CORE_CLASSES = (): Record<string, AnyClass> => ({ ...stateClasses, Vec2Buffer });

/** A class and its bases, but for `Scene`, `Entity` and `Component`. */
export function ownLineageOf(type: unknown): AnyClass[] {
  return lineageOf(type).filter((each) => each !== Scene && each !== Entity && each !== Component);
}

export function isFactory(entry: unknown): entry is TypeFactory {
  const { type, create } = entry as Partial<TypeFactory>;
  return typeof entry === "object" && typeof type === "function" && typeof create === "function";
}

function* membersOf(type: unknown): Generator<[string, unknown]> {
  for (const each of ownLineageOf(type).reverse()) {
    for (const [prefix, holder] of [
      ["", each],
      ["prototype.", each.prototype],
    ] as [string, object | undefined][]) {
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder ?? {}))) {
        if (key === "constructor" || key === "prototype" || key === "_fields" || Object(value) !== value)
          continue;
        yield [prefix + step(key), value];
        if (prefix === "")
          for (const [path, inner] of contentsOf(value as object)) yield [`${step(key)}.${path}`, inner];
      }
    }
  }
}

/** Both directions between what a file names and what this build has. Nothing else is ever looked up by name. */
export class TypeTable {
  private readonly names = new Map<unknown, Named>();
  private readonly values = new Map<string, unknown>();
  private readonly factories = new Map<unknown, TypeFactory>();
  private readonly coreClasses = new Set<unknown>();

  constructor(call: string, types: Types = {}) {
    requireObject(call, "types", types, "{ Arena, Fighter }");
    for (const [name, easing] of Object.entries(builtInEasings)) this.add(easing, ENGINE_PREFIX + name);
    for (const [name, type] of Object.entries(CORE_CLASSES())) {
      this.add(type, ENGINE_PREFIX + name);
      this.coreClasses.add(type);
    }
    const entries = Object.entries(types).map(([name, entry]) => {
      if ((Object(entry) !== entry && typeof entry !== "symbol") || name.startsWith(ENGINE_PREFIX)) {
        throw new TypeError(
          `${call}: types.${name} must be a class, { type, create }, a function or an object, under a name that does not begin with "${ENGINE_PREFIX}"; got ${describeValue(entry)}.`,
        );
      }
      if (!isFactory(entry)) return [name, entry] as const;
      this.factories.set(entry.type, entry);
      return [name, entry.type] as const;
    });
    for (const [name, value] of entries) this.add(value, name);
    for (const [name, value] of entries) {
      const inside =
        typeof value === "function" ? membersOf(value) : typeof value === "object" ? contentsOf(value) : [];
      for (const [path, inner] of inside) this.add(inner, name, path);
    }
  }

  /** The name of a class, a function or an object, if it has one. */
  nameOf(value: unknown): Named | undefined {
    const engineName = engineClassName(value);
    if (engineName !== undefined) return { name: ENGINE_PREFIX + engineName };
    const named = this.names.get(value);
    // A path that a subclass has overridden leads elsewhere.
    return named && this.valueOf(named) === value ? named : undefined;
  }

  valueOf({ name, path }: Named): unknown {
    const value = this.values.get(path === undefined ? step(name) : `${step(name)}.${path}`);
    if (value !== undefined || path !== undefined || !name.startsWith(ENGINE_PREFIX)) return value;
    return engineClassNamed(name.slice(ENGINE_PREFIX.length));
  }

  classNameOf(type: unknown): string | undefined {
    const named = this.nameOf(type);
    if (named) return named.path === undefined ? named.name : undefined;
    const global = globalName(type);
    return global === undefined || !globalClass(global) ? undefined : GLOBAL_PREFIX + global;
  }

  classNamed(name: string): AnyClass | undefined {
    const type = name.startsWith(GLOBAL_PREFIX)
      ? globalClass(name.slice(GLOBAL_PREFIX.length))
      : this.valueOf({ name });
    return typeof type === "function" && type.prototype !== undefined ? (type as AnyClass) : undefined;
  }

  factoryOf(type: unknown): TypeFactory | undefined {
    return this.factories.get(type);
  }

  /** Whether the engine wrote this class to be built with no arguments. */
  isCoreClass(type: unknown): boolean {
    return this.coreClasses.has(type);
  }

  private add(value: unknown, name: string, path?: string): void {
    this.values.set(path === undefined ? step(name) : `${step(name)}.${path}`, value);
    if (!this.names.has(value)) this.names.set(value, path === undefined ? { name } : { name, path });
  }
}
