import { MathUtils, type EasingFunction, type Entity } from "../../../core/index.js";
import { requireOneOf } from "../../../core/internal.js";
import { checkPositive, checkSeconds, checkWhole } from "../checks.js";
import { readField, sourceOf, targetOf, writeField } from "./fields.js";
import type { MoveSlot, TimelineData } from "./layout.js";
import { cutAtMarks, markAt, TOLERANCE_SECONDS, type Lane, type Marked } from "./marks.js";
import { MODES, type PlaybackMode, type TimelineParams } from "./operations.js";

/** A timeline in the form that ticks read. */
export interface Timeline extends Marked {
  readonly memorySize: number;
}

/** Where one playback is in a timeline. Plain data, so checkpoints and saves need no hook. */
export interface Playhead {
  readonly mode: PlaybackMode;
  /** Infinity for a repeat without end. */
  readonly count: number;
  readonly speed: number;
  delaySeconds: number;
  /** Timeline seconds since the first pass began. */
  elapsed: number;
  /** Start values. They are read once, so every pass of a repeat covers the same ground. */
  readonly memory: number[];
}

/** What a timeline needs of its playback. */
export interface Stage {
  /** The animated entity, or `undefined` once the playback has ended. */
  readonly owner: Entity | undefined;
  emit(name: string): void;
  /** Charges one repeat to the tick's budget. It may end the playback. */
  charge(): void;
}

export function resolveTimeline(data: TimelineData): Timeline {
  return { ...cutAtMarks(data), memorySize: data.memorySize };
}

export function newPlayhead(timeline: Timeline, params: TimelineParams = {}): Playhead {
  const where = "params";
  const { mode = "once", count, speed = 1, delay = 0 } = params;
  requireOneOf(where, "mode", mode, MODES);
  if (count !== undefined && count !== Infinity) checkWhole(where, "count", count, 1);
  checkPositive(where, "speed", speed);
  checkSeconds(where, "delay", delay);
  if (mode !== "once" && timeline.length === 0) {
    throw new RangeError("It takes no time, so it cannot repeat. Add a tweenWait, or play it once.");
  }
  return {
    mode,
    count: mode === "once" ? 1 : (count ?? Infinity),
    speed,
    delaySeconds: delay,
    elapsed: 0,
    memory: Array.from({ length: timeline.memorySize }, () => 0),
  };
}

/** Moves a playhead on by `dt` seconds, and returns whether it has reached its end. */
export function advance(stage: Stage, timeline: Timeline, head: Playhead, dt: number): boolean {
  const playedSeconds = dt - head.delaySeconds;
  head.delaySeconds = Math.max(0, -playedSeconds);
  if (playedSeconds < -TOLERANCE_SECONDS) return false;
  if (timeline.length === 0) {
    emitAll(stage, timeline.marks[0]!.cues);
    return true;
  }
  const from = head.elapsed;
  head.elapsed += Math.max(0, playedSeconds) * head.speed;
  playPasses(stage, head.memory, timeline, head, from, head.elapsed, true);
  return head.elapsed + TOLERANCE_SECONDS >= timeline.length * head.count;
}

// Game code runs in emissions and in field setters, and may end the playback: each loop checks `stage.owner`.

function emitAll(stage: Stage, cues: readonly string[]): void {
  for (let at = 0; at < cues.length && stage.owner; at++) stage.emit(cues[at]!);
}

/** Plays from one time to another, in either direction, where both count from the start of the first pass. */
function playPasses(
  stage: Stage,
  memory: number[],
  body: Marked,
  repeat: { readonly mode: PlaybackMode; readonly count: number },
  from: number,
  to: number,
  emitting: boolean,
): void {
  const { length } = body;
  const first = Math.max(0, Math.floor((Math.min(from, to) + TOLERANCE_SECONDS) / length));
  const last = Math.min(repeat.count, Math.ceil((Math.max(from, to) - TOLERANCE_SECONDS) / length)) - 1;
  for (let done = 0; done <= last - first; done++) {
    if (done > 0) stage.charge();
    if (!stage.owner) return;
    const pass = from <= to ? first + done : last - done;
    const a = MathUtils.clamp(from - pass * length, 0, length);
    const b = MathUtils.clamp(to - pass * length, 0, length);
    const returning = repeat.mode === "pingPong" && pass % 2 === 1;
    const start = returning ? length - a : a;
    const end = returning ? length - b : b;
    if (start <= end) playForward(stage, memory, body, start, end, emitting && !returning);
    else playBackward(stage, memory, body, start, end);
  }
}

