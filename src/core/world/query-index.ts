import type { ComponentClass } from "./component.js";
import type { Entity } from "./entity.js";
import { ACTIVE, ADDED, TRANSIENT } from "./flags.js";

/** A component counts once its `onAdd` has returned, so that an index rebuilt meanwhile agrees with a live one. */
function hasJoined(entity: Entity, type: ComponentClass): boolean {
  const all = entity._attached;
  // The exact class is far cheaper to test for than a subclass, and is the usual match.
  for (let i = 0; i < all.length; i++)
    if (all[i]!.constructor === type && all[i]!._state & ADDED) return true;
  for (let i = 0; i < all.length; i++) if (all[i]!._state & ADDED && all[i] instanceof type) return true;
  return false;
}

/** Entities in the order of their spawning. Sorting waits for a reader. */
class SpawnOrderedSet {
  members = new Set<Entity>();
  private newest = 0;
  private sorted = true;

  add(entity: Entity): void {
    const { size } = this.members;
    if (this.members.add(entity).size === size) return;
    const age = Math.abs(entity.id);
    if (age < this.newest) this.sorted = false;
    else this.newest = age;
  }

  inOrder(): Set<Entity> {
    if (!this.sorted) {
      this.members = new Set([...this.members].sort((a, b) => Math.abs(a.id) - Math.abs(b.id)));
      this.sorted = true;
    }
    return this.members;
  }
}

/**
 * The entities that match one filter. It is derived from the world and its order depends on ids alone, so a
 * checkpoint need not hold it. While it is stale, keeping it current costs nothing.
 */
export class QueryIndex {
  stale = true;
  simulated = new SpawnOrderedSet();
  transient = new SpawnOrderedSet();

  constructor(readonly filter: readonly ComponentClass[]) {}

  /** Adds or removes one entity, as it now matches or not. */
  review(entity: Entity): void {
    if (this.matches(entity)) this.sideOf(entity).add(entity);
    else this.remove(entity);
  }

  /** Adds an entity if it matches. */
  offer(entity: Entity): void {
    if (this.matches(entity)) this.sideOf(entity).add(entity);
  }

  remove(entity: Entity): void {
    this.sideOf(entity).members.delete(entity);
  }

  has(entity: Entity): boolean {
    return this.sideOf(entity).members.has(entity);
  }

  forget(): void {
    if (this.stale) return;
    this.stale = true;
    this.simulated = new SpawnOrderedSet();
    this.transient = new SpawnOrderedSet();
  }

  private matches(entity: Entity): boolean {
    if (!(entity._flags & ACTIVE)) return false;
    for (let i = 0; i < this.filter.length; i++) if (!hasJoined(entity, this.filter[i]!)) return false;
    return true;
  }

  private sideOf(entity: Entity): SpawnOrderedSet {
    return entity._flags & TRANSIENT ? this.transient : this.simulated;
  }
}
