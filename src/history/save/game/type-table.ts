import { Component, Entity, Scene, Vec2Buffer } from "../../../core/index.js";
import {
  builtInEasings,
  describeValue,
  engineClassName,
  engineClassNamed,
  stateClasses,
  type AnyClass,
} from "../../../core/internal.js";
import { step } from "../format/paths.js";
import { hashText } from "../format/primitives.js";
import { ENGINE_PREFIX } from "../format/save-data.js";
import { contentsOf } from "./contents.js";

/** An entry of `types` for a class that cannot be built without arguments. */
export interface TypeFactory<T extends object = object> {
  readonly type: abstract new (...args: never[]) => T;
  /** Builds an instance from its saved fields. They are written into it afterwards, so pass only what it needs. */
  create(saved: never): T;
}

/**
 * What a save may name, under names that stay the same from build to build: the game's classes, and any function,
 * symbol or module-level object that the simulation points at.
 */
export type Types = Readonly<Record<string, TypeFactory | object | symbol>>;

/** A value's place in `types`. */
export interface Named {
  readonly name: string;
  readonly path?: string;
}

// These import nothing of the capture code, so they are listed here.
const CORE_CLASSES = (): Record<string, AnyClass> => ({ ...stateClasses, Vec2Buffer });

export const sourceOf = (code: unknown): string => Function.prototype.toString.call(code);

/** A class and its bases. */
export function lineageOf(type: unknown): AnyClass[] {
  const all: AnyClass[] = [];
  for (let at = type; typeof at === "function" && at !== Function.prototype; at = Object.getPrototypeOf(at))
    all.push(at as AnyClass);
  return all;
}

/** A class and its bases, but for `Scene`, `Entity` and `Component`. */
export function ownLineageOf(type: unknown): AnyClass[] {
  return lineageOf(type).filter((each) => each !== Scene && each !== Entity && each !== Component);
}

/** Whether a constructor declares parameters. `length` would miss those that have defaults. */
export function takesArguments(type: unknown): boolean {
  return ownLineageOf(type).some((each) => /\bconstructor\s*\(\s*(?!\.\.\.|\))\S/.test(sourceOf(each)));
}

/**
 * The parameter of a class's constructor that one of its closures captures, if that shows in their text. Names as
 * short as a minifier's are passed over, since those are reused everywhere.
 */
export function capturedParameter(type: unknown, code: unknown): string | undefined {
  const text = sourceOf(code);
  const namesIn = (list = ""): string[] => list.replace(/=[^,]*/g, "").match(/[A-Za-z_$][\w$]{2,}/g) ?? [];
  const own = namesIn(/^[^=>{]*/.exec(text)![0]);
  const body = text.replace(/"[^"]*"|'[^']*'/g, "");
  const isFree = (name: string): boolean => {
    const word = `(?<![\\w$.])${name.replaceAll("$", "\\$")}(?![\\w$:])`;
    return (
      !own.includes(name) && new RegExp(word).test(body) && !new RegExp(`(const|let) ${word}`).test(body)
    );
  };
  const author = ownLineageOf(type)
    .map(sourceOf)
    .find((source) => source.includes(text));
  return namesIn(/\bconstructor\s*\(([^)]*)\)/.exec(author ?? "")?.[1]).find(isFree);
}

function isFactory(entry: unknown): entry is TypeFactory {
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

  constructor(call: string, types: Types) {
    if (typeof types !== "object" || types === null || Array.isArray(types)) {
      throw new TypeError(
        `${call}: types must be an object such as { Arena, Fighter }, got ${describeValue(types)}.`,
      );
    }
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

  /** Every value that has a name here. */
  listed(): Iterable<unknown> {
    return this.names.keys();
  }

  classNameOf(type: unknown): string | undefined {
    const named = this.nameOf(type);
    return named?.path === undefined ? named?.name : undefined;
  }

  classNamed(name: string): AnyClass | undefined {
    const type = this.valueOf({ name });
    return typeof type === "function" && type.prototype !== undefined ? (type as AnyClass) : undefined;
  }

  factoryOf(type: unknown): TypeFactory | undefined {
    return this.factories.get(type);
  }

  /** Whether the engine wrote this class to be built with no arguments. */
  isCoreClass(type: unknown): boolean {
    return this.coreClasses.has(type);
  }

  /** The source of these classes and of their bases. */
  sourceOfClasses(names: Iterable<string | undefined>): string {
    const types = [...new Set(names)].flatMap((name) =>
      name === undefined ? [] : lineageOf(this.classNamed(name)),
    );
    return [...new Set(types)].map(sourceOf).join("\n");
  }

  private add(value: unknown, name: string, path?: string): void {
    this.values.set(path === undefined ? step(name) : `${step(name)}.${path}`, value);
    if (!this.names.has(value)) this.names.set(value, path === undefined ? { name } : { name, path });
  }
}

/** A short hash of a function's source. */
export function fingerprintOf(code: unknown): string {
  return hashText(sourceOf(code)).slice(0, 8);
}
