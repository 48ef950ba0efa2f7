// The one reading of simulation state that means the same in any process. The checksum hashes it, and a
// desync report compares two of them.
import { externalState, type ExternalState, type Vec2 } from "../../core/index.js";
import { markOf } from "../../core/internal.js";
import { isTransientValue } from "./classify.js";
import { bytesOf, isElementKey, Kind, planOf } from "./object-kinds.js";

/** Receives the state as a flat run of objects, each followed by its entries. Objects count from 0. */
export interface StateVisitor {
  object(value: object, kind: Kind): void;
  /** A primitive. */
  value(key: string | number, value: number | string | boolean | bigint | null | undefined): void;
  /** Something held by reference, as the little that can be said of it everywhere. */
  opaque(key: string | number, label: string): void;
  /** A walked object, by its number. It may not have been visited yet. */
  reference(key: string | number, index: number): void;
  bytes(bytes: Uint8Array): void;
}

function isEmpty(container: unknown): boolean {
  if (Array.isArray(container)) return container.every(isTransientValue);
  return (container instanceof Map || container instanceof Set) && container.size === 0;
}

/** A copy of a float array with one kind of NaN, since platforms differ in the bits that they store. */
function portableBytes(value: object): Uint8Array {
  if ((value instanceof Float32Array || value instanceof Float64Array) && value.includes(NaN)) {
    return bytesOf(Float64Array.from(value, (each) => (each !== each ? 1.7976931348623155e308 : each)));
  }
  return bytesOf(value);
}

/** Visits everything reachable from `root`, breadth first, so that depth costs no stack. Only reads. */
export function walkState(root: object, visitor: StateVisitor): void {
  const queue: object[] = [root];
  const indexes = new Map<object, number>([[root, 0]]);

  function entry(key: string | number, value: unknown): void {
    if (typeof value === "function" || typeof value === "symbol") return visitor.opaque(key, "function");
    if (typeof value !== "object" || value === null) return visitor.value(key, value as number);
    let index = indexes.get(value);
    if (index === undefined) {
      const mark = markOf(value);
      if (isTransientValue(value)) return visitor.value(key, undefined);
      if (mark) return visitor.opaque(key, mark.name ?? mark.kind);
      const { kind } = planOf(value);
      if (kind === Kind.Host) return visitor.opaque(key, "host");
      if (kind === Kind.Value) {
        visitor.value(`${key}.x`, (value as Vec2).x);
        return visitor.value(`${key}.y`, (value as Vec2).y);
      }
      index = queue.push(value) - 1;
      // An empty frozen array is a shared stand-in for "none": which holders share it is not state.
      if (!(kind === Kind.Array && Object.isFrozen(value))) indexes.set(value, index);
    }
    visitor.reference(key, index);
  }

  for (const value of queue) {
    const { kind, rules, hasFields, hasExternalState } = planOf(value);
    visitor.object(value, kind);
    let position = 0;
    if (kind === Kind.Array || kind === Kind.Set) {
      for (const item of value as Iterable<unknown>) if (!isTransientValue(item)) entry(position++, item);
    } else if (kind === Kind.Map) {
      for (const [key, item] of value as Map<unknown, unknown>) {
        if (isTransientValue(key) || isTransientValue(item)) continue;
        if (typeof key === "string") entry(key, item);
        else {
          entry(`key ${position}`, key);
          entry(position++, item);
        }
      }
    } else if (kind === Kind.Date) visitor.value("time", (value as Date).getTime());
    else if (kind === Kind.Bytes) visitor.bytes(portableBytes(value));

    if (hasFields) {
      for (const key of Object.keys(value).sort()) {
        const rule = rules?.get(key);
        if (rule === "transient" || rule === "held" || isElementKey(value, key)) continue;
        const item = (value as Record<string, unknown>)[key];
        if (item === undefined || isTransientValue(item)) continue;
        if ((rule === "lazy" || rule === "mixed") && isEmpty(item)) continue;
        entry(key, item);
      }
    }
    if (hasExternalState)
      entry("(external)", (value as { [externalState](): ExternalState })[externalState]().portable());
  }
}
