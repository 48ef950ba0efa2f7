// Keeps the base of all content: what it holds apart from what any simulation has done to it. Compiled code announces
// each write that it makes outside the simulation, so every other difference from the base is the simulation's.
import { Kind, planOf } from "../capture/class-plans.js";
import { engineClassName } from "../capture/engine-classes.js";
import { markOf } from "../capture/marks.js";
import {
  ACCESSOR,
  classParts,
  fieldsOf,
  forEachReference,
  HIDDEN,
  type Field,
  type Key,
} from "../capture/object-state.js";
import { isSameField, snapshotOf, type Snapshot } from "../capture/snapshots.js";
import { isSameList } from "../capture/same-list.js";
import { ambient, isSimulating } from "../capture/wiring.js";
import {
  Content,
  contentOf,
  ContentScan,
  homeOf,
  isTransparent,
  mayBeHeld,
  moduleContent,
  nameGlobals,
} from "./content.js";
import { partsOf } from "./closures.js";
import type { CompiledModule } from "./modules.js";

/** Stands for the members of a collection where a field's key would. */
export const ITEMS = Symbol("items");
/** Stands for an object's prototype in the same way. */
export const PARENT = Symbol("prototype");
const UNDECLARED = Symbol.for("reprise.undeclared");

/**
 * The objects that code outside the simulation has put in one field of some content, as in `state = newGame()`. They
 * have no name. The first engine to change one takes them as ordinary state, along with that field.
 */
export interface LateObjects {
  readonly bases: Map<object, Snapshot>;
  takenBy: object | undefined;
}

/** One compiled module, and what it holds. */
export class ModuleRecord {
  readonly variables: Record<string, unknown> = {};
  readonly root: Content;
  watched: Content[];
  readonly weak: object[] = [];
  /** Whether a simulation has run since it began, as it does in a module that awaits its first scene. */
  hasSeenPlay = false;
  private readonly unread: [holder: object, name: string][];

  constructor(readonly module: CompiledModule) {
    this.unread = [module.imports, module.scope].flatMap((holder) =>
      Object.keys(holder).map((name): [object, string] => [holder, name]),
    );
    for (const name of Object.keys(module.scope))
      if (Object.getOwnPropertyDescriptor(module.scope, name)!.set) this.expose(name);
    this.root = moduleContent(module, this.variables);
    this.watched = [this.root];
  }

  /** Reads the variables that have been declared since it was last asked. */
  scan(hasEnded: boolean): void {
    const scan = new ContentScan();
    const base = new Map(this.root.base!.fields.map((field) => [field.key, field]));
    const late: string[] = [];
    for (const [holder, name] of this.unread.splice(0)) {
      const value = read(holder, name);
      const isImport = holder !== this.module.scope;
      if (value === UNDECLARED || (value === undefined && !hasEnded)) this.unread.push([holder, name]);
      // What is declared once play has begun may well be a part of that play.
      else if (this.hasSeenPlay && !isImport && typeof value === "object") late.push(name);
      else scan.add(this.root, name, value, isImport);
      if (isImport) continue;
      if (late.at(-1) === name && !base.has(name)) this.expose(name);
      const present = base.get(name)?.value;
      const isNew = !this.hasSeenPlay || present === UNDECLARED || !base.has(name);
      if (name in this.variables && isNew) base.set(name, { key: name, value, flags: 0 });
    }
    this.root.base = { ...this.root.base!, fields: [...base.values()] };
    this.finish(scan);
    for (const name of late) findLate(this.root, name, [base.get(name)!.value]);
  }

  finish(scan: ContentScan): void {
    scan.run();
    this.watched = this.watched.concat(scan.watched);
    this.weak.push(...scan.weak);
  }

  /** Makes a variable a field of `variables`, which can be read before it is declared. */
  private expose(name: string): void {
    const { scope } = this.module;
    Object.defineProperty(this.variables, name, {
      enumerable: true,
      configurable: true,
      get: () => read(scope, name),
      set: (value) =>
        void (value !== UNDECLARED && read(scope, name) !== UNDECLARED && Reflect.set(scope, name, value)),
    });
  }
}

function read(holder: object, name: string): unknown {
  try {
    return (holder as Record<string, unknown>)[name];
  } catch {
    return UNDECLARED;
  }
}

