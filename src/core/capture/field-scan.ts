// Lists the objects and functions in an owner's fields, so that a save can name each by where a hook left it.
import { Vec2 } from "../math/vec2.js";
import { fieldRulesOf, type FieldRule } from "./field-rules.js";
import { markOf } from "./marks.js";

/**
 * A depth-first listing, three slots to an entry: its depth, its key in the entry above it, and its value.
 * An entry of depth 0 is the object that the scan began at. It is flat because every spawn makes one.
 */
export type FieldScan = unknown[];

/** How far a scan goes below each field of the object that it begins at. */
export interface ScanReach {
  readonly depth: number;
  readonly values: number;
}

/** For entities and components, which are many, and may all point at one large object. */
export const NEAR: ScanReach = { depth: 6, values: 256 };
/** For scenes and the engine, which are scanned once. */
export const FAR: ScanReach = { depth: 24, values: 100_000 };

// Fields of the base classes that lead to other owners or to what `wire` has already seen.
const STRUCTURAL = new Set(
  "_scene _components _attached _built _parent _children _listeners _cleanups _wiring _params _pool _pools _entities".split(
    " ",
  ),
);

/** Whether a field of a scene, an entity or a component ties it into the world. */
export function isStructuralField(key: string): boolean {
  return key === "entity" || STRUCTURAL.has(key);
}

const rulesByClass = new WeakMap<object, Map<string, FieldRule>>();

function isUnwalked(holder: object, key: string): boolean {
  const type: unknown = holder.constructor;
  if (type === Object || typeof type !== "function") return false;
  let rules = rulesByClass.get(type);
  if (rules === undefined) rulesByClass.set(type, (rules = fieldRulesOf(type)));
  const rule = rules.get(key);
  return rule === "transient" || rule === "held";
}

// The running scan. Scans never nest.
let scan: FieldScan | undefined;
let root: object | undefined;
let reach = NEAR;
let valuesLeft = 0;
let seen: Set<object> | undefined;
const ancestors: object[] = [];

function isReference(value: unknown): boolean {
  return typeof value === "object"
    ? value !== null
    : typeof value === "function" || typeof value === "symbol";
}

function visit(depth: number, key: unknown, value: object): void {
  const mark = markOf(value);
  if (mark !== undefined && (mark.kind === "transient" || mark.name !== undefined)) return;
  const isPlainlyObject = mark === undefined && typeof value === "object";
  if (isPlainlyObject) {
    if (value instanceof Vec2 || "_wiring" in value) return;
    if ((value.constructor as { transient?: unknown } | undefined)?.transient === true) return;
  }
  if (root !== undefined) {
    (scan ??= []).push(0, undefined, root);
    root = undefined;
  }
  scan!.push(depth, key, value);
  if (!isPlainlyObject || depth >= reach.depth || ArrayBuffer.isView(value)) return;
  if (seen === undefined ? ancestors.includes(value) : seen.has(value)) return;
  seen?.add(value);
  ancestors.push(value);
  visitContents(depth + 1, value);
  ancestors.pop();
}

function visitContents(depth: number, holder: object): void {
  if (Array.isArray(holder) || holder instanceof Set || holder instanceof Map) {
    let index = 0;
    const keys = holder instanceof Map ? holder.keys() : undefined;
    for (const item of holder.values()) {
      if (--valuesLeft < 0) return;
      const key: unknown = keys?.next().value;
      if (isReference(item))
        visit(depth, typeof key === "string" || typeof key === "number" ? key : index, item);
      index++;
    }
    return;
  }
  for (const key of Object.keys(holder)) {
    if (--valuesLeft < 0) return;
    const item = (holder as Record<string, object>)[key]!;
    if (isReference(item) && !isUnwalked(holder, key)) visit(depth, key, item);
  }
}

function begin(owner: object, into: FieldScan | undefined, how: ScanReach): void {
  scan = into;
  root = owner;
  reach = how;
  seen = how === FAR ? new Set() : undefined;
  if (ancestors.length > 0) ancestors.length = 0;
}

/** Adds to `into` what `owner`'s fields hold now. With nothing to add, it allocates nothing. */
export function scanFields(owner: object, into: FieldScan | undefined, how = NEAR): FieldScan | undefined {
  const isOwner = "_wiring" in owner;
  // An entity's or a component's own fields follow `_wiring`. Those before it are the engine's, with nothing to find.
  let isOwn = !isOwner || how === FAR;
  let hasBegun = false;
  for (const key in owner) {
    if (!isOwn) {
      isOwn = key === "_wiring";
      continue;
    }
    const value = (owner as Record<string, object>)[key]!;
    if (!isReference(value) || (isOwner && isStructuralField(key)) || isUnwalked(owner, key)) continue;
    if (!hasBegun) begin(owner, into, how);
    hasBegun = true;
    valuesLeft = how.values;
    visit(1, key, value);
  }
  if (!hasBegun) return into;
  const result = scan;
  scan = root = seen = undefined;
  return result;
}
