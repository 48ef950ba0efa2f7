// Finds and numbers everything that a save must hold, before any of it is written.
import { Component, Entity, externalState, Scene, type ExternalState } from "../../../core/index.js";
import {
  BlueprintParams,
  describeStage,
  GuestListener,
  makerOf,
  noteOf,
  type Kernel,
} from "../../../core/internal.js";
import { isTransientValue, planOf } from "../../rewind/internal.js";
import {
  classOf,
  definitionKeysOf,
  fieldOf,
  isOwner,
  isPlain,
  isThing,
  itemsOf,
  keysOf,
  kindOf,
  type Owner,
  type Thing,
} from "./contents.js";
import { listNote, notesOf } from "./hook-paths.js";
import { Origins, type Found } from "./origins.js";
import { givenTo, sceneOf, Starts, thingsIn } from "./starts.js";
import type { TypeTable } from "./type-table.js";

/** One thing in the file, and how the walk first came to it. */
export interface Entry {
  readonly index: number;
  readonly thing: Thing;
  readonly parent: Entry | undefined;
  readonly key: string | number;
  origin?: Found | undefined;
  /** What it is an earlier state of: itself, when the game no longer holds the original. */
  copyOf?: Thing;
  external?: { readonly saved: unknown };
  held?: [string, unknown][];
  start?: { readonly params?: { readonly value: unknown }; readonly given: [string, unknown][] };
  /** No hook makes it, so a load starts it. */
  standsAlone?: boolean;
  /** No field leads to it. It is kept because a hook made it, so that a closure may still hold it. */
  readonly isSpare: boolean;
}

export class Survey {
  readonly entries = new Map<Thing, Entry>();
  readonly stage: object[];
  private readonly queue: Entry[] = [];
  private walked = 0;
  private completed = 0;
  private isSpare = false;
  /** Each copy in some params, and its original, where no field leads to that. */
  private readonly loose: [copy: Thing, original: Thing][] = [];
  private readonly originalOf = new Map<unknown, Thing>();
  private readonly starts: Starts;
  private readonly origins: Origins;

  constructor(
    kernel: Kernel,
    private readonly types: TypeTable,
    revived: Iterable<Owner>,
  ) {
    const placed = describeStage(kernel);
    const scenes = placed.map(({ scene }) => scene);
    for (const scene of scenes) this.reach(scene, undefined, "scene");
    for (const name of [...kernel.roots.keys()].sort()) this.reach(kernel.roots.get(name), undefined, name);
    this.walk();

    const state = new Set(this.entries.keys());
    const isInPlay = (thing: Thing): thing is Entity =>
      isOwner(thing) &&
      thing instanceof Entity &&
      (thing._scene ? scenes.includes(thing._scene) : !thing.isDestroyed);
    this.starts = new Starts(scenes, [...state].filter(isInPlay), revived);
    this.origins = new Origins(
      kernel,
      types,
      new Map(placed.map(({ scene, data }) => [scene, data])),
      this.starts,
      state,
    );

    for (const { scene, data } of placed) this.reach(data, this.entries.get(scene), "(data)");
    this.stage = placed.map(({ scene, place, data }) => ({ scene, place, data }));
    this.reach(this.stage, undefined, "stage");
    for (const owner of this.starts.list) this.reach(owner, undefined, "(destroyed)")!.standsAlone = true;
    this.completeAll(state);

    // A finished process or a dead entity must not look new to a closure that captured it.
    this.isSpare = true;
    for (const { made = [], components = [] } of this.starts.all().flatMap(notesOf)) {
      for (const value of [...components, ...made])
        if (isThing(value) && kindOf(value) !== "code") this.reach(value, undefined, "(spare)");
    }
    this.keepLooseOriginals();
    this.completeAll(state);
    for (const [copy, original] of this.loose) {
      const kept = this.entries.get(original);
      if (kept && !kept.copyOf && !kept.origin) this.entries.get(copy)!.copyOf = original;
    }
  }

  /** Params that only closures hold are state too, once they have been changed or are shared between spawns. */
  private keepLooseOriginals(): void {
    const seen = new Set<Thing>();
    for (const [copy, original] of this.loose as [object, object][]) {
      const keys = Object.keys(original);
      const isSame = (key: string): boolean => {
        const [then, now] = [fieldOf(copy, key), fieldOf(original, key)];
        return Object.is(then, now) || (isThing(now) && this.originalOf.get(then) === now);
      };
      if (seen.has(original) || keys.length !== Object.keys(copy).length || !keys.every(isSame))
        this.reach(original, undefined, "(spare)");
      seen.add(original);
    }
  }

  /** Dead owners whose hooks would supply what has no origin yet. */
  missingMakers(): Owner[] {
    const lost = this.queue.filter(({ thing, origin }) => kindOf(thing) === "code" && !origin);
    if (lost.length === 0) return [];
    const things = new Set(lost.map(({ thing }) => thing));
    const holdsLost = (owner: Owner): boolean =>
      notesOf(owner).some((note) => listNote(this.types, owner, note).some(({ value }) => things.has(value)));
    const isDead = (thing: unknown): thing is Owner =>
      isOwner(thing) && !this.starts.has(thing) && this.starts.canRevive(thing);
    const makers = [...this.entries.keys()].filter(isDead).filter(holdsLost);
    for (const entry of lost) {
      // Its own maker, or that of the entity or component that was handed it.
      let holder: Entry | undefined = entry;
      while (holder && !isOwner(holder.thing)) holder = holder.parent;
      makers.push(...[entry, holder].map((each) => each && makerOf(each.thing as object)).filter(isDead));
    }
    return makers;
  }

