// A save cannot hold a closure, so it names one by the hook that made it and runs that hook again on load.
// This file keeps the notes for that: what each hook made, in order, and which fields it left functions in.
import { markOf } from "./marks.js";

/** The hooks that a load runs again. */
export type HookName = "init" | "onEnter" | "setup" | "onAdd" | "onEnable";

/** What one owner's hooks made. Replaced whole on each change, so checkpoints hold it by reference. */
export type Wiring = { readonly [Hook in HookName]?: readonly object[] } & {
  /** Functions and unnamed constants that a constructor or hook left in the owner, by field path. */
  readonly fields?: ReadonlyMap<string, object>;
};

/** A scene, entity or component. */
export interface WiringOwner {
  _wiring: Wiring | undefined;
}

interface Frame {
  owner: WiringOwner | null;
  made: object[] | undefined;
  outerTransient: boolean;
}

// The call stack's shadow: empty between calls, so it is not state. Frames are reused to allocate nothing.
const frames: Frame[] = [];

/** Where the running call is. */
export const ambient = {
  /** How many hooks are on the call stack. */
  depth: 0,
  /** True inside the hooks, updates and listeners of transient things, and inside presentation systems. */
  transient: false,
};

/** Starts a hook. A `null` owner starts a stretch that belongs to no hook, such as an event's listeners. */
export function enterHook(owner: WiringOwner | null, isTransient: boolean): void {
  const frame = (frames[ambient.depth++] ??= { owner: null, made: undefined, outerTransient: false });
  frame.owner = isTransient ? null : owner;
  frame.outerTransient = ambient.transient;
  ambient.transient = isTransient;
}

/** Ends the innermost hook and files what it made under `name`. Call it from a `finally`. */
export function leaveHook(name?: HookName): void {
  const frame = frames[--ambient.depth]!;
  const { owner, made } = frame;
  frame.owner = null;
  frame.made = undefined;
  ambient.transient = frame.outerTransient;
  if (owner !== null && name !== undefined && (made !== undefined || owner._wiring?.[name] !== undefined)) {
    owner._wiring = { ...owner._wiring, [name]: made };
  }
}

/** The scene, entity or component whose hook is running, or `null` in play. */
export function hookOwner(): WiringOwner | null {
  return ambient.depth === 0 ? null : frames[ambient.depth - 1]!.owner;
}

/**
 * Notes that the running hook made or handed over `value`, and returns it. Call it on every callback, unnamed
 * constant and long-lived object (a process, a slot) that a feature receives. In play it does nothing.
 */
export function wire<T>(value: T): T {
  if (ambient.depth > 0 && Object(value) === value) {
    const frame = frames[ambient.depth - 1]!;
    if (frame.owner !== null) (frame.made ??= []).push(value as object);
  }
  return value;
}

const MAX_DEPTH = 4;
const MAX_VALUES = 256;
// Fields of the base classes that lead to other owners or to what `wire` has already seen.
const STRUCTURAL = new Set(
  "entity _scene _components _attached _order _parent _children _listeners _observers _cleanups _wiring _params _guests _pool _services _kernel _entities _transientEntities _scopedViews _cache".split(
    " ",
  ),
);

let found: Map<string, object> | undefined;
let valuesLeft = 0;

function scan(holder: object, path: string, depth: number): void {
  for (const key in holder) {
    const value = (holder as Record<string, unknown>)[key];
    if (typeof value === "function") (found ??= new Map()).set(path + key, value);
    else if (typeof value === "object" && value !== null && !(depth === 0 && STRUCTURAL.has(key))) {
      scanObject(value, path + key, depth + 1);
    }
    if (depth > 0 && --valuesLeft < 0) return;
  }
}

function scanObject(value: object, path: string, depth: number): void {
  const mark = markOf(value);
  if (mark) {
    if (mark.kind === "constant" && mark.name === undefined) (found ??= new Map()).set(path, value);
    return;
  }
  if (depth === 1) valuesLeft = MAX_VALUES;
  if (depth > MAX_DEPTH || "_wiring" in value || ArrayBuffer.isView(value)) return;
  if (value instanceof Map || value instanceof Set || Array.isArray(value)) {
    let index = 0;
    for (const item of value.values()) {
      if (typeof item === "function") (found ??= new Map()).set(`${path}.${index}`, item);
      else if (typeof item === "object" && item !== null) scanObject(item, `${path}.${index}`, depth + 1);
      index++;
      if (--valuesLeft < 0) return;
    }
  } else scan(value, `${path}.`, depth);
}

/** The functions and unnamed constants in an owner's fields now, within a bounded search. */
export function functionFields(owner: WiringOwner): Map<string, object> | undefined {
  scan(owner, "", 0);
  const result = found;
  found = undefined;
  return result;
}

/** Files the owner's function fields as made by its hooks, but for those that `before` already had. */
export function noteFields(owner: WiringOwner, before?: ReadonlyMap<string, object>): void {
  const now = functionFields(owner);
  if (now === undefined) return;
  const known = owner._wiring?.fields;
  const fresh = [...now].filter(([path, value]) => before?.get(path) !== value && known?.get(path) !== value);
  if (fresh.length > 0) owner._wiring = { ...owner._wiring, fields: new Map([...(known ?? []), ...fresh]) };
}
