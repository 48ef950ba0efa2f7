// Numbers everything that a save must hold, breadth first, and writes each thing down as it comes to it.
import type { Component } from "../../../core/index.js";
import {
  ACCESSOR,
  bytesOf,
  compiledModules,
  contentOf,
  describeValue,
  TransientListener,
  HOLE,
  homeOf,
  Kind,
  markOf,
  partsOf,
  planOf,
  PRIVATE,
  roleOf,
  Script,
  weakEntriesOf,
  type Accessors,
  type ClassPlan,
  type ClosureParts,
  type Thing,
  type WeakEntries,
} from "../../../core/internal.js";
import { hidesState, type ObjectCopy } from "../../rewind/internal.js";
import { writeBytes } from "../format/byte-arrays.js";
import type { Unsaveable } from "../format/errors.js";
import { referenceIn, setField, viewNameOf, writePrimitive } from "../format/primitives.js";
import { SAVE_LIMITS, type SavedFields, type SavedObject, type SavedValue } from "../format/save-data.js";
import type { Steps } from "../format/steps.js";
import { originOfContent } from "../names/content-names.js";
import { fieldOf, isThing, savedKindOf } from "../names/things.js";
import { locateTransients } from "../names/transients.js";
import { describeMap } from "../update/map-edits.js";
import { Entry } from "./entry.js";
import { Layouts } from "./layouts.js";
import type { Naming } from "./naming.js";
import { explain, explainClass, pathOf, refuseGame } from "./problems.js";
import { StartWriter } from "./start-writer.js";
import type { StateSnapshot } from "./state-snapshot.js";

const OBJECTS_PER_STEP = 128;
const UNDEFINED: SavedValue = Object.freeze(["undefined"]) as SavedValue;

const isScript = (entry: Entry | undefined): boolean =>
  !!entry && !markOf(entry.thing as object) && entry.thing instanceof Script;

export class GraphWriter {
  /** In the order of their numbers. */
  readonly entries: Entry[] = [];
  readonly layouts = new Layouts();
  readonly problems: Unsaveable[] = [];
  readonly weak: SavedValue[] = [];
  readonly roots: SavedFields = {};
  stage: SavedValue = null;
  /** How many of the entries the state itself leads to. */
  stateCount = 0;
  /** A closure had captured something transient that no scene, entity or component leads to now. */
  hasLostView = false;
  /** The entries of the things that the snapshot has no copy of. */
  private readonly uncopied = new Map<unknown, Entry>();
  private written = 0;
  private readonly weakKeys = new Map<WeakEntries, Set<object>>();
  private readonly byteArrays: Entry[] = [];
  private readonly unnamed: Entry[] = [];
  private readonly unknownClasses = new Set<unknown>();
  private readonly capturedViews: [view: object, written: object][] = [];
  private isSpare = false;

  constructor(
    private readonly snapshot: StateSnapshot,
    private readonly naming: Naming,
  ) {}

  *run(): Steps {
    const { snapshot, entries } = this;
    const { placed, roots } = snapshot;
    for (const { scene } of placed) this.value(scene, undefined, "scene");
    for (const name of [...roots.keys()].sort())
      setField(this.roots, name, this.value(roots.get(name), undefined, name));
    for (const collection of snapshot.weakCollections) this.weakKeys.set(collection, new Set());
    yield* this.drain();
    this.stateCount = entries.length;
    for (const { scene, data } of placed) this.value(data, this.entryOf(scene), "(data)");
    this.stage = this.value(placed, undefined, "stage");
    yield* this.drain();

    this.isSpare = true;
    // Named even when empty, so that a later build can tell one that play has emptied from one that is new.
    for (const { collection } of snapshot.weakCollections) this.value(collection, undefined, "(weak)");
    const starts = new StartWriter(snapshot, (value, parent, key) => this.value(value, parent, key));
    for (let at = 0, count = entries.length; at < count; at += OBJECTS_PER_STEP) {
      for (const entry of entries.slice(at, Math.min(at + OBJECTS_PER_STEP, count))) starts.write(entry);
      yield;
    }
    yield* this.drain();
    for (const [index, remains] of starts.remains) entries[index]!.saved.start = { at: 0, remains };
    for (const { saved, thing, copy } of this.byteArrays)
      saved.bytes = yield* writeBytes(viewNameOf(thing as object), copy?.bytes ?? bytesOf(thing as object));
    this.shareBuffers();
    this.locateViews();
  }

  entryOf(thing: unknown): Entry | undefined {
    return this.find(thing, this.snapshot.captured(thing));
  }

