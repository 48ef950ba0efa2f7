// Puts a loaded game in place of the running one, whatever the format of its file.
import {
  parkingOf,
  ambient,
  enterHook,
  leaveHook,
  messageOf,
  type HookObserver,
  type Kernel,
  type PlacedScene,
  type PreparedStage,
  type StageTransaction,
} from "../../../core/internal.js";
import {
  capture,
  putBack,
  runRestoreHooks,
  wasCaptured,
  type Capture,
  type Restorable,
} from "../../rewind/internal.js";
import { LoadError } from "../format/errors.js";
import type { LoadReport } from "../update/report.js";

/** A file that has been checked against this build. Making one touches nothing of the running game. */
export interface Load {
  /** Its scenes, built but not yet entered. */
  readonly placed: readonly PlacedScene[];
  readonly observer: HookObserver;
  readonly report: LoadReport;
  /**
   * Builds the saved game on a stage that the running one has left for now, and returns the objects that it has
   * written. Any that may be older than the load it must have captured first. If it throws, `undo` is called.
   */
  rebuild(transaction: StageTransaction): readonly object[];
  /** Takes back what `rebuild` wrote to objects that a checkpoint of the running game does not cover. */
  undo(): void;
}

export function asLoadError(error: unknown): LoadError {
  if (error instanceof LoadError) return error;
  const message = `loadGame: the saved game could not be rebuilt, so the running one is as it was. ${messageOf(error)}`;
  return new LoadError("failed", message, { cause: error });
}

/** What lives outside JavaScript belongs to one game's scenes, and the other never touched it. */
const fieldsOnly = (state: Capture): Capture => ({ ...state, externals: [] });

function rebuildAsSimulation(kernel: Kernel, load: Load, transaction: StageTransaction): readonly object[] {
  enterHook(null, false, kernel);
  ambient.observer = load.observer;
  try {
    kernel.tasks.clear();
    return load.rebuild(transaction);
  } catch (error) {
    kernel.tasks.clear();
    load.undo();
    transaction.cancel();
    throw error;
  } finally {
    ambient.observer = undefined;
    // A callback that was due when the game was saved is due in its next frame.
    kernel.tasks.holding(leaveHook);
  }
}

/** Rebuilds the saved game beside the running one, and only if that comes out right ends the running one. */
export function swapIn(kernel: Kernel, load: Load, prepared: PreparedStage): void {
  const running = capture(kernel.simulationState());
  let transaction: StageTransaction;
  try {
    transaction = prepared.begin();
  } catch (cause) {
    throw new LoadError("failed", `loadGame: ${messageOf(cause)}`, { cause });
  }
  let loaded: Restorable[];
  const release = kernel.time.acquire("loadGame", { name: "a load", rebuilds: true });
  try {
    let written: readonly object[];
    try {
      written = rebuildAsSimulation(kernel, load, transaction);
    } catch (error) {
      const restorables = putBack(kernel, running);
      release();
      runRestoreHooks(kernel, restorables);
      throw asLoadError(error);
    }
    // The old scenes end in their own state, and whatever their last hooks do to shared objects is undone.
    const without = load.placed.map(({ scene }) => scene);
    const shared = capture([kernel.simulationState(), written.filter(wasCaptured)], { without });
    transaction.commit(() => {
      putBack(kernel, fieldsOnly(running));
      kernel.onLoading.run();
    });
    const hooked = (written as Restorable[]).filter((object) => object.onRestore !== undefined);
    loaded = [...new Set([...hooked, ...putBack(kernel, fieldsOnly(shared))])];
  } finally {
    release();
  }
  parkingOf(kernel).afterRestore([]);
  kernel.queries._invalidate();
  kernel.logger.setFrame(kernel.counters.frame);
  for (const warning of load.report.warnings) kernel.logger.warn("save", `loadGame: ${warning}`);
  // The game is loaded, whatever a view makes of that.
  for (const error of runRestoreHooks(kernel, loaded))
    load.report.warnings.push(`An onRestore threw: ${messageOf(error)}`);
  transaction.announce();
  kernel.onRestored.run();
}
