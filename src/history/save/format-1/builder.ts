// Makes the empty objects that a load then fills.
import { Component, Entity, Scene } from "../../../core/index.js";
import { messageOf, type AnyClass } from "../../../core/internal.js";
import { incompatible } from "../format/errors.js";
import { fromBase64, makeView } from "../format/primitives.js";
import { ENGINE_PREFIX, type SavedObject } from "../format/save-data.js";
import { BUILT_IN } from "../load/builder.js";
import { definitionKeysOf, isSubclass } from "../names/things.js";
import { createWith, ownLineageOf, type TypeTable } from "../names/type-table.js";
import { isOwnerClass } from "./contents.js";

/** Files of this format hold hashes of source text, so their reader alone looks at it. */
export const sourceOf = (code: unknown): string => Function.prototype.toString.call(code);

/** Whether a constructor declares parameters. `length` would miss those that have defaults. */
export function takesArguments(type: unknown): boolean {
  return ownLineageOf(type).some((each) => /\bconstructor\s*\(\s*(?!\.\.\.|\))\S/.test(sourceOf(each)));
}

/** Whether only its constructor can give an instance all that it needs, since no file holds some of its fields. */
function needsConstructor(type: AnyClass): boolean {
  return ownLineageOf(type).some(
    (each) => Object.hasOwn(each, "transient") || /this\.#/.test(sourceOf(each)),
  );
}

/** An instance that has run no constructor but that of the engine's base class. */
function blank(type: AnyClass, saved: SavedObject): object {
  const base = [Entity, Component, Scene].find((each) => isSubclass(type, each));
  const collection = BUILT_IN[saved.kind];
  return Reflect.construct(base ?? collection ?? Object, collection === Date ? [0] : [], type) as object;
}

/** Builds what `saved` describes, with none of its contents. `fields` gives them to a `create` of the game's. */
export function build(types: TypeTable, saved: SavedObject, fields: () => object): object {
  if (saved.class === undefined) {
    if (saved.bytes) return makeView(saved.bytes[0], fromBase64(saved.bytes[1]));
    if (saved.kind === "object") return saved.bare ? (Object.create(null) as object) : {};
    return Reflect.construct(BUILT_IN[saved.kind]!, saved.kind === "date" ? [0] : []) as object;
  }
  const name = saved.class;
  const type = types.classNamed(name)!;
  const factory = types.factoryOf(type);
  if (factory) return createWith(factory, name, fields());
  if (definitionKeysOf(type).length > 0 && !saved.held) {
    throw incompatible(
      `a hook made a ${name} in the saved game, and no longer does. The file does not hold its definition, so put that line back, or remove the object with a migration.`,
    );
  }
  const isEngines = name.startsWith(ENGINE_PREFIX);
  if (isEngines && !isOwnerClass(type) && !types.isCoreClass(type)) return blank(type, saved);
  try {
    return Reflect.construct(type, []) as object;
  } catch (cause) {
    if (isEngines || !needsConstructor(type)) return blank(type, saved);
    throw incompatible(
      `${name} cannot be built without arguments (${messageOf(cause)}). Make its entry in types { type: ${name}, create: (saved) => new ${name}(...) }.`,
      cause,
    );
  }
}
