// Which live thing stands for each object of the file.
import { AssetHandle, Component, Entity, EventToken, Scene, ServiceKey } from "../../../core/index.js";
import {
  Cell,
  closure,
  constant,
  constantNamed,
  contentOf,
  markOf,
  outsideClassesOf,
  isTransientValue,
  partsOf,
  type AnyClass,
  type Code,
  type Kernel,
  type OutsideListener,
  type Role,
  type Thing,
} from "../../../core/internal.js";
import { damaged } from "../format/check-save.js";
import { isSavedAs, readPrimitive, referenceIn } from "../format/primitives.js";
import type { Origin, ExpandedSave, SavedBuild, SavedObject, SavedValue } from "../format/save-data.js";
import {
  describeOtherFiles,
  follow,
  showContent,
  variableNamed,
  variablesOf,
} from "../names/content-names.js";
import { globalNamed } from "../names/globals.js";
import { contentsOf, isSubclass } from "../names/things.js";
import { absentTransient, followTransient } from "../names/transients.js";
import type { TypeTable } from "../names/type-table.js";
import { BuildDiff } from "../update/build-diff.js";
import { outsideListeners } from "../update/build-facts.js";
import { MapEdits } from "../update/map-edits.js";
import { emptyReport } from "../update/report.js";
import { Builder } from "./builder.js";

/** Tokens are equal by name, so one that this process has not made yet can be made now. */
export function constantOrToken(name: string): object | undefined {
  const [, kind, rest] = /^(asset|event|service|global):(.+)$/s.exec(name) ?? [];
  const known = constantNamed(name);
  if (known || kind === undefined || kind === "global") return known;
  if (kind !== "asset") return kind === "event" ? new EventToken(rest!) : new ServiceKey(rest!);
  const [, type, path] = /^([^:]+):(.+)$/s.exec(rest!) ?? [];
  return type === undefined ? undefined : new AssetHandle(type, path!);
}

/** One of the engine's own services, or one of a scene's. */
export function serviceOf(kernel: Kernel, name: string, scene: Scene | undefined): unknown {
  if (!scene) return name === "context" ? kernel.context : kernel.context._held.get(name);
  return (
    scene._run &&
    (scene._scopedViews.get(name) ?? (name === markOf(scene.assets)?.name ? scene.assets : undefined))
  );
}

const PUT_IT_BACK = "Put it back under that name, or settle it with a migration.";

export class ObjectTable {
  readonly objects: readonly SavedObject[];
  readonly build: SavedBuild;
  readonly diff: BuildDiff;
  readonly builder: Builder;
  readonly report = emptyReport();
  readonly maps = new MapEdits(() => this.diff);
  /** The entities that this build spawns with other params. */
  readonly reparamed = new Set<number>();
  /** What the loaded game will hold. */
  readonly live: (Thing | undefined)[];
  /** What holds the place of something that this build lacks, and what to say if the loaded game still needs it. */
  readonly gaps = new Map<unknown, string>();
  /** Whether the loaded game is known to differ from the saved one, so that their checksums prove nothing. */
  differs: boolean;
  /** For each closure, one that the hooks have made again. */
  readonly closureTwins = new Map<number, object>();
  /** The listeners that code outside the simulation had added to the running game's bus. */
  readonly outsideListeners: Map<string, OutsideListener>;
  /** What `types` gives in place of a saved function, where that is other code altogether. */
  readonly strangers = new Set<unknown>();
  private readonly indexes = new Map<Thing, number>();
  private readonly types = new Map<string, AnyClass | undefined>();
  private readonly codes: (Code | undefined)[];
  private readonly making: Uint8Array;
  /** `null` for an object that has none, and `undefined` until that is known. */
  private readonly roles: (Role | null | undefined)[];

  constructor(
    readonly kernel: Kernel,
    readonly named: TypeTable,
    readonly data: ExpandedSave,
  ) {
    this.objects = data.objects;
    this.build = data.build as SavedBuild;
    this.live = data.objects.map(() => undefined);
    this.roles = this.live.slice() as undefined[];
    this.making = new Uint8Array(data.objects.length);
    this.builder = new Builder(this);
    this.outsideListeners = outsideListeners(kernel);
    const renames = new Map<string, string>();
    for (const [key, [, was]] of Object.entries(this.build.classes)) {
      const type = this.classNamed(key);
      const now = type && contentOf(type)?.step;
      if (now !== undefined && now !== was) renames.set(was, now);
    }
    this.diff = new BuildDiff(this.build, renames);
    this.differs = !this.diff.isSame;
    this.codes = this.build.codes.map((code) => this.diff.codeOf(code));
    // What a class captured was made before it, and so has a later number.
    for (let index = data.objects.length - 1; index >= 0; index--) this.findClosure(index);
  }

