import { devWarn, kernelOf, type FrameRecord, type Kernel } from "../../core/internal.js";
import { buildStamp } from "./build-stamp.js";
import { checkpoint, restore, type AnyEngine, type Checkpoint } from "./checkpoint.js";
import { hashState } from "./checksum.js";
import { DesyncError, USUAL_CAUSES } from "./desync-error.js";
import { STATE_LAYOUT, unpackFrames, type Replay } from "./replay-format.js";
import { ReplayGate } from "./replay-gate.js";
import { readStart, writeStart } from "./replay-start.js";
import { takeTime } from "./resimulate.js";

const FIRST_CHECKPOINT_SPACING = 300;
const MAX_CHECKPOINTS = 32;

/** Moves an engine along a replay, checking it against the recorded checksums. */
export class ReplayPlayer {
  /** How many of the replay's frames have run. */
  frame = 0;
  readonly records: readonly FrameRecord[];
  private readonly kernel: Kernel;
  private readonly gate = new ReplayGate();
  private readonly checksums: ReadonlyMap<number, string>;
  private readonly build: string;
  private readonly verifies: boolean;
  private checkpoints: Checkpoint[] = [];
  private spacing = FIRST_CHECKPOINT_SPACING;
  private changesPassed = 0;
  private furthest = 0;
  private lastAgreed = 0;

  constructor(
    private readonly engine: AnyEngine,
    private readonly replay: Replay,
    build: string | undefined,
    private readonly loadTimeoutMs: number,
  ) {
    this.kernel = kernelOf(engine);
    this.records = unpackFrames(replay.frames);
    this.build = build ?? buildStamp(this.kernel);
    this.checksums = new Map(replay.checksums);
    this.verifies = replay.stateLayout === STATE_LAYOUT;
  }

  /** The earliest frame that can be reached again: no restore crosses a change of scene. */
  get oldestFrame(): number {
    return this.checkpoints[0] ? this.checkpoints[0].frame - this.replay.start.frame : this.frame;
  }

  /** Takes on the recording's clock and seeds. An engine that stands elsewhere is left as it was. */
  begin(): void {
    const { kernel, replay } = this;
    if (!this.verifies)
      devWarn(
        "playReplay: this replay is from another version of Reprise, so it plays without its checksums.",
      );
    const own = readStart(kernel);
    writeStart(kernel, replay.start);
    if (!this.verifies || hashState(kernel.simulationState()) === replay.start.checksum) return;
    writeStart(kernel, own);
    throw this.desync(
      `the engine does not stand where the recording began. Start it with the same plugins, scenes and seed (${replay.seed}).`,
      false,
    );
  }

  /** Makes the engine the replay's until the returned function is called. */
  hold(): () => void {
    const { kernel, gate } = this;
    const release = takeTime("playReplay", kernel, "a replay");
    const outerGate = kernel.sceneGate;
    kernel.sceneGate = gate;
    const stopWatching = kernel.onSceneCommit.add(() => {
      this.checkpoints = [];
      gate.noteCommit();
    });
    return () => {
      stopWatching();
      kernel.sceneGate = outerGate;
      gate.open();
      release();
    };
  }

  /** Whether a scene change must be waited for before the next frame. */
  get mustWait(): boolean {
    return this.replay.sceneChanges[this.changesPassed]?.[0] === this.frame;
  }

  /** Lets through the scene changes that the recording saw after this frame. */
  async passSceneChanges(): Promise<void> {
    while (this.mustWait) {
      const step = this.replay.sceneChanges[this.changesPassed]![1];
      if (!(await this.gate.pass(step, this.loadTimeoutMs))) {
        throw this.desync(
          `the recording changed scene after frame ${this.frame}, and this run did not within ${this.loadTimeoutMs} ms. Either the load failed, or the change came from outside the game: UI must ask for one through input.command.`,
          false,
        );
      }
      this.changesPassed++;
    }
  }

  /** Runs the next frame. */
  step(present: boolean): void {
    const { kernel } = this;
    this.keepCheckpoint();
    this.gate.repeating = this.frame < this.furthest;
    const expected = this.verifies ? this.checksums.get(this.frame + 1) : undefined;
    let actual: string | undefined;
    // Hashed where the recorder hashes: before a transition that ends on this frame switches the scenes.
    const stopHashing = kernel.frames.onEnd.add(() => {
      if (expected !== undefined) actual = hashState(kernel.simulationState());
    });
    try {
      // A transition moves on shown frames only.
      kernel.frames.simulate(this.records[this.frame]!, present || kernel.stage.inTransition);
    } finally {
      stopHashing();
    }
    this.gate.repeating = false;
    this.furthest = Math.max(this.furthest, ++this.frame);
    this.verify(expected, actual);
  }

  /** Runs on to `frame`, going back to a checkpoint first if that is behind. */
  async runTo(frame: number, present: boolean): Promise<void> {
    const loopFrame = this.replay.start.frame + frame;
    const hasMoved = this.kernel.counters.frame !== this.replay.start.frame + this.frame;
    const from =
      frame < this.frame || hasMoved
        ? this.checkpoints.findLast((each) => each.frame <= loopFrame)
        : undefined;
    if (from) {
      restore(this.engine, from);
      this.frame = from.frame - this.replay.start.frame;
    }
    for (;;) {
      if (this.mustWait) await this.passSceneChanges();
      if (this.frame >= frame) break;
      this.step(present);
    }
    if (this.frame === this.replay.length) this.verify(this.replay.finalChecksum);
  }

  private keepCheckpoint(): void {
    const last = this.checkpoints.at(-1);
    if (this.kernel.stage.inTransition || (last && this.kernel.counters.frame < last.frame + this.spacing))
      return;
    this.checkpoints.push(checkpoint(this.engine));
    if (this.checkpoints.length <= MAX_CHECKPOINTS) return;
    // A long replay keeps as many checkpoints as a short one, further apart.
    this.checkpoints = this.checkpoints.filter((_, i) => i % 2 === 0);
    this.spacing *= 2;
  }

  private verify(expected: string | undefined, actual?: string): void {
    if (expected === undefined || !this.verifies) return;
    if ((actual ?? hashState(this.kernel.simulationState())) !== expected) {
      throw this.desync(
        `frame ${this.frame} differs from the recording, which last agreed on frame ${this.lastAgreed}.`,
        true,
      );
    }
    this.lastAgreed = this.frame;
  }

  private desync(what: string, listCauses: boolean): DesyncError {
    const builds = `The likely cause is another build: it was recorded with "${this.replay.build}", and this is "${this.build}".`;
    const lines = [`playReplay: ${what}`];
    if (this.build !== this.replay.build) lines.push(builds);
    if (listCauses) lines.push(`${USUAL_CAUSES} syncTest names the field.`);
    return new DesyncError(lines.join("\n"), this.replay.start.frame + this.frame);
  }
}
