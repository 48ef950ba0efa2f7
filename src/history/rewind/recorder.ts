import {
  devWarn,
  kernelOf,
  requireInteger,
  type FrameRecord,
  type Kernel,
  type SceneGate,
} from "../../core/internal.js";
import { buildStamp } from "./build-stamp.js";
import type { AnyEngine } from "./checkpoint.js";
import { hashState } from "./checksum.js";
import { packFrames, REPLAY_VERSION, STATE_LAYOUT, type Replay, type ReplayStart } from "./replay-format.js";
import { readStart } from "./replay-start.js";
import { keepRecord } from "./resimulate.js";

/** The second argument of {@link record}. */
export interface RecordOptions {
  /** Names this build of the game. Default: a hash of the source of the classes in play. */
  build?: string;
  /** Frames between checksums. Fewer finds a desync sooner, and costs more. Default 60. */
  checksumEvery?: number;
}

/** A recording under way. Frames that are rewound leave it, so it holds the run as it finally went. */
export interface Recorder {
  /** How many frames it holds. */
  readonly length: number;
  /** The replay so far. Recording goes on. */
  snapshot(): Replay;
  /** Ends the recording, and gives its replay. */
  stop(): Replay;
}

function isSameRecord(kept: FrameRecord | undefined, { dtMs, held, input }: Readonly<FrameRecord>): boolean {
  if (kept?.dtMs !== dtMs || kept.held !== held || kept.input.length !== input.length) return false;
  return input.every((each, i) => each === kept.input[i]);
}

class LiveRecorder implements Recorder {
  static readonly transient = true;
  private readonly start: ReplayStart;
  private readonly records: FrameRecord[] = [];
  private readonly checksums: Replay["checksums"] = [];
  private readonly sceneChanges: Replay["sceneChanges"] = [];
  private readonly removers: (() => void)[];
  private lastFrame = 0;
  private finished: Replay | undefined = undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly build: string,
    private readonly checksumEvery: number,
  ) {
    this.start = readStart(kernel);
    const outer = kernel.sceneGate;
    const gate: SceneGate = {
      admit: (begin) => (outer ? outer.admit(begin) : kernel.frames.resimulating || kernel.muted || begin()),
      beforeCommit: () => {
        const waiting = outer?.beforeCommit();
        return waiting ? waiting.then(() => this.noteChange("loaded")) : this.noteChange("loaded");
      },
    };
    kernel.sceneGate = gate;
    this.removers = [
      kernel.frames.onEnd.add((record) => this.add(record)),
      kernel.onSceneCommit.add(() => this.noteChange("committed")),
      kernel.onRestored.add(() => this.afterRestore()),
      // No input leads to a loaded game, so the recording cannot follow it there.
      kernel.onLoading.add(() => this.breakOff()),
      () => kernel.sceneGate === gate && (kernel.sceneGate = outer),
    ];
  }

  get length(): number {
    return this.finished?.length ?? this.lastFrame;
  }

  snapshot(): Replay {
    if (this.finished) return structuredClone(this.finished);
    const { frames, stage } = this.kernel;
    const held = this.records[this.lastFrame - 1]?.held ?? this.start.held;
    const isAsRecorded = !frames.running && !this.kernel.destroyed && stage.sampleHeld() === held;
    return this.assemble(isAsRecorded ? hashState(this.kernel.simulationState()) : undefined);
  }

  stop(): Replay {
    this.finish(this.snapshot());
    return this.snapshot();
  }

  private add(record: Readonly<FrameRecord>): void {
    const frame = (this.lastFrame = this.kernel.counters.frame - this.start.frame);
    // A seek repeats frames that are here already, and may yet come forward again to those after them.
    if (this.kernel.frames.resimulating && isSameRecord(this.records[frame - 1], record)) return;
    this.records.length = frame - 1;
    this.records.push(keepRecord(record));
    while ((this.checksums.at(-1)?.[0] ?? 0) >= frame) this.checksums.pop();
    if (frame % this.checksumEvery === 0)
      this.checksums.push([frame, hashState(this.kernel.simulationState())]);
  }

  private noteChange(step: "loaded" | "committed"): void {
    if (this.finished) return;
    this.sceneChanges.push([this.lastFrame, step]);
  }

  private afterRestore(): void {
    const frame = this.kernel.counters.frame - this.start.frame;
    const earliest = this.sceneChanges.findLast(([, step]) => step === "committed")?.[0] ?? 0;
    if (frame < earliest || frame > this.records.length) this.breakOff();
    else this.lastFrame = frame;
  }

  private breakOff(): void {
    if (this.finished) return;
    devWarn(
      `record: the game jumped to a state outside this recording, so it ends after ${this.lastFrame} frames. Start a new one.`,
    );
    this.finish(this.assemble(undefined));
  }

  private finish(replay: Replay): void {
    this.finished = replay;
    for (const remove of this.removers.splice(0)) remove();
  }

  private assemble(finalChecksum: string | undefined): Replay {
    const { start, lastFrame: length } = this;
    const replay: Replay = {
      format: "reprise-replay",
      version: REPLAY_VERSION,
      stateLayout: STATE_LAYOUT,
      build: this.build,
      seed: start.seeds.pinned ?? start.streams[0]?.seed ?? 0,
      fixedTimestep: this.kernel.frames.fixedTimestep,
      start,
      length,
      frames: packFrames(this.records.slice(0, length)),
      checksums: this.checksums.filter(([frame]) => frame <= length),
      sceneChanges: this.sceneChanges.filter(([frame]) => frame <= length),
      ...(finalChecksum !== undefined && { finalChecksum }),
    };
    return structuredClone(replay);
  }
}

/** Starts recording each frame's `dt` and input. Call it between frames. */
export function record(engine: AnyEngine, options: RecordOptions = {}): Recorder {
  const kernel = kernelOf(engine);
  const { checksumEvery = 60 } = options;
  requireInteger("record", "checksumEvery", checksumEvery, 1);
  kernel.requireAtRest("record");
  return new LiveRecorder(kernel, String(options.build ?? buildStamp(kernel)), checksumEvery);
}
