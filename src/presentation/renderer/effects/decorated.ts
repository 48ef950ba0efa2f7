import type { Process } from "../effects/processes.js";
import type { EffectHandle } from "./effect-handle.js";
import type { MaskHandle } from "./masks.js";

/** Whatever can carry effects and a mask: a visual, a layer, a scene, the renderer. */
export interface Decorated {
  _effects: readonly EffectHandle[] | undefined;
  _mask: MaskHandle | undefined;
  /** Says that an effect or a mask was added. */
  _changed(): void;
  /** Schedules a process on the owner's time. */
  _run(process: Process): void;
}

/** Leads to a {@link Decorated} that may be made only on the first write, since a read must change no state. */
export interface DecoratedSource {
  _decorated(create: boolean): Decorated | undefined;
}
