import { requireFunction, requireInteger, requirePositive } from "../diagnostics/checks.js";
import { isThenable } from "../diagnostics/error-boundary.js";
import { requireRenderPolicy, type Clock } from "./clock.js";
import { requireOptions } from "./options-check.js";

/** The options of one asynchronous batch of frames. */
export interface InspectorStepOptions {
  /** Milliseconds per frame, for this call alone. */
  dtMs?: number;
  /** Draws every frame, only once after the batch, or never. Left out, the renderer's setting stands. */
  render?: "all" | "last" | "none";
}

/** The options of `stepUntil`, and of a drive's `until`. */
export interface InspectorDriveUntilOptions extends InspectorStepOptions {
  /** Rejects after this many frames. Default 600. */
  maxFrames?: number;
}

/** Stops the game's clock and moves it by hand. Changes need `DebugPlugin`; queries always work. */
export interface InspectorTimeControl {
  /** Stops the display from running frames. */
  freeze(): void;
  /** Lets the display run frames again. */
  thaw(): void;
  /** Runs frames at once, one by default. The clock must be frozen. */
  step(frames?: number): void;
  /** Sets the milliseconds of a stepped frame. It starts as one fixed step. */
  setDelta(ms: number): void;
  /** Whether the display's frames are being ignored. */
  isFrozen(): boolean;
  /** The same as `engine.loop.frameCount`. */
  getFrame(): number;
  /** Whether a frame, stepped or not, has ended in the last `withinMs` of real time. Default 250. */
  isAdvancing(withinMs?: number): boolean;
  /** Like `step`, but promises and loads move on between frames. */
  stepAsync(frames?: number, opts?: InspectorStepOptions): Promise<void>;
  /** Steps until `predicate` holds, which may be at once. Resolves to the frames used. */
  stepUntil(predicate: () => boolean, opts?: InspectorDriveUntilOptions): Promise<number>;
}

/** The sole right to change the clock. */
export interface InspectorTimeLease extends InspectorTimeControl {
  /** Gives the clock back, frozen or not as it is. Calling it again does nothing. */
  release(): void;
}

/** `inspector.time`. */
export interface InspectorTime extends InspectorTimeControl {
  /** Takes the clock: until `release()`, only the lease can change it. Throws if it is taken. */
  acquire(): InspectorTimeLease;
  /** Whether a lease, a drive or an asynchronous step has the clock. */
  isOwned(): boolean;
}

/** A whole task, so that I/O moves on too. A timer would be slowed to 4 ms, and to a second in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

abstract class Control implements InspectorTimeControl {
  constructor(
    protected readonly clock: Clock,
    protected readonly name: string,
  ) {}

  abstract stepAsync(frames?: number, opts?: InspectorStepOptions): Promise<void>;
  abstract stepUntil(predicate: () => boolean, opts?: InspectorDriveUntilOptions): Promise<number>;
  /** Throws unless this may change the clock now. */
  protected abstract requireRight(call: string): void;

  freeze(): void {
    this.requireRight(`${this.name}.freeze`);
    this.clock.loop._frozen = true;
  }

  thaw(): void {
    this.requireRight(`${this.name}.thaw`);
    this.clock.loop._frozen = false;
  }

  step(frames = 1): void {
    this.requireStep(`${this.name}.step`, frames);
    for (let i = 0; i < frames; i++) this.clock.loop.tick(this.clock.deltaMs);
  }

  setDelta(ms: number): void {
    const call = `${this.name}.setDelta`;
    this.requireRight(call);
    requirePositive(call, "ms", ms, "It is in milliseconds, as in 1000 / 60.");
    this.clock.deltaMs = ms;
  }

  isFrozen(): boolean {
    return this.clock.loop._frozen;
  }

  getFrame(): number {
    return this.clock.loop.frameCount;
  }

  isAdvancing(withinMs = 250): boolean {
    return this.clock.isAdvancing(withinMs);
  }

  /** Throws unless `step(frames)` would run. */
  requireStep(call: string, frames: number): void {
    requireInteger(call, "frames", frames, 0);
    this.requireRight(call);
    this.clock.requireSteppable(call);
  }
}

