import type { Component, ExternalState } from "../../core/index.js";
import {
  ACCESSOR,
  bytesOf,
  checkpointed,
  closuresIn,
  contentOf,
  EntityList,
  externalStateOf,
  fieldsOf,
  HOLE,
  isTransientValue,
  itemsOf,
  Kind,
  markCount,
  markOf,
  ModuleState,
  partsOf,
  planOf,
  privateFieldsOf,
  TRANSIENT,
  weakEntriesOf,
  type ClassPlan,
  type Field,
  type Mark,
  type WeakEntries,
} from "../../core/internal.js";
import { TapeCursor, type Fields, type Reacher } from "./field-copier.js";
import { hidesState } from "./hidden-state.js";
import { listedEntityOf, placeAmong } from "./listed.js";
import { objectList } from "./object-list.js";
import {
  objectRecords,
  OWNED,
  recordOf,
  shapeOf,
  shapeByClass,
  type ObjectRecord,
  type Shape,
} from "./shape.js";

/** A copy of an object graph: for each object, what it held. The objects themselves are shared. */
export interface Capture {
  /**
   * Rows, none of which spans two tapes. A row is an object, and then one of:
   *
   * - its `Shape`, and what that shape's copier wrote, or for a shape with accessors a list of all its fields;
   * - `PRIVATE_FIELDS`, and a list of those;
   * - `Kind.Bytes`, and a copy of them;
   * - another `Kind` or `MIXED_ARRAY`, the count of its items, and the items.
   */
  readonly tapes: unknown[][];
  /** The part of the copiers' output that is not on the tapes. */
  readonly numbers: Float64Array;
  readonly externals: [owner: object, snapshot: unknown][];
  /** What each weak collection held. The copy is weak too, so that no checkpoint keeps a key alive for the next. */
  readonly weak: [entries: WeakEntries, copy: WeakMap<object, unknown>][];
  /** The host objects that it met whose insides change, and that no copy can hold. */
  readonly uncopied: readonly object[];
  /** An estimate of the memory that it holds. */
  readonly byteLength: number;
  /** How many values it holds, apart from bytes and external state. The time that it took grows with this. */
  readonly size: number;
  /** `markCount()` when it was made. */
  readonly markCount: number;
  /** The transient entities, components and processes that it refers to. An earlier capture may take them back. */
  readonly leftOut: readonly object[];
}

/** On the tape in place of a `Kind`: an array whose transient members are left out. */
export const MIXED_ARRAY = -1;
/** On the tape in place of a `Kind`. */
export const PRIVATE_FIELDS = -2;

// Small enough for V8's young generation: a larger array gets fresh pages, which cost more than filling it.
const TAPE_SLOTS = 8000;
const BYTES_PER_SLOT = 8;
const BYTES_PER_FIELD = 56;
/** A fraction among an array's items is an object of its own. */
const BYTES_PER_BOXED_NUMBER = 16;

function blankTape(length: number): unknown[] {
  // Written to at once, so that every tape is the same kind of array to V8.
  const tape = new Array<unknown>(length || 1);
  tape[0] = null;
  tape.length = length;
  return tape;
}

/** Whether any capture has held an object, other than an entity or a component of a scene's list. */
export const wasCaptured = (object: object): boolean => (objectRecords.get(object)?.capture ?? 0) > 0;
let captures = 0;
// Kept from one capture to the next, since fresh memory costs more than filling it.
let spareNumbers: Float64Array | undefined;

class Capturer implements Reacher {
  readonly tapes: unknown[][] = objectList();
  readonly cursor = new TapeCursor(blankTape(0), spareNumbers ?? new Float64Array(1024));
  readonly externals: Capture["externals"] = [];
  readonly leftOut: object[] = [];
  readonly weak: Capture["weak"] = [];
  readonly uncopied: object[] = [];
  readonly markCount = markCount();
  extraBytes = 0;
  private readonly number = ++captures;
  /** The objects that have no record, and lead to others. */
  private readonly passed = new Set<object>();
  /** Objects, each followed by its record. */
  private readonly pending: object[] = objectList();
  private readonly mixed = new Set<unknown[]>();
  /** The shapes of the latest listed entity and of its components, which the next often has too. */
  private readonly likely: (Shape | undefined)[] = objectList();
  // Most references lead to the entity being copied, to its components or to its scene. Those need no lookup.
  private entity: object | undefined = undefined;
  private components: readonly object[] = objectList();
  private scene: object | undefined = undefined;
  private lastListed: object | undefined = undefined;
  private lastUnstamped: object | undefined = undefined;

  constructor(private readonly options: CaptureOptions) {}

