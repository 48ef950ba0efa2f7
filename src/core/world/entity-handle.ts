import { engineClasses } from "../capture/engine-classes.js";
import type { Entity } from "./entity.js";

/** A reference to one life of an entity. Made by `entity.handle()`. */
export interface EntityHandle<out T extends Entity = Entity> {
  /** The entity, until it is destroyed or goes back to its pool. A dormant entity still resolves. */
  readonly current: T | undefined;
}

/** The one implementation of {@link EntityHandle}. A generation of -1 never resolves. */
export class LifeHandle<T extends Entity> implements EntityHandle<T> {
  constructor(
    private readonly entity: T,
    private readonly generation: number,
  ) {}

  get current(): T | undefined {
    return this.entity._generation === this.generation ? this.entity : undefined;
  }
}

engineClasses({ EntityHandle: LifeHandle });