export class Lease extends Control implements InspectorTimeLease {
  /** Runs before each frame of an asynchronous batch, and may throw to end it. */
  beforeFrame: (() => void) | undefined = undefined;
  private busy = false;

  constructor(clock: Clock, name: string, call: string) {
    super(clock, name);
    requireFree(clock, call);
    clock.owner = this;
  }

  get isHeld(): boolean {
    return this.clock.owner === this;
  }

  release(): void {
    if (this.isHeld) this.clock.owner = undefined;
  }

  async stepAsync(
    frames = 1,
    opts: InspectorStepOptions = {},
    call = `${this.name}.stepAsync`,
  ): Promise<void> {
    requireOptions(call, opts, "{ dtMs: 16 }");
    requireInteger(call, "frames", frames, 0);
    await this.run(call, opts, (used) => used === frames);
  }

  async stepUntil(
    predicate: () => boolean,
    opts: InspectorDriveUntilOptions = {},
    call = `${this.name}.stepUntil`,
  ): Promise<number> {
    requireOptions(call, opts, "{ maxFrames: 600 }");
    const { maxFrames = 600 } = opts;
    requireFunction(call, "the predicate", predicate);
    requireInteger(call, "maxFrames", maxFrames, 0);
    return this.run(call, opts, (used) => {
      const answer: unknown = predicate();
      if (isThenable(answer)) throw new TypeError(`${call}: the predicate gave a promise. Return a boolean.`);
      if (answer || used < maxFrames) return Boolean(answer);
      throw new Error(`${call}: the predicate is still false after ${maxFrames} frames (maxFrames).`);
    });
  }

  protected requireRight(call: string): void {
    this.requireHeld(call);
    if (this.busy) throw new Error(`${call}: an earlier step is still running. Await it first.`);
  }

  private requireHeld(call: string): void {
    this.clock.requireController(call);
    if (!this.isHeld) throw new Error(`${call}: this lease was released. Acquire another.`);
  }

  private async run(call: string, opts: InspectorStepOptions, isDone: (used: number) => boolean) {
    const { clock } = this;
    const { dtMs = clock.deltaMs, render } = opts;
    requirePositive(call, "dtMs", dtMs);
    requireRenderPolicy(call, render);
    this.requireStep(call, 0);
    this.busy = true;
    try {
      return await clock.drawing(render, async () => {
        let used = 0;
        for (; !isDone(used); used++) {
          this.requireHeld(call);
          clock.requireSteppable(call);
          this.beforeFrame?.();
          clock.loop.tick(dtMs);
          await nextTask();
        }
        return used;
      });
    } finally {
      this.busy = false;
    }
  }
}

export class Time extends Control implements InspectorTime {
  constructor(clock: Clock) {
    super(clock, "inspector.time");
  }

  acquire(): InspectorTimeLease {
    return new Lease(this.clock, "lease", "inspector.time.acquire");
  }

  isOwned(): boolean {
    return this.clock.owner !== undefined;
  }

  stepAsync(frames?: number, opts?: InspectorStepOptions): Promise<void> {
    return this.leased("stepAsync", (lease) => lease.stepAsync(frames, opts));
  }

  stepUntil(predicate: () => boolean, opts?: InspectorDriveUntilOptions): Promise<number> {
    return this.leased("stepUntil", (lease) => lease.stepUntil(predicate, opts));
  }

  protected requireRight(call: string): void {
    requireFree(this.clock, call);
  }

  private async leased<T>(method: string, run: (lease: Lease) => Promise<T>): Promise<T> {
    const lease = new Lease(this.clock, this.name, `${this.name}.${method}`);
    try {
      return await run(lease);
    } finally {
      lease.release();
    }
  }
}

function requireFree(clock: Clock, call: string): void {
  clock.requireController(call);
  if (clock.owner === undefined) return;
  throw new Error(
    `${call}: the clock is already owned by a lease, a drive or an unfinished step. Go through that owner, or wait for it.`,
  );
}
