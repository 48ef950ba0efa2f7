// The names under which a save writes what it does not copy.
import type { Scene } from "../../../core/index.js";
import {
  allNamedConstants,
  compiledModules,
  contentOf,
  homeOf,
  isPlainObject,
  Kind,
  lineageOf,
  markOf,
  noteStartUp,
  OUTSIDE,
  outsideClassesOf,
  partsOf,
  Registration,
  planOf,
  roleOf,
  type Code,
  type Kernel,
  type Thing,
} from "../../../core/internal.js";
import { ENGINE_PREFIX, type Origin, type SavedBuild } from "../format/save-data.js";
import { originOfContent } from "../names/content-names.js";
import { globalName } from "../names/globals.js";
import { contentsOf } from "../names/things.js";
import type { TypeTable } from "../names/type-table.js";
import { describeCode, isHookCode } from "../update/build-facts.js";
import { holdersOf } from "./problems.js";
import type { Entry } from "./entry.js";

type Refer = (owner: Thing) => number;

const BUILT_IN = [Object, Array, Map, Set, Date, undefined, RegExp].map((type) => type?.prototype as unknown);

export class Naming {
  readonly classes: SavedBuild["classes"] = {};
  readonly codes: SavedBuild["codes"] = [];
  private readonly codeIndexes = new Map<Code, number>();
  private readonly classNames = new Map<unknown, string | undefined>();
  /** The prototypes and methods of the classes that functions made. */
  private readonly members = new Map<Thing, { owner: object; path: string }>();
  private readonly inConstants = new Map<Thing, { owner: object; path: string }>();
  private readonly startUp: ReadonlyMap<unknown, unknown>;

  constructor(
    private readonly kernel: Kernel,
    private readonly types: TypeTable,
  ) {
    this.startUp = noteStartUp(kernel).things;
    for (const [name, owner] of [...allNamedConstants()].sort(([a], [b]) => (a < b ? 1 : -1))) {
      if (contentOf(owner) || name.startsWith("global:") || typeof owner !== "object") continue;
      for (const [path, thing] of contentsOf(owner)) {
        // An instance inside a definition may be live state, such as a store.
        const isInstance =
          typeof thing === "object" &&
          !markOf(thing) &&
          planOf(thing).kind === Kind.Fields &&
          !isPlainObject(thing);
        if (!isInstance) this.inConstants.set(thing, { owner, path });
      }
    }
  }

  /** Where a load finds a thing that it must neither build nor write. */
  originOf(thing: Thing, refer: Refer): Origin | undefined {
    const mark = markOf(thing as object);
    if (mark?.kind === "service") return this.serviceOrigin(thing, mark.name!, refer);
    if (mark?.name !== undefined) return { from: "constant", name: mark.name };
    const content = contentOf(thing);
    // What is in `types` may hold state, which is then written like any other.
    const isWritten =
      !content && (typeof thing === "object" ? !mark : typeof thing === "function" && !!partsOf(thing));
    const member = this.members.get(thing);
    if (member) return { from: "within", owner: refer(member.owner), path: member.path };
    const global = globalName(thing);
    if (global !== undefined) return { from: "global", name: global };
    const named = isWritten ? undefined : this.types.nameOf(thing);
    if (named && (typeof thing === "function" || !content)) return { from: "name", ...named };
    if (content) return originOfContent(content);
    const inside = isWritten && typeof thing === "object" ? undefined : this.inConstants.get(thing);
    return inside && { from: "within", owner: refer(inside.owner), path: inside.path };
  }

  /** Where a load may find an object to fill with what the file holds. */
  homeOf(object: object, refer?: Refer): Origin | undefined {
    const inside = this.inConstants.get(object);
    if (inside && refer) return { from: "within", owner: refer(inside.owner), path: inside.path };
    const named = roleOf(object) ? undefined : this.types.nameOf(object);
    const code = typeof object === "function" && !named && partsOf(object)?.[0];
    if (code && outsideClassesOf(code).includes(object))
      return { from: "rerun", what: `the class ${code.id}` };
    const home = homeOf(object);
    return named ? { from: "name", ...named } : home && originOfContent(home);
  }

  isBuiltIn(prototype: object, kind: Kind): boolean {
    return kind === Kind.Bytes ? globalName(prototype) !== undefined : prototype === BUILT_IN[kind];
  }

