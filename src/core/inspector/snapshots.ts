import type { CallbackErrorRecord } from "../diagnostics/error-boundary.js";
import type { Phase } from "../engine/system.js";
import type { InspectedValue } from "./plain-value.js";

/** An entity in brief, as `getEntities` lists it. */
export interface EntitySnapshot {
  id: number;
  name: string;
  key?: string;
  active: boolean;
  /** Sorted. */
  tags: string[];
  /** Class names, in add order. */
  components: string[];
  /** In the world. Absent without a `Transform`. */
  position?: { x: number; y: number };
}

/** One component of a {@link WorldEntitySnapshot}. */
export interface ComponentSnapshot {
  /** The name of its class. */
  type: string;
  state: Record<string, InspectedValue>;
  /** What plugins add, by namespace. */
  facets?: Record<string, InspectedValue>;
}

/** An entity in full. */
export interface WorldEntitySnapshot {
  /** `entity.id` as a string, as the event log gives it. */
  id: string;
  name: string;
  key?: string;
  /** The name of its class. */
  type: string;
  /** The parent's id. */
  parent: string | null;
  active: boolean;
  generation: number;
  /** Whether a pool owns it, lent out or not. */
  pooled: boolean;
  tags: string[];
  /** In the world. Absent without a `Transform`. */
  transform?: { x: number; y: number; rotation: number; scaleX: number; scaleY: number };
  components: ComponentSnapshot[];
  facets?: Record<string, InspectedValue>;
}

/** A scene in brief. */
export interface SceneSnapshot {
  /** Unique to the scene instance for as long as the Inspector lives. */
  id: string;
  name: string;
  paused: boolean;
  /** Dormant entities count, and destroyed ones do not. */
  entityCount: number;
}

/** A scene in full. */
export interface WorldSceneSnapshot extends SceneSnapshot {
  timeScale: number;
  /** Seconds on the scene's frame clock. */
  elapsed: number;
  /** Seconds on the scene's fixed clock. */
  fixedElapsed: number;
  /** In update order. */
  entities: WorldEntitySnapshot[];
  physics: PhysicsSnapshot;
  facets?: Record<string, InspectedValue>;
}

/** A scene's physics world. Without physics it is empty. */
export interface PhysicsSnapshot {
  /** The seconds that the world has been stepped. */
  elapsed: number;
  bodyCount: number;
  bodies: PhysicsBodySnapshot[];
}

/** A body as of the last step, in pixels, radians and seconds. */
export interface PhysicsBodySnapshot {
  entityId: string;
  type: string;
  position: { x: number; y: number };
  rotation: number;
  velocity: { x: number; y: number };
  angularVelocity: number;
  sleeping: boolean;
}

/** What the first local player holds now, which the next frame will read. */
export interface InputStateSnapshot {
  /** Codes, sorted. */
  keys: string[];
  /** Sorted. */
  actions: string[];
}

/** One registered system. */
export interface SystemSnapshot {
  name: string;
  phase: Phase;
  priority: number;
  enabled: boolean;
}

/** The failures in game code. */
export interface ErrorSnapshot {
  /** The 200 most recent, oldest first. */
  callbackErrors: readonly CallbackErrorRecord[];
}

/** The whole engine, for diagnostics. It cannot be loaded: that is what saves are for. */
export interface EngineSnapshot {
  frame: number;
  /** How many fixed steps have started. */
  fixedStepIndex: number;
  interpolationAlpha: number;
  entityCount: number;
  systemCount: number;
  /** Bottom first. */
  sceneStack: SceneSnapshot[];
  /** The same scenes in full. */
  scenes: WorldSceneSnapshot[];
  input: InputStateSnapshot;
  errors: ErrorSnapshot;
}
