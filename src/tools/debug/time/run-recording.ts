import type { Engine } from "../../../core/index.js";
import { kernelOf, type Kernel } from "../../../core/internal.js";
import { record, type Recorder, type Replay } from "../../../history/rewind/index.js";

/** Records the run from its first frame in a scene, and again after each jump that no input explains. */
export class RunRecording {
  private readonly kernel: Kernel;
  private recorder: Recorder | undefined = undefined;
  private first = 0;
  private last = 0;
  /** The run as it stood before the first edit. A replay holds input only, so it cannot follow one. */
  private beforeEdit: Replay | undefined = undefined;

  constructor(private readonly engine: Engine) {
    this.kernel = kernelOf(engine);
  }

  get isCutShort(): boolean {
    return this.beforeEdit !== undefined;
  }

  attach(): () => void {
    const { frames, onLoading, onRestored, counters } = this.kernel;
    const removers = [
      frames.onStart.add(() => this.beforeFrame()),
      onLoading.add(() => this.drop()),
      onRestored.add(() => {
        if (this.recorder && (counters.frame < this.first || counters.frame > this.last)) this.drop();
      }),
      () => this.drop(),
    ];
    return () => removers.forEach((remove) => remove());
  }

  replay(): Replay | undefined {
    return this.beforeEdit ? structuredClone(this.beforeEdit) : this.recorder?.snapshot();
  }

  /** Runs an edit. If it throws, the recording goes on. */
  endWith(edit: () => void): void {
    const replay = this.beforeEdit ?? this.recorder?.snapshot();
    edit();
    this.drop();
    this.beforeEdit = replay;
  }

  private beforeFrame(): void {
    const { frames, stage, timeOwner, counters } = this.kernel;
    if (timeOwner !== undefined) return this.drop();
    if (frames.resimulating || this.beforeEdit) return;
    this.last = counters.frame + 1;
    if (this.recorder || stage.inTransition || stage.simulated().length === 0) return;
    this.first = counters.frame;
    this.recorder = record(this.engine);
  }

  private drop(): void {
    this.recorder?.stop();
    this.recorder = this.beforeEdit = undefined;
  }
}
