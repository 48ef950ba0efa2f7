import type { Entity } from "../../core/index.js";
import { LEASED } from "../../core/internal.js";

/** Whether an entity is in one of its lives: neither destroyed nor parked in its pool. */
export function isAlive(entity: Entity): boolean {
  return !entity.isDestroyed && (!entity.isPooled || (entity._flags & LEASED) !== 0);
}
