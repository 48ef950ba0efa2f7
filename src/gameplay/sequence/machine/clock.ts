import { engineClasses } from "../../../core/internal.js";
import { WaitLists } from "./wait-lists.js";

/** Bounds the work of one frame under a huge time scale. Ticks beyond it are dropped. */
const MAX_TICKS_AT_ONCE = 1024;

/** One of a scene's three tick counters, with the playbacks that sleep on it. */
export class Clock {
  now = 0;
  /** By the tick on which they wake. */
  readonly sleepers = new WaitLists<number>();
  /** The seconds that the running tick stands for. */
  dt = 0;
  private owedTicks = 0;
  private owedSeconds = 0;

  /** Takes one step or frame at a time scale, sets `dt`, and returns how many whole ticks are now due. */
  accrue(seconds: number, scale: number): number {
    this.owedTicks += scale;
    this.owedSeconds += seconds * scale;
    // Ten steps at a scale of 0.1 sum to a hair under one.
    const ticks = Math.floor(this.owedTicks + 1e-9);
    if (ticks === 0) return 0;
    this.dt = this.owedSeconds / this.owedTicks;
    this.owedTicks = this.owedTicks - ticks > 1e-9 ? this.owedTicks - ticks : 0;
    this.owedSeconds = this.owedTicks * this.dt;
    return Math.min(ticks, MAX_TICKS_AT_ONCE);
  }
}

engineClasses({ SequenceClock: Clock });
