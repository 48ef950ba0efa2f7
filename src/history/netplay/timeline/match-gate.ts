import { ambient, type Kernel, type SceneGate } from "../../../core/internal.js";

/**
 * Makes a scene change happen on one frame for all. The game stands at the end of the frame that asked until
 * that frame is confirmed or undone, and then until the change is over, except while a transition plays.
 */
export class MatchGate implements SceneGate {
  private asked: (() => void | Promise<void>)[] = [];
  private readonly loaded: (() => void)[] = [];
  private underWay = 0;
  private opened = false;

  constructor(private readonly kernel: Kernel) {}

  /** Whether no further frame may be simulated for now. */
  get holds(): boolean {
    return this.asked.length > 0 || (this.underWay > 0 && !this.kernel.stage.inTransition);
  }

  /** Whether no change is asked for or under way. */
  get idle(): boolean {
    return this.asked.length === 0 && this.underWay === 0;
  }

  admit(begin: () => void | Promise<void>): void {
    const { frames, simulating } = this.kernel;
    // Between frames, only the hooks of a change under way run on every peer alike.
    if (ambient.transient || !(frames.running ? simulating : this.underWay > 0)) {
      throw new Error(
        "In a netplay session only simulated code may change the simulated scenes, since every peer must. Send input.command(name) and change them from its listener, or stop the session first.",
      );
    }
    this.asked.push(begin);
  }

  beforeCommit(): void | Promise<void> {
    if (!this.opened) return new Promise((release) => this.loaded.push(release));
  }

  /** Forgets the requests of a frame that is being undone. Only the newest frame can have any. */
  undo(): void {
    this.asked = [];
  }

  /** Lets changes go ahead. Call it between frames, when the newest frame is confirmed. */
  proceed(): void {
    const { inTransition } = this.kernel.stage;
    if (!inTransition) this.loaded.shift()?.();
    if (this.underWay > 0 && !inTransition) return;
    for (const begin of this.asked.splice(0)) {
      this.underWay++;
      void Promise.resolve(begin()).finally(() => this.underWay--);
    }
  }

  /** Holds nothing back from now on. */
  open(): void {
    this.opened = true;
    for (const release of this.loaded.splice(0)) release();
    for (const begin of this.asked.splice(0)) void begin();
  }
}