  /** Whether nothing so far says that the loaded game is to differ from the saved one. */
  get isUnchanged(): boolean {
    return !this.differs && this.diff.edits.length === 0;
  }

  classNamed(name: string): AnyClass | undefined {
    const known = this.types.get(name);
    if (known !== undefined) return known;
    if (!this.types.has(name)) {
      const module = Object.hasOwn(this.build.classes, name) ? this.build.classes[name]![0] : undefined;
      const type = this.named.classNamed(name) ?? variableNamed(name.replace(/@.*/s, ""), module);
      this.types.set(name, typeof type === "function" && type.prototype ? (type as AnyClass) : undefined);
    }
    return this.types.get(name);
  }

  typeOf(index: number): AnyClass | undefined {
    const { class: name, prototype } = this.objects[index] ?? {};
    if (name !== undefined) return this.classNamed(name);
    const found = prototype === undefined ? undefined : this.find(referenceIn(prototype));
    return found === undefined ? undefined : ((found as object).constructor as AnyClass);
  }

  /** Told by its fields, which holds even where its class is gone. */
  roleOf(index: number): Role | undefined {
    const known = this.roles[index];
    if (known !== undefined || index < 0) return known ?? undefined;
    const role = this.findRole(index);
    // A class that a function made may be yet to be found.
    if (this.objects[index]?.prototype === undefined) this.roles[index] = role ?? null;
    return role;
  }

  private findRole(index: number): Role | undefined {
    const { fields, class: name, prototype } = this.objects[index] ?? {};
    if (!fields || (name === undefined && prototype === undefined)) return undefined;
    const type = this.typeOf(index);
    const is = (base: AnyClass): boolean => !type || isSubclass(type, base);
    if ("_cleanups" in fields && "_state" in fields && is(Component)) return "component";
    if ("_components" in fields && "_flags" in fields && is(Entity)) return "entity";
    return "_entities" in fields && "_scoped" in fields && is(Scene) ? "scene" : undefined;
  }

  codeOf(index: number): Code | undefined {
    return this.codes[this.objects[index]!.code ?? -1];
  }

  /** The number of the file's object that this thing stands for, or -1. */
  indexOf(thing: unknown): number {
    return this.indexes.get(thing as Thing) ?? -1;
  }

  /** The number of the object in one of an object's fields, or -1. */
  referenceAt(index: number, key: string): number {
    return referenceIn(this.objects[index]?.fields?.[key]);
  }

  primitiveAt(index: number, key: string): unknown {
    const value = this.objects[index]?.fields?.[key] ?? undefined;
    return typeof value === "object" ? readPrimitive(value) : value;
  }

  /** The numbers of the objects in the list that is one of an object's fields. */
  membersAt(index: number, key: string): number[] {
    const list = this.referenceAt(index, key);
    const members = list < 0 ? [] : (this.objects[list]!.items?.map(referenceIn) ?? []);
    return members.includes(-1) ? members.filter((at) => at >= 0) : members;
  }

  /** Lets a live thing stand for a saved object. */
  bind<T extends Thing>(index: number, thing: T): T {
    this.live[index] = thing;
    if (!this.indexes.has(thing)) this.indexes.set(thing, index);
    return thing;
  }

  /** The thing that stands for a saved object, if one does yet or its name leads to one. */
  find(index: number): Thing | undefined {
    if (index < 0) return undefined;
    const known = this.live[index];
    const saved = known === undefined ? this.objects[index] : undefined;
    if (saved?.kind !== "code") return known;
    const found = this.lookUp(saved.origin!, (owner) => this.find(owner));
    return found === undefined ? undefined : this.bind(index, found as Thing);
  }

