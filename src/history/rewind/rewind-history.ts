import { ServiceKey } from "../../core/index.js";
import { kernelOf, requireInteger, type FrameRecord, type Kernel } from "../../core/internal.js";
import { checkpoint, restore, type AnyEngine } from "./checkpoint.js";
import { keepRecord, resimulate } from "./resimulate.js";
import { Timeline } from "./timeline.js";

/** How much a history keeps. */
export interface HistoryLimits {
  readonly seconds: number;
  readonly checkpointEvery: number;
  readonly maxBytes: number;
}

/** The recent past of a running game. A change of the simulated scenes, or a restore by hand, empties it. */
export class RewindHistory {
  /** While true, ticks show the present frame and simulate nothing. Seeking still works. */
  paused = false;
  /** @internal */
  _rewinding = false;
  private readonly kernel: Kernel;
  private readonly timeline = new Timeline();
  private seeking = false;

  /** @internal */
  constructor(
    private readonly engine: AnyEngine,
    private readonly limits: HistoryLimits,
  ) {
    this.kernel = kernelOf(engine);
  }

  /** The frame that the game stands on. */
  get frame(): number {
    return this.kernel.counters.frame;
  }

  /** The earliest frame that `seek` can reach. */
  get oldestFrame(): number {
    return this.timeline.oldestFrame ?? this.frame;
  }

  /** The latest. It is ahead of `frame` after a seek backward, until play goes on and replaces that future. */
  get newestFrame(): number {
    return Math.max(this.timeline.newestFrame ?? 0, this.frame);
  }

  /** Whether the plugin's `action` is running time backward. For views: the simulation must not read it. */
  get isRewinding(): boolean {
    return this._rewinding;
  }

  /** An estimate of the memory that the history holds. */
  get byteLength(): number {
    return this.timeline.byteLength;
  }

  /** Goes to the end of a kept frame, backward or forward. From inside a frame, it waits for that frame's end. */
  seek(frame: number): void {
    requireInteger("RewindHistory.seek", "frame", frame, 0);
    if (this.kernel.frames.resimulating) return;
    this.requireOwnTime("seek");
    if (frame < this.oldestFrame || frame > this.newestFrame) {
      throw new RangeError(
        `RewindHistory.seek: frame ${frame} is not kept. Choose one from ${this.oldestFrame} to ${this.newestFrame}, or keep more seconds.`,
      );
    }
    this.kernel.frames.betweenFrames(() => this.goTo(frame));
  }

  /** Goes back this many frames, or as far as the history reaches. From inside a frame, it waits for its end. */
  rewind(frames: number): void {
    requireInteger("RewindHistory.rewind", "frames", frames, 0, "To go forward, use seek.");
    if (this.kernel.frames.resimulating) return;
    this.requireOwnTime("rewind");
    this.kernel.frames.betweenFrames(() => this.goTo(this.frame - frames));
  }

  /**
   * Keeps a change that was made between frames, such as an edit in a debugger. Without this, a seek that
   * passes over the present frame would resimulate it without the change.
   */
  keepChanges(): void {
    this.kernel.frames.betweenFrames(() => {
      if (this.kernel.timeOwner !== undefined || this.kernel.stage.inTransition) return;
      this.timeline.truncate(this.frame);
      this.timeline.addCheckpoint(checkpoint(this.engine));
    });
  }

  /** Forgets the past, so that the player cannot rewind beyond this point. */
  clear(): void {
    if (!this.seeking) this.timeline.clear();
  }

  /** @internal What the frame that led to `frame` read from outside, if it is kept. */
  _recordOf(frame: number): FrameRecord | undefined {
    return this.timeline.recordOf(frame);
  }

  /** @internal Visits a kept frame for `look`, and comes back to the present exactly as it was. */
  _peek<T>(frame: number, look: () => T): T {
    const present = checkpoint(this.engine);
    try {
      this.goTo(frame);
      return look();
    } finally {
      this.seeking = true;
      try {
        restore(this.engine, present);
      } finally {
        this.seeking = false;
      }
    }
  }

  /** @internal Starts recording. Returns the function that stops it. */
  _attach(): () => void {
    const { frames, onSceneCommit, onRestored } = this.kernel;
    const removers = [
      frames.onStart.add(() => this.beforeFrame()),
      frames.onEnd.add((record) => this.seeking || this.timeline.addRecord(keepRecord(record))),
      onSceneCommit.add(() => this.clear()),
      onRestored.add(() => this.clear()),
    ];
    return () => {
      for (const remove of removers) remove();
      this.clear();
    };
  }

  private beforeFrame(): void {
    if (this.seeking) return;
    if (this.kernel.timeOwner !== undefined) return this.clear();
    const { timeline, limits } = this;
    timeline.truncate(this.frame);
    // A frame that threw, or that a stop cut short, left no record, and the run is broken there.
    if (timeline.newestFrame !== this.frame) timeline.clear();
    if (timeline.framesSinceCheckpoint < limits.checkpointEvery || this.kernel.stage.inTransition) return;
    timeline.addCheckpoint(checkpoint(this.engine));
    timeline.trim(limits.seconds * 1000, limits.maxBytes);
    // Twice, as the game may be rewound for as long as it was played.
    this.kernel.historyFrames = Math.max(this.kernel.historyFrames, 2 * (this.frame - this.oldestFrame));
  }

  private goTo(wanted: number): void {
    const frame = Math.min(Math.max(wanted, this.oldestFrame), this.newestFrame);
    const route = frame === this.frame ? undefined : this.timeline.routeTo(frame);
    if (!route) return;
    // A short step back is likely to be followed by another, which then need not start from so far away.
    const isStepBack = frame < this.frame && this.frame - frame < this.limits.checkpointEvery;
    const spacing = Math.ceil(Math.sqrt(this.limits.checkpointEvery));
    this.seeking = true;
    try {
      resimulate(this.engine, route.start, route.records, (index) => {
        if (isStepBack && (index + 1) % spacing === 0 && !this.kernel.stage.inTransition)
          this.timeline.addWaypoint(checkpoint(this.engine));
      });
    } finally {
      this.seeking = false;
    }
  }

  private requireOwnTime(method: string): void {
    const owner = this.kernel.timeOwner;
    if (owner !== undefined)
      throw new Error(`RewindHistory.${method}: ${owner} is running on this engine. Stop it first.`);
  }
}

/** The history that `RewindPlugin` keeps. */
export const RewindKey = new ServiceKey<RewindHistory>("rewind", { missingHint: "Install RewindPlugin." });
