import { engineClasses } from "../capture/engine-classes.js";
import { Entity } from "../world/entity.js";
import { ProcessComponent, type ProcessRunOptions } from "./process-component.js";
import type { ProcessSlot, ProcessSlotConfig } from "./process-slot.js";
import type { Process } from "./process.js";

/** An entity that is there only to hold timers. Destroying it cancels them all. */
export class TimerEntity extends Entity {
  override setup(): void {
    this.add(new ProcessComponent());
  }

  /** Schedules a process and returns it. */
  run<P extends Process>(process: P, options?: ProcessRunOptions): P {
    return this.get(ProcessComponent).run(process, options);
  }

  /** Makes a reusable timer, not yet started. */
  slot(config?: ProcessSlotConfig): ProcessSlot {
    return this.get(ProcessComponent).slot(config);
  }

  /** Cancels a slot for good. Returns `false` for one that is not, or no longer, this entity's. */
  removeSlot(slot: ProcessSlot): boolean {
    return this.tryGet(ProcessComponent)?.removeSlot(slot) ?? false;
  }

  /** Cancels the processes and slots that have this tag, or all of them. */
  cancel(tag?: string): void {
    this.tryGet(ProcessComponent)?.cancel(tag);
  }
}

engineClasses({ TimerEntity });
