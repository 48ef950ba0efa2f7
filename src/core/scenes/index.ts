export { SceneHookRegistry, type SceneHooks } from "./scene-hooks.js";
export { SceneManager } from "./scene-manager.js";
export { SceneRandomSource } from "./scene-random-source.js";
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
