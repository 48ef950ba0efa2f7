import { PRIVATE, shownFieldsOf } from "../capture/object-state.js";
import { applySnapshot, snapshotOf } from "../capture/snapshots.js";
import { Component } from "../world/component.js";
import { TRANSIENT } from "../world/flags.js";
import { attempt, excludedNames, plainValue, type InspectedValue } from "./plain-value.js";

/** A component's fields and getters as plain data, without `_names` and those in `static inspectExclude`. */
export function componentState(component: Component): Record<string, InspectedValue> {
  const done = excludedNames(component).add("entity");
  const entries: [string, InspectedValue][] = [["enabled", component.enabled]];
  for (const { key, value, flags } of shownFieldsOf(component)) {
    const copy = flags & PRIVATE || typeof key === "symbol" ? plainValue(value, "fields") : undefined;
    if (copy !== undefined && !done.has(key)) entries.push([String(key), copy]);
  }
  let undoWrites: (() => void) | undefined;
  for (let at: object = component; at !== Component.prototype; at = Object.getPrototypeOf(at) as object) {
    for (const [name, { get, value }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (name.startsWith("_") || done.has(name)) continue;
      done.add(name);
      let read: unknown = value;
      if (get) {
        undoWrites ??= guardFields(component);
        read = attempt(() => get.call(component));
      }
      const copy = plainValue(read, "fields");
      if (copy !== undefined) entries.push([name, copy]);
      if (get) undoWrites!();
    }
  }
  return Object.fromEntries(entries);
}

/**
 * Returns the function that puts a component's simulated fields back as they are now. A getter that fills a
 * cache on first use would otherwise give an inspected game another checksum than one that nobody looks at.
 */
function guardFields(component: Component): () => void {
  if (component._state & TRANSIENT) return () => {};
  const before = snapshotOf(component, true);
  return () => applySnapshot(component, before, true);
}
