// What the engine's features may use beyond the public API. docs/architecture.md explains each part.
export { BoundMethod } from "./capture/bound-method.js";
export * from "./capture/class-plans.js";
export { copyPlain, isPlainData } from "./capture/copy-plain.js";
export { externalStateOf } from "./capture/external-state.js";
export { hostClasses } from "./capture/host-classes.js";
export * from "./capture/object-state.js";
export { isSameList } from "./capture/same-list.js";
export { applySnapshot, snapshotOf, type Snapshot } from "./capture/snapshots.js";
export * from "./code/closures.js";
export { blankInstance } from "./code/blank.js";
export { classNameOf, contentOf, homeOf, isCompiled, type Content, type Thing } from "./code/content.js";
export { madePrototypeOf, PROTOTYPE } from "./code/made-prototypes.js";
export { ModuleState, type ModuleChange } from "./code/module-state.js";
export { checkpointed, moduleRecords, touch } from "./code/module-watch.js";
export * from "./code/modules.js";
export { outsideClassesOf } from "./code/outside-classes.js";
export { laterStep, showStep } from "./code/row-names.js";
export { watchKeys, weakEntriesOf, type WeakEntries } from "./code/weak-keys.js";
export {
  engineClasses,
  engineClassName,
  engineClassNamed,
  lineageOf,
  type AnyClass,
} from "./capture/engine-classes.js";
export { fieldRulesOf, ownedFieldsOf, type FieldRule, type FieldRules } from "./capture/field-rules.js";
export {
  allNamedConstants,
  constant,
  constantNamed,
  isTransient,
  markCount,
  markConstant,
  markOf,
  markService,
  markTransient,
  unmarkTransient,
  type Mark,
} from "./capture/marks.js";
export * from "./capture/wiring.js";
export { SpawnLoops, type ListedItem, type SpawnLoop } from "./world/spawn-loops.js";
export * from "./diagnostics/checks.js";
export { devWarn } from "./diagnostics/dev.js";
export { isThenable } from "./diagnostics/error-boundary.js";
export { wallClockMs } from "./diagnostics/wall-clock.js";
export { FrameInputKey, type FrameInput, type FrameRecord } from "./engine/frame-runner.js";
export type { FrameDriver } from "./engine/game-loop.js";
export { kernelOf, KernelKey, type Kernel } from "./engine/kernel.js";
export type { SceneGate, TimeOwner } from "./engine/time-control.js";
export type { DeferredWork } from "./engine/system-scheduler.js";
export { Callbacks } from "./events/callbacks.js";
export * from "./events/listeners.js";
export { UndoLog } from "./events/undo-log.js";
export { builtInEasings } from "./math/easing-names.js";
export { freshSeed, SeededRandom } from "./math/random.js";
export { stateClasses } from "./state/classes.js";
export { EntityList } from "./world/entity-list.js";
export * from "./world/flags.js";
export { TransientListener } from "./world/transient-listener.js";
export { TransitionPainterKey, type TransitionPainter } from "./scenes/transition-painter.js";
export * from "./capture/reserved-names.js";
export * from "./engine/start-up.js";
export { Coroutine, sourcesOf } from "./tasks/coroutine.js";
export { addWaiter } from "./tasks/task-runner.js";
export { HostWait } from "./tasks/host-wait.js";
export type { Waiter } from "./tasks/task-queue.js";
export {
  endComponent,
  forceLive,
  refreshComponentLists,
  restartComponent,
} from "./world/component-lifecycle.js";
export { destroyOutright, doom, flushList, tearDown } from "./world/destruction.js";
export { linkChild, unlinkChild } from "./world/hierarchy.js";
export { admit } from "./world/membership.js";
export { BlueprintParams, runSetup } from "./world/spawn.js";
export * from "./scenes/stage-swap.js";
export { StageBookmark } from "./scenes/stage-bookmark.js";
export type { StageTransaction } from "./scenes/stage-transaction.js";
export { isDue } from "./time/due.js";
export { ProcessHost } from "./time/process-component.js";
export { isFixedClock } from "./time/process-pool.js";
export type { InputPort } from "./inspector/contributions.js";
export { excludedNames } from "./inspector/plain-value.js";
export { attachInspectorClock } from "./inspector/inspector-plugin.js";
export { Outcome, resumable, storageMethods, Task } from "./tasks/index.js";
export { subtree } from "./world/activeness.js";
export { Script } from "./runtime/script.js";
export { keepHistory, parkingOf } from "./world/parking.js";
