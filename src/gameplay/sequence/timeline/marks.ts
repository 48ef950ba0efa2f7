import type { EasingFunction } from "../../../core/index.js";
import { easing } from "./easing.js";
import type { Layout, MoveSlot, RunSlot } from "./layout.js";

/** Times this close count as equal, so that sixty steps of 1/60 s reach the end of one second. */
export const TOLERANCE_SECONDS = 1e-9;

/** A slot with its curve looked up, or with its body marked. */
export type Lane =
  | { readonly slot: MoveSlot; readonly curve: EasingFunction; readonly body: undefined }
  | { readonly slot: RunSlot; readonly curve: undefined; readonly body: Marked };

/** An instant at which something begins, ends or emits. */
export interface Mark {
  readonly time: number;
  readonly cues: string[];
  /** What is under way from here to the next mark, in the order written. */
  readonly lanes: Lane[];
}

/** A layout cut at its marks. A tick then visits only what is under way, and visits it in time order. */
export interface Marked {
  readonly length: number;
  readonly marks: readonly Mark[];
}

/** The index of the last mark that `time` has reached. */
export function markAt(marks: readonly Mark[], time: number): number {
  let low = 0;
  let high = marks.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (marks[middle]!.time <= time + TOLERANCE_SECONDS) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function cutAtMarks({ length, slots, cues }: Layout): Marked {
  const edges = slots.flatMap((slot) => [slot.start, slot.start + slot.duration]);
  const marks: Mark[] = [];
  for (const time of [0, length, ...edges, ...cues.map((cue) => cue.time)].sort((a, b) => a - b)) {
    const last = marks.at(-1);
    if (!last || time > last.time + TOLERANCE_SECONDS) marks.push({ time, cues: [], lanes: [] });
  }
  for (const cue of cues) marks[markAt(marks, cue.time)]!.cues.push(cue.name);
  for (const slot of slots) {
    const lane: Lane =
      slot.kind === "run"
        ? { slot, curve: undefined, body: cutAtMarks(slot.body) }
        : { slot, curve: easing(slot.easing)!, body: undefined };
    const end = markAt(marks, slot.start + slot.duration);
    for (let at = markAt(marks, slot.start); at < end; at++) marks[at]!.lanes.push(lane);
  }
  return { length, marks };
}
