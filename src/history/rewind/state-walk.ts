// The one reading of simulation state that means the same in any process. The checksum hashes it, and a
// desync report compares two of them.
import type { Entity, Vec2 } from "../../core/index.js";
import {
  ACCESSOR,
  closuresIn,
  compiledModules,
  contentOf,
  engineClassName,
  externalStateOf,
  fieldsOf,
  HOLE,
  isTransientValue,
  itemsOf,
  Kind,
  markOf,
  ModuleState,
  noteRedefined,
  partsOf,
  planOf,
  privateFieldsOf,
  roleOf,
  weakEntriesOf,
  type Accessors,
  type ClassPlan,
  type ClosureParts,
  type Code,
  type Content,
  type EntityList,
  type Field,
  type Mark,
  type WeakEntries,
} from "../../core/internal.js";
import type { Fields } from "./field-copier.js";
import { isTraced, keyLabel, type FieldSink } from "./field-tracer.js";
import { entityAddress, listedEntityOf, placeAmong, placeAt } from "./listed.js";
import { objectList } from "./object-list.js";
import { ObjectRecord, objectRecords, OWNED, recordOf, shapeOf, shapeByClass, type Shape } from "./shape.js";
import { classLabel, describeBytes, entriesOfChange, labelOf } from "./trace-labels.js";
import { FixedText, Tag, TraceTape } from "./trace-tape.js";

function isEmpty(container: unknown): boolean {
  if (Array.isArray(container)) return container.every(isTransientValue);
  return (container instanceof Map || container instanceof Set) && container.size === 0;
}

/** Entries that belong to no object of the game. */
class Group {
  constructor(readonly entries: readonly [string, unknown][]) {}
}

/** A checksum must be the same in a process that has not met the object before. */
function verified(object: object, shape: Shape): Shape {
  if (shape.tracer.hidesAsMany(object)) return shape;
  noteRedefined(object);
  return shapeOf(object);
}

let walks = 0;

/** Writes everything reachable from a root to a tape, by a queue, so that depth costs no stack. Only reads. */
export class StateWalk implements FieldSink {
  /** In the order of the tape. */
  readonly objects: object[] = objectList();
  /** The constants and host objects that it met, by the places of their entries. */
  readonly opaques = new Map<number, object>();
  /** For each list of entities that it met, by the entity's index: its place in `objects`. Its components follow it. */
  readonly listPlaces: number[][] = objectList();
  private readonly lists: EntityList[] = objectList();
  /** One for each of `objects` from `queueStart` on. */
  private readonly records: ObjectRecord[] = objectList();
  private queueStart = 0;
  private readonly number = ++walks;
  /** The texts of content, and for a closure's code the first of its texts. */
  private readonly labels = new Map<object, number>();
  /** Each weak collection, and the keys whose entries have been visited. */
  private readonly weak = new Map<WeakEntries, Set<object>>();
  /** The shapes of the latest entity and of its components, which the next often has too. */
  private readonly likely: (Shape | undefined)[] = objectList();
  private modules: ModuleState | undefined = undefined;
  // Most references lead to the entity being read, or to one of its components. Those need no lookup.
  entity: object | undefined = undefined;
  entityAddress = NaN;
  private components: readonly object[] = objectList();

  constructor(
    root: object,
    readonly tape: TraceTape,
  ) {
    this.enqueue(root, recordOf(root), true);
    this.drain();
    if (this.modules) this.moduleChanges(this.modules);
    do this.drain();
    while (this.weakEntries());
  }

  /** Adds one entry, or two for a vector. Returns false, and adds none, for something transient. */
  entry(key: number, value: unknown): boolean {
    const { tape } = this;
    if (typeof value === "object" ? value !== null : typeof value === "function")
      return this.objectEntry(key, value as object);
    if (typeof value === "number") tape.add(key, Tag.Number, value);
    else if (typeof value === "string") tape.add(key, Tag.Text, tape.text(value));
    else if (typeof value === "symbol")
      this.opaque(key, value === HOLE ? "hole" : `symbol ${value.description}`);
    else if (typeof value === "bigint") tape.add(key, Tag.Literal, tape.text(String(value)));
    else if (typeof value === "boolean") tape.add(key, Tag.Literal, value ? FixedText.True : FixedText.False);
    else tape.add(key, Tag.Literal, value === null ? FixedText.Null : FixedText.Undefined);
    return true;
  }

