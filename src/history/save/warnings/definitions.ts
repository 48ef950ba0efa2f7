// A file names a definition, such as a state table, by the hook that made it. Its data is not in the file or the
// checksum, so a hash of it is what shows that the hook has made another.
import { Vec2 } from "../../../core/index.js";
import { markOf } from "../../../core/internal.js";
import { hashText } from "../format/primitives.js";
import { describeOrigin, type ObjectTable } from "../game/object-table.js";

const MAX_VALUES = 2000;

function isData(value: unknown): value is object {
  if (typeof value !== "object" || value === null || (markOf(value)?.kind ?? "constant") !== "constant")
    return false;
  return Array.isArray(value) || value instanceof Vec2 || Object.getPrototypeOf(value) === Object.prototype;
}

// Derived from constants, so it is not state.
const hashes = new WeakMap<object, string>();

/** A short hash of the numbers, texts and flags in a definition that is a plain object. */
export function dataHashOf(definition: unknown): string | undefined {
  if (!isData(definition) || !markOf(definition)) return undefined;
  if (hashes.has(definition)) return hashes.get(definition);
  const parts: string[] = [];
  const holders = new Set([definition]);
  for (const holder of holders) {
    for (const key of Object.keys(holder).slice(0, Math.max(MAX_VALUES - parts.length, 0))) {
      const value: unknown = Object.getOwnPropertyDescriptor(holder, key)!.value;
      parts.push(Object(value) === value ? key : `${key}=${String(value)}`);
      if (isData(value)) holders.add(value);
    }
  }
  hashes.set(definition, hashText(parts.join()).slice(0, 8));
  return hashes.get(definition);
}

/** A line for each definition that the hooks have made with other data than the saved game's. */
export function findChangedDefinitions(table: ObjectTable): Set<string> {
  const warnings = new Set<string>();
  table.objects.forEach(({ origin, spare }, index) => {
    if (spare || origin?.from !== "hook" || origin.data === undefined || table.live[index] === undefined)
      return;
    if (origin.data === dataHashOf(table.live[index])) return;
    warnings.add(
      `a definition (${describeOrigin(table.objects, origin)}) has other values than in the saved game. Unless it has been edited, it depends on a constructor's argument or on something that play changes: pass that in the params, or give the class { type, create } in types.`,
    );
  });
  return warnings;
}
