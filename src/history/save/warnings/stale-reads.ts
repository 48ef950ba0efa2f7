// Tells whether an expression in a hook reads something that play has changed, and so read another value on this load.
import { Component, Entity, Scene } from "../../../core/index.js";
import { markOf } from "../../../core/internal.js";
import { referenceIn } from "../format/primitives.js";
import { fieldOf, isOwner, type Owner } from "../game/contents.js";
import type { ObjectTable } from "../game/object-table.js";
import { isDot, isGroup, isName, split, type Item, type Scope } from "./source-scan.js";

const words = (text: string): Set<unknown> => new Set(text.split(" "));
/** The engine's getters of things that move, which no saved field is named after. */
const MOVING = words(
  "position rotation scale worldPosition worldRotation worldScale velocity velocityX velocityY elapsed state size length",
);
/** Calls whose result is the hook's own, or is given its saved value before the hook runs. */
const FRESH = words("spawn spawnChild add use resolve");
/** Calls whose result is a value worked out from their arguments. */
const ARITHMETIC = words("Math MathUtils PortableMath Vec2 sub distance distanceSq dot lerp");

/** What is known of an expression. */
interface Known {
  /** Its value, if the way to it leads through fields alone. */
  readonly value?: unknown;
  /** It belongs to something that was there before this hook's start. */
  readonly isForeign?: boolean;
  /** The changed thing that it depends on. */
  readonly stale?: string | undefined;
}

/** The game as its hooks have left it, before the file is written into it. */
export class Rehearsed {
  private changedNames: Set<string> | undefined;

  constructor(readonly table: ObjectTable) {}

  /** The scene, or the entity or component begun in play, whose hooks led to an object. */
  startOf(thing: object): unknown {
    const seen = new Set([this.table.indexOf(thing)]);
    let last = -1;
    for (last of seen) {
      const origin = this.table.objects[last]?.origin;
      if (origin?.from === "hook" && origin.owner !== undefined) seen.add(origin.owner);
    }
    return this.table.live[last];
  }

  hasChanged(holder: object, key: string): boolean {
    const { table } = this;
    const { fields = {}, items } = table.objects[table.indexOf(holder)] ?? {};
    if (items && Array.isArray(holder)) return key === "length" && items.length !== holder.length;
    if (!Object.hasOwn(fields, key)) return false;
    const index = referenceIn(fields[key]);
    if (index < 0) return !table.looksLike(fields[key]!, fieldOf(holder, key));
    return (
      (table.objects[index]!.origin?.from ?? "hook") === "hook" && table.live[index] !== fieldOf(holder, key)
    );
  }

  /** Whether any entity or component has another number, text or vector in a field of this name. */
  hasChangedAnywhere(key: string): boolean {
    const { objects, live } = this.table;
    this.changedNames ??= new Set(
      live.flatMap((thing, index) =>
        Object.entries((isOwner(thing) && objects[index]!.fields) || {})
          .filter(([name, saved]) => referenceIn(saved) < 0 && this.hasChanged(thing as Owner, name))
          .map(([name]) => name),
      ),
    );
    return this.changedNames.has(key);
  }
}

/** One run of one method. */
export class Reading {
  private readonly start: unknown;
  private readonly known = new Map<string, Known>();

  constructor(
    private readonly game: Rehearsed,
    private readonly self: Owner,
    private readonly scope: Scope,
  ) {
    this.start = game.startOf(self);
  }

  /** The changed thing that a variable was worked out from, if any. */
  staleIn(name: string): string | undefined {
    return this.variable(name).stale;
  }

  /** The same for an expression. */
  staleInExpression(items: readonly Item[]): string | undefined {
    return this.expression(items).stale;
  }

