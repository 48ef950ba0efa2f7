// Takes transient entities and components out of play without ending them, since a restore may want them back.
import { shownFieldsOf } from "../capture/object-state.js";
import { partsOf } from "../code/closures.js";
import { Observer } from "../events/listeners.js";
import type { Scene } from "../scenes/scene.js";
import { refreshActive, subtree } from "./activeness.js";
import { endComponent, refreshComponentLists, syncEnabled } from "./component-lifecycle.js";
import type { Component } from "./component.js";
import { doom, tearDown } from "./destruction.js";
import { relist } from "./entity-list.js";
import type { Entity } from "./entity.js";
import { DESTROYED, REMOVED, SHELVED, TRANSIENT } from "./flags.js";
import { unlinkChild } from "./hierarchy.js";

/** When something was first seen to be gone: the presented frame, and the loop's. */
export interface Absence {
  goneSince: { readonly presented: number; readonly frame: number } | undefined;
}

/** Something that is out of play. Only `settle` and `end` run hooks. */
export interface Parked extends Absence {
  readonly scene: Scene;
  bringBack(): void;
  /** Runs the enable hooks that its going or coming calls for. */
  settle(): void;
  end(): void;
}

/** Silences the listeners that a transient component will remove when it ends, or lets them hear again. */
export function suspendListeners(component: Component, isSuspended: boolean): void {
  const own = shownFieldsOf(component).flatMap(({ value }) =>
    typeof value === "function" || Array.isArray(value) ? value : [],
  );
  for (const cleanup of component._cleanups ?? [])
    if (cleanup instanceof Observer) cleanup.suspend(isSuspended);
  for (const each of own) {
    // The function that `on` returns has captured its registration.
    const registration = typeof each === "function" && partsOf(each)?.[1];
    if (registration instanceof Observer) registration.suspend(isSuspended);
  }
}

class ParkedEntity implements Parked {
  goneSince: Absence["goneSince"] = undefined;
  readonly scene: Scene;
  private readonly places: [Entity, Entity | null, string | undefined][];
  private isOut = true;

  constructor(
    private readonly root: Entity,
    all: readonly Entity[],
  ) {
    this.scene = root._scene!;
    this.places = all.map((entity) => [entity, entity._parent, entity._slot]);
    for (const entity of all) {
      this.scene._transientEntities.remove(entity);
      entity._flags |= DESTROYED;
      entity._generation++;
      for (const component of entity._attached) suspendListeners(component, true);
    }
    unlinkChild(root);
  }

  bringBack(): void {
    this.isOut = false;
    // A restore from before `transient(entity)` has rewritten it already.
    if (!(this.root._flags & TRANSIENT)) return;
    const { isKept } = this.scene._run!;
    for (const [entity, parent, slot] of this.places) {
      entity._flags = (entity._flags & ~(DESTROYED | SHELVED)) | (isKept ? SHELVED : 0);
      entity._generation--;
      relist(entity, this.scene, parent, slot);
      for (const component of entity._attached) suspendListeners(component, isKept);
    }
  }

  settle(): void {
    refreshActive(this.root);
    if (!this.isOut || !(this.root._flags & TRANSIENT)) return;
    for (const [entity] of this.places) if (entity._index < 0) entity._scene = null;
  }

  end(): void {
    if (!(this.root._flags & TRANSIENT)) return;
    // Lent back for a moment, since `onDestroy` may use the scene.
    for (const [entity] of this.places) entity._scene = this.scene;
    for (const [entity] of this.places.toReversed()) tearDown(entity);
  }
}

class ParkedComponent implements Parked {
  goneSince: Absence["goneSince"] = undefined;
  private readonly entity: Entity;
  private readonly place: number;

  constructor(
    private readonly component: Component,
    readonly scene: Scene,
  ) {
    const { _attached } = (this.entity = component.entity);
    this.place = _attached.indexOf(component);
    component._state |= REMOVED;
    this.attach(_attached.filter((each) => each !== component));
    suspendListeners(component, true);
  }

  bringBack(): void {
    const { component, entity } = this;
    if (!(component._state & TRANSIENT)) return;
    component._state &= ~REMOVED;
    this.attach(entity._attached.toSpliced(this.place, 0, component));
    suspendListeners(component, this.scene._run!.isKept);
  }

  settle(): void {
    this.inScene(() => syncEnabled(this.component));
  }

  end(): void {
    if (!(this.component._state & TRANSIENT)) return;
    this.component._state &= ~REMOVED;
    this.inScene(() => endComponent(this.component));
  }

  private attach(all: readonly Component[]): void {
    // A dead entity keeps the lists that it died with.
    if (this.entity._scene === null) this.entity._attached = all;
    else refreshComponentLists(this.entity, all);
    this.component._placed?.();
  }

  private inScene(hooks: () => void): void {
    const { entity } = this;
    const isLent = entity._scene === null;
    if (isLent) entity._scene = this.scene;
    try {
      hooks();
    } finally {
      if (isLent) entity._scene = null;
    }
  }
}

/** Parks a transient entity and its subtree. One with pool members in it cannot wait, and gives nothing. */
export function parkEntity(root: Entity, orElseDoom: boolean): Parked | undefined {
  if (root._scene === null || (root._flags & (TRANSIENT | DESTROYED)) !== TRANSIENT) return undefined;
  const all = subtree(root).filter((entity) => !(entity._flags & DESTROYED));
  if (all.every((entity) => entity._pool === undefined && entity._index >= 0))
    return new ParkedEntity(root, all);
  if (orElseDoom && root._pool === undefined) all.reverse().forEach(doom);
  return undefined;
}

/** Parks a transient component, unless it has ended. */
export function parkComponent(component: Component, scene: Scene): Parked | undefined {
  const isInPlay = (component._state & (TRANSIENT | REMOVED)) === TRANSIENT;
  return isInPlay && component.entity._attached.includes(component)
    ? new ParkedComponent(component, scene)
    : undefined;
}
