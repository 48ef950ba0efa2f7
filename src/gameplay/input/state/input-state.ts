import {
  copyRecord,
  emptyRecord,
  recordsEqual,
  type CommandRecord,
  type InputRecord,
  type PointerRecord,
} from "../record/input-record.js";
import { followClocks, type ActionState, type Windows } from "./action-state.js";
import { createClock, type Clock, type ClockKey } from "./clocks.js";

/** A pointer as the records have told it. */
export interface PointerState {
  record: PointerRecord;
  /** Counts the player's presses, so that a reused id is told from the earlier touch. */
  generation: number;
  consumed: boolean;
  /** The actions that it holds now. */
  holding: readonly string[];
}

/** One button going down. */
export interface PressState {
  readonly record: PointerRecord;
  readonly generation: number;
  readonly button: number;
  consumed: boolean;
}

/** What is derived from one player's records. */
export interface PlayerState {
  /** The latest record that has taken effect. */
  record: InputRecord;
  readonly actions: Map<string, ActionState>;
  pointers: PointerState[];
  generations: number;
  /** The actions that the wheel holds until the next frame. */
  wheelHolding: readonly string[];
  /** `"open"` while wheel listeners run, and `"consumed"` once one of them has taken the turn. */
  wheelClaim: "closed" | "open" | "consumed";
  readonly presses: Windows<PressState[]>;
  readonly commands: Windows<CommandRecord[]>;
}

/** All that is derived from records, as plain data. The simulation has one, and presentation has another. */
export interface InputState {
  /** This frame's records, by player. */
  records: readonly InputRecord[];
  /** A player gets an entry with their first input. */
  readonly players: (PlayerState | null)[];
  clocks: Clock[];
}

export function createInputState(): InputState {
  return { records: [], players: [], clocks: [createClock(null, 0)] };
}

export function createPlayerState(): PlayerState {
  return {
    record: {},
    actions: new Map(),
    pointers: [],
    generations: 0,
    wheelHolding: [],
    wheelClaim: "closed",
    presses: { frame: [], waiting: [], step: [] },
    commands: { frame: [], waiting: [], step: [] },
  };
}

/**
 * Makes these the frame's records. The state keeps copies, so that which objects it shares, and with that its
 * checksum, is the same whether a record came from a device, a file or a peer.
 */
export function storeRecords(state: InputState, incoming: readonly (InputRecord | undefined)[]): void {
  const before = state.records;
  let count = incoming.length;
  while (count > 0 && recordsEqual(incoming[count - 1] ?? emptyRecord, emptyRecord)) count--;
  let same = count === before.length;
  for (let at = 0; same && at < count; at++) same = recordsEqual(before[at]!, incoming[at] ?? emptyRecord);
  if (same) return;
  state.records = Array.from({ length: count }, (_, at) => {
    const record = incoming[at] ?? emptyRecord;
    return before[at] && recordsEqual(before[at], record) ? before[at] : copyRecord(record);
  });
}

/** Moves the input's own clock by `dt`, and each scene's to its present reading. */
export function advanceClocks(state: InputState, dt: number): void {
  for (const clock of state.clocks) clock.now = clock.key ? clock.key.elapsed : clock.now + dt;
}

/** Makes these the scene clocks that holds are measured on. */
export function setSceneClocks(state: InputState, keys: readonly NonNullable<ClockKey>[]): void {
  const before = state.clocks;
  const others = keys.map(
    (key) => before.find((clock) => clock.key === key) ?? createClock(key, key.elapsed),
  );
  state.clocks = [before[0]!, ...others];
  for (const player of state.players) player?.actions.forEach((action) => followClocks(action, state.clocks));
}

/** Shows a fixed step whatever has happened since the previous one. */
export function openStep(state: InputState): void {
  for (const clock of state.clocks) {
    clock.stepFrom = clock.stepTo;
    clock.stepTo = clock.now;
  }
  for (const player of state.players) {
    if (!player) continue;
    for (const action of player.actions.values()) {
      action.step = action.waiting;
      action.waiting = 0;
    }
    handToStep(player.presses);
    handToStep(player.commands);
  }
}

/** Ends the frame's window, so that code between frames sees no edge. */
export function closeFrame(state: InputState): void {
  for (const clock of state.clocks) clock.frameFrom = clock.now;
  for (const player of state.players) {
    if (!player) continue;
    for (const action of player.actions.values()) action.frame = action.step = 0;
    closeLists(player.presses);
    closeLists(player.commands);
  }
}

// These two run on every frame, and allocate only when something has happened.
function handToStep<T>(lists: Windows<T[]>): void {
  if (lists.step.length === 0 && lists.waiting.length === 0) return;
  lists.step = lists.waiting;
  lists.waiting = [];
}

function closeLists<T>(lists: Windows<T[]>): void {
  if (lists.frame.length > 0) lists.frame = [];
  if (lists.step.length > 0) lists.step = [];
}
