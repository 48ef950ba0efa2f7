export { KeyframeAnimator, type KeyframeAnimationDef } from "./keyframe-animator.js";
export { createKeyframeTrack, type Keyframe, type KeyframeTrackOptions } from "./keyframe-track.js";
export { ProcessComponent, type ProcessRunOptions } from "./process-component.js";
export type { ProcessClock, ProcessClockOptions } from "./process-pool.js";
export { ProcessSlot, type ProcessSlotConfig, type ProcessSlotOverrides } from "./process-slot.js";
export { ProcessFixedUpdateSystem, ProcessSystem } from "./process-system.js";
export { Process, type ProcessOptions } from "./process.js";
export {
  SceneTime,
  type EntityFreezeOptions,
  type EntityScaleOptions,
  type SceneFreezeOptions,
  type SceneScaleOptions,
} from "./scene-time.js";
export {
  makeEntityScopedQueue,
  makeGlobalScopedQueue,
  makeSceneScopedQueue,
  type ScopedProcessQueue,
} from "./scoped-queues.js";
export { Sequence, type SequenceStep } from "./sequence.js";
export {
  StateMachine,
  type StateMachineEvents,
  type StateMachineOptions,
  type StateMachineSaveData,
  type StateTransition,
} from "./state-machine.js";
export {
  defineStates,
  type ChildStateDefinition,
  type StateDefinition,
  type StateTable,
} from "./state-table.js";
export type { TimeEffectHandle } from "./time-effect.js";
export { TimerEntity } from "./timer-entity.js";
export { Tween } from "./tween.js";