  run(root: object): void {
    checkpointed.has ??= wasCaptured;
    for (const scene of this.options.without ?? []) recordOf(scene).capture = this.number;
    this.reach(root);
    for (const collection of ModuleState.weakCollections()) this.noteWeak(collection);
    do {
      this.drain(0);
      for (const array of this.mixed) {
        if (!this.pass(array)) continue;
        this.copyItems(
          array,
          MIXED_ARRAY,
          array.filter((item) => !isTransientValue(item)),
        );
        this.drain(0);
      }
      // An entry is state only while its key is.
      for (const [entries, copy] of this.weak)
        for (const key of entries.keys()) if (this.hasMet(key)) this.reachAny(copy.get(key));
    } while (this.pending.length > 0);
    this.cursor.tape.length = this.cursor.at;
  }

  reach(value: object): void {
    if (value !== this.entity) this.visit(value);
  }

  reachMixed(array: object): void {
    this.mixed.add(array as unknown[]);
  }

  reachOwned(value: object): void {
    this.pending.push(value, OWNED);
  }

  private reachAny(value: unknown): void {
    if (typeof value === "object" ? value !== null : typeof value === "function") this.reach(value as object);
  }

  /** Whether this is the first time that it is passed. */
  private pass(value: object): boolean {
    return this.passed.size < this.passed.add(value).size;
  }

  private hasMet(key: object): boolean {
    if (objectRecords.get(key)?.capture === this.number || contentOf(key)) return true;
    return !markOf(key) && listedEntityOf(key) !== undefined;
  }

  private noteWeak(collection: object): void {
    const entries = weakEntriesOf(collection)!;
    const keys = entries.keys().filter((key) => entries.has(key));
    this.weak.push([entries, new WeakMap(keys.map((key) => [key, entries.get(key)]))]);
  }

  private visit(value: object): void {
    // An entity's array of components is never changed, so it is shared.
    if (value === this.components || value === this.scene || value === this.lastListed) return;
    if (typeof value !== "function") {
      if (placeAmong(this.components, value) >= 0) return;
    } else if (value === this.lastUnstamped || !partsOf(value)) return void (this.lastUnstamped = value);
    let record = objectRecords.get(value);
    if (record?.capture === this.number) return;
    const mark = record?.unmarkedAt === this.markCount ? undefined : markOf(value);
    if (mark !== undefined) return this.visitMarked(value, mark);
    const entity = record?.shape && !record.shape.plan.role ? undefined : listedEntityOf(value);
    if (entity !== undefined) {
      this.lastListed = value;
      return this.reach(entity._scene!);
    }
    if (record === undefined || record.capture === 0) {
      // What a simulation does to content is in its `ModuleState`.
      if (contentOf(value)) return;
      const { kind } = planOf(value);
      if (kind === Kind.Host && this.pass(value)) {
        if (weakEntriesOf(value)) this.noteWeak(value);
        else if (hidesState(value)) this.uncopied.push(value);
      }
      if (kind >= Kind.Value) return;
      record ??= recordOf(value);
    }
    record.capture = this.number;
    record.unmarkedAt = this.markCount;
    this.pending.push(value, record);
  }

  private visitMarked(value: object, { kind, name }: Mark): void {
    if (kind === "transient") {
      if ("_becomeTransient" in value) this.leftOut.push(value);
    } else if (name !== undefined || contentOf(value)) return;
    // A proxy's parts are older than it is, so this ends with no record of the visit.
    else if (kind === "lazy") this.reachParts(value);
    else if (this.pass(value))
      for (const each of closuresIn(value)) void (each === value ? this.reachParts(value) : this.reach(each));
  }

  private reachParts(closure: object): void {
    const parts = partsOf(closure);
    if (parts) for (let i = 1; i < parts.length; i++) this.reachAny(parts[i]);
  }

  /** Copies the pending objects until only `keep` slots of them are left. */
  private drain(keep: number): void {
    const { pending } = this;
    while (pending.length > keep) {
      const record = pending.pop() as ObjectRecord;
      const object = pending.pop()!;
      if (record === OWNED) {
        if (Array.isArray(object)) this.copyItems(object, Kind.Array, object);
        else this.copyFields(object, shapeByClass(object));
        continue;
      }
      const shape = shapeOf(object, record);
      const { kind, role, prototype } = shape.plan;
      if (role === "component" && (object as Component)._state & TRANSIENT) {
        this.leftOut.push(object);
        continue;
      }
      if (prototype === EntityList.prototype) this.copyEntities(object as EntityList);
      if (kind === Kind.Function) this.reachParts(object);
      else if (kind !== Kind.Fields) this.copyContents(object, kind);
      this.copyFields(object, shape);
    }
  }

  private copyEntities({ items }: EntityList): void {
    const { cursor, likely } = this;
    const keep = this.pending.length;
    this.begin(items, Kind.Array, items.length, items.length);
    for (let i = 0; i < items.length; i++) cursor.tape[cursor.at++] = items[i];
    for (let i = 0; i < items.length; i++) {
      const entity = items[i];
      if (!entity) continue;
      const components = (this.components = entity._components);
      this.entity = entity;
      for (let j = 0; j <= components.length; j++) {
        const object = j === 0 ? entity : components[j - 1]!;
        this.copyFields(object, (likely[j] = shapeByClass(object, likely[j])));
      }
      this.scene = entity._scene ?? undefined;
      // While they are in the processor's cache, and most of their references need no lookup.
      this.drain(keep);
    }
    this.entity = undefined;
    this.components = objectList();
    // The list's own fields come next, and its items are copied already.
    this.lastListed = items;
  }

