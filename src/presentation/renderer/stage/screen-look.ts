import { type EngineContext, transient } from "../../../core/index.js";
import { makeGlobalScopedQueue, type Process, ProcessSystemKey } from "../effects/processes.js";
import type { Decorated } from "../effects/decorated.js";
import type { EffectHandle } from "../effects/effect-handle.js";

/** The effects over the whole canvas. They belong to the player's display, and are not simulation state. */
export class ScreenLook implements Decorated {
  static transient = true;

  _effects: readonly EffectHandle[] | undefined = undefined;
  _mask = undefined;

  constructor(private readonly context: EngineContext) {}

  _changed(): void {
    for (const handle of this._effects ?? []) transient(handle);
  }

  _decorated(): Decorated {
    return this;
  }

  _run(process: Process): void {
    makeGlobalScopedQueue(this.context.resolve(ProcessSystemKey)).run(process);
  }
}
