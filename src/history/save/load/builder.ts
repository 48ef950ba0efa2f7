// Makes the objects of the file that no hook makes again.
import { Component, Entity, Scene } from "../../../core/index.js";
import {
  blankInstance,
  contentOf,
  engineClassName,
  fieldRulesOf,
  isCompiled,
  isEngineField,
  lineageOf,
  madePrototypeOf,
  partsOf,
  PROTOTYPE,
  watchKeys,
  type AnyClass,
  type Thing,
} from "../../../core/internal.js";
import { byteLengthOf, readBytes } from "../format/byte-arrays.js";
import { damaged } from "../format/check-save.js";
import { makeView, referenceIn, setField } from "../format/primitives.js";
import { ENGINE_PREFIX, type SavedBuild, type SavedObject, type SavedValue } from "../format/save-data.js";
import { describeOtherFiles } from "../names/content-names.js";
import { globalNamed } from "../names/globals.js";
import { createWith } from "../names/type-table.js";
import type { ObjectTable } from "./object-table.js";

const BASES = { entity: Entity, component: Component, scene: Scene };
export const BUILT_IN: Partial<Record<SavedObject["kind"], AnyClass>> = {
  array: Array,
  map: Map,
  set: Set,
  date: Date,
};

/** The names that the compiler knows a class and its bases by. */
export function classNamesOf(type: unknown): string[] {
  return lineageOf(type).flatMap((each) => {
    const content = contentOf(each);
    return (
      partsOf(each)?.[0].id.replace(/^.*\/|#\d+$/g, "") ?? (content?.isForeign === false ? content.step : [])
    );
  });
}

export class Builder {
  /** Objects that were built for a hook to read, or found in the running game. Each serves unless a hook makes one. */
  readonly standIns = new Map<number, object>();
  /** The stand-ins that belong to the running game. */
  readonly borrowed = new Set<object>();
  /** The objects whose constructors ran here, and whose fields are therefore this build's initial ones. */
  readonly constructed = new Set<object>();
  /** Gives a `create` of the game's the values that it asks for. */
  provide: (value: SavedValue) => unknown = (value) => this.table.read(value);
  private readonly buffers = new Map<number, ArrayBuffer>();

  constructor(private readonly table: ObjectTable) {}

  /** The object that will be written for a saved one. */
  take(index: number): Thing | undefined {
    const { kind, text } = this.table.objects[index]!;
    return this.standIns.get(index) ?? (kind === "symbol" ? Symbol(text) : this.build(index));
  }

  /** Builds a saved object, with none of its contents. */
  build(index: number): object | undefined {
    const { table } = this;
    const saved = table.objects[index]!;
    const ofFunction = this.asPrototype(index);
    const isPlain = saved.class === undefined && saved.prototype === undefined && !saved.bare;
    if (isPlain && (saved.kind === "array" || saved.kind === "object"))
      return saved.kind === "array" ? [] : (ofFunction ?? {});
    const prototype =
      saved.prototype === undefined ? undefined : (table.read(saved.prototype) as object | undefined);
    const type = saved.class === undefined ? undefined : table.classNamed(saved.class);
    const lacking =
      table.gaps.get(prototype) ??
      (saved.class !== undefined && !type ? describeLacking(saved.class, table.build) : undefined);
    if (lacking !== undefined || (saved.prototype !== undefined && !prototype))
      return saved.spare && !table.roleOf(index)
        ? undefined
        : this.buildGap(index, lacking ?? "a class that this build does not have.");
    const owner = prototype?.constructor as AnyClass | undefined;
    const maker = type ?? (owner?.prototype === prototype && prototype ? owner : undefined);
    const made =
      ofFunction ?? this.buildContainer(index, saved) ?? (maker ? this.instance(index, maker) : {});
    const wanted = (maker?.prototype as object | undefined) ?? prototype ?? (saved.bare ? null : undefined);
    if (wanted !== undefined && Object.getPrototypeOf(made) !== wanted) Object.setPrototypeOf(made, wanted);
    return made;
  }

  /** The prototype of a `function` closure is made along with it, and its instances are told by that. */
  private asPrototype(index: number): object | undefined {
    const { table } = this;
    const { fields, order } = table.objects[index]!;
    if (!fields || !Object.hasOwn(fields, "constructor")) return undefined;
    const type = table.referenceAt(index, "constructor");
    if (table.objects[type]?.kind !== "closure") return undefined;
    // One that has only its hidden `constructor` is not among its function's fields.
    const own = table.referenceAt(type, PROTOTYPE);
    const isOwn = own < 0 ? order !== undefined && Object.keys(fields).length === 1 : own === index;
    const made = isOwn ? table.get(type) : undefined;
    const prototype = typeof made === "function" ? madePrototypeOf(made) : undefined;
    return prototype?.constructor === made ? prototype : undefined;
  }

  private buildGap(index: number, problem: string): object {
    const role = this.table.roleOf(index);
    const { class: name = "", kind } = this.table.objects[index]!;
    const base = (role ? BASES[role] : (BUILT_IN[kind] ?? Object)) as new () => object;
    const gap = new (Object.defineProperty(class extends base {}, "name", { value: name }))();
    this.table.gaps.set(gap, problem);
    this.table.differs = true;
    return gap;
  }

  /** Whatever only the language can make. */
  private buildContainer(index: number, saved: SavedObject): object | undefined {
    const { kind, text = "", bytes, shares } = saved;
    if (bytes) {
      const content = readBytes(bytes);
      return shares
        ? makeView(bytes[0], new Uint8Array(this.bufferOf(shares[0]), shares[1], content.length))
        : makeView(bytes[0], content);
    }
    if (kind === "regexp") {
      const [, source, flags] = /^\/(.*)\/(\w*)$/s.exec(text) ?? [];
      if (source === undefined) throw damaged("loadGame", `object ${index} is no regular expression`);
      return new RegExp(source, flags);
    }
    if (kind === "weak") {
      const weak = text === "WeakSet" ? new WeakSet() : new WeakMap();
      return (watchKeys(weak), weak);
    }
    const isPlain = saved.class === undefined && saved.prototype === undefined;
    return BUILT_IN[kind] && isPlain ? (Reflect.construct(BUILT_IN[kind], []) as object) : undefined;
  }

  private bufferOf(group: number): ArrayBuffer {
    if (!this.buffers.has(group)) {
      const ends = this.table.objects.map(({ shares, bytes }) =>
        shares?.[0] === group ? shares[1] + byteLengthOf(bytes!) : 0,
      );
      this.buffers.set(group, new ArrayBuffer(ends.reduce((a, b) => Math.max(a, b))));
    }
    return this.buffers.get(group)!;
  }

  private instance(index: number, type: AnyClass): object {
    const { table } = this;
    const saved = table.objects[index]!;
    const role = table.roleOf(index);
    const factory = table.named.factoryOf(type);
    if (factory) {
      const fields = {};
      const sample = role && (Reflect.construct(BASES[role], []) as object);
      for (const [key, value] of Object.entries(saved.fields ?? {}))
        if (!(sample && isEngineField(sample, key)) && referenceIn(value) !== index)
          setField(fields, key, this.provide(value));
      return createWith(factory, saved.class, fields);
    }
    if (role || this.needsConstructor(type, saved)) {
      try {
        const made = Reflect.construct(type, []) as object;
        if (Object.getPrototypeOf(made) === type.prototype) return (this.constructed.add(made), made);
      } catch {
        // It takes arguments. The file has all of its fields but the transient ones.
      }
    }
    const blank = isCompiled(type) ? blankInstance(type) : this.plainBlank(type, saved);
    return role ? Object.assign(blank, Reflect.construct(BASES[role], []) as object) : blank;
  }

  private plainBlank(type: AnyClass, { kind }: SavedObject): object {
    const base =
      BUILT_IN[kind] ?? [Error, EventTarget].find((each) => type === each || type.prototype instanceof each);
    return Reflect.construct(base ?? Object, [], type) as object;
  }

  /** Whether a constructor may give an instance something that the file does not hold. */
  private needsConstructor(type: AnyClass, { class: name, fields = {} }: SavedObject): boolean {
    const { table } = this;
    if (engineClassName(type) !== undefined || type === globalNamed(type.name)) return false;
    if (
      !isCompiled(type) ||
      name?.startsWith(ENGINE_PREFIX) ||
      table.strangers.has(type) ||
      fieldRulesOf(type).size > 0
    )
      return true;
    const classes = classNamesOf(type);
    const declared = lineageOf(type).flatMap(
      (each) => contentOf(each)?.module.fields[contentOf(each)!.step] ?? [],
    );
    return declared.some((key) => !(key in fields) && table.diff.fieldFate(classes, key) === "added");
  }
}

function describeLacking(name: string, { classes, modules }: SavedBuild): string {
  const [module] = Object.hasOwn(classes, name) ? classes[name]! : [];
  const why = describeOtherFiles(module, Object.keys(modules));
  if (why) return `the class ${JSON.stringify(name)} of ${module}, ${why}`;
  return name.startsWith(ENGINE_PREFIX)
    ? `the engine's ${name.slice(ENGINE_PREFIX.length)}, which this game has not imported. Import its package.`
    : `the class ${JSON.stringify(name)}, which this game does not know. Keep its old name in types, or follow a rename with a migration.`;
}