  private find(thing: unknown, copy: ObjectCopy | undefined): Entry | undefined {
    return copy === undefined
      ? this.uncopied.get(thing)
      : copy.index < 0
        ? undefined
        : this.entries[copy.index];
  }

  private *drain(): Steps {
    const { entries } = this;
    do {
      while (this.written < entries.length) {
        this.writeSome();
        if (entries.length > SAVE_LIMITS.objects)
          refuseGame(
            `holds too many objects: a load reads at most ${SAVE_LIMITS.objects}. Keep large grids in typed arrays.`,
          );
        yield;
      }
      for (const entry of this.unnamed.splice(0)) this.nameLate(entry);
      this.addWeakEntries();
    } while (this.written < entries.length);
  }

  private writeSome(): void {
    for (let left = OBJECTS_PER_STEP; left > 0 && this.written < this.entries.length; left--) {
      const entry = this.entries[this.written++]!;
      entry.saved = this.write(entry);
    }
  }

  private value(value: unknown, parent: Entry | undefined, key: string | number): SavedValue {
    if (typeof value === "number")
      return value - value === 0 && !Object.is(value, -0) ? value : writePrimitive(value)!;
    if (value === undefined) return UNDEFINED;
    if (typeof value === "boolean" || typeof value === "string" || value === null) return value;
    const copy = this.snapshot.captured(value);
    const known = this.find(value, copy);
    if (known !== undefined) return known.reference;
    if (copy === undefined && !isThing(value)) return writePrimitive(value)!;
    if (copy === undefined && this.snapshot.isTransient(value)) return this.transient(value, parent);
    const entry = new Entry(this.entries.length, value as Thing, parent, key, this.isSpare, copy);
    if (copy) copy.index = entry.index;
    else this.uncopied.set(value, entry);
    this.entries.push(entry);
    return entry.reference;
  }

  private transient(view: object, parent: Entry | undefined): SavedValue {
    const isLocals = (entry: Entry): boolean =>
      isScript(entry.parent) &&
      entry.thing === this.snapshot.fieldOf(entry.parent!.thing as object, "locals");
    if (!parent || !(partsOf(parent.thing as object) || isLocals(parent))) return UNDEFINED;
    const written: SavedValue = ["transient", ["undefined"], []];
    this.capturedViews.push([view, written]);
    return written;
  }

  private locateViews(): void {
    if (this.capturedViews.length === 0) return;
    const things = this.entries.slice(0, this.stateCount).map(({ thing }) => thing as object);
    const places = locateTransients(things.filter((thing) => roleOf(thing) && !contentOf(thing)));
    for (const [view, written] of this.capturedViews) {
      const [owner, steps] = places.get(view) ?? [];
      if (owner) Object.assign(written, ["transient", [this.entryOf(owner)!.index], steps]);
      else this.hasLostView = true;
    }
  }

  /** Gives a naming the numbers of the things that it finds an entry by. */
  private referrerOf(entry: Entry): (owner: Thing) => number {
    return (owner) => (this.value(owner, entry, "(owner)") as [number])[0];
  }

  /** What stands in the file for a thing that cannot be written. A hook may make it again. */
  private opaque(entry: Entry, problem: string, isRemade = false): SavedObject {
    if (!entry.isSpare && !isRemade) this.problems.push({ path: pathOf(entry), problem });
    const what = `${pathOf(entry)}, which is ${markOf(entry.thing as object) ? "a definition" : describeValue(entry.thing)}`;
    return { kind: "code", origin: { from: "rerun", what }, ...(entry.isSpare && { spare: true }) };
  }

