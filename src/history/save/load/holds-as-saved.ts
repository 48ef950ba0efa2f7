import { contentOf, fieldsOf, itemsOf, partsOf, planOf, roleOf, type Thing } from "../../../core/internal.js";
import { isSavedAs, referenceIn } from "../format/primitives.js";
import type { SavedValue } from "../format/save-data.js";
import { isThing } from "../names/things.js";
import type { ObjectTable } from "./object-table.js";

/** Whether a live value is of the kind and class of a saved object. */
type Fits = (index: number, value: unknown) => value is Thing;

/** Whether a value that cannot be written holds just what the file says. `byCode` ignores what closures captured. */
export function holdsAsSaved(
  table: ObjectTable,
  fits: Fits,
  index: number,
  value: object,
  byCode = false,
  depth = 8,
  above = new Map<number, object>(),
): boolean {
  above.set(index, value);
  const { items = [], fields = {}, bytes, kind } = table.objects[index]!;
  const plan = planOf(value);
  const holds = (saved: SavedValue | undefined, present: unknown): boolean => {
    const inner = referenceIn(saved);
    if (inner < 0) return saved !== undefined && !isThing(present) && isSavedAs(present, saved);
    const code = byCode ? table.build.codes[table.objects[inner]!.code ?? -1] : undefined;
    if (code) return code.hash === partsOf(Object(present) as object)?.[0].hash;
    const known = table.find(inner);
    if (known !== undefined) return known === present;
    // A function that is not compiled goes by its place in a definition, which may be the one in question.
    if (table.objects[inner]!.kind === "code")
      return table.lookUp(table.objects[inner]!.origin!, (at) => table.find(at) ?? above.get(at)) === present;
    if (depth === 0 || !fits(inner, present) || typeof present !== "object" || roleOf(present)) return false;
    return (
      table.indexOf(present) < 0 &&
      !contentOf(present) &&
      !partsOf(present) &&
      holdsAsSaved(table, fits, inner, present, byCode, depth - 1, above)
    );
  };
  const [members, own] = [itemsOf(value, plan.kind) ?? [], fieldsOf(value, plan)];
  return (
    !bytes &&
    kind !== "weak" &&
    members.length === items.length &&
    own.length === Object.keys(fields).length &&
    members.every((member, at) => holds(items[at], member)) &&
    own.every(
      ({ key, value }) => typeof key === "string" && Object.hasOwn(fields, key) && holds(fields[key], value),
    )
  );
}
