import {
  bytesOf,
  externalStateOf,
  isTransientValue,
  Kind,
  markCount,
  markTransient,
  setFields,
  setItems,
  setPrivateFields,
  unmarkTransient,
  type ClassPlan,
  type Field,
} from "../../core/internal.js";
import { MIXED_ARRAY, PRIVATE_FIELDS, type Capture } from "./capture.js";
import { TapeCursor, type Fields } from "./field-copier.js";
import { hasShape, type Shape } from "./shape.js";

/** An object that wants to know when its fields have been rewritten. */
export interface Restorable {
  /** The engine's base classes use this one, so that a game's `onRestore` need not call `super`. */
  _afterRestore?(): void;
  /** Whether its `onRestore` is about to call simulated code. */
  _callsSimulation?(): boolean;
  onRestore?(): void;
}

function rebuild(target: object, plan: ClassPlan, fields: readonly Field[]): void {
  if (plan.kind !== Kind.Function) Reflect.setPrototypeOf(target, plan.prototype);
  setFields(target, fields, plan, true);
}

function writeFields(target: Fields, shape: Shape, cursor: TapeCursor): void {
  if (shape.hasAccessors) return rebuild(target, shape.plan, cursor.tape[cursor.at++] as Field[]);
  if (hasShape(target, shape)) {
    const { at, numberAt } = cursor;
    try {
      return shape.copier.restore(target, cursor);
    } catch {
      // A read-only field. The slow way leaves those as they are.
      cursor.at = at;
      cursor.numberAt = numberAt;
    }
  }
  // Fields were added, deleted or reordered since, or the prototype was changed.
  const values = shape.copier.read(cursor);
  const fields = shape.fields.map(({ key, flags }, at) => ({ key, value: values[at], flags }));
  rebuild(target, shape.plan, fields);
}

/** Takes back an entity, a component or a process that was simulated then, and has become transient since. */
function rejoin(target: { _rejoin?(): void }): void {
  if (unmarkTransient(target)) target._rejoin?.();
}

function writeTape(cursor: TapeCursor, restorables: Restorable[], hasNewMarks: boolean): void {
  const { tape } = cursor;
  while (cursor.at < tape.length) {
    const target = tape[cursor.at++] as object;
    const how = tape[cursor.at++] as Shape | Kind;
    if (typeof how === "object") {
      writeFields(target as Fields, how, cursor);
      if (hasNewMarks && how.mayLeave) rejoin(target);
      if (how.hasRestoreHooks) restorables.push(target);
    } else if (how === Kind.Bytes) {
      const bytes = bytesOf(target);
      bytes.set((tape[cursor.at++] as Uint8Array).subarray(0, bytes.length));
    } else if ((how as number) === PRIVATE_FIELDS) setPrivateFields(target, tape[cursor.at++] as Field[]);
    else {
      const size = tape[cursor.at++] as number;
      const { at } = cursor;
      if ((how as number) !== MIXED_ARRAY) setItems(target, how, tape, at, size);
      else
        setItems(target, Kind.Array, [
          ...tape.slice(at, at + size),
          ...(target as unknown[]).filter(isTransientValue),
        ]);
      cursor.at += size;
    }
  }
}

/** Writes a capture's values back into the same objects. Returns those that have restore hooks. */
export function writeBack(capture: Capture): Restorable[] {
  const restorables: Restorable[] = [];
  const hasNewMarks = capture.markCount !== markCount();
  const cursor = new TapeCursor([], capture.numbers);
  for (cursor.tape of capture.tapes) {
    cursor.at = 0;
    writeTape(cursor, restorables, hasNewMarks);
  }
  for (const object of capture.leftOut) if (!isTransientValue(object)) markTransient(object);
  for (const [entries, copy] of capture.weak) {
    for (const key of entries.ownKeys())
      void (copy.has(key) ? entries.set(key, copy.get(key)) : entries.collection.delete(key));
  }
  for (const [owner, snapshot] of capture.externals) externalStateOf(owner).restore(snapshot);
  return restorables;
}