  private write(entry: Entry): SavedObject {
    const { thing, copy } = entry;
    // Half of a game's objects are entities and components, which nothing names.
    const isPart = copy?.shape?.plan.role !== undefined;
    const origin = isPart ? undefined : this.naming.originOf(thing, this.referrerOf(entry));
    if (origin) return { kind: "code", origin, ...(entry.isSpare && { spare: true }) };
    if (typeof thing === "symbol")
      return { kind: "symbol", ...(thing.description && { text: thing.description }) };
    const mark = copy ? undefined : markOf(thing);
    const parts = isPart ? undefined : partsOf(thing);
    const saved: SavedObject = { kind: "object" };
    if (entry.isSpare) saved.spare = true;
    if (mark?.kind === "constant") saved.constant = true;
    if (mark?.isOfHook) saved.ofHook = true;
    if (parts) return this.writeClosure(entry, parts, mark?.kind === "lazy", saved);
    if (typeof thing === "function") return (this.unnamed.push(entry), saved);
    if (mark && mark.kind !== "constant")
      return this.opaque(entry, explain(thing), this.naming.isOfStartUp(entry));
    const plan = copy?.shape?.plan ?? planOf(thing);
    if (plan.kind === Kind.Host) return this.writeHost(entry, thing, saved);
    if (!this.writeClass(entry, plan, saved)) {
      const isRemade = this.naming.isOfStartUp(entry) ? compiledModules.size > 0 : mark !== undefined;
      const isRepeat = this.unknownClasses.size === this.unknownClasses.add(plan.prototype).size;
      return this.opaque(entry, explainClass(thing), isRemade || isRepeat);
    }
    saved.kind = savedKindOf(plan.kind)!;
    const home = isPart ? undefined : this.naming.homeOf(thing, this.referrerOf(entry));
    if (home) saved.origin = home;
    const contents = this.snapshot.copyOf(thing, copy);
    if (plan.kind === Kind.RegExp) saved.text = RegExp.prototype.toString.call(thing);
    if (plan.kind === Kind.Bytes) this.byteArrays.push(entry);
    if (contents.items) this.writeItems(entry, contents.items, plan.kind === Kind.Map, saved);
    this.writeFields(entry, contents, saved);
    this.writeExtras(entry, contents, plan, saved);
    return saved;
  }

  private writeClosure(entry: Entry, parts: ClosureParts, isProxy: boolean, saved: SavedObject): SavedObject {
    const closure = entry.thing as object;
    const [code] = parts;
    saved.kind = "closure";
    saved.items = code.captures.map((name, at) =>
      this.value(parts[at + 1], entry, `(${name.replace("&", "")})`),
    );
    saved.code = this.naming.codeIndex(code);
    if (isProxy) return saved;
    this.writeFields(entry, this.snapshot.copyOf(closure, entry.copy), saved);
    const home = this.naming.homeOf(closure);
    if (home) saved.origin = home;
    this.naming.addMembersOf(closure);
    return saved;
  }

  private writeHost(entry: Entry, host: object, saved: SavedObject): SavedObject {
    const entries = weakEntriesOf(host);
    if (entries) {
      this.weakKeys.set(entries, new Set());
      return { ...saved, kind: "weak", text: host instanceof WeakMap ? "WeakMap" : "WeakSet" };
    }
    const home = homeOf(host);
    if (home && !hidesState(host)) return { kind: "code", origin: originOfContent(home) };
    return this.opaque(entry, explain(host), !hidesState(host) && this.naming.isRemade(entry));
  }

  /** A function that has no name of its own may be a method of something near it, or of a class met since. */
  private nameLate(entry: Entry): void {
    const home = homeOf(entry.thing as object);
    const member = this.naming.memberOrigin(entry, this.referrerOf(entry)) ?? (home && originOfContent(home));
    const isRemade = compiledModules.size > 0 && this.naming.isOfStartUp(entry);
    entry.saved = member
      ? { kind: "code", origin: member }
      : this.opaque(entry, explain(entry.thing as object), isRemade);
  }

  /** Returns whether a load could tell the class. */
  private writeClass(entry: Entry, { prototype, kind, madeBy }: ClassPlan, saved: SavedObject): boolean {
    if (prototype === null) saved.bare = true;
    if (prototype === null || this.naming.isBuiltIn(prototype, kind)) return true;
    const name = madeBy === prototype ? undefined : this.naming.className(prototype.constructor);
    if (name !== undefined) {
      saved.class = name;
      if (madeBy) this.value(madeBy, entry, "(class)");
    } else if (madeBy || this.naming.originOf(prototype, () => 0)) {
      if (madeBy && madeBy !== prototype) this.naming.addMembersOf(madeBy);
      saved.prototype = this.value(prototype, entry, "(prototype)");
    } else return false;
    return true;
  }