  private reach(value: unknown, parent: Entry | undefined, key: string | number): Entry | undefined {
    if (!isThing(value)) return undefined;
    let entry = this.entries.get(value);
    if (entry || isTransientValue(value) || (this.isSpare && !this.canKeep(value))) return entry;
    this.entries.set(
      value,
      (entry = { index: this.queue.length, thing: value, parent, key, isSpare: this.isSpare }),
    );
    this.queue.push(entry);
    return entry;
  }

  private canKeep(thing: Thing): boolean {
    const origin = this.origins.of(thing);
    if (origin?.owner !== undefined && !this.entries.has(origin.owner) && !this.canKeep(origin.owner))
      return false;
    if (kindOf(thing) === "code") return origin !== undefined;
    const type = classOf(thing as object);
    return type === undefined || this.types.classNameOf(type) !== undefined;
  }

  private completeAll(state: ReadonlySet<Thing>): void {
    while (this.completed < this.queue.length) {
      this.walk();
      this.complete(this.queue[this.completed++]!, state);
    }
  }

  private walk(): void {
    while (this.walked < this.queue.length) {
      const entry = this.queue[this.walked++]!;
      const kind = kindOf(entry.thing);
      if (kind === "code") continue;
      const object = entry.thing as object;
      itemsOf(object)?.forEach((item, at, items) => {
        const key = kind === "map" && at % 2 === 1 ? items[at - 1] : undefined;
        this.reach(item, entry, typeof key === "string" ? key : kind === "map" ? at >> 1 : at);
      });
      for (const key of keysOf(object)) this.reach(fieldOf(object, key), entry, key);
      if (object instanceof Component) this.reachGuestListeners(object, entry);
      if (!planOf(object).hasExternalState) continue;
      const state = (object as { [externalState](): ExternalState })[externalState]();
      entry.external = { saved: state.save ? state.save() : state.portable() };
      this.reach(entry.external.saved, entry, "(external)");
    }
  }

  /** A listener on a transient entity is not written, but must not be lost in silence if no hook would add it again. */
  private reachGuestListeners({ _cleanups = [] }: Component, entry: Entry): void {
    for (const cleanup of _cleanups) {
      if (cleanup instanceof GuestListener && !cleanup.observes && typeof cleanup.handler === "function")
        this.reach(cleanup.handler, entry, `listen("${cleanup.name}")`);
    }
  }

  /** Adds what a load needs in order to find or build one thing. */
  private complete(entry: Entry, state: ReadonlySet<Thing>): void {
    const { thing, parent, key } = entry;
    entry.origin = entry.copyOf ? undefined : this.origins.of(thing);
    if (!entry.origin && typeof thing === "function" && parent && kindOf(parent.thing) === "object")
      entry.origin = this.origins.ofOwnField(parent.thing as object, String(key), thing);
    this.reach(entry.origin?.owner, undefined, "(destroyed)");
    if (kindOf(thing) === "code") return;

    const object = thing as object;
    const heldKeys = definitionKeysOf(classOf(object));
    const held = heldKeys.map((name): [string, unknown] => [name, fieldOf(object, name)]);
    if (heldKeys.length > 0 && (!entry.origin || !held.some(([, value]) => isThing(value)))) {
      entry.held = held;
      for (const [name, value] of held) this.reach(value, entry, name);
    }
    if (isOwner(object) && this.starts.has(object)) this.addStart(entry, object, state);
  }

  private addStart(entry: Entry, owner: Owner, state: ReadonlySet<Thing>): void {
    const note = noteOf(owner, owner instanceof Entity ? "setup" : "new");
    const isData = (thing: Thing): boolean => isPlain(thing) || this.origins.of(thing)?.from === "constant";
    const params = owner instanceof Entity && note ? { value: owner._params } : undefined;
    // What a hook spawns is kept ready to stand alone, in case a later build's hook no longer spawns it.
    if (
      !entry.standsAlone &&
      !(owner instanceof Entity && owner._scene && [...thingsIn(params?.value)].every(isData))
    )
      return;

    // Whatever is left out here is the constructor's own work, which the load repeats.
    const canBeGiven = (thing: Thing): boolean =>
      kindOf(thing) === "code"
        ? this.origins.precedes(thing, owner) || (state.has(thing) && !!this.origins.of(thing))
        : isPlain(thing) || isOwner(thing) || state.has(thing);
    const given = entry.standsAlone
      ? givenTo(owner).filter(([, value]) => [...thingsIn(value)].every(canBeGiven))
      : [];
    entry.start = { given, ...(params && { params }) };

    const originals = new Map(
      [...(note?.copies ?? [])].map(([original, copy]) => [copy as unknown, original as unknown]),
    );
    const top = params?.value;
    const isBlueprint = isThing(top) && kindOf(top) === "object" && top instanceof BlueprintParams;
    const topCopy = isBlueprint ? top.params : top;
    if (isThing(topCopy) && topCopy !== note!.source) originals.set(topCopy, note!.source);
    if (isBlueprint) originals.set(top, top);
    for (const [key, value] of [["(params)", top], ...given] as [string, unknown][]) {
      this.reach(value, entry, key);
      this.walk();
      for (const thing of thingsIn(value)) {
        const original = originals.get(thing) as Thing | undefined;
        if (!original) continue;
        this.entries.get(thing)!.copyOf = state.has(original) ? original : thing;
        this.originalOf.set(thing, original);
        if (entry.standsAlone && owner instanceof Entity && original !== thing && !state.has(original))
          this.loose.push([thing, original]);
      }
    }
    if (owner instanceof Entity) this.reach(sceneOf(owner), entry, "scene");
    else if (!(owner instanceof Scene)) this.reach(owner.entity, entry, "entity");
  }
}
