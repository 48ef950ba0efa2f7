import type { System } from "../../../core/index.js";
import { wallClockMs, type Kernel } from "../../../core/internal.js";
import type { StatsStore } from "../stats-store.js";
import type { DebugContributor } from "./contributor.js";

/** One system's mean cost for each shown frame. */
export interface SystemTiming {
  readonly name: string;
  readonly ms: number;
}

/** Measures the frame rate and each system, while the overlay is on. */
export class Profiler {
  /** Milliseconds since the last shown frame, by system name. A fixed system may run several times in one. */
  private readonly spent = new Map<string, number>();
  private lastMs: number | undefined = undefined;
  private readonly onTimed = (system: System, ms: number): void => {
    const { name } = system.constructor;
    if (!this.kernel.frames.resimulating) this.spent.set(name, (this.spent.get(name) ?? 0) + ms);
  };

  constructor(
    private readonly kernel: Kernel,
    private readonly stats: StatsStore,
  ) {}

  get fps(): number {
    const ms = this.stats.average("frame");
    return ms > 0 ? 1000 / ms : 0;
  }

  /** Dearest first. */
  get timings(): SystemTiming[] {
    return [...this.spent.keys()]
      .map((name) => ({ name, ms: this.stats.average(`system.${name}`) }))
      .sort((a, b) => b.ms - a.ms);
  }

  setRunning(on: boolean): void {
    const { scheduler } = this.kernel;
    if (on) scheduler._onTimed = this.onTimed;
    else if (scheduler._onTimed === this.onTimed) scheduler._onTimed = undefined;
    if (!on) this.lastMs = undefined;
  }

  /** Once for each shown frame. */
  sample(): void {
    const nowMs = wallClockMs();
    if (this.lastMs !== undefined) this.stats.push("frame", nowMs - this.lastMs);
    this.lastMs = nowMs;
    for (const [name, ms] of this.spent) {
      // A pause leaves the simulation's timings standing, to be read.
      if (ms === 0 && !this.kernel.simulating) continue;
      this.stats.push(`system.${name}`, ms);
      this.spent.set(name, 0);
    }
  }

  /** The HUD's own lines. */
  contributors(): DebugContributor[] {
    const count = (): number => {
      let total = 0;
      for (const scene of this.kernel.stage.running)
        for (const entity of scene.getEntities()) if (!entity.isDestroyed) total++;
      return total;
    };
    const line = (name: string, flag: string, lines: () => string[]): DebugContributor => ({
      name,
      flags: [flag],
      drawHud: (api) => api.isFlagEnabled(flag) && lines().forEach((text) => api.addLine(text)),
    });
    return [
      line("fps", "counter", () => [`FPS: ${Math.round(this.fps)}`]),
      line("entities", "count", () => [`Entities: ${count()}`]),
      line("timing", "breakdown", () =>
        this.timings.slice(0, 3).map(({ name, ms }) => `${name}: ${ms.toFixed(1)} ms`),
      ),
    ];
  }
}
