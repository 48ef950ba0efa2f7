import type { Kernel } from "../engine/kernel.js";
import { attachScene, enterScene, exitScene, prepareScene } from "./scene-lifecycle.js";
import type { Scene } from "./scene.js";

/** The scene stack. Its calls are queued, and each applies once the one before it has finished. */
export class SceneManager {
  private stack: readonly Scene[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(private readonly kernel: Kernel) {
    const stack = (): readonly Scene[] => this.stack;
    kernel.stage = {
      get running() {
        return stack();
      },
      simulated: () => this.stack.filter((scene) => !scene._isTransient),
      inTransition: false,
      tick() {},
      sampleHeld: () => 0,
      applyHeld() {},
    };
  }

  /** The top scene. */
  get active(): Scene | undefined {
    return this.stack.at(-1);
  }

  /** The stack, bottom first. */
  get all(): readonly Scene[] {
    return this.stack;
  }

  /** The scenes that are not paused. */
  get activeScenes(): readonly Scene[] {
    return this.stack.filter((scene) => !scene.isPaused);
  }

  /** Loads a scene and enters it on top. */
  push(scene: Scene): Promise<void> {
    return this.enqueue(async () => {
      await prepareScene(this.kernel, scene);
      this.add(scene);
      this.kernel.bus.emit("scene:pushed", { scene });
    });
  }

  /** Exits the top scene, and gives it back. */
  pop(): Promise<Scene | undefined> {
    return this.enqueue(() => this.popNow());
  }

  /** Loads a scene, and swaps the top one for it. */
  replace(scene: Scene): Promise<void> {
    return this.enqueue(async () => {
      await prepareScene(this.kernel, scene);
      const oldScene = this.removeTop();
      this.add(scene);
      if (oldScene) this.kernel.bus.emit("scene:replaced", { oldScene, newScene: scene });
      else this.kernel.bus.emit("scene:pushed", { scene });
    });
  }

  /** Exits every scene, top first. */
  popAll(): Promise<void> {
    return this.enqueue(() => {
      while (this.popNow());
    });
  }

  /** @internal Enters a scene at once, with no plugin hooks and no loading. */
  _mount(scene: Scene): void {
    attachScene(this.kernel, scene);
    this.add(scene);
  }

  /** @internal */
  _destroy(): void {
    while (this.removeTop());
  }

  private enqueue<T>(work: () => T | Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  private popNow(): Scene | undefined {
    const scene = this.removeTop();
    if (scene) this.kernel.bus.emit("scene:popped", { scene });
    return scene;
  }

  private add(scene: Scene): void {
    scene._isActive = true;
    this.setStack([...this.stack, scene], scene);
    enterScene(this.kernel, scene);
  }

  private removeTop(): Scene | undefined {
    const scene = this.active;
    if (!scene) return undefined;
    exitScene(this.kernel, scene);
    this.setStack(this.stack.slice(0, -1), scene);
    return scene;
  }

  private setStack(stack: readonly Scene[], changed: Scene): void {
    this.stack = stack;
    this.kernel.queries._invalidate();
    stack.forEach((scene, index) => {
      const was = scene.isPaused;
      scene._covered = stack.slice(index + 1).some((above) => above.pauseBelow);
      if (was !== scene.isPaused) (was ? scene.onResume : scene.onPause)?.call(scene);
    });
    if (!changed._isTransient) this.kernel.onSceneCommit.run();
  }
}
