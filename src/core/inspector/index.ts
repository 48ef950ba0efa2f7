export type { InspectorCapture } from "./capture.js";
export type { InspectorFacetContributor } from "./contributions.js";
export type {
  InspectorDriveCapture,
  InspectorDriveContext,
  InspectorDriveInput,
  InspectorDriveOptions,
  InspectorDriveResult,
} from "./drive.js";
export type { EventLogEntry, EventWaitOptions, InspectorEvents } from "./event-log.js";
export { InspectorKey } from "./inspector-key.js";
export { InspectorPlugin, installInspector } from "./inspector-plugin.js";
export type { Inspector } from "./inspector.js";
export type { InspectedValue } from "./plain-value.js";
export type {
  ComponentSnapshot,
  EngineSnapshot,
  EntitySnapshot,
  ErrorSnapshot,
  InputStateSnapshot,
  PhysicsBodySnapshot,
  PhysicsSnapshot,
  SceneSnapshot,
  SystemSnapshot,
  WorldEntitySnapshot,
  WorldSceneSnapshot,
} from "./snapshots.js";
export type { InspectorInput } from "./synthetic-input.js";
export type {
  InspectorDriveUntilOptions,
  InspectorStepOptions,
  InspectorTime,
  InspectorTimeControl,
  InspectorTimeLease,
} from "./time-control.js";