/** By the id of their modules, in the order that those began. */
export const moduleRecords = new Map<string, ModuleRecord>();
/** By the content that holds them, then by key. */
export const lateObjects = new Map<Content, Map<Key, LateObjects>>();
/** The fields that are the running engine's even where they equal the base. */
export const pinned = new Map<Content, Set<Key>>();
/** The scopes that stand for what the game assigns on `globalThis`. */
export const globalVariables: object[] = [];
const running = new Set<ModuleRecord>();
const groupOf = new WeakMap<object, LateObjects>();
/** What each object held when outside code announced a write to it. */
const touched = new Map<object, Snapshot>();
let hasTouched = false;

export function pin(content: Content, key: Key): void {
  pinned.set(content, (pinned.get(content) ?? new Set<Key>()).add(key));
}

/** Whether an object that is not content could be the game's own data, and not some part of the engine in play. */
function isLoose(value: unknown): value is object {
  if (Object(value) !== value) return false;
  const object = value as object;
  if (contentOf(object) || homeOf(object) || markOf(object) || !mayBeHeld(object)) return false;
  if (typeof object === "function" && !partsOf(object)) return false;
  const name = engineClassName(planOf(object).prototype?.constructor);
  return isTransparent(object) && (name === undefined || /^(Reactive|Cell|Signal)/.test(name));
}

function findLate(holder: Content, key: Key, values: readonly unknown[]): void {
  const group: LateObjects = { bases: new Map(), takenBy: undefined };
  addLate(group, values);
  const groups = lateObjects.get(holder) ?? new Map<Key, LateObjects>();
  if (group.bases.size > 0) groups.set(key, group);
  else groups.delete(key);
  if (groups.size > 0) lateObjects.set(holder, groups);
  else lateObjects.delete(holder);
}

function addLate(group: LateObjects, values: readonly unknown[]): void {
  const all = new Set(values.filter(isLoose));
  for (const object of all) {
    if (group.bases.has(object)) continue;
    group.bases.set(object, snapshotOf(object));
    groupOf.set(object, group);
    forEachReference(object, (inner) => isLoose(inner) && all.add(inner));
  }
}

/** Whether two snapshots have the same members or bytes. */
export const hasSameItems = (a: Snapshot, b: Snapshot): boolean =>
  isSameList(a.items ?? a.bytes ?? [], b.items ?? b.bytes ?? []);

/** The keys of the fields that differ between two snapshots, with `ITEMS` for their members and `PARENT` for their prototypes. */
export function differingKeys(a: Snapshot, b: Snapshot): Key[] {
  const keys: Key[] = hasSameItems(a, b) ? [] : [ITEMS];
  if (a.plan.prototype !== b.plan.prototype) keys.push(PARENT);
  if (a.fields.length === b.fields.length && a.fields.every((field, at) => isSameField(field, b.fields[at]!)))
    return keys;
  const earlier = new Map(a.fields.map((field) => [field.key, field]));
  for (const field of b.fields) {
    const was = earlier.get(field.key);
    if (!was || !isSameField(was, field)) keys.push(field.key);
    earlier.delete(field.key);
  }
  return [...keys, ...earlier.keys()];
}

/** `base`, with what `now` has under these keys. */
function rebased(base: Snapshot, now: Snapshot, keys: readonly Key[]): Snapshot {
  const fields = new Map<Key, Field>(base.fields.map((field) => [field.key, field]));
  const present = new Map(now.fields.map((field) => [field.key, field]));
  for (const key of keys) void (present.has(key) ? fields.set(key, present.get(key)!) : fields.delete(key));
  const { plan } = keys.includes(PARENT) ? now : base;
  return { ...(keys.includes(ITEMS) ? now : base), plan, fields: [...fields.values()] };
}

/**
 * The base of some content. Code that is not compiled announces no write, and a test's spy or a hot swap replaces a
 * method from there. No simulation could have made that function, so it counts as base for as long as it is in place.
 */
export function baseOf({ thing, base }: Content): Snapshot | undefined {
  if (!base || !classParts.has(thing as object)) return base;
  const now = { ...base, fields: fieldsOf(thing as object, base.plan) };
  const isUnseen = (value: unknown): boolean =>
    typeof value === "function" && !partsOf(value) && !contentOf(value) && !homeOf(value) && !markOf(value);
  const patched = now.fields.filter(
    ({ key, flags }) =>
      flags & HIDDEN &&
      valuesUnder(now, key).some((value) => isUnseen(value) && !valuesUnder(base, key).includes(value)),
  );
  return rebased(
    base,
    now,
    patched.map(({ key }) => key),
  );
}