  /** The value that the loaded game gets for a saved one. Objects that it builds are empty until they are written. */
  read(value: SavedValue): unknown {
    const index = referenceIn(value);
    if (index >= 0) return this.live[index] ?? this.get(index);
    if (typeof value !== "object" || value === null) return value;
    if (value[0] === "undefined") return undefined;
    if (Array.isArray(value) && value[0] === "transient")
      return followTransient(this.live[referenceIn(value[1])], value[2]) ?? absentTransient();
    return Array.isArray(value) && value[0] === "accessors"
      ? [this.read(value[1]), this.read(value[2])]
      : readPrimitive(value);
  }

  get(index: number): Thing | undefined {
    if (this.live[index] !== undefined) return this.live[index];
    if (this.making[index]) throw damaged("loadGame", `object ${index} is made of itself`);
    this.making[index] = 1;
    const made = this.make(index);
    this.making[index] = 0;
    return made === undefined ? undefined : this.bind(index, made);
  }

  /** What an origin leads to. `owner` gives the thing that stands for another object. */
  lookUp(origin: Origin, owner: (index: number) => Thing | undefined): unknown {
    switch (origin.from) {
      case "content": {
        const [first, ...rest] = origin.path;
        if (first === undefined) return variablesOf(origin.module, this.variablesSetIn(origin));
        const named = this.named.valueOf({ name: first }) as Thing | undefined;
        const isRenamed = Object.hasOwn(this.build.classes, first) && !variableNamed(first, origin.module);
        return follow(
          variableNamed(first, origin.module) ?? named ?? (isRenamed ? this.classNamed(first) : undefined),
          rest,
        );
      }
      case "name": {
        const named = this.named.valueOf(origin);
        // `types` names a class's methods, and never its prototype.
        const start =
          named === undefined && origin.path !== "prototype" ? variableNamed(origin.name) : undefined;
        return named ?? (origin.path === undefined ? start : follow(start, origin.path.split(".")));
      }
      case "global":
        return globalNamed(origin.name);
      case "constant": {
        const found = constantOrToken(origin.name);
        this.differs ||= !!found && markOf(found)?.name !== origin.name;
        return found;
      }
      case "service": {
        const scene = origin.owner === undefined ? undefined : (owner(origin.owner) as Scene | undefined);
        return origin.owner === undefined || scene ? serviceOf(this.kernel, origin.name, scene) : undefined;
      }
      case "within": {
        const holder = owner(origin.owner);
        const inside =
          typeof holder === "object" &&
          markOf(holder)?.kind === "constant" &&
          contentsOf(holder).get(origin.path);
        if (inside) return inside;
        // Only methods and a class's prototype, so that no file can lead anywhere else, such as to `Function`.
        for (let at: unknown = holder; at && origin.path !== "constructor"; at = Object.getPrototypeOf(at)) {
          const value: unknown = Object.getOwnPropertyDescriptor(at, origin.path)?.value;
          if (typeof value === "function" || (value && origin.path === "prototype")) return value;
        }
      }
    }
    return undefined;
  }

  /** Makes something that stands in for what this build lacks. */
  gap(problem: string): object {
    const gap = constant(() => {});
    this.gaps.set(gap, problem);
    this.differs = true;
    return gap;
  }

  /** A closure of this build's code over the saved variables. If there can be none, what the save needs. */
  makeClosure(index: number, read: (value: SavedValue) => unknown): object | string {
    const saved = this.objects[index]!;
    const { id, module, captures } = this.build.codes[saved.code!]!;
    const code = this.codeOf(index);
    if (!code) {
      const why =
        describeOtherFiles(module, Object.keys(this.build.modules)) ??
        `which this build does not have, or cannot tell from others like it. ${PUT_IT_BACK}`;
      return `the function ${id} of ${module}, ${why}`;
    }
    const twin = partsOf(this.closureTwins.get(index) ?? this);
    const values: unknown[] = [];
    for (let at = 0; at < code.captures.length; at++) {
      const name = code.captures[at]!;
      const isCell = name.startsWith("&");
      const bare = isCell ? name.slice(1) : name;
      const place = name === captures[at] ? at : captures.findIndex((each) => each.replace("&", "") === bare);
      const fresh = twin?.[0] === code ? twin[at + 1] : undefined;
      if (place < 0 && twin?.[0] !== code)
        return `the function ${id} of ${module}, which now uses a variable ${bare} that the save does not hold. Keep that in a field, or settle it with a migration.`;
      const item = saved.items?.[place] ?? ["undefined"];
      const wasCell = captures[place]?.startsWith("&");
      // A transient value, such as a camera, is not in the file. The hook's second run has made another.
      if (place < 0 || (isTransientValue(fresh) && !isCell && Array.isArray(item) && item[0] === "transient"))
        values.push(fresh);
      else if (isCell === wasCell) values.push(read(item));
      else if (isCell) values.push(Object.assign(fresh ?? new Cell(undefined), { v: read(item) }));
      else values.push(read(this.objects[referenceIn(item)]?.fields?.v ?? ["undefined"]));
    }
    const isTwinRight = twin?.[0] === code && values.every((value, at) => Object.is(value, twin[at + 1]));
    return isTwinRight && this.indexOf(this.closureTwins.get(index)) < 0
      ? this.closureTwins.get(index)!
      : closure(code, ...values);
  }