  /** The name of a class, if it is the engine's, is in `types`, or is declared at the top of a module. */
  className(type: unknown): string | undefined {
    if (this.classNames.has(type)) return this.classNames.get(type);
    const content = contentOf(type as object);
    const isDeclared = content?.parent?.parent === undefined && content?.isForeign === false;
    let name = this.types.classNameOf(type) ?? (isDeclared ? content.step : undefined);
    if (isDeclared && !name!.startsWith(ENGINE_PREFIX)) {
      const isTaken = Object.hasOwn(this.classes, name!) || (this.types.classNamed(name!) ?? type) !== type;
      if (isTaken) name += `@${content.module.id}`;
      Object.defineProperty(this.classes, name!, {
        value: [content.module.id, content.step],
        enumerable: true,
      });
    }
    this.classNames.set(type, name);
    return name;
  }

  codeIndex(code: Code): number {
    if (!this.codeIndexes.has(code)) this.codeIndexes.set(code, this.codes.push(describeCode(code)) - 1);
    return this.codeIndexes.get(code)!;
  }

  /** A class that a function made is written as a closure, and its prototype and methods as its members. */
  addMembersOf(type: object): void {
    const prototype =
      typeof type === "function" && markOf(type)?.kind !== "lazy" && (type.prototype as object | undefined);
    if (!prototype || this.members.has(prototype) || contentOf(prototype)) return;
    // A plain function's prototype is filled in by later statements, and so is written as an object.
    if (Object.getOwnPropertyDescriptor(type, "prototype")!.writable) return;
    this.members.set(prototype, { owner: type, path: "prototype" });
    for (const owner of [type, prototype]) {
      for (const [path, { value, enumerable }] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
        if (typeof value === "function" && !enumerable && value.name === path && !partsOf(value))
          this.members.set(value, { owner, path });
    }
  }

  /** Finds a function among the methods of what holds it, or of what was captured along with it. */
  memberOrigin(entry: Entry, refer: Refer): Origin | undefined {
    const known = this.originOf(entry.thing, refer);
    if (known) return known;
    const holders = holdersOf(entry)
      .slice(0, -1)
      .map(({ thing }) => thing as object);
    const path = (entry.thing as () => void).name;
    for (const owner of [...holders.reverse().flatMap((holder) => partsOf(holder)?.slice(1) ?? [holder])]) {
      if (Object(owner) !== owner || markOf(owner as object)?.kind === "lazy") continue;
      for (let at: unknown = owner; at; at = Object.getPrototypeOf(at)) {
        const own = Object.getOwnPropertyDescriptor(at, path);
        const isMethod =
          own?.value === entry.thing &&
          (at !== owner || typeof owner === "function" || markOf(owner as object));
        if (isMethod) return { from: "within", owner: refer(owner as object), path };
      }
    }
    return undefined;
  }

  /** Whether start-up code put a thing in the engine, or in a listener of the engine's bus. */
  isOfStartUp(entry: Entry): boolean {
    const chain = holdersOf(entry);
    const isOutside = ({ thing }: Entry): boolean =>
      !markOf(thing as object) && thing instanceof Registration && thing._madeAt === OUTSIDE;
    // What a class of start-up code has captured stays with that class.
    const isInClass = chain
      .slice(0, -1)
      .some(({ thing }) => typeof thing === "function" && this.homeOf(thing));
    return isInClass || this.startUp.has(entry.thing) || (chain[0]!.key === "bus" && chain.some(isOutside));
  }

  /** Whether a constructor, a hook or start-up code puts a host object where this one is. */
  isRemade(entry: Entry): boolean {
    if (this.isOfStartUp(entry)) return true;
    const chain = holdersOf(entry);
    if (!roleOf(chain[0]!.thing)) return false;
    if (compiledModules.size === 0) return true;
    return chain.slice(0, -1).some(({ thing }, at) => {
      const parts = partsOf(thing as object);
      if (parts) return isHookCode(parts[0].id);
      return lineageOf(planOf(thing as object).prototype?.constructor).some((type) => {
        const content = contentOf(type);
        const key = chain[at + 1]!.key;
        return content?.module.sites.some((site) => site.class === content.step && site.field === key);
      });
    });
  }

  private serviceOrigin(service: Thing, name: string, refer: Refer): Origin | undefined {
    const { context, stage } = this.kernel;
    if (service === context || context._held.get(name) === service) return { from: "service", name };
    const isOf = (scene: Scene): boolean =>
      scene._scopedViews.get(name) === service || scene.assets === service;
    const scene = stage.simulated().find(isOf);
    return scene && { from: "service", name, owner: refer(scene) };
  }
}
