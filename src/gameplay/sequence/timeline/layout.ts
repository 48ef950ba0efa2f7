import type { ComponentClass } from "../../../core/index.js";
import { MAX_DEPTH } from "../checks.js";
import type { EasingName } from "./easing.js";
import { checkList, checkOperation, valuesOf, type PlaybackMode, type TimelineNode } from "./operations.js";
import type { Target, TrackSource } from "./targets.js";

// A laid-out timeline is a program's constant. It has no class names in it, since checksums cover it.

/** An interpolation, placed in time. */
export interface MoveSlot {
  readonly kind: "to" | "adjust" | "track";
  readonly start: number;
  readonly duration: number;
  readonly easing: EasingName;
  readonly component: ComponentClass;
  readonly fields: readonly string[];
  readonly mode: Target["mode"];
  readonly values: readonly number[];
  readonly source: Omit<TrackSource, "componentName" | "relationshipName"> | undefined;
  /** Where a playback keeps this slot's start values, after a flag that says it has read them. */
  readonly memory: number;
}

/** A nested timeline that repeats. One that plays once is laid out in its parent. */
export interface RunSlot {
  readonly kind: "run";
  readonly start: number;
  readonly duration: number;
  readonly mode: PlaybackMode;
  readonly count: number;
  readonly body: Layout;
}

/** One pass of a timeline. Slots and cues are in the order written. */
export interface Layout {
  readonly length: number;
  readonly slots: readonly (MoveSlot | RunSlot)[];
  readonly cues: readonly { readonly time: number; readonly name: string }[];
}

/** A whole timeline. */
export interface TimelineData extends Layout {
  readonly memorySize: number;
}

/** Shorter operations are stretched to this, so that rounding never swallows one. */
const SHORTEST_SECONDS = 1e-6;

function moveSlot(node: TimelineNode, start: number, memory: number): MoveSlot {
  const { component, fields, mode } = node.target!;
  const from = node.kind === "track" ? node.source : undefined;
  return {
    kind: node.kind as MoveSlot["kind"],
    start,
    duration: Math.max(node.duration!, SHORTEST_SECONDS),
    easing: node.easingName!,
    component,
    fields,
    mode,
    values: from ? [] : valuesOf(node),
    source: from && {
      kind: from.kind,
      key: from.key,
      relationship: from.relationship,
      component: from.component,
      fields: from.fields,
    },
    memory,
  };
}

/** Checks a tree of operations and gives each its start time. */
export function layOut(where: string, spec: readonly TimelineNode[]): TimelineData {
  checkList(where, "spec", spec);
  let memorySize = 0;

  function pass(nodes: readonly TimelineNode[], path: string, depth: number): Layout {
    const slots: (MoveSlot | RunSlot)[] = [];
    const cues: { time: number; name: string }[] = [];

    function block(body: readonly TimelineNode[], start: number, path: string, depth: number): number {
      if (depth > MAX_DEPTH) {
        throw new RangeError(`${where}: blocks nest more than ${MAX_DEPTH} deep. Does one contain itself?`);
      }
      let time = start;
      for (const [index, node] of body.entries()) {
        const at = `${where}, step ${index + 1} at ${path}[${index}]`;
        checkOperation(at, node);
        time = place(node, time, at, `${path}[${index}]`, depth + 1);
        if (time === Infinity) throw new RangeError(`${at}: the timeline is too long to count. Shorten it.`);
      }
      return time;
    }

    /** Returns the time at which the operation ends. */
    function place(node: TimelineNode, start: number, at: string, path: string, depth: number): number {
      switch (node.kind) {
        case "wait":
          return node.duration === 0 ? start : start + Math.max(node.duration!, SHORTEST_SECONDS);
        case "emit":
          cues.push({ time: start, name: node.name! });
          return start;
        case "parallel":
          return node.branches!.reduce(
            (end, body, index) => Math.max(end, block(body, start, `${path}.branches[${index}]`, depth)),
            start,
          );
        case "run": {
          const mode = node.mode ?? "once";
          if (mode === "once") return block(node.nested!, start, `${path}.nested`, depth);
          const body = pass(node.nested!, `${path}.nested`, depth);
          if (body.length === 0) {
            throw new RangeError(`${at}: a run that takes no time cannot repeat. Add a tweenWait to it.`);
          }
          const duration = body.length * node.count!;
          slots.push({ kind: "run", start, duration, mode, count: node.count!, body });
          return start + duration;
        }
        default: {
          const slot = moveSlot(node, start, memorySize);
          memorySize += 1 + slot.fields.length;
          slots.push(slot);
          return start + slot.duration;
        }
      }
    }

    return { length: block(nodes, 0, path, depth), slots, cues };
  }

  return { ...pass(spec, "spec", 0), memorySize };
}
