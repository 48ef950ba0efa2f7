import { enterHook, leaveHook, noteFields } from "../capture/wiring.js";
import type { Kernel } from "../engine/kernel.js";
import { clearListeners } from "../events/listeners.js";
import {
  AssetManagerKey,
  RandomKey,
  SceneHookRegistryKey,
  SceneRandomSourceKey,
  SceneTimeKey,
} from "../services/keys.js";
import { SceneTime } from "../time/scene-time.js";
import { destroyAllEntities } from "../world/destruction.js";
import { Entity } from "../world/entity.js";
import { noteEntityFields } from "../world/spawn.js";
import type { Scene } from "./scene.js";

/** Gives a scene its engine, its clock and its random stream. */
export function attachScene(kernel: Kernel, scene: Scene): void {
  const seeds = kernel.context.resolve(SceneRandomSourceKey);
  scene._kernel = kernel;
  scene._exiting = false;
  scene.registerScoped(SceneTimeKey, (scene._time = new SceneTime(scene)));
  scene.registerScoped(
    RandomKey,
    scene._isTransient ? seeds._createTransientRandom() : seeds.createSceneRandom(),
  );
}

/** Runs the plugins' hooks and loads the scene's assets. */
export async function prepareScene(kernel: Kernel, scene: Scene): Promise<void> {
  attachScene(kernel, scene);
  for (const hooks of kernel.context.resolve(SceneHookRegistryKey)._hooks) await hooks.beforeEnter?.(scene);
  if (scene.preload)
    await kernel.context
      .resolve(AssetManagerKey)
      .loadAll(scene.preload, (ratio) => scene.onProgress?.(ratio));
}

/** Runs `onEnter` as a hook that a load can repeat. */
export function enterScene(kernel: Kernel, scene: Scene): void {
  enterHook(scene, scene._isTransient);
  try {
    kernel.boundary.wrapLifecycleHook(() => scene.onEnter?.(), {
      kind: "Scene onEnter hook",
      scene: scene.name,
    });
  } finally {
    leaveHook("onEnter");
  }
  if (scene._isTransient) return;
  noteFields(scene);
  for (const made of scene._wiring?.onEnter ?? []) if (made instanceof Entity) noteEntityFields(made);
}

/** Ends a scene: `onExit`, its entities, the plugins' hooks, its services and its assets. */
export function exitScene(kernel: Kernel, scene: Scene): void {
  kernel.boundary.wrapLifecycleHook(() => scene.onExit?.(), { kind: "Scene onExit hook", scene: scene.name });
  destroyAllEntities(scene);
  scene._time?._end();
  clearListeners(scene);
  for (const hooks of kernel.context.resolve(SceneHookRegistryKey)._hooks) {
    try {
      hooks.afterExit?.(scene);
    } catch (error) {
      kernel.boundary.reportLifecycleError(error, { kind: "Scene afterExit hook", scene: scene.name });
    }
  }
  scene._scoped.clear();
  scene._scopedViews.clear();
  scene._isActive = false;
  scene._wiring = scene._viewRandom = undefined;
  for (const handle of scene.preload ?? []) kernel.context.resolve(AssetManagerKey).unload(handle);
}