  lazyEntry(key: number, value: unknown): void {
    if (!isEmpty(value)) this.entry(key, value);
  }

  ownedEntry(key: number, value: unknown): void {
    if (Object(value) !== value) this.entry(key, value);
    else this.reference(key, this.enqueue(value as object, OWNED, false));
  }

  lazyOwnedEntry(key: number, value: unknown): void {
    if (!isEmpty(value)) this.ownedEntry(key, value);
  }

  /** An entry that cannot be left out, so that something transient counts as `undefined`. */
  private slot(key: number, value: unknown): void {
    if (!this.entry(key, value)) this.entry(key, undefined);
  }

  private named(name: string, value: unknown): void {
    this.slot(this.tape.text(name), value);
  }

  private opaque(key: number, label: string, object?: object): true {
    if (object) this.opaques.set(this.tape.length, object);
    this.tape.add(key, Tag.Opaque, this.tape.text(label));
    return true;
  }

  private reference(key: number, index: number): true {
    this.tape.add(key, Tag.Reference, index);
    return true;
  }

  private objectEntry(key: number, object: object): boolean {
    if (object === this.entity) return this.reference(key, this.entityAddress);
    const place = placeAmong(this.components, object);
    if (place >= 0) return this.reference(key, this.entityAddress - 1 - place);
    const label = typeof object === "function" ? this.labels.get(object) : undefined;
    if (label !== undefined) return (this.tape.add(key, Tag.Opaque, label), true);
    const record = objectRecords.get(object);
    if (record?.trace === this.number) return this.reference(key, record.index);
    const mark = markOf(object);
    if (mark?.kind === "transient") return false;
    if (mark?.name !== undefined) return this.opaque(key, mark.name);
    const entity = mark ? undefined : listedEntityOf(object);
    if (entity) return this.reference(key, this.addressOf(object, entity));
    const plan = mark ? undefined : planOf(object);
    if (plan && (plan.kind === Kind.Transient || (plan.role && isTransientValue(object)))) return false;
    const content = contentOf(object);
    if (content) return this.contentEntry(key, content, object);
    const kind = plan?.kind;
    if (mark && !partsOf(object) && (mark.kind === "lazy" || closuresIn(object).length === 0))
      return this.opaque(key, mark.kind, object);
    if (kind === Kind.Function && !partsOf(object))
      return this.opaque(key, engineClassName(object) ?? "content");
    if (kind === Kind.Host) {
      const entries = weakEntriesOf(object);
      if (entries && !this.weak.has(entries)) this.weak.set(entries, new Set());
      return this.opaque(key, "host", object);
    }
    if (kind === Kind.Value) {
      this.vectorPart(key, Tag.X, (object as Vec2).x);
      this.vectorPart(key, Tag.Y, (object as Vec2).y);
    } else if (plan?.prototype === ModuleState.prototype) this.modules = object as ModuleState;
    else {
      // A frozen array is often a shared stand-in for "none": which holders share it is not state.
      const hasIdentity = !(kind === Kind.Array && Object.isFrozen(object));
      this.reference(key, this.enqueue(object, record ?? recordOf(object), hasIdentity));
    }
    return true;
  }

  private vectorPart(key: number, tag: Tag, value: unknown): void {
    if (typeof value === "number") this.tape.add(key, tag, value);
    else this.opaque(key, String(value));
  }

  private contentEntry(key: number, content: Content, object: object): true {
    let label = this.labels.get(object);
    if (label === undefined)
      this.labels.set(object, (label = this.tape.text(engineClassName(object) ?? labelOf(content))));
    this.tape.add(key, Tag.Opaque, label);
    return true;
  }

  private enqueue(object: object, record: ObjectRecord, hasIdentity: boolean): number {
    const index = this.objects.push(object) - 1;
    this.records.push(record);
    if (hasIdentity) record.trace = this.number;
    return (record.index = index);
  }

  /** The first reference into a list brings in the whole of it. */
  private addressOf(object: object, entity: Entity): number {
    const list = entity._scene!._entities;
    const known = this.lists.indexOf(list);
    const address = entityAddress(known >= 0 ? known : this.lists.push(list) - 1, entity._index);
    return address - 1 - placeAmong(entity._components, object);
  }

