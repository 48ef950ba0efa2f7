import { externalState, type ExternalState } from "../../core/index.js";
import { markCount, markTransient, unmarkTransient } from "../../core/internal.js";
import { HOLE, MIXED_ARRAY, type Capture } from "./capture.js";
import { isTransientValue } from "./classify.js";
import { bytesOf, isElementKey, Kind } from "./object-kinds.js";
import { Shape, type Fields } from "./shape.js";

/** An object that wants to know when its fields have been rewritten. */
export interface Restorable {
  /** The engine's base classes use this one, so that a game's `onRestore` need not call `super`. */
  _afterRestore?(): void;
  onRestore?(): void;
}

/** Fields were added, deleted or reordered since: lay them out again, so that their order comes back too. */
function rebuildFields(target: Fields, shape: Shape, tape: unknown[], at: number): number {
  const present = Object.keys(target).filter((key) => !isElementKey(target, key));
  const isTransient = (key: string): boolean => shape.plan.rules?.get(key) === "transient";
  const wanted = shape.keys.filter((key) => !isTransient(key));
  const writable = !Object.isFrozen(target);
  let matching = 0;
  let inOrder = true;
  for (const key of present) {
    if (isTransient(key)) continue;
    if (inOrder && key === wanted[matching]) matching++;
    else {
      inOrder = false;
      if (Object.isExtensible(target) || !wanted.includes(key)) Reflect.deleteProperty(target, key);
    }
  }
  for (const key of wanted) {
    const value = tape[at++];
    if (!writable) continue;
    if (Object.hasOwn(target, key)) Reflect.set(target, key, value);
    // Defined, not assigned: `__proto__` is a key like any other.
    else Reflect.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  }
  return at;
}

function writeFields(target: Fields, shape: Shape, tape: unknown[], start: number): number {
  try {
    const end = shape.write(target, tape, start);
    if (end >= 0) return end;
  } catch {
    // A read-only field. The slow way leaves those as they are.
  }
  return rebuildFields(target, shape, tape, start);
}

function writeArray(target: unknown[], tape: unknown[], at: number, length: number): void {
  let same = target.length === length;
  for (let i = 0; same && i < length; i++) {
    const item = target[i];
    same = Object.is(item === undefined && !(i in target) ? HOLE : item, tape[at + i]);
  }
  if (same || Object.isFrozen(target)) return;
  if (target.length > length) target.length = length;
  for (let i = 0; i < length; i++) {
    const item = tape[at + i];
    if (typeof item === "symbol" && item === HOLE) Reflect.deleteProperty(target, i);
    else target[i] = item;
  }
  if (target.length < length) target.length = length;
}

function writeMap(target: Map<unknown, unknown>, tape: unknown[], start: number, size: number): void {
  let at = start;
  let same = target.size === size;
  if (same)
    for (const [key, value] of target)
      if (!(same = Object.is(key, tape[at++]) && Object.is(value, tape[at++]))) break;
  if (same) return;
  // Through the prototype, since a subclass's own `set` may count, evict or notify.
  Map.prototype.clear.call(target);
  for (let i = 0; i < size; i++) Map.prototype.set.call(target, tape[start + 2 * i], tape[start + 2 * i + 1]);
}

function writeSet(target: Set<unknown>, tape: unknown[], start: number, size: number): void {
  let at = start;
  let same = target.size === size;
  if (same) for (const value of target) if (!(same = Object.is(value, tape[at++]))) break;
  if (same) return;
  Set.prototype.clear.call(target);
  for (let i = 0; i < size; i++) Set.prototype.add.call(target, tape[start + i]);
}

/** Takes back an entity, a component or a process that was simulated then, and has become transient since. */
function rejoin(target: { _rejoin?(): void }): void {
  if (unmarkTransient(target)) target._rejoin?.();
}

function writeTape(tape: unknown[], restorables: Restorable[], hasNewMarks: boolean): void {
  for (let at = 0; at < tape.length;) {
    const target = tape[at++] as object;
    const how = tape[at++];
    if (how instanceof Shape) {
      at = writeFields(target as Fields, how, tape, at);
      if (hasNewMarks && how.mayLeave) rejoin(target);
      if (how.hasRestoreHooks) restorables.push(target);
    } else if (how === Kind.Date) (target as Date).setTime(tape[at++] as number);
    else if (how === Kind.Bytes) {
      const bytes = bytesOf(target);
      bytes.set((tape[at++] as Uint8Array).subarray(0, bytes.length));
    } else {
      const size = tape[at++] as number;
      if (how === Kind.Map) writeMap(target as Map<unknown, unknown>, tape, at, size);
      else if (how === Kind.Set) writeSet(target as Set<unknown>, tape, at, size);
      else if (how === MIXED_ARRAY) {
        const all = [...tape.slice(at, at + size), ...(target as unknown[]).filter(isTransientValue)];
        writeArray(target as unknown[], all, 0, all.length);
      } else writeArray(target as unknown[], tape, at, size);
      at += how === Kind.Map ? 2 * size : size;
    }
  }
}

/** Writes a capture's values back into the same objects. Returns those that have restore hooks. */
export function writeBack(capture: Capture): Restorable[] {
  const restorables: Restorable[] = [];
  const hasNewMarks = capture.markCount !== markCount();
  for (const tape of capture.tapes) writeTape(tape, restorables, hasNewMarks);
  for (const object of capture.leftOut) if (!isTransientValue(object)) markTransient(object);
  for (const [owner, snapshot] of capture.externals)
    (owner as { [externalState](): ExternalState })[externalState]().restore(snapshot);
  return restorables;
}
