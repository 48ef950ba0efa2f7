import { engineClasses } from "../capture/engine-classes.js";
import { transient } from "../capture/marks.js";
import { wire } from "../capture/wiring.js";
import { requireFunction, requireInteger, requirePositive } from "../diagnostics/checks.js";
import { isDue } from "./due.js";
import { DONE, LOOPS, VIEW } from "./process-flags.js";
import { ProcessPool, requireProcess } from "./process-pool.js";
import { Process, type ProcessOwner } from "./process.js";

/** A step's process, or a function that makes it each time that the step is reached. */
export type SequenceStep = Process | (() => Process);

/** Seconds to wait, a function to call, or processes to run side by side. */
type Step = number | (() => void) | readonly SequenceStep[];

/** Less than this is what rounding left over, not time. */
const NEGLIGIBLE_SECONDS = 1e-9;
/** A loop of tiny waits drops the rest of a tick after this many passes, in place of hanging the frame. */
const MAX_PASSES_PER_TICK = 1000;
/** From a step, in place of the seconds that it left over. */
const UNFINISHED = -1;

function isInPool(process: Process): boolean {
  return process._owner instanceof ProcessPool && process._owner.has(process);
}

/** A built sequence. The time that one step does not need goes to the next, so a loop never drifts. */
class SequenceProcess extends Process implements ProcessOwner {
  private index = 0;
  private pass = 0;
  private waited = 0;
  private leftOver = 0;
  /** The processes of the present step, once it has begun. */
  private active: Process[] | undefined = undefined;

  constructor(
    private readonly steps: readonly Step[],
    private readonly passes: number,
  ) {
    super({ loop: passes === Infinity });
  }

  has(process: Process): boolean {
    return !process.completed && this.active?.includes(process) === true;
  }

  remove(): void {}

  override get _spare(): number {
    return this.leftOver;
  }

  override _step(dt: number): boolean {
    let left = dt;
    let leftAtLastWrap = this.index === 0 && this.waited === 0 && !this.active ? dt : Infinity;
    let isFirst = true;
    for (let wraps = 0; wraps < MAX_PASSES_PER_TICK; wraps++) {
      while (this.index < this.steps.length) {
        const step = this.steps[this.index]!;
        if (typeof step === "function") {
          this.index++;
          this._call(step);
        } else {
          // A process that would get no time yet begins on the next tick.
          if (typeof step !== "number" && left === 0 && !isFirst) return false;
          left = typeof step === "number" ? this.wait(step, left) : this.runTogether(step, left);
          if (left === UNFINISHED) return false;
          if (left < NEGLIGIBLE_SECONDS) left = 0;
          isFirst = false;
          this.index++;
        }
        if (this.completed || this.paused) return false;
      }
      if (!(this._state & LOOPS) && ++this.pass >= this.passes) {
        this.leftOver = left;
        return true;
      }
      this.index = 0;
      // A pass that took no time would repeat without end.
      if (left === leftAtLastWrap) break;
      leftAtLastWrap = left;
    }
    return false;
  }

  override _cancelled(): void {
    const active = this.active;
    this.active = undefined;
    for (const process of active ?? []) process.cancel();
  }

  override _reset(): void {
    this._cancelled();
    this.index = this.pass = this.waited = this.leftOver = 0;
    super._reset();
  }

  override _becomeTransient(): void {
    super._becomeTransient();
    for (const step of [...this.steps.flat(), ...(this.active ?? [])])
      if (step instanceof Process) transient(step);
  }

  private wait(seconds: number, dt: number): number {
    const waited = (this.waited += dt);
    if (!isDue(waited, seconds)) return UNFINISHED;
    this.waited = 0;
    return Math.max(0, waited - seconds);
  }

  private runTogether(sources: readonly SequenceStep[], dt: number): number {
    const active = this.active ?? this.begin(sources);
    let left = dt;
    for (let i = 0; i < active.length && !(this._state & DONE); i++) {
      const process = active[i]!;
      if (process.completed) continue;
      // One that something else already runs is only waited for.
      if (!isInPool(process)) process._update(dt);
      left = Math.min(left, process.completed ? process._spare : UNFINISHED);
    }
    if (left === UNFINISHED || this._state & DONE) return UNFINISHED;
    this.active = undefined;
    return left;
  }

  private begin(sources: readonly SequenceStep[]): Process[] {
    const active: Process[] = [];
    for (const source of sources) {
      const process = typeof source === "function" ? source() : source;
      requireProcess("Sequence step", process);
      active.push(process);
      if (isInPool(process)) continue;
      if (this._state & VIEW) transient(process);
      process._owner = this;
      if (process.completed || process.elapsed > 0) process._reset();
      process._scheduled();
    }
    this.active = active;
    // One of the functions may have cancelled the sequence.
    if (this._state & DONE) this._cancelled();
    return active;
  }
}

/** Builds one process out of steps that follow each other. */
export class Sequence {
  private readonly steps: Step[] = [];
  private passes = 1;

  /** Runs a process to its end. An instance is wound back each time that the step comes round again. */
  then(step: SequenceStep): this {
    return this.together("Sequence.then", [step]);
  }

  /** Runs several processes at once, until the last has ended. */
  parallel(...steps: SequenceStep[]): this {
    return this.together("Sequence.parallel", steps);
  }

  /** Lets time pass. */
  wait(seconds: number): this {
    requirePositive("Sequence.wait", "duration", seconds, "For no wait, leave the step out.");
    this.steps.push(seconds);
    return this;
  }

  /** Calls a function. It takes no time. */
  call(callback: () => void): this {
    requireFunction("Sequence.call", "the callback", callback);
    this.steps.push(wire(callback));
    return this;
  }

  /** Repeats all the steps until the process is cancelled. */
  loop(): this {
    this.passes = Infinity;
    return this;
  }

  /** Runs all the steps this many times in total. */
  repeat(times: number): this {
    requireInteger("Sequence.repeat", "times", times, 1, "To repeat without end, use loop().");
    this.passes = times;
    return this;
  }

  /** The process to run. Steps added afterwards do not change it. */
  build(): Process {
    return new SequenceProcess([...this.steps], this.passes);
  }

  private together(call: string, steps: SequenceStep[]): this {
    for (const step of steps) if (typeof step !== "function") requireProcess(call, step);
    for (const step of steps) if (typeof step === "function") wire(step);
    this.steps.push(steps);
    return this;
  }
}

engineClasses({ Sequence, SequenceProcess });
