// What the engine's features may use beyond the public API. docs/architecture.md explains each part.
export { BoundMethod } from "./capture/bound-method.js";
export { engineClasses, engineClassName, engineClassNamed, type AnyClass } from "./capture/engine-classes.js";
export { fieldRulesOf, type FieldRule, type FieldRules } from "./capture/field-rules.js";
export {
  constantNamed,
  isTransient,
  markCount,
  markOf,
  markService,
  markTransient,
  unmarkTransient,
  type Mark,
} from "./capture/marks.js";
export * from "./capture/wiring.js";
export * from "./diagnostics/checks.js";
export { devWarn, isDev } from "./diagnostics/dev.js";
export { componentInfo, isThenable } from "./diagnostics/error-boundary.js";
export { wallClockMs } from "./diagnostics/wall-clock.js";
export { FrameInputKey, type FrameInput, type FrameRecord, type FrameRunner } from "./engine/frame-runner.js";
export type { FrameDriver } from "./engine/game-loop.js";
export { kernelOf, KernelKey, type Kernel, type SceneGate, type Stage } from "./engine/kernel.js";
export { Callbacks } from "./events/callbacks.js";
export * from "./events/listeners.js";
export { builtInEasings } from "./math/easing-names.js";
export { freshSeed, SeededRandom } from "./math/random.js";
export { stateClasses } from "./state/classes.js";
export { EntityList } from "./world/entity-list.js";
export * from "./world/flags.js";
export { GuestListener } from "./world/guest-listener.js";
export { TransitionPainterKey, type TransitionPainter } from "./scenes/transition-painter.js";
export { isStructuralField, type FieldScan } from "./capture/field-scan.js";
export { allNamedConstants } from "./capture/marks.js";
export { forceLive } from "./world/component-lifecycle.js";
export { doom, tearDown } from "./world/destruction.js";
export { linkChild, unlinkChild } from "./world/hierarchy.js";
export { admit } from "./world/membership.js";
export { BlueprintParams, runSetup } from "./world/spawn.js";
export * from "./scenes/stage-swap.js";
export type { StageRehearsal } from "./scenes/stage-rehearsal.js";
export { isDue } from "./time/due.js";
export { ProcessHost } from "./time/process-component.js";
export { isFixedClock } from "./time/process-pool.js";
export type { InputPort } from "./inspector/contributions.js";
export { attachInspectorClock } from "./inspector/inspector-plugin.js";