  /** The place in `objects` of an object that has been met. Ask it only when nothing is waiting to be walked. */
  private indexOf(value: unknown): number | undefined {
    if (Object(value) !== value) return undefined;
    const object = value as object;
    const entity = markOf(object) ? undefined : listedEntityOf(object);
    if (entity) {
      const isMet = this.lists.includes(entity._scene!._entities);
      return isMet ? placeAt(this.addressOf(object, entity), this.listPlaces) : undefined;
    }
    const record = objectRecords.get(object);
    return record?.trace === this.number ? record.index : undefined;
  }

  private drain(): void {
    this.drainQueue();
    while (this.listPlaces.length < this.lists.length) {
      const places: number[] = [];
      const number = this.listPlaces.push(places) - 1;
      const { items } = this.lists[number]!;
      for (let i = 0; i < items.length; i++) {
        places.push(this.objects.length);
        if (items[i] !== null) this.openEntity(items[i]!, entityAddress(number, i));
      }
    }
  }

  private drainQueue(): void {
    const { objects, records } = this;
    for (let i = 0; i < records.length; i++) this.open(objects[this.queueStart + i]!, records[i]!);
    while (records.length > 0) records.pop();
    this.queueStart = objects.length;
  }

  /** Reads an entity, its components, and then what those lead to, while they are in the processor's cache. */
  private openEntity(entity: Entity, address: number): void {
    const { likely, tape, objects } = this;
    const components = (this.components = entity._components);
    this.entity = entity;
    this.entityAddress = address;
    objects.push(entity);
    for (let i = 0; i < components.length; i++) objects.push(components[i]!);
    this.queueStart = objects.length;
    for (let i = 0; i <= components.length; i++) {
      const object = i === 0 ? entity : components[i - 1]!;
      const shape = (likely[i] = verified(object, shapeByClass(object, likely[i])));
      tape.add(this.firstTextOf(shape), Tag.Object, Kind.Fields);
      this.fields(object, shape);
      if (i === 0) tape.add(FixedText.ComponentCount, Tag.Number, components.length);
    }
    this.drainQueue();
  }

  private open(object: object, record: ObjectRecord): void {
    const { tape } = this;
    if (record === OWNED) return this.openOwned(object);
    const parts = partsOf(object);
    if (parts) {
      this.openClosure(parts);
      if (typeof object !== "function" || markOf(object)?.kind === "lazy") return;
    } else if (markOf(object)) return this.openConstant(object, markOf(object)!);
    else if (object instanceof Group) {
      tape.add(FixedText.Empty, Tag.Object, Kind.Fields);
      return object.entries.forEach(([key, value]) => this.named(key, value));
    }
    const shape = verified(object, shapeOf(object, record));
    const { kind, role } = shape.plan;
    if (!parts) tape.add(this.firstTextOf(shape), Tag.Object, kind);
    if (kind === Kind.Array) this.arrayItems(object as unknown[]);
    else if (kind === Kind.Map) this.mapItems(itemsOf(object, kind)!);
    else if (kind === Kind.Set || kind === Kind.Date) this.arrayItems(itemsOf(object, kind)!);
    else if (kind === Kind.Bytes) this.named("(bytes)", describeBytes(object));
    else if (kind === Kind.RegExp) this.named("(source)", String(object));
    this.fields(object, shape);
    if (role === "entity") this.named("_components", (object as Entity)._components);
  }

  private openOwned(object: object): void {
    if (Array.isArray(object)) {
      this.tape.add(FixedText.Empty, Tag.Object, Kind.Array);
      return this.arrayItems(object);
    }
    const shape = shapeByClass(object);
    this.tape.add(this.firstTextOf(shape), Tag.Object, Kind.Fields);
    this.fields(object, shape);
  }

  private openClosure(parts: ClosureParts): void {
    const first = this.labels.get(parts[0]) ?? this.addTextsOf(parts[0]);
    this.tape.add(first, Tag.Object, Kind.Function);
    for (let i = 1; i <= parts[0].captures.length; i++) this.slot(first + i, parts[i]);
  }

  private addTextsOf(code: Code): number {
    const { texts } = this.tape;
    this.labels.set(code, texts.length);
    const first = texts.push(compiledModules.get(code.module)?.isPackage ? "" : code.id) - 1;
    for (const name of code.captures) texts.push(name.replace("&", ""));
    return first;
  }

