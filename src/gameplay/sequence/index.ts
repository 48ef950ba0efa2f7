export { disassemble } from "./program/disassemble.js";
export {
  awaitWork as await,
  bind,
  call,
  emit,
  evaluate as eval,
  fork,
  join,
  loop,
  parallel,
  playTween,
  wait,
  waitQuery,
  waitSignal,
  waitSteps,
  waitTween,
  type EntityRef,
  type Node,
  type QueryCondition,
} from "./program/nodes.js";
export {
  define,
  program,
  programNames,
  timeline,
  type ClockId,
  type DefineOptions,
  type Program,
  type TimelineOptions,
} from "./program/registry.js";

export { easing, type EasingName } from "./timeline/easing.js";
export type { EasingFunction } from "../../core/index.js";
export {
  tweenAdjust,
  tweenEmit,
  tweenParallel,
  tweenRun,
  tweenTo,
  tweenTrack,
  tweenWait,
  type PlaybackMode,
  type RunOptions,
  type TimelineNode,
  type TimelineParams,
} from "./timeline/operations.js";
export {
  sourceKey,
  sourceOwn,
  sourceRelated,
  sourceTracking,
  targetAngle,
  targetField,
  targetField2,
  type NumericField,
  type Relationship,
  type Target,
  type TargetName,
  type TrackSource,
} from "./timeline/targets.js";
export { TrackingTarget } from "./timeline/tracking-target.js";

export { SequenceEmission, type Emission } from "./machine/emission.js";
export {
  registerAwaitable,
  registerEvaluator,
  type Action,
  type ActionContext,
  type Awaitable,
  type Evaluator,
  type QueryDescriptor,
} from "./machine/extensions.js";
export { MAX_BRANCHES } from "./machine/interpreter.js";
export { DEFAULT_BUDGET } from "./machine/machine.js";
export { MAX_PLAYBACKS } from "./machine/playback-table.js";
export type { Cursor, FaultReason, Handle, PlaybackState, TweenOutcome } from "./machine/playback.js";
export type { Status, Step } from "./machine/reports.js";

export {
  activeCount,
  cancel,
  cancelOwnedBy,
  currentStep,
  pause,
  play,
  playbacks,
  programOf,
  resume,
  signal,
  status,
  upcoming,
  waitingOn,
  type PlayOptions,
} from "./playing.js";
export {
  hasAction,
  hasQuery,
  plugin,
  registerAction,
  registerQuery,
  setInstructionBudget,
  setNominalFrameTime,
  signalOnEvent,
} from "./scene-setup.js";
