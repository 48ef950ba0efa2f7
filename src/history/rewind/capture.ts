import { externalState, type ExternalState } from "../../core/index.js";
import { markOf, type FieldRule } from "../../core/internal.js";
import { isTransientValue } from "./classify.js";
import { bytesOf, isElementKey, isTransientComponent, Kind, planOf, type ClassPlan } from "./object-kinds.js";

/** One list of own fields, of one class. Objects of a class may have several. */
export class Shape {
  readonly rules: readonly (FieldRule | undefined)[];

  constructor(
    readonly keys: readonly string[],
    readonly plan: ClassPlan,
  ) {
    this.rules = keys.map((key) => plan.rules?.get(key));
  }
}

/** A copy of an object graph: for each object, what it held. The objects themselves are shared. */
export interface Capture {
  /** Per object: the object, its `Shape` or `Kind`, then its values. */
  readonly tape: unknown[];
  readonly externals: [owner: object, snapshot: unknown][];
  /** An estimate of the memory that it holds. */
  readonly byteLength: number;
}

/** On the tape in place of a `Kind`: an array whose transient members are left out. */
export const MIXED_ARRAY = -1;
/** On the tape for an index that an array lacks. `forEach` and `map` tell that from `undefined`. */
export const HOLE = Symbol("hole");

interface Visit {
  epoch: number;
  readonly plan: ClassPlan;
  shape: Shape | undefined;
}

// Caches about objects, not their state: losing them would change no result.
const visits = new WeakMap<object, Visit>();
const lastShapes = new WeakMap<ClassPlan, Shape[]>();
const SHAPES_PER_CLASS = 16;
let epoch = 0;

function shapeOf(value: object, plan: ClassPlan): Shape {
  const keys = Object.keys(value).filter((key) => !isElementKey(value, key));
  const known = lastShapes.get(plan) ?? [];
  let shape = known.find(
    (each) => each.keys.length === keys.length && each.keys.every((key, i) => key === keys[i]),
  );
  if (!shape) lastShapes.set(plan, [(shape = new Shape(keys, plan)), ...known.slice(0, SHAPES_PER_CLASS)]);
  return shape;
}

class Capturer {
  readonly tape: unknown[] = [];
  readonly externals: Capture["externals"] = [];
  extraBytes = 0;
  private readonly pending: object[] = [];
  private readonly pendingVisits: Visit[] = [];
  private readonly epoch = ++epoch;

  run(root: object): void {
    this.reach(root);
    for (let value; (value = this.pending.pop());) this.copy(value, this.pendingVisits.pop()!);
  }

  private reach(value: object): void {
    let visit = visits.get(value);
    if (visit?.epoch === this.epoch || markOf(value) !== undefined) return;
    if (visit === undefined) {
      const plan = planOf(value);
      if (plan.kind >= Kind.Value) return;
      visits.set(value, (visit = { epoch: 0, plan, shape: undefined }));
    }
    visit.epoch = this.epoch;
    this.pending.push(value);
    this.pendingVisits.push(visit);
  }

  private keep(value: unknown): void {
    this.tape.push(value);
    if (typeof value === "object" && value !== null) this.reach(value);
  }

  private copy(value: object, visit: Visit): void {
    const { tape } = this;
    const { plan } = visit;
    if (plan.kind === Kind.Array) {
      const items = value as unknown[];
      tape.push(value, Kind.Array, items.length);
      for (let i = 0; i < items.length; i++) {
        const item = items[i];
        this.keep(item === undefined && !(i in items) ? HOLE : item);
      }
    } else if (plan.kind === Kind.Map) {
      tape.push(value, Kind.Map, (value as Map<unknown, unknown>).size);
      for (const [key, item] of value as Map<unknown, unknown>) {
        this.keep(key);
        this.keep(item);
      }
    } else if (plan.kind === Kind.Set) {
      tape.push(value, Kind.Set, (value as Set<unknown>).size);
      for (const item of value as Set<unknown>) this.keep(item);
    } else if (plan.kind === Kind.Date) tape.push(value, Kind.Date, (value as Date).getTime());
    else if (plan.kind === Kind.Bytes) {
      const bytes = bytesOf(value).slice();
      tape.push(value, Kind.Bytes, bytes);
      this.extraBytes += bytes.length;
    } else if (plan.rules !== undefined && isTransientComponent(value)) return;

    if (plan.hasFields) this.copyFields(value as Record<string, unknown>, visit);
    if (plan.hasExternalState) {
      const state = (value as { [externalState](): ExternalState })[externalState]();
      const snapshot = state.capture();
      this.externals.push([value, snapshot]);
      this.extraBytes += state.byteLength?.(snapshot) ?? 0;
    }
  }

  private copyFields(value: Record<string, unknown>, visit: Visit): void {
    const { tape } = this;
    const start = tape.length;
    let shape = visit.shape;
    if (shape !== undefined) {
      // `for in` reads fields by their place in the hidden class, far faster than looking up each name.
      const { keys, rules } = shape;
      let count = 0;
      tape.push(value, shape);
      for (const key in value) {
        if (key !== keys[count]) {
          count = -1;
          break;
        }
        this.copyField(value[key], rules[count++]);
      }
      if (count === keys.length) return;
      tape.length = start;
    }
    shape = visit.shape = shapeOf(value, visit.plan);
    tape.push(value, shape);
    for (let i = 0; i < shape.keys.length; i++) this.copyField(value[shape.keys[i]!], shape.rules[i]);
  }

  private copyField(value: unknown, rule: FieldRule | undefined): void {
    if (rule === "transient") return;
    this.tape.push(value);
    if (typeof value !== "object" || value === null || rule === "held") return;
    if (rule === "mixed") this.mixed.add(value as unknown[]);
    else this.reach(value);
  }

  private readonly mixed = new Set<unknown[]>();

  /** Last, so that they are not cut short by an object whose shape turns out to have changed. */
  copyMixedArrays(): void {
    for (const array of this.mixed) {
      const kept = array.filter((item) => !isTransientValue(item));
      this.tape.push(array, MIXED_ARRAY, kept.length);
      for (const item of kept) this.keep(item);
      for (let value; (value = this.pending.pop());) this.copy(value, this.pendingVisits.pop()!);
    }
  }
}

// A tape slot is 8 bytes, and about one value in five is a double, which is boxed in 16 more.
const BYTES_PER_SLOT = 12;

/** Copies everything that is reachable from `root` and is simulation state. */
export function capture(root: object): Capture {
  const capturer = new Capturer();
  capturer.run(root);
  capturer.copyMixedArrays();
  const { tape, externals, extraBytes } = capturer;
  return { tape, externals, byteLength: tape.length * BYTES_PER_SLOT + extraBytes };
}