  /** A function in `types`, or a class that start-up code made, is the one that this process has. */
  private findClosure(index: number): void {
    const { kind, origin } = this.objects[index]!;
    if (kind !== "closure" || !origin) return;
    const code = this.codeOf(index);
    const candidates =
      origin.from === "rerun"
        ? code
          ? outsideClassesOf(code)
          : []
        : [this.lookUp(origin, () => undefined) as object];
    const free = candidates.filter((each) => typeof each === "function" && this.indexOf(each) < 0);
    const found = origin.from === "rerun" ? free.find((each) => this.resembles(index, each, 2)) : free[0];
    if (!found) return;
    this.bind(index, found);
    if (partsOf(found)?.[0] !== code) this.strangers.add(found);
    this.differs ||= this.strangers.has(found);
  }

  /** Whether a closure has captured the same functions and constants as a saved one. */
  private resembles(index: number, made: object, depth: number): boolean {
    const parts = partsOf(made);
    if (!parts || parts[0] !== this.codeOf(index)) return false;
    const { items = [], code } = this.objects[index]!;
    return parts[0].captures.every((name, at) => {
      const saved = items[this.build.codes[code!]!.captures.indexOf(name)];
      const [inner, value] = [referenceIn(saved), parts[at + 1]];
      if (inner < 0) return saved === undefined || !this.diff.isSame || isSavedAs(value, saved);
      if (this.objects[inner]!.kind === "closure")
        return depth === 0 || (typeof value === "function" && this.resembles(inner, value, depth - 1));
      return typeof value !== "function" || (this.find(inner) ?? value) === value;
    });
  }

  private variablesSetIn(origin: Origin): string[] {
    const change = this.membersAt(referenceIn(this.data.roots.modules), "changes").find(
      (at) => this.objects[this.referenceAt(at, "target")]?.origin === origin,
    );
    return this.membersAt(change ?? -1, "fields").map((field) => String(this.primitiveAt(field, "key")));
  }

  private make(index: number): Thing | undefined {
    const saved = this.objects[index]!;
    if (saved.kind === "closure") {
      const made = this.makeClosure(index, (value) => this.read(value));
      return typeof made !== "string" ? made : saved.spare ? undefined : this.gap(made);
    }
    if (saved.kind !== "code") return this.builder.take(index);
    const origin = saved.origin!;
    const found = this.lookUp(origin, (owner) => this.get(owner)) as Thing | undefined;
    if (found !== undefined || saved.spare) return found;
    if (origin.from !== "rerun") return this.gap(describeMissing(origin, this.build));
    this.differs = true;
    const warning = `${origin.what}, was not made again by any hook, and is now undefined.`;
    if (!this.report.warnings.includes(warning)) this.report.warnings.push(warning);
    return undefined;
  }
}

function describeMissing(origin: Origin, { modules }: SavedBuild): string {
  if (origin.from === "content") {
    const why =
      describeOtherFiles(origin.module, Object.keys(modules)) ??
      "which this build does not have. If that module is imported on demand, import it first. Otherwise put it back under that name, or settle it with a migration.";
    return `${showContent(origin)}, ${why}`;
  }
  if (origin.from === "service")
    return `the service "${origin.name}", which this engine lacks. Add that plugin.`;
  const what =
    origin.from === "constant"
      ? `the constant "${origin.name}"`
      : [(origin as { name?: string }).name, (origin as { path?: string }).path].filter(Boolean).join(".");
  return `${what}, which this build does not have. ${PUT_IT_BACK}`;
}
