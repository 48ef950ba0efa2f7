import {
  emptyRecord,
  MAX_LIST_LENGTH,
  quantisePosition,
  recordsEqual,
  sameData,
  sealRecord,
  type CommandRecord,
  type InputRecord,
  type PadRecord,
  type PlaceRecord,
  type PointerRecord,
} from "../record/input-record.js";
import { ButtonTrack } from "./button-track.js";

/** A pointer as the device layer knows it: in screen pixels, since the world position waits for the sample. */
export interface PointerReading extends Omit<PointerRecord, "place"> {
  readonly x: number;
  readonly y: number;
}

/** The levels that every builder of one player shares. */
export interface Levels {
  readonly cursor: { readonly x: number; readonly y: number } | undefined;
  readonly pointers: readonly PointerReading[];
  readonly pads: readonly PadRecord[];
  readonly activePad: number | undefined;
}

/** Which raw detail a record carries besides actions. Each is on unless set to false. */
export interface RecordedDetail {
  /** Codes, for `onKeyDown` and `onKeyUp`. */
  readonly keys?: boolean;
  /** Pointer positions. Buttons are recorded either way. */
  readonly pointerPosition?: boolean;
  /** Analog sticks and triggers. The codes that they press work either way. */
  readonly analog?: boolean;
}

/** Turns a point on the screen into a point in the world. */
export type ToWorld = (x: number, y: number) => { readonly x: number; readonly y: number };

// Levels are reconciled after the steps, so dropping the oldest steps leaves nothing stuck.
const MAX_POINTER_STEPS = 64;
const NOWHERE: PlaceRecord = [0, 0, 0, 0];
const CENTRED = [0, 0, 0, 0, 0, 0];

/** Gathers one player's device events between samples, for one reader: the simulation, or presentation. */
export class RecordBuilder {
  readonly actions = new ButtonTrack();
  readonly keys = new ButtonTrack();
  private steps: PointerReading[] = [];
  private wheel: { dx: number; dy: number; actions: Set<string> } | undefined;
  private readonly commands: CommandRecord[] = [];
  private last = emptyRecord;
  private lastLevels: Levels | undefined;
  private lastHadOneShots = false;

  constructor(private readonly detail: RecordedDetail = {}) {}

  addPointerStep(step: PointerReading): void {
    if (this.steps.push(step) > MAX_POINTER_STEPS) this.steps.shift();
  }

  /** Takes the actions away from a press that has not been sampled yet. */
  claimPointer(id: number): void {
    this.steps = this.steps.map((step) => (step.id === id ? { ...step, claimed: true, actions: [] } : step));
  }

  addWheel(dx: number, dy: number, actions: readonly string[]): void {
    this.wheel ??= { dx: 0, dy: 0, actions: new Set() };
    this.wheel.dx += dx;
    this.wheel.dy += dy;
    for (const action of actions) this.wheel.actions.add(action);
  }

  addCommand(command: CommandRecord): void {
    this.commands.push(command);
  }

  /** Drops the taps, clicks and scrolling that wait for a sample. Commands are never dropped. */
  forgetTaps(): void {
    this.actions.forget();
    this.keys.forget();
    this.steps = [];
    this.wheel = undefined;
    this.lastLevels = undefined;
  }

  /** The record since the previous call; the very same object when its content is the same. */
  take(levels: Levels, toWorld: ToWorld): InputRecord {
    const quiet = this.actions.isQuiet && this.keys.isQuiet && !this.hasOneShots();
    // Most frames end here. A still pointer moves in the world when the camera does.
    if (quiet && !this.lastHadOneShots && levels === this.lastLevels && levels.pointers.length <= 1) {
      const { cursor, pointers } = levels;
      const onlyCursor = pointers[0]?.primary ?? true;
      if (onlyCursor && sameData(this.cursorOf(cursor, toWorld), this.last.cursor)) return this.last;
    }
    const next = this.build(levels, toWorld);
    this.lastLevels = levels;
    this.lastHadOneShots = !quiet;
    if (!recordsEqual(next, this.last)) this.last = next;
    return this.last;
  }

  private hasOneShots(): boolean {
    return this.steps.length > 0 || this.wheel !== undefined || this.commands.length > 0;
  }

  private build(levels: Levels, toWorld: ToWorld): InputRecord {
    const { keys: withKeys = true, analog = true } = this.detail;
    const actions = this.actions.take();
    const keys = this.keys.take();
    const wheel = this.wheel;
    this.wheel = undefined;
    const placed = ({ x, y, ...rest }: PointerReading) => ({ ...rest, place: this.placeOf(x, y, toWorld) });
    return sealRecord({
      // Sorted, or the order of presses in a future that a restore has undone would reach the checksum.
      held: actions.held.sort(),
      keys: withKeys ? keys.held : undefined,
      cursor: this.cursorOf(levels.cursor, toWorld),
      pointers: levels.pointers.map(placed),
      pads: analog ? levels.pads : levels.pads.map((pad) => ({ ...pad, axes: CENTRED })),
      activePad: levels.activePad,
      bounced: actions.bounced.slice(0, MAX_LIST_LENGTH),
      bouncedKeys: withKeys ? keys.bounced.slice(0, MAX_LIST_LENGTH) : undefined,
      cancelled: actions.cancelled,
      pointerSteps: this.steps.splice(0).map(placed),
      wheel: wheel && {
        dx: quantisePosition(wheel.dx),
        dy: quantisePosition(wheel.dy),
        actions: [...wheel.actions],
      },
      commands: this.commands.splice(0, MAX_LIST_LENGTH),
    });
  }

  private cursorOf(cursor: Levels["cursor"], toWorld: ToWorld): PlaceRecord | undefined {
    if (!cursor || this.detail.pointerPosition === false) return undefined;
    return this.placeOf(cursor.x, cursor.y, toWorld);
  }

  private placeOf(x: number, y: number, toWorld: ToWorld): PlaceRecord {
    if (this.detail.pointerPosition === false) return NOWHERE;
    const world = toWorld(x, y);
    return [quantisePosition(x), quantisePosition(y), quantisePosition(world.x), quantisePosition(world.y)];
  }
}
