import { Component, Entity, externalState, type ExternalState } from "../../core/index.js";
import { flags, markCount, markOf } from "../../core/internal.js";
import { isTransientValue } from "./classify.js";
import { bytesOf, Kind, planOf, type ClassPlan } from "./object-kinds.js";
import { shapeOf, type Fields, type Reacher, type Shape } from "./shape.js";

/** A copy of an object graph: for each object, what it held. The objects themselves are shared. */
export interface Capture {
  /** Per object: the object, its `Shape` or `Kind`, then its values. No object spans two tapes. */
  readonly tapes: unknown[][];
  readonly externals: [owner: object, snapshot: unknown][];
  /** An estimate of the memory that it holds. */
  readonly byteLength: number;
}

/** On the tape in place of a `Kind`: an array whose transient members are left out. */
export const MIXED_ARRAY = -1;
/** On the tape for an index that an array lacks. `forEach` and `map` tell that from `undefined`. */
export const HOLE = Symbol("hole");

/** What earlier captures learned of one object, so that a later one needs a single lookup for it. */
class Visit {
  epoch = 0;
  shape: Shape | undefined = undefined;
  /** `markCount()` when the object was last seen to have no mark. */
  unmarkedAt = -1;
  readonly isEntity: boolean;
  readonly isComponent: boolean;

  constructor(
    readonly object: object,
    readonly plan: ClassPlan,
  ) {
    this.isEntity = object instanceof Entity;
    this.isComponent = object instanceof Component;
  }
}

// Caches about objects, not their state: losing them would change no result.
const visits = new WeakMap<object, Visit>();
let epoch = 0;
// Small enough for V8's young generation: a larger array gets fresh pages, which cost more than filling it.
const TAPE_SLOTS = 8000;

class Capturer implements Reacher {
  readonly tapes: unknown[][] = [];
  private tape: unknown[] = [];
  private length = 0;
  readonly externals: Capture["externals"] = [];
  extraBytes = 0;
  private readonly pending: Visit[] = [];
  private readonly mixed = new Set<unknown[]>();
  private readonly epoch = ++epoch;
  private readonly markCount = markCount();
  // Most references lead back to the entity being copied, or to its scene. Those need no lookup.
  private entity: object | undefined = undefined;
  private revisited: object | undefined = undefined;

  run(root: object): void {
    this.reach(root);
    this.drain();
    for (const array of this.mixed) {
      this.copyItems(
        array,
        MIXED_ARRAY,
        array.filter((item) => !isTransientValue(item)),
      );
      this.drain();
    }
    this.tape.length = this.length;
  }

  reach(value: object): void {
    if (value === this.entity || value === this.revisited) return;
    let visit = visits.get(value);
    if (visit?.epoch === this.epoch) return void (this.revisited = value);
    if (visit?.unmarkedAt !== this.markCount && markOf(value) !== undefined) return;
    if (visit === undefined) {
      const plan = planOf(value);
      if (plan.kind >= Kind.Value) return;
      visits.set(value, (visit = new Visit(value, plan)));
    }
    visit.epoch = this.epoch;
    visit.unmarkedAt = this.markCount;
    this.pending.push(visit);
  }

  reachMixed(array: object): void {
    this.mixed.add(array as unknown[]);
  }

  private drain(): void {
    for (let visit; (visit = this.pending.pop());) {
      const { object, plan } = visit;
      if (visit.isEntity) this.entity = object;
      else if (visit.isComponent && (object as Component)._state & flags.TRANSIENT) continue;
      if (plan.kind !== Kind.Fields) this.copyContents(object, plan.kind);
      if (plan.hasFields) this.copyFields(object as Fields, visit);
      if (plan.hasExternalState) this.copyExternal(object);
    }
  }

  private reserve(slots: number): void {
    if (this.length + slots <= this.tape.length) return;
    this.tape.length = this.length;
    this.tapes.push((this.tape = new Array<unknown>(Math.max(slots, TAPE_SLOTS))));
    this.length = 0;
  }

  private begin(object: object, how: Kind | typeof MIXED_ARRAY, first: unknown, more = 0): void {
    this.reserve(3 + more);
    this.tape[this.length++] = object;
    this.tape[this.length++] = how;
    this.tape[this.length++] = first;
  }

  private keep(value: unknown): void {
    this.tape[this.length++] = value;
    if (typeof value === "object" && value !== null) this.reach(value);
  }

  private copyItems(array: object, how: Kind | typeof MIXED_ARRAY, items: readonly unknown[]): void {
    this.begin(array, how, items.length, items.length);
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      this.keep(item === undefined && !(i in items) ? HOLE : item);
    }
  }

  private copyContents(value: object, kind: Kind): void {
    if (kind === Kind.Array) this.copyItems(value, kind, value as unknown[]);
    else if (kind === Kind.Set) this.copyItems(value, kind, [...(value as Set<unknown>)]);
    else if (kind === Kind.Date) this.begin(value, kind, (value as Date).getTime());
    else if (kind === Kind.Map) {
      const { size } = value as Map<unknown, unknown>;
      this.begin(value, kind, size, 2 * size);
      for (const [key, item] of value as Map<unknown, unknown>) {
        this.keep(key);
        this.keep(item);
      }
    } else {
      const bytes = bytesOf(value).slice();
      this.begin(value, kind, bytes);
      this.extraBytes += bytes.length;
    }
  }

  private copyFields(value: Fields, visit: Visit): void {
    let shape = (visit.shape ??= shapeOf(value, visit.plan));
    this.reserve(2 + shape.keys.length);
    let end = shape.read(value, this.tape, this.length + 2, this);
    if (end < 0) {
      shape = visit.shape = shapeOf(value, visit.plan);
      this.reserve(2 + shape.keys.length);
      end = shape.readKnown(value, this.tape, this.length + 2, this);
    }
    this.tape[this.length] = value;
    this.tape[this.length + 1] = shape;
    this.length = end;
  }

  private copyExternal(owner: object): void {
    const state = (owner as { [externalState](): ExternalState })[externalState]();
    const snapshot = state.capture();
    this.externals.push([owner, snapshot]);
    this.extraBytes += state.byteLength?.(snapshot) ?? 0;
  }
}

// A tape slot is 8 bytes, and about one value in five is a double, which is boxed in 16 more.
const BYTES_PER_SLOT = 12;

/** Copies everything that is reachable from `root` and is simulation state. */
export function capture(root: object): Capture {
  const capturer = new Capturer();
  capturer.run(root);
  const { tapes, externals, extraBytes } = capturer;
  const byteLength = tapes.reduce((sum, tape) => sum + tape.length * BYTES_PER_SLOT, extraBytes);
  return { tapes, externals, byteLength };
}
