import { requireFinite } from "../../core/internal.js";

const WINDOW = 120;

/** Rolling measurements by name. Each keeps its latest 120 samples. */
export class StatsStore {
  /** Measurements are never simulation state, even in a component's field. */
  static readonly transient = true;
  private readonly series = new Map<string, { samples: Float64Array; count: number }>();

  /** Adds a sample, which pushes out the oldest once there are 120. */
  push(key: string, value: number): void {
    requireFinite("StatsStore.push", "value", value);
    let series = this.series.get(key);
    if (!series) this.series.set(key, (series = { samples: new Float64Array(WINDOW), count: 0 }));
    series.samples[series.count++ % WINDOW] = value;
  }

  /** The mean of the kept samples, or 0 with none. */
  average(key: string): number {
    const series = this.series.get(key);
    return series ? series.samples.reduce((sum, each) => sum + each) / Math.min(series.count, WINDOW) : 0;
  }

  /** The newest sample, or 0 with none. */
  latest(key: string): number {
    const series = this.series.get(key);
    return series ? series.samples[(series.count - 1) % WINDOW]! : 0;
  }
}
