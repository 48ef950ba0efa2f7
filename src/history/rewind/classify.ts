import { markOf } from "../../core/internal.js";
import { isTransientComponent, Kind, planOf } from "./object-kinds.js";

/** Whether a value is transient in any of the ways that it can be. Safe on a lazy proxy. */
export function isTransientValue(value: unknown): boolean {
  if (Object(value) !== value) return false;
  const mark = markOf(value as object);
  if (mark) return mark.kind === "transient";
  return (
    typeof value === "object" && (planOf(value!).kind === Kind.Transient || isTransientComponent(value!))
  );
}
