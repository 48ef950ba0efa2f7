import type { AssetManager } from "../assets/asset-manager.js";
import { markService, markTransient } from "../capture/marks.js";
import { enterHook, leaveHook } from "../capture/wiring.js";
import { devWarn } from "../diagnostics/dev.js";
import { isThenable } from "../diagnostics/error-boundary.js";
import type { Kernel } from "../engine/kernel.js";
import { clearListeners } from "../events/listeners.js";
import type { SeededRandom } from "../math/random.js";
import {
  AssetManagerKey,
  RandomKey,
  SceneHookRegistryKey,
  SceneRandomSourceKey,
  SceneTimeKey,
} from "../services/keys.js";
import { SceneTime } from "../time/scene-time.js";
import { destroyAllEntities, dropListenersOfEnded } from "../world/destruction.js";
import { EntityList } from "../world/entity-list.js";
import type { SceneHooks } from "./scene-hooks.js";
import type { SceneReports } from "./scene-reports.js";
import { SceneState } from "./scene-state.js";
import type { Scene } from "./scene.js";

const THROWS_PER_ENTITY = 4;
const SPARE_THROWS = 32;

/** What a run needs of its stage. */
export interface RunHost {
  readonly kernel: Kernel;
  readonly reports: SceneReports;
  /** Every run that has begun and not ended. */
  readonly runs: Set<SceneRun>;
  /** The runs whose teardown a throw has stopped, each with its remaining steps. */
  readonly halted: Map<SceneRun, Iterator<void>>;
  /** The references that `scenes.preload` holds for scenes yet to be pushed. */
  readonly warmed: WeakMap<Scene, AssetManager>;
  readonly isTransitioning: boolean;
  readonly frames: { readonly schedule: () => void };
}

/** An asset manager whose references belong to one scene. */
export function assetsFor(kernel: Kernel, scene: Scene): AssetManager {
  return markService(kernel.context.resolve(AssetManagerKey)._forScene(scene.name), AssetManagerKey.id);
}

/** One life of a scene, from its first plugin hook to the release of its assets. Both doors use it. */
export class SceneRun {
  state = SceneState.Preparing;
  /** New with each state, so that a checkpoint can tell whether the scene still stands as it did. */
  epoch = {};
  /** Whether `onEnter` has run. */
  entered = false;
  /** Whether it has been the director's current scene. */
  started = false;
  /** Whether it is a hidden tab, and no scene above, that holds it. Each frame's record says so again. */
  blurred = false;
  /** Set while it is the director's preload and no change has claimed it. Settles when it is ready. */
  preloading: Promise<void> | undefined = undefined;
  /** Set once it has ended with an `async unload`. Never rejects. */
  unloading: PromiseLike<unknown> | undefined = undefined;
  /** Runs once the scene has ended, before its assets are released. */
  afterEnd: (() => void) | undefined = undefined;
  readonly assets: AssetManager;
  private loadBegan = false;
  private unreached: SceneHooks[] = [];
  private readonly reset: () => void;

  constructor(
    private readonly host: RunHost,
    readonly scene: Scene,
    readonly data: unknown,
  ) {
    const { kernel } = host;
    const { _paused, _timeScale, _systems } = scene;
    const { _simulated, _views } = _systems;
    // An instance that is pushed again starts as it did the first time.
    this.reset = () => {
      Object.assign(scene, { _paused, _timeScale, _entities: new EntityList() });
      Object.assign(_systems, { _simulated, _views });
    };
    this.assets = assetsFor(kernel, scene);
    markTransient(this);
    host.runs.add(this);
    scene._run = this;
    scene._kernel = kernel;
    scene._exiting = false;
    scene.registerScoped(SceneTimeKey, (scene._time = new SceneTime(scene)));
    // Drawing its real seed changes the simulation, so that waits for `init`.
    scene.registerScoped(RandomKey, kernel.context.resolve(SceneRandomSourceKey)._createTransientRandom());
  }

  /** Whether its teardown has begun. */
  get ended(): boolean {
    return !this.host.runs.has(this);
  }