  private reserve(slots: number): void {
    const { cursor } = this;
    if (cursor.at + slots <= cursor.tape.length) return;
    cursor.tape.length = cursor.at;
    this.tapes.push((cursor.tape = blankTape(Math.max(slots, TAPE_SLOTS))));
    cursor.at = 0;
  }

  private begin(object: object, how: number | Shape, first: unknown, more = 0): void {
    this.reserve(3 + more);
    const { cursor } = this;
    cursor.tape[cursor.at++] = object;
    cursor.tape[cursor.at++] = how;
    cursor.tape[cursor.at++] = first;
  }

  private copyItems(array: object, how: number, items: readonly unknown[]): void {
    this.begin(array, how, items.length, items.length);
    const { cursor } = this;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      cursor.tape[cursor.at++] = item === undefined && !(i in items) ? HOLE : item;
      if (typeof item !== "number") this.reachAny(item);
      else if ((item | 0) !== item) this.extraBytes += BYTES_PER_BOXED_NUMBER;
    }
  }

  private copyContents(value: object, kind: Kind): void {
    if (kind === Kind.Array) this.copyItems(value, kind, value as unknown[]);
    else if (kind !== Kind.Bytes) {
      if (kind !== Kind.RegExp) this.copyItems(value, kind, itemsOf(value, kind)!);
    } else {
      const bytes = bytesOf(value).slice();
      this.begin(value, kind, bytes);
      this.extraBytes += bytes.length;
    }
  }

  private copyFields(object: object, shape: Shape): void {
    const { cursor } = this;
    const { plan, copier } = shape;
    if (shape.hasAccessors) this.copyFieldList(object, shape, fieldsOf(object, plan, true), plan);
    else {
      this.reserve(2 + copier.size);
      if (cursor.numberAt + copier.size > cursor.numbers.length) {
        const { numbers } = cursor;
        (cursor.numbers = new Float64Array(2 * (numbers.length + copier.size))).set(numbers);
      }
      cursor.tape[cursor.at++] = object;
      cursor.tape[cursor.at++] = shape;
      copier.copy(object as Fields, cursor, this);
      if (shape.mayHavePrivates) {
        const fields = privateFieldsOf(object, plan, true);
        if (fields.length > 0) this.copyFieldList(object, PRIVATE_FIELDS, fields, plan);
      }
    }
    if (plan.madeBy !== undefined) this.reach(plan.madeBy);
    if (plan.hasExternalState) this.copyExternal(object);
  }

  private copyFieldList(
    object: object,
    how: number | Shape,
    fields: readonly Field[],
    plan: ClassPlan,
  ): void {
    this.begin(object, how, fields);
    this.extraBytes += fields.length * BYTES_PER_FIELD;
    for (const { key, value, flags } of fields) {
      const rule = plan.rules?.get(key);
      if (rule === "held") continue;
      if (rule === "mixed" && value) this.reachMixed(value);
      else if (flags & ACCESSOR) for (const each of value as unknown[]) this.reachAny(each);
      else this.reachAny(value);
    }
  }

  private copyExternal(owner: object): void {
    const state = externalStateOf(owner);
    if (this.options.readExternal) return this.reachAny(this.options.readExternal(owner, state));
    const snapshot = state.capture();
    this.externals.push([owner, snapshot]);
    this.extraBytes += state.byteLength?.(snapshot) ?? 0;
  }
}

/** What a save and a load ask of a capture. */
export interface CaptureOptions {
  /** Scenes that are left out, with their entities and all that only they lead to. */
  readonly without?: readonly object[];
  /** Takes the place of an external state's snapshot, in a capture that is only read. What it returns is copied too. */
  readonly readExternal?: (owner: object, state: ExternalState) => unknown;
}

/** Copies everything that is reachable from `root` and is simulation state. */
export function capture(root: object, options: CaptureOptions = {}): Capture {
  const capturer = new Capturer(options);
  spareNumbers = undefined;
  capturer.run(root);
  const { tapes, cursor, externals, weak, uncopied, leftOut, extraBytes } = capturer;
  const numbers = (spareNumbers = cursor.numbers).slice(0, cursor.numberAt);
  const slots = tapes.reduce((sum, tape) => sum + tape.length, 0);
  const byteLength = slots * BYTES_PER_SLOT + numbers.byteLength + extraBytes;
  return {
    tapes,
    numbers,
    externals,
    weak,
    uncopied,
    byteLength,
    size: slots + numbers.length,
    markCount: capturer.markCount,
    leftOut,
  };
}
