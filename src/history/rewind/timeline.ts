import type { FrameRecord } from "../../core/internal.js";
import type { Checkpoint } from "./checkpoint.js";

/** A checkpoint and the frames that follow it, up to the next checkpoint. */
export interface Stretch {
  readonly start: Checkpoint;
  readonly records: FrameRecord[];
}

const durationMs = (stretch: Stretch): number => stretch.records.reduce((sum, { dtMs }) => sum + dtMs, 0);

/** An unbroken run of past frames: a checkpoint now and then, and the records between. */
export class Timeline {
  private stretches: Stretch[] = [];
  /** Extra checkpoints inside one stretch, oldest first, for as long as the game is being stepped back through it. */
  private waypoints: Checkpoint[] = [];

  get oldestFrame(): number | undefined {
    return this.stretches[0]?.start.frame;
  }

  get newestFrame(): number | undefined {
    const last = this.stretches.at(-1);
    return last && last.start.frame + last.records.length;
  }

  get framesSinceCheckpoint(): number {
    return this.stretches.at(-1)?.records.length ?? Infinity;
  }

  get byteLength(): number {
    return this.stretches.reduce((sum, { start }) => sum + start.byteLength, 0);
  }

  addCheckpoint(start: Checkpoint): void {
    if (this.framesSinceCheckpoint === 0) this.stretches.pop();
    this.stretches.push({ start, records: [] });
  }

  addRecord(record: FrameRecord): void {
    this.stretches.at(-1)?.records.push(record);
  }

  /** Keeps a checkpoint of a frame on the latest route. */
  addWaypoint(waypoint: Checkpoint): void {
    this.waypoints.push(waypoint);
  }

  /** The shortest way to `frame`: where to start, and the frames to run from there. */
  routeTo(frame: number): Stretch | undefined {
    const stretch = this.stretchAt(frame);
    if (!stretch) return undefined;
    const first = stretch.start.frame;
    this.waypoints = this.waypoints.filter((each) => each.frame > first && each.frame <= frame);
    const start = this.waypoints.at(-1) ?? stretch.start;
    return { start, records: stretch.records.slice(start.frame - first, frame - first) };
  }

  /** The record of the frame that led to `frame`. */
  recordOf(frame: number): FrameRecord | undefined {
    const stretch = this.stretchAt(frame - 1);
    return stretch?.records[frame - 1 - stretch.start.frame];
  }

  /** Forgets what came after `frame`. */
  truncate(frame: number): void {
    if (this.waypoints.length > 0) this.waypoints = [];
    while (this.stretches.length > 0 && this.stretches.at(-1)!.start.frame > frame) this.stretches.pop();
    const last = this.stretches.at(-1);
    if (last && last.start.frame + last.records.length > frame)
      last.records.length = frame - last.start.frame;
  }

  /** Forgets the oldest stretches while the rest still cover `keepMs`, or the whole is above `maxBytes`. */
  trim(keepMs: number, maxBytes: number): void {
    let ms = this.stretches.reduce((sum, stretch) => sum + durationMs(stretch), 0);
    while (this.stretches.length > 1) {
      ms -= durationMs(this.stretches[0]!);
      // The margin absorbs the rounding of a sum of 1000/60ths.
      if (ms + 1e-6 < keepMs && this.byteLength <= maxBytes) return;
      this.stretches.shift();
    }
  }

  clear(): void {
    this.stretches = [];
    this.waypoints = [];
  }

  private stretchAt(frame: number): Stretch | undefined {
    return this.stretches.findLast(({ start }) => start.frame <= frame);
  }
}