function playForward(
  stage: Stage,
  memory: number[],
  body: Marked,
  from: number,
  to: number,
  emitting: boolean,
) {
  const { marks } = body;
  if (emitting && from <= TOLERANCE_SECONDS && to > TOLERANCE_SECONDS) emitAll(stage, marks[0]!.cues);
  for (let at = markAt(marks, from); at < marks.length - 1 && stage.owner; at++) {
    const mark = marks[at]!;
    const next = marks[at + 1]!;
    if (to <= mark.time + TOLERANCE_SECONDS) return;
    const arrives = next.time <= to + TOLERANCE_SECONDS;
    // All read before any writes, so that blocks which begin together see the same entity.
    readStarts(stage.owner, memory, mark.lanes);
    playLanes(stage, memory, mark.lanes, Math.max(from, mark.time), arrives ? next.time : to, emitting);
    if (!arrives) return;
    if (emitting) emitAll(stage, next.cues);
  }
}

function playBackward(stage: Stage, memory: number[], { marks }: Marked, from: number, to: number): void {
  const last = markAt(marks, to);
  for (let at = Math.min(markAt(marks, from), marks.length - 2); at >= last; at--) {
    const { time, lanes } = marks[at]!;
    if (from <= time + TOLERANCE_SECONDS) continue;
    const end = to <= time + TOLERANCE_SECONDS ? time : to;
    playLanes(stage, memory, lanes, Math.min(from, marks[at + 1]!.time), end, false);
  }
}

function readStarts(entity: Entity, memory: number[], lanes: readonly Lane[]): void {
  for (const lane of lanes) {
    if (lane.body) readStarts(entity, memory, lane.body.marks[0]!.lanes);
    else if (memory[lane.slot.memory] === 0) {
      const { component, fields, memory: flag } = lane.slot;
      const target = targetOf(entity, component);
      for (let at = 0; at < fields.length; at++) memory[flag + 1 + at] = readField(target, fields[at]!);
      memory[flag] = 1;
    }
  }
}

function playLanes(
  stage: Stage,
  memory: number[],
  lanes: readonly Lane[],
  from: number,
  to: number,
  emitting: boolean,
): void {
  for (const lane of lanes) {
    if (!stage.owner) return;
    const { start } = lane.slot;
    if (lane.body) playPasses(stage, memory, lane.body, lane.slot, from - start, to - start, emitting);
    else move(stage.owner, memory, lane.slot, lane.curve, to - start);
  }
}

function move(
  entity: Entity,
  memory: number[],
  slot: MoveSlot,
  curve: EasingFunction,
  seconds: number,
): void {
  const atEnd = seconds + TOLERANCE_SECONDS >= slot.duration;
  const progress = atEnd ? 1 : seconds <= TOLERANCE_SECONDS ? 0 : curve(seconds / slot.duration);
  const target = targetOf(entity, slot.component);
  const source = slot.source && sourceOf(entity, slot.source);
  for (let at = 0; at < slot.fields.length; at++) {
    const start = memory[slot.memory + 1 + at]!;
    const sourceField = slot.source?.fields[at];
    let end = source && sourceField ? readField(source, sourceField) : (slot.values[at] ?? 0);
    if (slot.kind === "adjust") end += start;
    else if (slot.mode === "angle") end = start + MathUtils.shortestAngleBetween(start, end);
    writeField(target, slot.fields[at]!, atEnd ? end : start + (end - start) * progress);
  }
}
