import { fieldRulesOf } from "../capture/field-rules.js";
import { Component } from "../world/component.js";
import { TRANSIENT } from "../world/flags.js";
import { attempt, excludedNames, plainValue, type InspectedValue } from "./plain-value.js";

type Fields = Record<string, unknown>;

/** A component's fields and getters as plain data, without `_names` and those in `static inspectExclude`. */
export function componentState(component: Component): Record<string, InspectedValue> {
  const done = excludedNames(component).add("entity");
  const entries: [string, InspectedValue][] = [["enabled", component.enabled]];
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
  const fields = component as unknown as Fields;
  const rules = fieldRulesOf(component.constructor);
  const before = new Map(Object.entries(Object.getOwnPropertyDescriptors(component)));
  return () => {
    for (const name of Object.getOwnPropertyNames(component)) {
      if (rules.get(name) === "transient") continue;
      const was = before.get(name);
      if (!was) Reflect.deleteProperty(fields, name);
      else if (was.writable && !Object.is(fields[name], was.value)) fields[name] = was.value;
    }
  };
}
