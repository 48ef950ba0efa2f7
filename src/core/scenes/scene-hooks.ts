import type { Scene } from "./scene.js";

/** What a plugin does for every scene. */
export interface SceneHooks {
  /** Before the scene loads. Register its scoped services here. */
  beforeEnter?(scene: Scene): void | Promise<void>;
  /** After its entities have ended. Runs even if another plugin's throws. */
  afterExit?(scene: Scene): void;
}

/** The scene hooks of one engine, in registration order. */
export class SceneHookRegistry {
  /** @internal */
  _hooks: readonly SceneHooks[] = [];

  /** Returns the function that removes the hooks again. */
  register(hooks: SceneHooks): () => void {
    this._hooks = [...this._hooks, hooks];
    return () => void (this._hooks = this._hooks.filter((each) => each !== hooks));
  }
}
