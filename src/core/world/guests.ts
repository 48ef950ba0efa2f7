import type { Kernel } from "../engine/kernel.js";
import type { Scene } from "../scenes/scene.js";
import { refreshActive, subtree } from "./activeness.js";
import {
  endComponent,
  NO_COMPONENTS,
  refreshComponentLists,
  syncEnabled,
  undoAdd,
} from "./component-lifecycle.js";
import type { Component } from "./component.js";
import { destroyOutright, doom } from "./destruction.js";
import type { Entity } from "./entity.js";
import { ACTIVE, DESTROYED, REMOVED, TRANSIENT } from "./flags.js";
import type { GuestListener } from "./guest-listener.js";

const SWEEP_EVERY_FRAMES = 30;

interface Host {
  readonly scene: Scene;
  /** The presented frame on which its entity was first seen to be gone. */
  goneSince: number | undefined;
}

/**
 * Transient things whose existence the simulation decides: components and children of simulated entities,
 * entities that simulated code spawned, and listeners of simulated components. A restore does not touch them, so
 * they are put right here. When a host dies its guests are only parked, for as long as history could bring it back.
 */
export class Guests {
  private readonly hosts = new Map<Entity, Host>();
  private readonly spawnFrames = new Map<Entity, number>();
  private readonly addFrames = new Map<Component, number>();
  private readonly listeners = new Set<GuestListener>();
  /** Components whose frame was undone. They are off their entities, and their hooks have yet to run. */
  private readonly undone: Component[] = [];
  private outOfStep = false;
  private presentedFrames = 0;

  constructor(private readonly kernel: Kernel) {}

  get hasHosts(): boolean {
    return this.hosts.size > 0;
  }

  addHost(entity: Entity): void {
    if (!this.hosts.has(entity)) this.hosts.set(entity, { scene: entity._scene!, goneSince: undefined });
  }

  addSpawn(entity: Entity): void {
    if (this.kernel.frames.running) this.spawnFrames.set(entity, this.kernel.counters.frame);
  }

  /** Simulated code has added a transient component to a simulated entity. */
  addComponent(component: Component): void {
    if (this.kernel.frames.running) this.addFrames.set(component, this.kernel.counters.frame);
  }

  addListener(listener: GuestListener): void {
    this.listeners.add(listener);
  }

  /** A restore has gone back to before `transient(entity)`, and has rewritten the entity as a simulated one. */
  reclaim(entity: Entity): void {
    this.spawnFrames.delete(entity);
    const list = entity._scene!._transientEntities;
    const place = list.items.indexOf(entity);
    if (place >= 0) list.vacate(place);
    const queued = list.doomed.indexOf(entity);
    if (queued >= 0) list.doomed.splice(queued, 1);
    const siblings = entity._parent?._guests;
    if (siblings?.get(entity._slot!) === entity) siblings.delete(entity._slot!);
  }

  /** After a restore. Runs no hook: what must run waits for `reconcile`. */
  afterRestore(before: readonly (Entity | null)[]): void {
    for (const entity of before) {
      if (entity === null || entity._scene === null || entity._scene._entities.has(entity)) continue;
      // Spawned since the checkpoint. A later checkpoint can still bring it back, as it rewrites these fields.
      entity._flags = (entity._flags | DESTROYED) & ~ACTIVE;
      entity._generation++;
      entity._scene = null;
      entity._index = -1;
      for (const component of entity._components) undoAdd(entity, component);
    }
    for (const [entity, frame] of this.spawnFrames) {
      // One whose owner went with the same restore is parked with that owner.
      if (frame <= this.kernel.counters.frame || entity._parent?.isDestroyed) continue;
      // Its frame may run again and spawn it anew.
      for (const each of subtree(entity).reverse()) doom(each);
    }
    for (const [component, frame] of this.addFrames) {
      const { entity } = component;
      if (frame <= this.kernel.counters.frame || entity._scene === null) continue;
      // Its frame may run again and add another of its class.
      refreshComponentLists(
        entity,
        entity._attached.filter((each) => each !== component),
      );
      this.addFrames.delete(component);
      this.undone.push(component);
    }
    for (const listener of this.listeners) listener.followOwner();
    this.outOfStep = true;
  }

  /** At the start of each presented frame. */
  reconcile(): void {
    const sweeps = ++this.presentedFrames % SWEEP_EVERY_FRAMES === 0;
    if (!this.outOfStep && !sweeps) return;
    this.outOfStep = false;
    if (this.hosts.size + this.spawnFrames.size + this.addFrames.size + this.undone.length > 0) this.sweep();
    if (sweeps && this.listeners.size > 0) this.sweepListeners();
  }

  /** Ends the parked guests of an exiting scene. */
  dismiss(scene: Scene): void {
    for (const component of this.undone.splice(0)) endComponent(component);
    for (const [entity, host] of this.hosts) {
      if (host.scene !== scene) continue;
      if (entity._scene === null) this.evict(entity, host);
      else this.hosts.delete(entity);
    }
    for (const entity of this.spawnFrames.keys())
      if (entity._scene === scene) this.spawnFrames.delete(entity);
  }

  private sweep(): void {
    for (const component of this.undone.splice(0)) endComponent(component);
    for (const component of this.addFrames.keys())
      if (component._state & REMOVED) this.addFrames.delete(component);
    for (const entity of this.spawnFrames.keys()) {
      if (entity._flags & DESTROYED) refreshActive(entity);
      if (entity._scene === null) this.spawnFrames.delete(entity);
    }
    for (const [entity, host] of this.hosts) {
      for (const component of entity._attached) if (component._state & TRANSIENT) syncEnabled(component);
      for (const child of [...(entity._guests?.values() ?? [])]) refreshActive(child);
      if (this.isPastRecall(host, entity._scene === null)) this.evict(entity, host);
    }
  }

  private sweepListeners(): void {
    for (const listener of this.listeners)
      if (this.isPastRecall(listener, !listener.isListening)) this.listeners.delete(listener);
  }

  /** Notes since when something has been gone, and says whether that is longer than history reaches. */
  private isPastRecall(thing: { goneSince: number | undefined }, isGone: boolean): boolean {
    thing.goneSince = isGone ? (thing.goneSince ?? this.presentedFrames) : undefined;
    const keptFrames = this.kernel.keepsHistory ? this.kernel.historyFrames : 0;
    return thing.goneSince !== undefined && this.presentedFrames - thing.goneSince >= keptFrames;
  }

  private evict(entity: Entity, host: Host): void {
    this.hosts.delete(entity);
    // Lent back for a moment, since `onDestroy` may use the scene.
    entity._scene = host.scene;
    try {
      for (const child of [...(entity._guests?.values() ?? [])]) destroyOutright(child);
      for (const component of entity._attached) if (component._state & TRANSIENT) endComponent(component);
    } finally {
      entity._scene = null;
      entity._attached = NO_COMPONENTS;
    }
  }
}
