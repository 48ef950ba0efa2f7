import { contentOf } from "../code/content.js";
import { isPlainObject } from "../diagnostics/checks.js";
import { Kind, planOf } from "./class-plans.js";
import { markOf } from "./marks.js";
import { fieldsOf, itemsOf, setFields, setItems } from "./object-state.js";

const CONTAINERS = new Map<unknown, new () => object>([
  [Array.prototype, Array],
  [Map.prototype, Map],
  [Set.prototype, Set],
]);

/** An array or an object literal that is only data. A marked one, such as a definition, has an identity too. */
export function isPlainData(value: unknown): value is object {
  return !markOf(value as object) && (Array.isArray(value) || isPlainObject(value));
}

/** Copies plain objects, arrays, maps, sets and typed arrays, all the way down. The rest has an identity, and is kept. */
export function copyPlain(value: unknown, copies = new Map<unknown, unknown>()): unknown {
  const copyOf = (each: unknown): unknown => {
    if (typeof each !== "object" || each === null || markOf(each) || contentOf(each)) return each;
    if (!copies.has(each)) {
      const { prototype, kind } = planOf(each);
      const type = CONTAINERS.get(prototype);
      if (kind === Kind.Bytes) copies.set(each, structuredClone(each));
      else if (!type && !isPlainObject(each)) return each;
      else
        pending.push([
          each,
          copies.set(each, type ? new type() : Object.create(prototype)).get(each) as object,
        ]);
    }
    return copies.get(each);
  };
  const pending: [object, object][] = [];
  const result = copyOf(value);
  for (const [original, copy] of pending) {
    const plan = planOf(original);
    const items = itemsOf(original, plan.kind);
    if (items) setItems(copy, plan.kind, items.map(copyOf));
    setFields(
      copy,
      fieldsOf(original, plan).map((field) => ({ ...field, value: copyOf(field.value) })),
    );
  }
  return result;
}
