import type { Clock, ClockKey } from "./clocks.js";

/** The bits of an edge mask. */
export const PRESSED = 1;
export const RELEASED = 2;
export const RELEASED_BY_PLAYER = 4;

/** One action's latest press, as one clock saw it. */
export interface Timing {
  readonly clock: ClockKey;
  pressedAt: number;
  /** How long the latest finished hold lasted. */
  heldFor: number;
  /** The press is still there for `consumeBufferedPress`. */
  buffered: boolean;
}

/** One value for each window through which an edge is seen: the frame, and one fixed step. */
export interface Windows<T> {
  frame: T;
  /** What the next fixed step will see, however many frames away it is. */
  waiting: T;
  step: T;
}

/** One action of one player. The windows hold edge masks. */
export interface ActionState extends Windows<number> {
  /** The record's level, each pointer and the wheel hold an action independently. */
  holders: number;
  timings: Timing[];
}

export function createActionState(): ActionState {
  return { holders: 0, frame: 0, waiting: 0, step: 0, timings: [] };
}

/** Adds a holder, and returns whether that pressed the action. */
export function addHolder(action: ActionState, clocks: readonly Clock[]): boolean {
  if (action.holders++ > 0) return false;
  addEdge(action, PRESSED);
  for (const clock of clocks) {
    const timing = timingOn(action, clock.key) ?? addTiming(action, clock);
    timing.pressedAt = clock.now;
    timing.buffered = true;
  }
  return true;
}

/** Removes a holder, and returns whether that released the action. */
export function removeHolder(action: ActionState, clocks: readonly Clock[], byPlayer: boolean): boolean {
  if (action.holders === 0 || --action.holders > 0) return false;
  addEdge(action, byPlayer ? RELEASED | RELEASED_BY_PLAYER : RELEASED);
  for (const clock of clocks) {
    const timing = timingOn(action, clock.key);
    if (timing) timing.heldFor = clock.now - timing.pressedAt;
  }
  return true;
}

/** Hides a press from whoever has not read it yet. */
export function retractPress(action: ActionState): void {
  action.frame &= ~PRESSED;
  action.waiting &= ~PRESSED;
  action.step &= ~PRESSED;
  spendBufferedPress(action);
}

export function spendBufferedPress(action: ActionState): void {
  for (const timing of action.timings) timing.buffered = false;
}

export function timingOn(action: ActionState, clock: ClockKey): Timing | undefined {
  for (const timing of action.timings) if (timing.clock === clock) return timing;
  return undefined;
}

/** Drops the timings of clocks that have gone. A hold that is older than a clock starts with that clock. */
export function followClocks(action: ActionState, clocks: readonly Clock[]): void {
  action.timings = action.timings.filter((timing) => clocks.some((clock) => clock.key === timing.clock));
  if (action.holders === 0) return;
  for (const clock of clocks) if (!timingOn(action, clock.key)) addTiming(action, clock);
}

function addTiming(action: ActionState, clock: Clock): Timing {
  const timing = { clock: clock.key, pressedAt: clock.now, heldFor: 0, buffered: false };
  action.timings.push(timing);
  return timing;
}

function addEdge(action: ActionState, edge: number): void {
  action.frame |= edge;
  action.waiting |= edge;
}
