import {
  predictRecord,
  recordsEqual,
  type InputRecord,
  type PadRecord,
  type PointerRecord,
} from "../record/input-record.js";
import { addHolder, createActionState, removeHolder, retractPress } from "./action-state.js";
import type { Clock } from "./clocks.js";
import type { PlayerState, PointerState } from "./input-state.js";
import { buttonsIn, describePointer } from "./pointer-info.js";

/** A connected gamepad. */
export interface GamepadInfo {
  /** The browser's slot for it. */
  readonly index: number;
  /** The name that the browser gives it. */
  readonly id: string;
}

/** The kinds of input listener. */
export type InputEventKind =
  | "action"
  | "actionReleased"
  | "keyDown"
  | "keyUp"
  | "wheel"
  | "pointerDown"
  | "pointerUp"
  | "pointerMove"
  | "gamepadConnected"
  | "gamepadDisconnected"
  | "activePadChanged"
  | "command";

/** Calls the listeners of one kind; for a kind with subjects, those of one action, code or command. */
export type Announce = (kind: InputEventKind, subject: string, first?: unknown, second?: unknown) => void;

const NONE: readonly never[] = [];

export function describePad(pad: PadRecord): GamepadInfo {
  return { index: pad.index, id: pad.id };
}

export function activePadOf(record: InputRecord): PadRecord | undefined {
  return record.pads?.find((pad) => pad.index === record.activePad);
}

/** Turns the difference between two records into one player's edges, holds and listener calls. */
export class RecordReader {
  constructor(
    private readonly player: PlayerState,
    private readonly clocks: readonly Clock[],
    private readonly announce: Announce,
  ) {}

  /** Whether reading a record would change nothing, as on most frames. */
  static isIdle(player: PlayerState, record: InputRecord): boolean {
    return (
      recordsEqual(record, player.record) &&
      player.wheelHolding.length === 0 &&
      predictRecord(record) === record
    );
  }

  read(record: InputRecord): void {
    const { player, announce } = this;
    const before = player.record;
    player.record = record;
    this.readPads(before, record);
    this.readPointers(record);
    this.readWheel(record);
    replayChanges(before.held, record.held, record.bounced, (action, down) => {
      if (down) this.hold(action);
      else this.letGo(action, !record.cancelled?.includes(action));
    });
    replayChanges(before.keys, record.keys, record.bouncedKeys, (code, down) => {
      announce(down ? "keyDown" : "keyUp", code, code);
    });
    for (const command of record.commands ?? NONE) {
      player.commands.frame.push(command);
      player.commands.waiting.push(command);
      announce("command", command.name, command.data);
    }
  }

  /** Takes a pointer's actions away until its buttons are up. */
  consume(pointer: PointerState): void {
    const { frame, waiting, step } = this.player.presses;
    const ownPresses = [...frame, ...waiting, ...step].filter(
      (press) => press.generation === pointer.generation,
    );
    for (const press of ownPresses) press.consumed = true;
    pointer.consumed = true;
    const held = pointer.holding;
    this.setHolding(pointer, NONE, false);
    if (ownPresses.length === 0) return;
    for (const name of held) {
      const action = this.player.actions.get(name);
      if (action?.holders === 0) retractPress(action);
    }
  }

  private readPads(before: InputRecord, record: InputRecord): void {
    const missingFrom = (other: InputRecord) => (pad: PadRecord) =>
      !other.pads?.some(({ index, id }) => index === pad.index && id === pad.id);
    for (const pad of before.pads?.filter(missingFrom(record)) ?? NONE) {
      this.announce("gamepadDisconnected", "", describePad(pad));
    }
    for (const pad of record.pads?.filter(missingFrom(before)) ?? NONE) {
      this.announce("gamepadConnected", "", describePad(pad));
    }
    const [was, active] = [activePadOf(before), activePadOf(record)];
    if (was?.index === active?.index && was?.id === active?.id) return;
    this.announce("activePadChanged", "", active ? describePad(active) : null);
  }