  private writeItems(entry: Entry, items: readonly unknown[], isMap: boolean, saved: SavedObject): void {
    const { snapshot } = this;
    const written: SavedValue[] = (saved.items = []);
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      if (isMap) {
        const value = items[++at];
        if (snapshot.isTransient(item) || snapshot.isTransient(value)) continue;
        const key = typeof item === "string" ? item : at >> 1;
        written.push(this.value(item, entry, key), this.value(value, entry, key));
      } else if (item === HOLE) {
        if (items[at - 1] === HOLE) saved.holes![saved.holes!.length - 1]!++;
        else (saved.holes ??= []).push(written.length, 1);
        written.push(UNDEFINED);
      } else {
        const value = this.value(item, entry, at);
        if (referenceIn(value) >= 0 || !snapshot.isTransient(item)) written.push(value);
      }
    }
  }

  private writeFields(entry: Entry, { shape, values, otherFields }: ObjectCopy, saved: SavedObject): void {
    const object = entry.thing as object;
    if (!Object.isExtensible(object)) {
      const isFrozen = shape!.plan.kind !== Kind.Bytes && Object.isFrozen(object);
      saved[isFrozen ? "frozen" : Object.isSealed(object) ? "sealed" : "closed"] = true;
    }
    const hasOthers = otherFields !== undefined && otherFields.length > 0;
    const { layout, fields, isPlain } = hasOthers
      ? this.layouts.of([...(values ? shape!.fields : []), ...otherFields], shape!)
      : this.layouts.ofShape(shape!);
    if (fields.length === 0 && saved.kind !== "object") return;
    const all = hasOthers ? [...(values ?? []), ...otherFields.map(({ value }) => value)] : values!;
    const written = (entry.values = new Array<SavedValue>(fields.length));
    entry.layout = layout;
    if (layout.order !== undefined) saved.order = layout.order;
    for (let place = 0; place < fields.length; place++) {
      const { key, flags, at } = fields[place]!;
      const name = layout.names[place]!;
      if (!isPlain && name !== key)
        setField((saved.keys ??= {}), name, flags & PRIVATE ? (key as string) : this.value(key, entry, name));
      if (flags & ACCESSOR) {
        const [get, set] = (all[at] as Accessors).map((each) => this.value(each, entry, name));
        written[place] = ["accessors", get!, set!];
      } else written[place] = this.value(all[at], entry, name);
    }
  }

  private writeExtras(entry: Entry, copy: ObjectCopy, plan: ClassPlan, saved: SavedObject): void {
    const { snapshot } = this;
    const object = entry.thing as object;
    const site =
      plan.rules?.has("_madeAt") && (snapshot.fieldOf(object, "_madeAt", copy) as string | undefined);
    if (site) saved.site = site;
    if (plan.hasExternalState) {
      saved.external = this.value(snapshot.externalOf(object), entry, "(external)");
      if (snapshot.externalHashes.has(object)) saved.externalHash = snapshot.externalHashes.get(object)!;
    }
    if (plan.role !== "component") return;
    const map = describeMap(object as Component, (entity) => !!snapshot.fieldOf(entity, "_scene"));
    if (map) saved.map = map;
    const cleanups = fieldOf(object, "_cleanups") as unknown[] | undefined;
    if (cleanups === undefined || entry.isSpare) return;
    for (const cleanup of cleanups) {
      if (!(cleanup instanceof TransientListener) || cleanup.observes || cleanup.isOfHook) continue;
      if (typeof cleanup.handler !== "function" || !cleanup.isListening) continue;
      this.problems.push({
        path: `${pathOf(entry)}.listen("${cleanup.name}")`,
        problem:
          "listens to something transient, which only a hook can set up again. Listen in onAdd, or wrap the listener in transient() if it is only for show.",
      });
    }
  }

  private addWeakEntries(): void {
    for (const [entries, done] of this.weakKeys) {
      const held = this.snapshot.weakMapOf(entries);
      for (const key of entries.keys()) {
        const holder = this.entryOf(key);
        const isReached = holder !== undefined && !(entries.isModules && contentOf(key));
        if (done.has(key) || !held.has(key) || !(isReached || (contentOf(key) && !entries.isModules)))
          continue;
        done.add(key);
        this.weak.push(
          ...[entries.collection, key, held.get(key)].map((each) => this.value(each, holder, "(weak)")),
        );
      }
    }
  }

  private shareBuffers(): void {
    const byBuffer = new Map<unknown, { saved: SavedObject; bytes: Uint8Array }[]>();
    for (const { saved, thing } of this.byteArrays) {
      const bytes = bytesOf(thing as object);
      if (!byBuffer.has(bytes.buffer)) byBuffer.set(bytes.buffer, []);
      byBuffer.get(bytes.buffer)!.push({ saved, bytes });
    }
    for (const [buffer, spans] of [...byBuffer.values()].entries()) {
      spans.sort((a, b) => a.bytes.byteOffset - b.bytes.byteOffset);
      const overlaps = spans.some(
        ({ bytes }, at) =>
          at > 0 && bytes.byteOffset < spans[at - 1]!.bytes.byteOffset + spans[at - 1]!.bytes.length,
      );
      for (const { saved, bytes } of overlaps ? spans : []) saved.shares = [buffer, bytes.byteOffset];
    }
  }
}
