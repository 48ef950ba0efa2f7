export * from "./director-errors.js";
export { SceneDirectorKey } from "./director-key.js";
export { LoadingScene } from "./loading-scene.js";
export { SceneDirector } from "./scene-director.js";
export { SceneHookRegistry, type SceneHooks } from "./scene-hooks.js";
export { SceneManager, type PushSceneOptions } from "./scene-manager.js";
export { SceneRandomSource } from "./scene-random-source.js";
export type {
  ChangeSceneOptions,
  InferSceneData,
  PreloadSceneOptions,
  RestoreSceneOptions,
  SceneArgs,
  SceneConstructor,
  SceneRegistration,
  SceneRegistry,
  UnloadOptions,
} from "./scene-registry.js";
export { SceneState } from "./scene-state.js";
export { SceneSystems, type FrameBudget, type SceneSystem } from "./scene-systems.js";
export { Scene } from "./scene.js";
export {
  resolveTransition,
  type AnySceneTransition,
  type SceneTransition,
  type SceneTransitionContext,
  type SceneTransitionEnvironment,
  type SceneTransitionKind,
  type SceneTransitionOptions,
  type SceneTransitionSession,
  type SessionTransition,
  type TransitionFrame,
} from "./transition.js";