  private readPointers(record: InputRecord): void {
    for (const step of record.pointerSteps ?? NONE) this.movePointer(step);
    // The levels have the last word: after a rewind or a wrong prediction, no step leads up to them.
    for (const level of record.pointers ?? NONE) this.movePointer(level);
    for (const pointer of this.player.pointers) {
      if (record.pointers?.some(({ id }) => id === pointer.record.id)) continue;
      this.movePointer({ ...pointer.record, buttons: 0, cancelled: true, actions: NONE });
      this.player.pointers = this.player.pointers.filter((other) => other !== pointer);
    }
  }

  private movePointer(record: PointerRecord): void {
    const { player, announce } = this;
    let pointer = player.pointers.find((each) => each.record.id === record.id);
    const before = pointer?.record;
    if (!pointer) player.pointers.push((pointer = { record, generation: 0, consumed: false, holding: [] }));
    const wasDown = before?.buttons ?? 0;
    pointer.record = record;
    const moved = before
      ? before.place[0] !== record.place[0] || before.place[1] !== record.place[1]
      : record.buttons === 0 || record.type === "mouse";
    if (wasDown === 0 && record.buttons !== 0) pointer.generation = ++player.generations;
    const { generation } = pointer;
    if (moved) announce("pointerMove", "", describePointer({ ...record, buttons: wasDown }, generation));

    pointer.consumed ||= record.claimed;
    for (const button of buttonsIn(record.buttons & ~wasDown)) {
      const press = { record, generation, button, consumed: pointer.consumed };
      player.presses.frame.push(press);
      player.presses.waiting.push(press);
      announce("pointerDown", "", describePointer(record, generation, button));
    }
    for (const button of buttonsIn(wasDown & ~record.buttons)) {
      announce("pointerUp", "", describePointer(record, generation, button));
    }
    // After the listeners, which may have consumed the press.
    this.setHolding(
      pointer,
      pointer.consumed ? NONE : record.actions,
      !record.cancelled && !pointer.consumed,
    );
    if (record.buttons === 0) pointer.consumed = false;
  }

  private setHolding(pointer: PointerState, actions: readonly string[], byPlayer: boolean): void {
    const before = pointer.holding;
    if (before.length === 0 && actions.length === 0) return;
    pointer.holding = [...actions];
    for (const action of before) if (!actions.includes(action)) this.letGo(action, byPlayer);
    for (const action of actions) if (!before.includes(action)) this.hold(action);
  }

  private readWheel({ wheel }: InputRecord): void {
    const { player } = this;
    const held = player.wheelHolding;
    if (held.length > 0) player.wheelHolding = [];
    for (const action of held) this.letGo(action, true);
    if (!wheel) return;
    player.wheelClaim = "open";
    try {
      this.announce("wheel", "", wheel.dx, wheel.dy);
      if (player.wheelClaim === "open") player.wheelHolding = [...wheel.actions];
    } finally {
      player.wheelClaim = "closed";
    }
    for (const action of player.wheelHolding) this.hold(action);
  }

  private hold(name: string): void {
    let action = this.player.actions.get(name);
    if (!action) this.player.actions.set(name, (action = createActionState()));
    if (addHolder(action, this.clocks)) this.announce("action", name, name);
  }

  private letGo(name: string, byPlayer: boolean): void {
    const action = this.player.actions.get(name);
    if (action && removeHolder(action, this.clocks, byPlayer)) this.announce("actionReleased", name, name);
  }
}

/** Calls `change` for every press and release that lies between two levels. */
function replayChanges(
  before: readonly string[] = NONE,
  after: readonly string[] = NONE,
  bounced: readonly string[] = NONE,
  change: (name: string, down: boolean) => void,
): void {
  for (const name of bounced) {
    const wasDown = before.includes(name);
    change(name, !wasDown);
    change(name, wasDown);
  }
  for (const name of before) if (!after.includes(name)) change(name, false);
  for (const name of after) if (!before.includes(name)) change(name, true);
}
