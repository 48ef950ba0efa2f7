// Points out, on a save, the state that no walk can reach.
import { devWarn, isDev, markOf } from "../../../core/internal.js";
import type { SavedObject } from "../format/save-data.js";
import { pathOf } from "../game/problems.js";
import type { Survey } from "../game/survey.js";
import type { TypeTable } from "../game/type-table.js";

const warned = new WeakSet<object>();

function warnOfPrivateFields(types: TypeTable, name: string | undefined): void {
  const type = name === undefined ? undefined : types.classNamed(name);
  if (!type || warned.has(type)) return;
  warned.add(type);
  const field = /this\.(#\w+)\s*(?:[-+*/|&?]*=(?!=)|\+\+|--)/.exec(types.sourceOfClasses([name]))?.[1];
  if (field)
    devWarn(`saveGame: ${name} writes to ${field}, which no save can see. Use TypeScript's private.`);
}

/** Warns in development, once each, of `#private` fields, weak collections and generators. */
export function warnOfHiddenState(types: TypeTable, survey: Survey, objects: readonly SavedObject[]): void {
  if (!isDev()) return;
  for (const name of new Set(objects.map((object) => object.class))) warnOfPrivateFields(types, name);
  const kinds = new Set<unknown>();
  for (const entry of survey.entries.values()) {
    const { thing, index, isSpare } = entry;
    if (isSpare || objects[index]!.kind !== "code" || typeof thing !== "object") continue;
    if (markOf(thing) || warned.has(thing)) continue;
    warned.add(thing);
    const kind = Object.prototype.toString.call(thing).slice(8, -1);
    if (!/^Weak(?:Map|Set)$|Generator$|Iterator$/.test(kind) || kinds.has(kind)) continue;
    kinds.add(kind);
    devWarn(
      `saveGame: ${pathOf(entry)} is a ${kind}, which a load starts over. Use a Map, a Set or a sequence, or list the field in "static transient" if it is a cache.`,
    );
  }
}