  get reports(): SceneReports {
    return this.host.reports;
  }

  get isTransitioning(): boolean {
    return this.host.isTransitioning;
  }

  needSystems(): void {
    this.host.frames.schedule();
  }

  /** The slow part, which touches no simulation state. A failure ends the run. If ended meanwhile, it stops. */
  async load(): Promise<void> {
    const { scene, assets } = this;
    const { kernel, reports, warmed } = this.host;
    const warm = warmed.get(scene);
    warmed.delete(scene);
    this.unreached = [...kernel.context.resolve(SceneHookRegistryKey)._hooks];
    let kind = "Scene beforeEnter hook";
    try {
      for (let hooks; !this.ended && (hooks = this.unreached.shift());) {
        let waiting;
        reports.hookDepth++;
        try {
          waiting = hooks.beforeEnter?.(scene);
        } finally {
          reports.hookDepth--;
        }
        await waiting;
      }
      kind = "Scene preload";
      if (scene.preload && !this.ended) {
        await assets.loadAll(scene.preload, warm ? undefined : (ratio) => scene.onProgress?.(ratio));
      }
      if (this.ended) return;
      kind = "Scene load hook";
      this.loadBegan = true;
      await scene.load?.(this.data);
      if (scene._entities.size > 0 && !this.ended) {
        devWarn(
          `Scene "${scene.name}" spawned while it was loading, which no replay can repeat. Spawn in init.`,
        );
      }
    } catch (error) {
      this.fail(error, kind);
    } finally {
      warm?._end();
    }
  }

  /** Draws the seed and runs `init`. A failure ends the run. */
  init(): void {
    const { scene } = this;
    if (!scene._isTransient) {
      const seed = this.host.kernel.context.resolve(SceneRandomSourceKey).createSceneRandom().getSeed();
      (scene._randomFor(false) as SeededRandom).reseed(seed);
    }
    try {
      const result = this.wired("init", () => scene.init?.(this.data));
      if (isThenable(result)) {
        result.then(undefined, () => {});
        throw new TypeError(`Scene "${scene.name}": init must not be async. Do the waiting in load.`);
      }
    } catch (error) {
      this.fail(error, "Scene init hook");
    }
    if (!this.ended) this.setState(SceneState.Ready);
  }

  /** The scene is on the stack. A load passes `wiringOnly`, since it repeats `onEnter` and no other hook. */
  activate(wiringOnly = false): void {
    const { scene } = this;
    if (this.ended) return;
    this.setState(SceneState.Active);
    if (!this.entered && !this.ended) {
      this.entered = true;
      this.host.reports.attempt(ENTER_HOOK, scene, () => this.wired("onEnter", () => scene.onEnter?.()));
    }
    if (wiringOnly) return;
    if (!this.ended) this.hook("onActivate");
    this.syncPause();
  }

  suspend(wiringOnly = false): void {
    if (this.ended) return;
    this.scene._covered = this.scene._held = false;
    this.setState(SceneState.Suspended);
    if (!wiringOnly && !this.ended) this.hook("onSuspend");
  }

  /** Runs `onPause` or `onResume` if `isPaused` is not what the scene last heard, so that they always alternate. */
  syncPause(): void {
    const { scene } = this;
    if (this.state !== SceneState.Active || scene._pauseHeard === scene.isPaused) return;
    scene._pauseHeard = scene.isPaused;
    this.hook(scene._pauseHeard ? "onPause" : "onResume");
  }

  /** The same, for a caller that is game code or a frame: a hook's throw reaches it. */
  syncPauseOrThrow(): void {
    this.host.reports.strictly(() => this.syncPause());
  }