function valuesUnder({ items, fields }: Snapshot, key: Key): readonly unknown[] {
  const field = fields.find((each) => each.key === key);
  return key === ITEMS
    ? (items ?? [])
    : field && field.flags & ACCESSOR
      ? (field.value as unknown[])
      : [field?.value];
}

/** Takes the writes that outside code has announced into the base. `ended` is the module that made them as it ran. */
export function settleWrites(ended?: ModuleRecord): void {
  if (!hasTouched) return;
  hasTouched = false;
  for (const [object, before] of touched) {
    const now = snapshotOf(object);
    const keys = differingKeys(before, now);
    const content = contentOf(object);
    const group = groupOf.get(object);
    if (keys.length === 0) continue;
    if (content?.base) {
      // What the simulation has changed stays its state, whoever changes it next.
      for (const key of differingKeys(content.base, before)) if (keys.includes(key)) pin(content, key);
      content.base = rebased(content.base, now, keys);
      if (ended && !ended.hasSeenPlay) {
        const scan = new ContentScan();
        scan.addMembers(content);
        ended.finish(scan);
      } else for (const key of keys) findLate(content, key, valuesUnder(now, key));
    } else if (group?.bases.has(object) && group.takenBy === undefined) {
      group.bases.set(object, rebased(group.bases.get(object)!, now, keys));
      addLate(
        group,
        keys.flatMap((key) => valuesUnder(now, key)),
      );
    }
  }
  touched.clear();
}

/** Brings the base up to date. Simulated code is about to run, or its state is about to be read. */
export function catchUp(): void {
  if (running.size > 0) {
    for (const record of running) {
      record.scan(false);
      record.hasSeenPlay = true;
    }
  }
  settleWrites();
}

function noteWrite(target: unknown): void {
  if (isSimulating()) return settleWrites();
  if (Object(target) !== target) return;
  if (target === globalThis) return globalVariables.forEach(noteWrite);
  const content = contentOf(target as object);
  const object = (
    content?.base ? content.thing : groupOf.has(target as object) ? target : undefined
  ) as object;
  if (object === undefined || touched.has(object)) return;
  touched.set(object, snapshotOf(object));
  hasTouched = true;
  // A store or a signal changes what lies inside it with no further word.
  const { kind, prototype } = touched.get(object)!.plan;
  if (kind === Kind.Fields && engineClassName(prototype?.constructor)?.startsWith("Reactive"))
    forEachReference(object, noteWrite);
}

/** Announces a write to an object, and returns the object. Compiled code calls it before each. */
export function touch<T>(target: T): T {
  if (ambient.kernel === undefined || ambient.transient || hasTouched) noteWrite(target);
  return target;
}

/** Set by the part of the engine that takes checkpoints. */
export const checkpointed: { has?: (object: object) => boolean } = {};

/** Whether simulated code is running, and a restore may have to write what this object held before. */
export function mayBeRestored(target: object): boolean {
  if (!isSimulating() || Object(target) !== target) return false;
  return checkpointed.has?.(target) === true || contentOf(target)?.base !== undefined;
}

/** For an assignment whose value may have run a simulation to get: announces the write once more, and returns the value. */
export function touchThen<T>(target: unknown, value: T): T {
  touch(target);
  return value;
}

/** A compiled module is about to run. */
export function watchModule(module: CompiledModule): void {
  if (moduleRecords.size === 0) nameGlobals();
  const old = moduleRecords.get(module.id);
  for (const content of old?.watched ?? []) [lateObjects, pinned].forEach((table) => table.delete(content));
  running.delete(old!);
  const record = new ModuleRecord(module);
  moduleRecords.set(module.id, record);
  running.add(record);
}

/** It has run to its end. */
export function settleModule(module: CompiledModule): void {
  const record = moduleRecords.get(module.id)!;
  running.delete(record);
  // Its own variables are all read afresh, unless play has had a chance to change them.
  if (!record.hasSeenPlay) touched.delete(record.variables);
  record.scan(true);
  settleWrites(record);
}
