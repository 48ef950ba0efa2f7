// What a save needs of the scenes: to describe them, and to put others in their place.
import type { Kernel } from "../engine/kernel.js";
import { StageTransaction } from "./stage-transaction.js";
import { SceneRun } from "./scene-run.js";
import type { SceneStage } from "./scene-stage.js";
import { SceneState } from "./scene-state.js";
import type { Scene } from "./scene.js";

/** `"director"` is the bottom of the stack and `"stack"` the rest of it. The other two are off the stack. */
export type ScenePlace = "director" | "stack" | "retained" | "preloaded";

/** A scene and where it goes. */
export interface PlacedScene {
  readonly scene: Scene;
  readonly place: ScenePlace;
  /** What its `load` and `init` are given. */
  readonly data: unknown;
}

/** The simulated scenes, in the order of `kernel.stage.simulated()`. */
export function describeStage(kernel: Kernel): (PlacedScene & { readonly state: SceneState })[] {
  const stage = kernel.stage as SceneStage;
  return stage.simulated().map((scene) => {
    const { state, data } = scene._run!;
    const onStack = scene === stage.current ? "director" : "stack";
    const place =
      state === SceneState.Suspended ? "retained" : state === SceneState.Ready ? "preloaded" : onStack;
    return { scene, place, data, state };
  });
}

/** Scenes that have loaded off stage. Call one of the three methods. */
export interface PreparedStage {
  /**
   * Drops pending navigations, tears down every present scene (transient ones too), and installs the prepared
   * ones with `init` and `onEnter` and no other hook. An old scene's failure goes to `engine.onError`. A new
   * scene's is thrown, and leaves no scene at all. Call it between frames.
   */
  install(): void;
  /** Like `install`, but the present scenes only step aside until the new ones have proved sound. */
  begin(): StageTransaction;
  /** Releases all that the prepared scenes took. The running game never knew of them. */
  abandon(): void;
}

/** Runs plugin hooks, assets and `load` for fresh instances. If one fails, all are abandoned. */
export async function prepareStage(kernel: Kernel, scenes: readonly PlacedScene[]): Promise<PreparedStage> {
  const stage = kernel.stage as SceneStage;
  const { reports } = stage;
  const runs = scenes.map(({ scene, data }) => new SceneRun(stage, scene, data));
  let spent = false;
  const abandon = (): void => {
    if (!spent) for (const run of runs) run.end();
    spent = true;
  };
  try {
    for (const run of runs) await run.load();
  } catch (error) {
    abandon();
    throw error;
  }

  const place = (run: SceneRun, where: ScenePlace): void => {
    run.init();
    if (where === "preloaded") {
      run.preloading = Promise.resolve();
      stage.parked = [...stage.parked, run.scene];
    } else if (where === "retained") {
      run.started = true;
      run.activate(true);
      stage.remove(run.scene, true, true);
    } else stage.enter(run.scene, !stage.current, true);
  };

  const spend = (): void => {
    if (spent || kernel.destroyed || runs.some((run) => run.ended)) {
      abandon();
      throw new Error(
        "Cannot install these scenes: the engine was destroyed, or another game was loaded meanwhile.",
      );
    }
    spent = true;
  };

  const begin = (): StageTransaction => {
    spend();
    return new StageTransaction(stage, scenes);
  };

  const install = (): void => {
    spend();
    try {
      stage.clear(runs);
      runs.forEach((run, index) => reports.strictly(() => place(run, scenes[index]!.place)));
      for (const scene of stage.running) scene._pauseHeard = scene.isPaused;
    } catch (error) {
      stage.clear();
      throw error;
    } finally {
      kernel.onSceneCommit.run();
    }
  };
  return { install, begin, abandon };
}
