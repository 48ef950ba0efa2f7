import { lineageOf } from "../capture/engine-classes.js";
import { isTransient, markOf } from "../capture/marks.js";
import { shownFieldsOf } from "../capture/object-state.js";
import { isPlainObject, messageOf } from "../diagnostics/checks.js";
import { Vec2 } from "../math/vec2.js";
import { Scene } from "../scenes/scene.js";
import { StateMachine } from "../time/state-machine.js";
import { Component } from "../world/component.js";
import { LifeHandle } from "../world/entity-handle.js";
import { Entity } from "../world/entity.js";

/** A copy of something in the game, which survives `JSON.stringify` and never changes afterwards. */
export type InspectedValue =
  null | boolean | number | string | InspectedValue[] | { [key: string]: InspectedValue };

const MAX_DEPTH = 8;
// One field may hold a whole map, or a graph whose paths multiply at every level.
const MAX_VALUES = 2000;
const CUT = "[truncated]";

/**
 * Copies a value as plain data, running no getter of the game's. Functions and lazy proxies give `undefined`.
 * With `instances` as `"refs"`, an instance of a class is only named.
 */
export function plainValue(value: unknown, instances: "fields" | "refs"): InspectedValue | undefined {
  return attempt(() => new Copier(instances === "fields").copy(value));
}

/** Runs a reading that may throw, which must not cost the rest of a snapshot. */
export function attempt<T>(read: () => T): T | string {
  try {
    return read();
  } catch (error) {
    return `[threw: ${messageOf(error)}]`;
  }
}

class Copier {
  private left = MAX_VALUES;
  private readonly path: object[] = [];

  constructor(private readonly opensInstances: boolean) {}

  copy(value: unknown): InspectedValue | undefined {
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value + 0 : String(value);
    if (typeof value === "bigint" || typeof value === "symbol") return String(value);
    // Before anything else: even `instanceof` would resolve a lazy proxy.
    if (typeof value !== "object" || markOf(value)?.kind === "lazy") return undefined;
    if (this.path.includes(value)) return "[circular]";
    if (this.path.length === MAX_DEPTH) return CUT;
    this.path.push(value);
    const copy = this.copyObject(value);
    this.path.pop();
    return copy;
  }

  private copyObject(value: object): InspectedValue {
    if (value instanceof Vec2) return { x: this.copy(value.x)!, y: this.copy(value.y)! };
    if (value instanceof Entity) return { id: String(value.id), name: value.name };
    if (value instanceof LifeHandle) return this.copy(value.current) ?? null;
    if (value instanceof Component) return { component: value.constructor.name };
    if (value instanceof Scene) return { name: value.name };
    if (value instanceof StateMachine) return this.fields(value.toJSON(), false);
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Error) return { _type: value.name, message: value.message };
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) return this.items(value);
    if (ArrayBuffer.isView(value) && Symbol.iterator in value) return this.items(value as Iterable<unknown>);
    const mark = markOf(value);
    if (mark?.kind === "service") return { service: mark.name! };
    if (isPlainObject(value)) return this.fields(value, false);
    const opens = this.opensInstances && !isTransient(value);
    return {
      _type: (Object.getPrototypeOf(value) as object).constructor?.name ?? "",
      ...(opens && this.fields(value, true)),
    };
  }

  private items(items: Iterable<unknown>): InspectedValue[] {
    const copy: InspectedValue[] = [];
    for (const item of items) {
      if (this.left-- <= 0) return [...copy, CUT];
      copy.push(this.copy(item) ?? null);
    }
    return copy;
  }

  private fields(owner: object, isInstance: boolean): Record<string, InspectedValue> {
    const hidden = isInstance ? excludedNames(owner) : undefined;
    const entries: [string, InspectedValue][] = [];
    for (const { key, value: field } of shownFieldsOf(owner)) {
      const name = String(key);
      if (hidden && (name.startsWith("_") || hidden.has(name))) continue;
      if (this.left-- <= 0) {
        entries.push([CUT, true]);
        break;
      }
      // A class in a payload, as in "component:removed", is worth its name.
      const isClass = typeof field === "function" && field.prototype instanceof Component;
      const copy = isClass ? { component: field.name } : this.copy(field);
      if (copy !== undefined) entries.push([name, copy]);
    }
    return Object.fromEntries(entries);
  }
}

/** The names in `static inspectExclude` of an object's class and of all its bases. */
export function excludedNames(instance: object): Set<unknown> {
  const names = new Set<unknown>();
  for (const type of lineageOf(instance.constructor)) {
    const { inspectExclude } = type as { inspectExclude?: unknown };
    if (Array.isArray(inspectExclude)) for (const name of inspectExclude) names.add(name);
  }
  return names;
}
