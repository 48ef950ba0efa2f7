import type { Registration } from "../events/listeners.js";
import type { Component } from "./component.js";
import { REMOVED } from "./flags.js";

/**
 * A simulated component's listener that no checkpoint holds, because it or what it listens to is transient. It
 * stands among the component's cleanups, which are restored, and listens for as long as it is found there.
 */
export class GuestListener {
  static readonly transient = true;
  /** The presented frame on which it was first seen not to be listening. */
  goneSince: number | undefined = undefined;

  constructor(
    readonly owner: Component,
    private registration: Registration | undefined,
    private readonly subscribeAgain: () => Registration,
  ) {}

  get isListening(): boolean {
    return this.registration !== undefined;
  }

  release(): void {
    this.registration?.release();
    this.registration = undefined;
  }

  /** After a restore. */
  followOwner(): void {
    const { owner } = this;
    if (owner._state & REMOVED || !owner._cleanups?.includes(this)) this.release();
    else this.registration ??= this.subscribeAgain();
  }
}