  private variable(name: string): Known {
    if (name === "this") return { value: this.self, isForeign: this.scope.method === "onEnable" };
    const binding = this.scope.bindings.get(name);
    if (!binding || this.known.has(name)) return this.known.get(name) ?? {};
    this.known.set(name, {});
    const { init, path, isArgument } = binding;
    let known: Known = init ? this.expression(init) : {};
    if (isArgument && this.scope.method === "setup") known = { value: [(this.self as Entity)._params] };
    else if (isArgument && this.scope.method === "constructor" && this.wasBuiltBare())
      known = { stale: `the constructor's "${name}"` };
    for (const key of path) known = this.field(known, key);
    this.known.set(name, known);
    return known;
  }

  private wasBuiltBare(): boolean {
    const { table } = this.game;
    return table.built.has(table.indexOf(this.self)) && !table.types.factoryOf(this.self.constructor);
  }

  private expression(all: readonly Item[]): Known {
    // What a function reads, it reads when it is called.
    const items = split(all, ",").flatMap((part) =>
      part.includes("=>") || part.includes("function") ? [] : [...part, ","],
    );
    let result: Known | undefined;
    for (let at = 0; at < items.length; at++) {
      const root = items[at];
      if (
        typeof root === "string" &&
        (!isName(root) || root === "new" || (items[at + 1] === ":" && items[at - 1] !== "?"))
      )
        continue;
      let known = typeof root === "object" ? this.expression(root.items) : this.variable(root!);
      if (isGroup(root, "{")) known = { stale: known.stale };
      let isArithmetic = ARITHMETIC.has(root);
      for (let next; (next = items[at + 1]) !== undefined; at++) {
        if (isDot(next)) continue;
        if (isName(next) && isDot(items[at])) {
          isArithmetic ||= ARITHMETIC.has(next);
          known = isGroup(items[at + 2], "(") ? this.call(known, next) : this.field(known, next);
        } else if (typeof next !== "object" || next.open === "{") break;
        else if (next.open === "[" || isArithmetic)
          known = { isForeign: !!known.isForeign, stale: known.stale ?? this.expression(next.items).stale };
      }
      if (known.stale) return known;
      result ??= known;
    }
    return result ?? {};
  }

  private call({ isForeign, stale }: Known, method: string): Known {
    if (/^(?:acquire|forceAcquire)$/.test(method) && !(this.start instanceof Scene))
      return { stale: `a pool's ${method}()` };
    return { stale, isForeign: !!isForeign && !FRESH.has(method) };
  }

  private field({ value, isForeign, stale }: Known, key: string): Known {
    if (stale) return { stale };
    // A scene's hooks run in the world that they first ran in, but an onEnable may have run again since.
    if (this.start instanceof Scene && value !== this.self) return {};
    const found = { stale: `.${key}` };
    if (typeof value !== "object" || value === null || markOf(value)) {
      const isChanged = isForeign && (MOVING.has(key) || this.game.hasChangedAnywhere(key));
      return isChanged ? found : { isForeign: !!isForeign };
    }
    if (key === "scene" && isOwner(value) && !(value instanceof Scene))
      return { value: (value instanceof Component ? value.entity : value)._scene, isForeign: true };
    const name = key === "parent" && value instanceof Entity ? "_parent" : key;
    const own = Object.getOwnPropertyDescriptor(value, name);
    if (isForeign && (own ? this.game.hasChanged(value, name) : MOVING.has(key))) return found;
    const inner: unknown = own?.value;
    if (isOwner(inner)) {
      const isLater =
        isForeign && inner instanceof Entity && this.start instanceof Entity && inner.id > this.start.id;
      const isOthers = this.game.startOf(inner) !== this.start;
      return isLater && isOthers ? found : { value: inner, isForeign: isOthers };
    }
    // The siblings of a component that was added in play have had a life of their own.
    const isSibling =
      value === this.start && Object(inner) === inner && markOf(inner as object)?.kind === "lazy";
    return { value: inner, isForeign: !!isForeign || (isSibling && value instanceof Component) };
  }
}
