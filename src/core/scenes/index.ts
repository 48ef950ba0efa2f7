export { SceneHookRegistry, type SceneHooks } from "./scene-hooks.js";
export { SceneManager } from "./scene-manager.js";
export { SceneRandomSource } from "./scene-random-source.js";
export { Scene } from "./scene.js";
