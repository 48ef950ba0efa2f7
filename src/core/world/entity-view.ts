import { engineClasses } from "../capture/engine-classes.js";
import type { Scene } from "../scenes/scene.js";
import type { Entity } from "./entity.js";

/** A scene's entities as a live, read-only set: simulated ones in update order, then transient ones. */
export class EntityView {
  constructor(private readonly scene: Scene) {}

  get size(): number {
    return this.scene._entities.size + this.scene._transientEntities.size;
  }

  has(entity: Entity): boolean {
    return this.scene._entities.has(entity) || this.scene._transientEntities.has(entity);
  }

  forEach(visit: (entity: Entity, again: Entity, set: EntityView) => void, self?: unknown): void {
    for (const entity of this) visit.call(self, entity, entity, this);
  }

  keys(): IterableIterator<Entity> {
    return this[Symbol.iterator]();
  }

  values(): IterableIterator<Entity> {
    return this[Symbol.iterator]();
  }

  *entries(): IterableIterator<[Entity, Entity]> {
    for (const entity of this) yield [entity, entity];
  }

  *[Symbol.iterator](): IterableIterator<Entity> {
    for (const entity of this.scene._entities.items) if (entity) yield entity;
    for (const entity of this.scene._transientEntities.items) if (entity) yield entity;
  }
}

engineClasses({ EntityView });
