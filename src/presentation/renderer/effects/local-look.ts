import {
  type EngineContext,
  makeGlobalScopedQueue,
  type Process,
  ProcessSystemKey,
} from "../../../core/index.js";
import type { Decorated } from "./decorated.js";
import type { EffectHandle } from "./effect-handle.js";

/**
 * Effects that belong to one player's display: those over the whole canvas, and those that transient code puts on a
 * scene or a layer. They fade on the engine's time, so a pause menu can blur the scene that it has paused.
 */
export class LocalLook implements Decorated {
  static transient = true;

  _effects: readonly EffectHandle[] | undefined = undefined;
  _mask = undefined;

  constructor(private readonly owner: { readonly context: EngineContext }) {}

  _changed(): void {}

  _run(process: Process): void {
    makeGlobalScopedQueue(this.owner.context.resolve(ProcessSystemKey)).run(process);
  }
}
