import type { Engine } from "../../core/index.js";
import { kernelOf, wallClockMs, type FrameRecord, type Kernel } from "../../core/internal.js";
import { InputManagerKey } from "../../gameplay/input/index.js";
import { InputWatch } from "../../gameplay/input/internal.js";
import { checkpoint, restore, type Checkpoint, type Replay } from "../../history/rewind/index.js";
import { bookmarkOf } from "../../history/rewind/internal.js";
import { answersOn, recordOf, type Move } from "./moves.js";

/** A checkpoint whose scenes are kept until it is released. */
export interface HeldCheckpoint {
  readonly saved: Checkpoint;
  readonly release: () => void;
  /** The last of the moves that led to it. */
  readonly played: PlayedMove | undefined;
}

/** A list of moves, newest first, whose older part checkpoints share. */
interface PlayedMove {
  readonly move: Move;
  /** How many of its frames have begun. */
  frames: number;
  readonly previous: PlayedMove | undefined;
}

/** The way from the start to the frame that began last, that frame included. */
export interface InputPath {
  readonly moves: readonly Move[];
  /** How far a change of scene has got since that frame began. */
  readonly sceneSteps: readonly Replay["sceneChanges"][number][1][];
}

const NO_STEPS = [] as const;
const LOAD_TIMEOUT_MS = 30_000;
const MAX_TRANSITION_FRAMES = 3600;

/** Gives the event loop a turn. */
export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Owns an engine's time: simulates moves without drawing, and restores checkpoints. */
export class Simulator {
  readonly kernel: Kernel;
  readonly start: HeldCheckpoint;
  /** The first error that the game has raised since the last `goTo`. */
  thrown: { readonly error: unknown } | undefined = undefined;
  /** How many frames have been simulated, and the time that they took. */
  frames = 0;
  simulatingMs = 0;
  /** Runs when a change of scenes has been made, before any frame of the new scene. */
  onSceneCommit = (): void => {};
  private readonly watch: InputWatch | undefined;
  private isAtStart = true;
  private played: PlayedMove | undefined = undefined;
  private sceneSteps: InputPath["sceneSteps"] = NO_STEPS;
  private readonly undo: (() => void)[];
  private readonly fail = (error: unknown): void => void (this.thrown ??= { error });

  constructor(readonly engine: Engine) {
    const kernel = (this.kernel = kernelOf(engine));
    kernel.time.requireFree("explore");
    kernel.requireAtRest("explore");
    if (kernel.stage.simulated().length === 0)
      throw new Error("explore: the engine has no scene. Start it, and await the first playable scene.");
    this.start = this.checkpoint();
    kernel.boundary._divert = this.fail;
    const input = engine.context.tryResolve(InputManagerKey);
    this.watch = input && new InputWatch(input);
    this.undo = [
      () => this.watch?.stop(),
      kernel.onSceneLoaded.add(() => (this.sceneSteps = [...this.sceneSteps, "loaded"])),
      kernel.onSceneCommit.add(() => {
        this.sceneSteps = [...this.sceneSteps, "committed"];
        this.onSceneCommit();
      }),
      kernel.time.acquire("explore", { name: "the explorer" }),
      engine.loop._addDriver({
        tick: (dtMs) => {
          // Read and dropped: the explorer has the controls.
          kernel.frames.sample(dtMs);
          if (this.isAtStart) kernel.frames.present(dtMs);
        },
      }),
      () => (kernel.boundary._divert = undefined),
      this.start.release,
    ];
  }

  /** Can be read in mid-frame. */
  get path(): InputPath {
    const moves: Move[] = [];
    for (let each = this.played; each; each = each.previous)
      if (each.frames > 0) moves.push({ ...each.move, frames: each.frames });
    return { moves: moves.reverse(), sceneSteps: this.sceneSteps };
  }

  checkpoint(): HeldCheckpoint {
    const saved = checkpoint(this.engine);
    return { saved, release: bookmarkOf(saved).hold(), played: this.played };
  }

  /** Gives `undefined` in a transition, and in a state that no checkpoint can hold, which `Detector.unsaveable` reports. */
  tryCheckpoint(): HeldCheckpoint | undefined {
    try {
      return this.checkpoint();
    } catch {
      return undefined;
    }
  }

