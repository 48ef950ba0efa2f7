import { describeValue } from "../diagnostics/checks.js";
import type { Kernel } from "./kernel.js";

/** Takes over the loop's ticks: the rewind history, a netplay session, a paused debugger. */
export interface FrameDriver {
  /** Decides what this tick runs. `next` is the driver below it, and at the bottom one ordinary frame. */
  tick(dtMs: number, next: (dtMs: number) => void): void;
}

/** A source of ticks. It calls `tick` with elapsed milliseconds until the returned function is called. */
export type Ticker = (tick: (dtMs: number) => void) => () => void;

// A tab that was hidden comes back with one ordinary frame, not with the minutes that it missed.
const LONGEST_DISPLAY_FRAME_MS = 100;

const displayTicker: Ticker = (tick) => {
  let lastMs: number | undefined;
  let request = requestAnimationFrame(function onFrame(nowMs) {
    request = requestAnimationFrame(onFrame);
    const dtMs = Math.min(Math.max(nowMs - (lastMs ?? nowMs), 0), LONGEST_DISPLAY_FRAME_MS);
    lastMs = nowMs;
    tick(dtMs);
  });
  return () => cancelAnimationFrame(request);
};

/** Turns elapsed time into frames. In a browser the display drives it; elsewhere, call `tick`. */
export class GameLoop {
  /** @internal While true the ticker's ticks are ignored, and only calls of `tick` run frames. */
  _frozen = false;
  private running = false;
  private ticker: Ticker | undefined;
  private stopTicker: (() => void) | undefined = undefined;
  private drivers: readonly FrameDriver[] = [];
  private drive: (dtMs: number) => void;
  private readonly plainFrame = (dtMs: number): void =>
    this.kernel.frames.simulate(this.kernel.frames.sample(dtMs));

  /** @internal */
  constructor(
    private readonly kernel: Kernel,
    autoRun: boolean,
  ) {
    this.ticker = autoRun && typeof requestAnimationFrame === "function" ? displayTicker : undefined;
    this.drive = this.plainFrame;
  }

  /** Seconds per fixed step. */
  get fixedTimestep(): number {
    return this.kernel.frames.fixedTimestep;
  }

  /** The most fixed steps that one frame runs. Time beyond them is dropped. */
  get maxFixedStepsPerFrame(): number {
    return this.kernel.frames.maxFixedSteps;
  }

  /** How many frames have been simulated. A restore sets it back. */
  get frameCount(): number {
    return this.kernel.counters.frame;
  }

  /** How far the present is, from 0 to 1, between the last fixed step and the next. */
  get interpolationAlpha(): number {
    return this.kernel.frames.viewAlpha ?? Math.min(this.kernel.counters.accumulator / this.fixedTimestep, 1);
  }

  /** Whether ticks run frames. */
  get isRunning(): boolean {
    return this.running;
  }

  /** Starts taking ticks. `engine.start()` calls it. */
  start(): void {
    if (this.running || this.kernel.destroyed) return;
    this.running = true;
    this.listen();
  }

  /** Stops taking ticks. From inside a phase, that phase finishes and the rest of the frame is skipped. */
  stop(): void {
    this.running = false;
    this.kernel.frames.aborted = true;
    this.stopTicker?.();
    this.stopTicker = undefined;
  }

  /** Replaces the display as the source of ticks, with a server's timer for instance. */
  attachTicker(ticker: Ticker): void {
    this.stopTicker?.();
    this.ticker = ticker;
    if (this.running) this.listen();
  }

  /** Runs one frame of `dtMs` milliseconds. An error that escapes the frame stops the loop and is rethrown. */
  tick(dtMs: number): void {
    if (!(Number.isFinite(dtMs) && dtMs >= 0)) {
      throw new RangeError(`GameLoop.tick: dtMs must be a finite number >= 0, got ${describeValue(dtMs)}.`);
    }
    if (!this.running) return;
    // The runner refuses a nested frame; that is the caller's error to catch, not the running frame's.
    if (this.kernel.frames.running) return this.kernel.frames.present(dtMs);
    try {
      this.drive(dtMs);
    } catch (error) {
      this.stop();
      throw error;
    }
  }

  /** @internal Puts a driver on top of the others. Returns the function that removes it. */
  _addDriver(driver: FrameDriver): () => void {
    this.setDrivers([...this.drivers, driver]);
    return () => this.setDrivers(this.drivers.filter((each) => each !== driver));
  }

  private setDrivers(drivers: readonly FrameDriver[]): void {
    this.drivers = drivers;
    this.drive = drivers.reduce((next, driver) => (dtMs) => driver.tick(dtMs, next), this.plainFrame);
  }

  private listen(): void {
    this.stopTicker = this.ticker?.((dtMs) => {
      if (!this._frozen) this.tick(dtMs);
    });
  }
}
