import { Vec2, type SceneTime, type Vec2Buffer } from "../../core/index.js";
import { checkNumber } from "./arguments.js";
import type { InputFeed } from "./input-feed.js";
import {
  PRESSED,
  RELEASED,
  RELEASED_BY_PLAYER,
  spendBufferedPress,
  timingOn,
  type ActionState,
} from "./state/action-state.js";
import { TIME_TOLERANCE, type Clock } from "./state/clocks.js";

/** Which clock a hold or a buffer is measured on. */
export interface ClockOptions {
  /** A live scene's time, which follows its pause and time scale. The default clock ignores both. */
  readonly clock?: SceneTime;
}

/** Makes a held action count as pressed again and again, as in a menu. */
export interface RepeatOptions extends ClockOptions {
  /** False by default. */
  readonly repeat?: boolean;
  /** Seconds before the first repeat, 0.35 by default. */
  readonly repeatDelay?: number;
  /** Seconds between repeats, 0.1 by default. */
  readonly repeatInterval?: number;
}

/**
 * The questions about one player's actions. An edge (a name with "Just") is true for exactly one frame, and,
 * asked from a fixed step, for exactly one step. An unknown or disabled action reads as idle.
 */
export abstract class ActionQueries {
  /** @internal */
  protected readonly feed: InputFeed;
  /** The player that this answers for, counted from 0. */
  readonly index: number;

  /** @internal */
  constructor(feed: InputFeed, index: number) {
    this.feed = feed;
    this.index = index;
  }

  /** Whether anything holds the action. */
  isPressed(action: string): boolean {
    return (this.feed.action(this.index, action)?.holders ?? 0) > 0;
  }

  /** -1, 0 or 1, from two opposed actions. */
  getAxis(negative: string, positive: string): number {
    return Number(this.isPressed(positive)) - Number(this.isPressed(negative));
  }

  /** Two axes as a vector, with y down. It is not normalised: a diagonal is longer than 1. */
  getVector(left: string, right: string, up: string, down: string): Vec2 {
    return new Vec2(this.getAxis(left, right), this.getAxis(up, down));
  }

  /** `getVector` without an allocation. */
  getVectorInto(out: Vec2Buffer, left: string, right: string, up: string, down: string): Vec2Buffer {
    return out.set(this.getAxis(left, right), this.getAxis(up, down));
  }

  /** Whether the action went down, even if it is up again. With `repeat`, also at most once per repeat. */
  isJustPressed(action: string, options?: RepeatOptions): boolean {
    const state = this.feed.action(this.index, action);
    const pressed = this.hasEdge(state, PRESSED);
    if (!options) return pressed;
    const call = "input.isJustPressed";
    const { repeat = false, repeatDelay = 0.35, repeatInterval = 0.1 } = options;
    checkNumber(call, "repeatDelay", repeatDelay, 0);
    checkNumber(call, "repeatInterval", repeatInterval, TIME_TOLERANCE);
    const clock = this.feed.clock(call, options.clock);
    if (pressed || !repeat) return pressed;
    const repeatsBy = (held: number) => Math.floor((held + TIME_TOLERANCE - repeatDelay) / repeatInterval);
    const now = repeatsBy(heldAt(state, clock, clock?.now));
    return now >= 0 && now > repeatsBy(heldAt(state, clock, this.windowStart(clock)));
  }

  /** Whether the action's last holder let go, for any reason. */
  isJustReleased(action: string): boolean {
    return this.hasEdge(this.feed.action(this.index, action), RELEASED);
  }

  /** Like `isJustReleased`, but false after a blur, an unplugged pad, `clearAll()` or `releaseAll()`. */
  isJustReleasedByPlayer(action: string): boolean {
    return this.hasEdge(this.feed.action(this.index, action), RELEASED_BY_PLAYER);
  }

