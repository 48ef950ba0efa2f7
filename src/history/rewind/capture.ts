import { Component, Entity, externalState, type ExternalState } from "../../core/index.js";
import { EntityList, markCount, markOf, TRANSIENT } from "../../core/internal.js";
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
  /** `markCount()` when it was made. */
  readonly markCount: number;
  /** The transient entities, components and processes that it refers to. An earlier capture may take them back. */
  readonly leftOut: readonly object[];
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
  readonly isList: boolean;
  readonly isComponent: boolean;

  constructor(
    readonly object: object,
    readonly plan: ClassPlan,
  ) {
    this.isList = object instanceof EntityList;
    this.isComponent = object instanceof Component;
  }
}

// Caches about objects, not their state: losing them would change no result.
const visits = new WeakMap<object, Visit>();
/** The shapes met in each class of listed entity and component. */
const listedShapes = new WeakMap<object, Shape[]>();
let epoch = 0;
// Small enough for V8's young generation: a larger array gets fresh pages, which cost more than filling it.
const TAPE_SLOTS = 8000;
const SHAPES_TRIED = 8;

/** Whether an entity is copied with the list of its scene. */
function isListed(entity: Entity): boolean {
  return entity._scene !== null && entity._scene._entities.has(entity);
}

/** The entity that a component is copied with, if it is on one. */
function hostOf(component: Component): Entity | undefined {
  const entity = component.entity as Entity | undefined;
  return entity?._components.includes(component) ? entity : undefined;
}

class Capturer implements Reacher {
  readonly tapes: unknown[][] = [];
  private tape: unknown[] = [];
  private length = 0;
  readonly externals: Capture["externals"] = [];
  readonly leftOut: object[] = [];
  extraBytes = 0;
  private readonly pending: Visit[] = [];
  private readonly mixed = new Set<unknown[]>();
  private readonly epoch = ++epoch;
  readonly markCount = markCount();
  // Most references lead back to the entity being copied, or to its scene. Those need no lookup.
  private entity: object | undefined = undefined;
  private components: object | undefined = undefined;
  private revisited: object | undefined = undefined;
  /** The shapes of the latest listed entity and of its components, which the next often has too. */
  private readonly likely: Shape[] = [];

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
    if (value !== this.entity && value !== this.components && value !== this.revisited) this.visit(value);
  }

  reachMixed(array: object): void {
    this.mixed.add(array as unknown[]);
  }

  private visit(value: object): void {
    let visit = visits.get(value);
    if (visit?.epoch === this.epoch) return void (this.revisited = value);
    const mark = visit?.unmarkedAt === this.markCount ? undefined : markOf(value);
    if (mark !== undefined) {
      if (mark.kind === "transient" && "_becomeTransient" in value) this.leftOut.push(value);
      return;
    }
    const entity = value instanceof Component ? hostOf(value) : value;
    if (entity instanceof Entity && isListed(entity)) return this.reach(entity._scene!);
    if (visit === undefined) {
      const plan = planOf(value);
      if (plan.kind >= Kind.Value) return;
      visits.set(value, (visit = new Visit(value, plan)));
    }
    visit.epoch = this.epoch;
    visit.unmarkedAt = this.markCount;
    this.pending.push(visit);
  }

  private drain(): void {
    for (let visit; (visit = this.pending.pop());) {
      const { object, plan } = visit;
      if (visit.isComponent && (object as Component)._state & TRANSIENT) {
        this.leftOut.push(object);
        continue;
      }
      if (visit.isList) this.copyEntities(object as EntityList);
      if (plan.kind !== Kind.Fields) this.copyContents(object, plan.kind);
      if (plan.hasFields && !this.copyAs(object as Fields, (visit.shape ??= shapeOf(object, plan))))
        visit.shape = this.copyAnew(object as Fields, plan);
      if (plan.hasExternalState) this.copyExternal(object);
    }
  }

  /**
   * A list holds each entity once and an entity each component once, so these need no record of their visit,
   * which would cost more than their copying. An entity's array of components is never changed, so it is shared.
   */
  private copyEntities({ items }: EntityList): void {
    this.begin(items, Kind.Array, items.length, items.length);
    for (let i = 0; i < items.length; i++) this.tape[this.length++] = items[i];
    for (let i = 0; i < items.length; i++) {
      const entity = items[i];
      if (!entity) continue;
      const components = entity._components;
      this.entity = entity;
      this.components = components;
      this.copyListed(entity, 0);
      for (let j = 0; j < components.length; j++) this.copyListed(components[j]!, j + 1);
    }
    this.entity = undefined;
    this.components = items;
  }

  private copyListed(object: object, place: number): void {
    let shape = this.likely[place];
    if (shape === undefined || shape.type !== object.constructor || !this.copyAs(object as Fields, shape))
      shape = this.likely[place] = this.copyByClass(object as Fields);
    if (shape.plan.hasExternalState) this.copyExternal(object);
  }

  private copyByClass(object: Fields): Shape {
    let shapes = listedShapes.get(object.constructor);
    if (shapes === undefined) listedShapes.set(object.constructor, (shapes = []));
    for (let i = 0; i < shapes.length; i++) if (this.copyAs(object, shapes[i]!)) return shapes[i]!;
    return (shapes[Math.min(shapes.length, SHAPES_TRIED - 1)] = this.copyAnew(object, planOf(object)));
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

  /** Copies an object's fields, if it has this shape. */
  private copyAs(value: Fields, shape: Shape): boolean {
    this.reserve(2 + shape.keys.length);
    const end = shape.read(value, this.tape, this.length + 2, this);
    if (end >= 0) this.close(value, shape, end);
    return end >= 0;
  }

  /** Copies an object's fields, and returns the shape that it has. */
  private copyAnew(value: Fields, plan: ClassPlan): Shape {
    const shape = shapeOf(value, plan);
    this.reserve(2 + shape.keys.length);
    this.close(value, shape, shape.readKnown(value, this.tape, this.length + 2, this));
    return shape;
  }

  private close(value: Fields, shape: Shape, end: number): void {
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
  const { tapes, externals, leftOut, extraBytes } = capturer;
  const byteLength = tapes.reduce((sum, tape) => sum + tape.length * BYTES_PER_SLOT, extraBytes);
  return { tapes, externals, byteLength, markCount: capturer.markCount, leftOut };
}
