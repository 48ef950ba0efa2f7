import { engineClasses } from "../capture/engine-classes.js";
import type { FieldRules } from "../capture/field-rules.js";
import type { HostIndex } from "../time/host-index.js";
import type { Entity } from "./entity.js";
import { DESTROYED } from "./flags.js";

/**
 * A scene's entities in update order. A removal leaves a hole, so that a pass can walk `items` by index
 * while entities come and go; the holes close at the end of a frame.
 */
export class EntityList {
  static readonly _fields: FieldRules = { transient: ["processHosts"] };

  readonly items: (Entity | null)[] = [];
  holes = 0;
  keys: Map<string, Entity> | undefined = undefined;
  /** Destroyed, and waiting for the end of the frame. */
  readonly doomed: Entity[] = [];
  /** A cache of the process systems. Whatever renumbers or shortens `items` must drop it. */
  processHosts: HostIndex | undefined = undefined;

  get size(): number {
    return this.items.length - this.holes;
  }

  has(entity: Entity): boolean {
    return entity._index >= 0 && this.items[entity._index] === entity;
  }

  add(entity: Entity): void {
    entity._index = this.items.push(entity) - 1;
    if (entity.key !== undefined && !(entity._flags & DESTROYED))
      (this.keys ??= new Map()).set(entity.key, entity);
  }

  remove(entity: Entity): void {
    if (!this.has(entity)) return;
    this.items[entity._index] = null;
    this.holes++;
    entity._index = -1;
    if (entity.key !== undefined && this.keys?.get(entity.key) === entity) {
      this.keys.delete(entity.key);
      if (this.keys.size === 0) this.keys = undefined;
    }
  }

  moveToEnd(entity: Entity): void {
    if (!this.has(entity)) return;
    this.items[entity._index] = null;
    this.holes++;
    entity._index = this.items.push(entity) - 1;
  }

  /** Closes the holes once they are a quarter of the list, which keeps removal linear overall. */
  compact(): void {
    const items = this.items;
    if (this.holes === 0 || this.holes * 4 < items.length) return;
    let count = 0;
    for (let i = 0; i < items.length; i++) {
      const entity = items[i];
      if (entity) items[(entity._index = count++)] = entity;
    }
    items.length = count;
    this.holes = 0;
    this.processHosts = undefined;
  }

  _afterRestore(): void {
    this.processHosts = undefined;
  }
}

engineClasses({ EntityList });