  /**
   * Tears the scene down, once. With `stopsOnThrow` a throw leaves the later steps for `finishTeardown`;
   * otherwise every step runs, whichever of them throw.
   */
  end(stopsOnThrow = false): void {
    const { reports, runs } = this.host;
    if (!runs.delete(this)) return;
    if (this.started) reports.notify(reports.signals.stop, this.scene);
    this.setState(SceneState.Destroying);
    const teardown = this.tearDown();
    if (!stopsOnThrow) while (!teardown.next().done);
    else if (!teardown.next().done) {
      this.host.halted.set(this, teardown);
      this.scene._isActive = false;
      this.host.kernel.queries._invalidate();
    }
  }

  /** Runs what is left of a teardown that a throw stopped. */
  finishTeardown(): void {
    const teardown = this.host.halted.get(this);
    this.host.halted.delete(this);
    while (teardown && !teardown.next().done);
  }

  /** The steps of `end`. It yields after each one that threw. */
  private *tearDown(): Generator<void> {
    const { scene } = this;
    const { kernel, reports } = this.host;
    let unloading: unknown;
    if (this.entered && reports.fails(() => this.hook("onExit"))) yield;
    if (this.loadBegan && reports.fails(() => (unloading = this.hook("unload")))) yield;
    const endEntities = (isRetry: boolean): void => {
      if (isRetry) dropListenersOfEnded(scene);
      destroyAllEntities(scene);
    };
    // No hook that threw runs again, so each try gets further. The limit is for a throw that no hook made.
    const limit = THROWS_PER_ENTITY * (scene._entities.size + scene._transientEntities.size) + SPARE_THROWS;
    for (const step of [endEntities, () => scene._time?._end()]) {
      for (let tries = 0; tries < limit; tries++) {
        if (!reports.fails(() => reports.attempt("Scene teardown", scene, () => step(tries > 0)))) break;
        yield;
      }
    }
    clearListeners(scene);
    for (const hooks of kernel.context.resolve(SceneHookRegistryKey)._hooks) {
      if (this.unreached.includes(hooks)) continue;
      // A plugin's failure is reported, and is not the caller's.
      reports.collect([], () =>
        reports.attempt("Scene afterExit hook", scene, () => hooks.afterExit?.(scene)),
      );
    }
    scene._scoped.clear();
    scene._scopedViews.clear();
    scene._isActive = scene._covered = scene._held = scene._pauseHeard = false;
    scene._wiring = scene._viewRandom = undefined;
    this.reset();
    kernel.queries._invalidate();
    reports.attempt("Scene teardown", scene, () => this.afterEnd?.());
    const finish = (): void => {
      reports.attempt("Asset unload", scene, () => this.assets._end());
      this.setState(SceneState.Destroyed);
    };
    // Only the assets wait for an async `unload`: its timing must not show in the simulation.
    if (isThenable(unloading)) this.unloading = unloading.then(finish);
    else finish();
  }

  private fail(error: unknown, kind: string): void {
    if (this.ended) return;
    const { boundary } = this.host.kernel;
    boundary.blame(error, { kind, scene: this.scene.name });
    this.end();
    boundary.arm();
    throw error;
  }

  private hook(name: "onActivate" | "onSuspend" | "onPause" | "onResume" | "onExit" | "unload"): unknown {
    const { scene } = this;
    enterHook(null, scene._isTransient);
    try {
      return this.host.reports.attempt(`Scene ${name} hook`, scene, () => scene[name]?.());
    } finally {
      leaveHook();
    }
  }

  /** Runs a hook that a load can repeat. */
  private wired(name: "init" | "onEnter", call: () => unknown): unknown {
    const { scene } = this;
    enterHook(scene, scene._isTransient);
    try {
      return call();
    } finally {
      leaveHook(name);
    }
  }

  private setState(next: SceneState): void {
    const { scene, state: previous } = this;
    const { kernel, reports } = this.host;
    this.state = next;
    this.epoch = {};
    if (next === SceneState.Active || next === SceneState.Suspended) {
      scene._isActive = next === SceneState.Active;
      kernel.queries._invalidate();
    }
    reports.notify(reports.signals.state, previous, next, scene);
  }
}

/** The one failure past the commit that rejects through both doors: a half-built scene must not look entered. */
export const ENTER_HOOK = "Scene onEnter hook";