  private openConstant(object: object, mark: Mark): void {
    this.tape.add(this.tape.text(mark.kind), Tag.Object, Kind.Array);
    closuresIn(object).forEach((closure, at) => this.slot(~at, closure));
  }

  private firstTextOf({ tracer, plan }: Shape): number {
    if (tracer.traceNumber === this.number) return tracer.firstText;
    const { texts } = this.tape;
    tracer.traceNumber = this.number;
    tracer.firstText = texts.push(classLabel(plan)) - 1;
    for (const label of tracer.labels) texts.push(label);
    return tracer.firstText;
  }

  private fields(object: object, shape: Shape): void {
    const { plan, tracer } = shape;
    if (shape.hasAccessors) this.fieldList(fieldsOf(object, plan), plan);
    else {
      this.tape.reserve(2 * tracer.labels.length);
      tracer.trace(object as Fields, this.firstTextOf(shape) + 1, this.tape, this);
      if (shape.mayHavePrivates) this.fieldList(privateFieldsOf(object, plan), plan);
    }
    if (plan.madeBy && !contentOf(plan.madeBy)) this.named("(class)", plan.madeBy);
    if (plan.hasExternalState) this.named("(external)", externalStateOf(object).portable());
  }

  private fieldList(fields: readonly Field[], plan: ClassPlan): void {
    for (const field of fields) {
      const { key, value, flags } = field;
      if (value === undefined || !isTraced(key, plan)) continue;
      const label = keyLabel(field);
      if (flags & ACCESSOR)
        (value as Accessors).forEach((each, at) => this.named(`${at ? "set" : "get"} ${label}`, each));
      else if (plan.rules?.has(key)) this.lazyEntry(this.tape.text(label), value);
      else this.entry(this.tape.text(label), value);
    }
  }

  private arrayItems(items: readonly unknown[]): void {
    let position = 0;
    for (let i = 0; i < items.length; i++) {
      const item = items[i];
      if (this.entry(~position, item === undefined && !(i in items) ? HOLE : item)) position++;
    }
  }

  private mapItems(items: readonly unknown[]): void {
    let position = 0;
    for (let i = 0; i < items.length; i += 2) {
      const [key, item] = [items[i], items[i + 1]];
      if (isTransientValue(key) || isTransientValue(item)) continue;
      if (typeof key === "string") this.named(key, item);
      else {
        this.named(`key ${position}`, key);
        this.entry(~position++, item);
      }
    }
  }

  private addGroup(entries: [string, unknown][]): void {
    if (entries.length > 0) this.enqueue(new Group(entries), new ObjectRecord(), false);
  }

  private moduleChanges({ changes }: ModuleState): void {
    for (const collection of ModuleState.weakCollections())
      this.weak.set(weakEntriesOf(collection)!, new Set());
    // A variable that only points at a part of the game may have been set by one player's menu.
    const isAlias = (value: unknown): boolean => this.indexOf(value) !== undefined && !roleOf(value);
    this.addGroup(changes.flatMap((change) => entriesOfChange(change, isAlias)));
  }

  /** Visits the entries whose keys have been reached. Returns whether there were any. */
  private weakEntries(): boolean {
    const { length } = this.objects;
    for (const [entries, done] of this.weak) {
      const rank = (key: object): number | undefined =>
        this.indexOf(key) ?? (contentOf(key) && !entries.isModules ? -1 : undefined);
      const keys = entries
        .keys()
        .filter((key) => !done.has(key) && entries.has(key) && rank(key) !== undefined);
      keys.sort((a, b) => rank(a)! - rank(b)!).forEach((key) => done.add(key));
      this.addGroup(keys.map((key, at) => [`weak ${at}`, [key, entries.get(key)]]));
    }
    return this.objects.length > length;
  }
}

// Kept from one walk to the next, since fresh memory costs more than filling it.
let spare: [heads: Int32Array, payloads: Float64Array] | undefined;

/** Walks the state, and gives what `read` makes of the result. The tape's arrays are used again afterwards. */
export function walkState<T>(root: object, read: (walk: StateWalk) => T): T {
  const tape = spare ? new TraceTape(...spare) : new TraceTape();
  spare = undefined;
  const result = read(new StateWalk(root, tape));
  spare = [tape.heads, tape.payloads];
  return result;
}