  /** Seconds since the action went down; 0 on that frame, and while it is up. */
  getHoldDuration(action: string, options?: ClockOptions): number {
    const clock = this.feed.clock("input.getHoldDuration", options?.clock);
    return Math.max(0, heldAt(this.feed.action(this.index, action), clock, clock?.now));
  }

  /** Whether the action is down, and has been for at least `seconds`. */
  isHeldFor(action: string, seconds: number, options?: ClockOptions): boolean {
    const clock = this.clockFor("input.isHeldFor", seconds, options);
    return heldAt(this.feed.action(this.index, action), clock, clock?.now) >= seconds - TIME_TOLERANCE;
  }

  /** True once per hold, as it reaches `seconds`. */
  isJustHeldFor(action: string, seconds: number, options?: ClockOptions): boolean {
    const clock = this.clockFor("input.isJustHeldFor", seconds, options);
    const state = this.feed.action(this.index, action);
    const threshold = seconds - TIME_TOLERANCE;
    if (heldAt(state, clock, clock?.now) < threshold) return false;
    return this.hasEdge(state, PRESSED) || heldAt(state, clock, this.windowStart(clock)) < threshold;
  }

  /** How many seconds the hold lasted, while `isJustReleased` is true; otherwise 0. */
  getReleaseDuration(action: string, options?: ClockOptions): number {
    return this.releasedAfter(action, this.feed.clock("input.getReleaseDuration", options?.clock)) ?? 0;
  }

  /** Whether the action was just released after a hold of at most `seconds`. */
  isJustTapped(action: string, seconds: number, options?: ClockOptions): boolean {
    const held = this.releasedAfter(action, this.clockFor("input.isJustTapped", seconds, options));
    return held !== undefined && held <= seconds + TIME_TOLERANCE;
  }

  /** Whether the action was just released after a hold of at least `seconds`. */
  isJustReleasedAfter(action: string, seconds: number, options?: ClockOptions): boolean {
    const held = this.releasedAfter(action, this.clockFor("input.isJustReleasedAfter", seconds, options));
    return held !== undefined && held >= seconds - TIME_TOLERANCE;
  }

  /** Claims the latest press if it is at most `seconds` old. Each press can be claimed once. */
  consumeBufferedPress(action: string, seconds: number, options?: ClockOptions): boolean {
    const clock = this.clockFor("input.consumeBufferedPress", seconds, options);
    const state = this.feed.action(this.index, action);
    const timing = state && clock && timingOn(state, clock.key);
    if (!timing?.buffered || clock!.now - timing.pressedAt > seconds + TIME_TOLERANCE) return false;
    spendBufferedPress(state!);
    return true;
  }

  /** The default clock: every frame's `dt`, summed, in seconds. */
  getClockTime(): number {
    return this.feed.clock("input.getClockTime", undefined)!.now;
  }

  private hasEdge(state: ActionState | undefined, edge: number): boolean {
    return state !== undefined && (this.feed.visible(state) & edge) !== 0;
  }

  private clockFor(call: string, seconds: number, options: ClockOptions | undefined): Clock | undefined {
    checkNumber(call, "seconds", seconds, 0);
    return this.feed.clock(call, options?.clock);
  }

  private windowStart(clock: Clock | undefined): number | undefined {
    return this.feed.inFixedStep ? clock?.stepFrom : clock?.frameFrom;
  }

  private releasedAfter(action: string, clock: Clock | undefined): number | undefined {
    const state = this.feed.action(this.index, action);
    if (!state || !this.hasEdge(state, RELEASED)) return undefined;
    return (clock && timingOn(state, clock.key)?.heldFor) ?? 0;
  }
}

/** How long the running hold had lasted at a reading of a clock; below 0 when there is none. */
function heldAt(state: ActionState | undefined, clock: Clock | undefined, reading = 0): number {
  if (!state || state.holders === 0) return -Infinity;
  // A scene that entered during this frame has no clock yet, and no time has passed on it.
  const timing = clock && timingOn(state, clock.key);
  return timing ? reading - timing.pressedAt : 0;
}
