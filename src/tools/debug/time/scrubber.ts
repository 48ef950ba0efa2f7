import { ServiceKey, type Engine } from "../../../core/index.js";
import { kernelOf, requireInteger, type Kernel } from "../../../core/internal.js";
import type { Replay, RewindHistory, StateDifference } from "../../../history/rewind/index.js";
import { diffFields, StateTrace } from "../../../history/rewind/internal.js";
import { RunRecording } from "./run-recording.js";

/** The inspector's clock, as far as the scrubber needs it. */
export interface FrozenClock {
  isFrozen(): boolean;
  thaw(): void;
}

/** The debugger's hold on time: what the bar at the foot of the panel does, for use from code. */
export class Scrubber {
  private readonly kernel: Kernel;
  private readonly recording: RunRecording;
  private known: readonly StateDifference[] | undefined = undefined;
  private stepping = false;

  /** @internal */
  constructor(
    private readonly engine: Engine,
    private readonly history: RewindHistory,
    private readonly clock: FrozenClock,
  ) {
    this.kernel = kernelOf(engine);
    this.recording = new RunRecording(engine);
  }

  /** The frame that is shown. */
  get frame(): number {
    return this.history.frame;
  }

  /** The earliest frame that `seek` can reach. */
  get oldestFrame(): number {
    return this.history.oldestFrame;
  }

  /** The latest. It stays ahead of `frame` after a seek, until play or an edit replaces that future. */
  get newestFrame(): number {
    return this.history.newestFrame;
  }

  /** Whether time stands still, by `pause` or by the inspector's `freeze`. */
  get paused(): boolean {
    return this.history.paused || this.clock.isFrozen();
  }

  /** @internal Why time cannot be moved just now, if it cannot. */
  get _obstacle(): string | undefined {
    const { timeOwner, stage } = this.kernel;
    if (timeOwner !== undefined) return `${timeOwner} is running`;
    return stage.inTransition ? "a scene transition is under way" : undefined;
  }

  /** @internal Whether the replay ends at an edit. */
  get _replayIsCutShort(): boolean {
    return this.recording.isCutShort;
  }

  /** Stops the simulation. The picture is still drawn. */
  pause(): void {
    this.requireTime("pause");
    this.history.paused = true;
  }

  /** Plays on from the frame that is shown, with live input. */
  resume(): void {
    if (this.clock.isFrozen()) this.clock.thaw();
    this.history.paused = false;
  }

  /** Pauses on a frame, or on the nearest that is kept. */
  seek(frame: number): void {
    requireInteger("Scrubber.seek", "frame", frame, 0);
    this.requireRest("seek");
    const { history } = this;
    const target = Math.min(Math.max(frame, history.oldestFrame), history.newestFrame);
    history.paused = true;
    if (target === history.frame) return;
    // So that coming back to the present finds it exactly, with whatever was changed between frames.
    if (history.frame === history.newestFrame) history.keepChanges();
    history.seek(target);
    this._show();
  }

  /** Pauses, and goes one frame on: through the kept future while there is one, and then into a new frame. */
  stepForward(): void {
    this.requireRest("stepForward");
    if (this.frame < this.newestFrame) return this.seek(this.frame + 1);
    this.history.paused = this.stepping = true;
    try {
      this.engine.loop.tick(this.engine.loop.fixedTimestep * 1000);
    } finally {
      this.stepping = false;
    }
  }

  /** Pauses, and goes one frame back if one is kept. */
  stepBack(): void {
    this.seek(Math.max(0, this.frame - 1));
  }

  /** The fields that the shown frame changed, the game's own first. Empty on the oldest frame. */
  changes(): readonly StateDifference[] {
    this.requireRest("changes");
    if (this.known) return this.known;
    if (this.frame <= this.oldestFrame) return [];
    const fields = (): Map<string, string> => new StateTrace(this.kernel.simulationState()).fields();
    const after = fields();
    return (this.known = diffFields(this.history._peek(this.frame - 1, fields), after));
  }

  /** The run up to the shown frame, or up to the first edit, for `playReplay`. */
  exportReplay(): Replay {
    const replay = this.recording.replay();
    if (replay) return replay;
    throw new Error("Scrubber.exportReplay: nothing is recorded yet. Play a frame of a scene first.");
  }

  /** Runs `change` on the game's state, and makes the result part of the history. The kept future is dropped. */
  edit(change: () => void): void {
    this.requireRest("edit");
    this.recording.endWith(change);
    this.history.keepChanges();
    this.known = undefined;
    this._show();
  }

  /** @internal Draws the present state, when no tick is coming that would. */
  _show(): void {
    const { frames, stage } = this.kernel;
    const isStill = this.clock.isFrozen() || !this.engine.loop.isRunning;
    if (isStill && !frames.running && !stage.inTransition) frames.present(0);
  }

  /** @internal */
  _attach(): () => void {
    const { history, kernel } = this;
    const forget = (): void => void (this.known = undefined);
    const removers = [
      this.recording.attach(),
      kernel.frames.onStart.add(forget),
      kernel.onRestored.add(forget),
      // On a frozen clock every tick is a step that someone asked for, and a pause must not swallow it.
      this.engine.loop._addDriver({
        tick: (dtMs, next) => {
          if (!history.paused || !(this.stepping || this.clock.isFrozen())) return next(dtMs);
          history.paused = false;
          try {
            next(dtMs);
          } finally {
            history.paused = true;
          }
        },
      }),
    ];
    return () => removers.forEach((remove) => remove());
  }

  private requireTime(method: string): void {
    const owner = this.kernel.timeOwner;
    if (owner !== undefined)
      throw new Error(`Scrubber.${method}: ${owner} is running on this engine. Stop it first.`);
  }

  private requireRest(method: string): void {
    this.requireTime(method);
    this.kernel.requireAtRest(`Scrubber.${method}`);
  }
}

/** The scrubber of `DebugPlugin`, once the engine has started. */
export const ScrubberKey = new ServiceKey<Scrubber>("debugScrubber", { missingHint: "Install DebugPlugin." });
