import type { Component, Entity, Scene } from "../../../core/index.js";

/**
 * Notices when a scene's entities or their components have come, gone, slept or moved up, by whatever means: a
 * restore fires no hook. An entity's list of components is replaced on every change, so identity is enough.
 */
export class SceneScan {
  private readonly seen: (Entity | readonly Component[] | number | null)[] = [];
  private forgotten = true;
  private revisions = 0;

  constructor(private readonly scene: Scene) {}

  /** Whether anything differs from the last call. */
  changed(): boolean {
    const revisions = this.scene._entities.revision + this.scene._transientEntities.revision;
    if (revisions === this.revisions && !this.forgotten) return false;
    this.revisions = revisions;
    const simulated = this.scene._entities.items;
    const transient = this.scene._transientEntities.items;
    const length = 3 * (simulated.length + transient.length);
    const resized = this.forgotten || this.seen.length !== length;
    this.forgotten = false;
    while (this.seen.length < length) this.seen.push(null);
    if (resized) this.seen.length = length;
    const first = this.note(simulated, 0);
    return this.note(transient, 3 * simulated.length) || first || resized;
  }

  /** Has the next call report a change. */
  forget(): void {
    this.forgotten = true;
  }

  private note(entities: readonly (Entity | null)[], start: number): boolean {
    const { seen } = this;
    let changed = false;
    for (let i = 0, at = start; i < entities.length; i++, at += 3) {
      const entity = entities[i] as Entity | null;
      const components = entity === null ? null : entity._attached;
      const state = entity === null ? 0 : entity._flags;
      if (seen[at] === entity && seen[at + 1] === components && seen[at + 2] === state) continue;
      seen[at] = entity;
      seen[at + 1] = components;
      seen[at + 2] = state;
      changed = true;
    }
    return changed;
  }
}