  /** The input that the game has read since the last call. */
  takeReads(): string[] {
    return this.watch?.take() ?? [];
  }

  async finishTransition(): Promise<void> {
    for (let frame = 0; this.kernel.stage.inTransition && frame < MAX_TRANSITION_FRAMES; frame++)
      await this.play({ held: [], frames: 1 });
  }

  async goTo(checkpoint: HeldCheckpoint): Promise<void> {
    // No restore can be made inside a transition, so one that a finding has cut short is run to its end.
    await this.finishTransition();
    [this.played, this.sceneSteps] = [checkpoint.played, NO_STEPS];
    restore(this.engine, checkpoint.saved);
    this.thrown = undefined;
    this.isAtStart = checkpoint === this.start;
  }

  /** The records of a move's first frame and of its later frames, if it began now. */
  recordsOf(move: Move): [first: FrameRecord, later: FrameRecord] {
    const { answer } = move;
    const answers = answer === undefined ? [] : answersOn(this.kernel);
    const command = move.command ?? answers[answer! % answers.length];
    const input = recordOf(move);
    const later: FrameRecord = { dtMs: this.kernel.frames.fixedTimestep * 1000, input: [input], held: 0 };
    return [command ? { ...later, input: [{ ...input, commands: [command] }] } : later, later];
  }

  /** Returns how many frames ran: fewer than the move has, if the game threw or `stops` said so. */
  async play(move: Move, stops?: () => boolean): Promise<number> {
    const { frames: runner, stage } = this.kernel;
    const [first, later] = this.recordsOf(move);
    const played = (this.played = { move, frames: 0, previous: this.played });
    this.isAtStart = false;
    while (played.frames < move.frames) {
      this.sceneSteps = NO_STEPS;
      // A transition moves on shown frames only.
      const shows = stage.inTransition;
      const before = wallClockMs();
      try {
        runner.simulate(played.frames++ === 0 ? first : later, shows);
      } catch (error) {
        this.fail(error);
      }
      this.simulatingMs += wallClockMs() - before;
      if (!this.thrown && (stage.isChanging || (shows && !stage.inTransition))) await this.changeScenes();
      if (this.thrown || stops?.()) break;
    }
    this.frames += played.frames;
    return played.frames;
  }

  /** Restores the start state, and gives the engine's time back to its loop. */
  async release(): Promise<void> {
    try {
      if (!this.kernel.destroyed) await this.goTo(this.start);
    } finally {
      for (const undo of this.undo.splice(0)) undo();
    }
  }

  /** Loading takes no frames here, so that a path means the same on every run. */
  private async changeScenes(): Promise<void> {
    const { stage } = this.kernel;
    const host = globalThis.process as NodeJS.Process | undefined;
    // Games seldom await a change, so one that fails has no other caller to tell.
    host?.on?.("unhandledRejection", this.fail);
    try {
      const deadline = wallClockMs() + LOAD_TIMEOUT_MS;
      stage.goOn();
      do {
        await nextTask();
        if (wallClockMs() > deadline) this.fail(new Error("A scene did not load within 30 seconds."));
      } while (stage.isChanging && !stage.inTransition && !this.thrown);
    } finally {
      host?.off?.("unhandledRejection", this.fail);
    }
  }
}

/** A least-recently-used cache of checkpoints, limited in bytes. */
export class CheckpointCache {
  private readonly checkpoints = new Map<string, HeldCheckpoint>();
  private bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get(id: string): HeldCheckpoint | undefined {
    const checkpoint = this.checkpoints.get(id);
    if (checkpoint && this.checkpoints.delete(id)) this.checkpoints.set(id, checkpoint);
    return checkpoint;
  }

  /** May release any cached checkpoint, so call it only when none is in use. */
  trim(maxBytes = this.maxBytes): void {
    for (const [id, checkpoint] of this.checkpoints) {
      if (this.bytes <= maxBytes) return;
      this.checkpoints.delete(id);
      this.bytes -= checkpoint.saved.byteLength;
      checkpoint.release();
    }
  }

  add(id: string, checkpoint: HeldCheckpoint): HeldCheckpoint {
    this.checkpoints.set(id, checkpoint);
    this.bytes += checkpoint.saved.byteLength;
    return checkpoint;
  }
}
