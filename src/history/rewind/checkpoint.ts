import type { Engine, Scene } from "../../core/index.js";
import { describeValue, kernelOf, type Kernel } from "../../core/internal.js";
import { capture, type Capture } from "./capture.js";
import { writeBack } from "./write-back.js";

/** The whole simulation at one moment. It holds the live objects, so it serves the engine that made it only. */
export interface Checkpoint {
  /** The loop's frame count when it was taken. */
  readonly frame: number;
  /** An estimate of the memory that it holds. */
  readonly byteLength: number;
}

/** Any engine, whatever its scene registry. */
export type AnyEngine = Pick<Engine, "context" | "loop">;

class EngineCheckpoint implements Checkpoint {
  static readonly transient = true;
  readonly frame: number;
  readonly byteLength: number;
  /** New with each change of a scene's state, so they tell one run of a scene from the next. */
  readonly runs: unknown[];

  constructor(
    readonly kernel: Kernel,
    readonly scenes: Scene[],
    readonly state: Capture,
  ) {
    this.frame = kernel.counters.frame;
    this.byteLength = state.byteLength;
    this.runs = scenes.map(runOf);
  }
}

function runOf(scene: Scene): unknown {
  return scene._run?.epoch;
}

/** Copies the whole simulation. Call it between frames. */
export function checkpoint(engine: AnyEngine): Checkpoint {
  const kernel = kernelOf(engine);
  kernel.requireAtRest("checkpoint");
  kernel.keepsHistory = true;
  const state = kernel.simulationState();
  return new EngineCheckpoint(kernel, [...state.scenes], capture(state));
}

function servicesOf(kernel: Kernel, scenes: Scene[]): unknown[] {
  const services = [...kernel.context._simulated.values()];
  for (const scene of scenes) services.push(...scene._scoped.values());
  return services;
}

const isSameList = (a: unknown[], b: unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** `Component.use` caches its answers, and one of them may be a service of the future that was undone. */
function forgetServices(scenes: Scene[]): void {
  for (const scene of scenes) {
    for (const entity of scene.entities)
      for (const component of entity._attached) component._services = undefined;
  }
}

const names = (scenes: Scene[]): string => scenes.map((scene) => `"${scene.name}"`).join(", ") || "none";

/**
 * Writes a checkpoint back into the same objects, with no hook and no event. Any checkpoint may be restored
 * any number of times, in any order. A restore that is refused changes nothing.
 */
export function restore(engine: AnyEngine, saved: Checkpoint): void {
  const kernel = kernelOf(engine);
  if (!(saved instanceof EngineCheckpoint)) {
    throw new TypeError(`restore: expected the result of checkpoint(engine), got ${describeValue(saved)}.`);
  }
  if (saved.kernel !== kernel) {
    throw new Error(
      "restore: this checkpoint is from another engine. To move a game between engines, use saveGame and loadGame.",
    );
  }
  kernel.requireAtRest("restore");
  const scenes = kernel.stage.simulated();
  if (
    scenes.length !== saved.scenes.length ||
    scenes.some((scene, i) => scene !== saved.scenes[i] || runOf(scene) !== saved.runs[i])
  ) {
    throw new Error(
      `restore: the scenes have changed since this checkpoint (then ${names(saved.scenes)}; now ${names(scenes)}). Take a new one after each scene change.`,
    );
  }

  const entitiesBefore = scenes.map((scene) => scene._entities.items.slice());
  const servicesBefore = servicesOf(kernel, scenes);
  const restorables = writeBack(saved.state);
  for (let i = 0; i < restorables.length; i++) restorables[i]!._afterRestore?.();
  kernel.guests.afterRestore(entitiesBefore.length === 1 ? entitiesBefore[0]! : entitiesBefore.flat());
  if (!isSameList(servicesBefore, servicesOf(kernel, scenes))) forgetServices(scenes);
  kernel.queries._invalidate();
  kernel.logger.setFrame(kernel.counters.frame);
  // The state is back whatever one hook does, so the others must still hear of it.
  let failure: { error: unknown } | undefined;
  for (let i = 0; i < restorables.length; i++) {
    const object = restorables[i]!;
    try {
      if (typeof object.onRestore === "function") object.onRestore();
    } catch (error) {
      kernel.boundary.reportLifecycleError(error, { kind: `${object.constructor?.name} onRestore` });
      failure ??= { error };
    }
  }
  kernel.onRestored.run();
  if (failure) throw failure.error;
}
