import type { Scene } from "../scenes/scene.js";
import type { Component } from "../world/component.js";
import type { Entity } from "../world/entity.js";
import type { InputStateSnapshot, PhysicsSnapshot } from "./snapshots.js";

/** Adds a plugin's readings to snapshots, under `facets[namespace]`. A hook that returns `undefined` adds none. */
export interface InspectorFacetContributor {
  /** The key in `facets`. No two contributors may share one. */
  readonly namespace: string;
  /** Asked once for each component in a snapshot. The answer is copied as plain data. */
  inspectComponent?(component: Component): unknown;
  /** Asked once for each entity in a snapshot, dormant ones too. */
  inspectEntity?(entity: Entity): unknown;
  /** Asked once for each scene in a snapshot. */
  inspectScene?(scene: Scene): unknown;
}

/** What the Inspector needs of whatever reads the devices. */
export interface InputPort {
  setKey(code: string, down: boolean): void;
  setAction(name: string, held: boolean): void;
  clearAll(): void;
  read(): InputStateSnapshot;
}

/** What the Inspector needs of whatever draws. */
export interface DisplayPort {
  drawingEnabled: boolean;
  render(): void;
  captureCanvas(): { toDataURL(type: string): string };
}

/** The parts of the Inspector that only a feature can supply. Each sets its own in `onStart`. */
export interface InspectorPorts {
  input?: InputPort | undefined;
  display?: DisplayPort | undefined;
  physics?: ((scene: Scene) => PhysicsSnapshot | undefined) | undefined;
}
