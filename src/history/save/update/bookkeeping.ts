import {
  engineClassName,
  EntityList,
  isEngineField,
  lineageOf,
  roleOf,
  type Field,
} from "../../../core/internal.js";

/**
 * Whether a field is one of the engine's ids, places or counts. An update never retunes those, though one may well have
 * gone from 3 to 4 in a build that has also edited a 3 into a 4.
 */
export function isBookkeeping(holder: object, { key, value }: Field): boolean {
  if (typeof value !== "number" || key === "_timeScale") return false;
  const role = roleOf(holder);
  if (role && (isEngineField(holder, key) || (role === "entity" && key === "id"))) return true;
  if (key !== "_index" && key !== "_place") return holder instanceof EntityList;
  return lineageOf(holder.constructor).some(
    (type) => !Object.hasOwn(type, "_role") && engineClassName(type) !== undefined,
  );
}
