import type { EasingFunction } from "../../../core/index.js";
import { requireOneOf } from "../../../core/internal.js";
import { checkName, checkPositive, checkRecord, checkSeconds, checkWhole, refuse } from "../checks.js";
import { easingNameOf, type EasingName } from "./easing.js";
import { checkSource, toTarget, type Target, type TargetName, type TrackSource } from "./targets.js";

/** How a timeline repeats. Each leg of a ping-pong is one pass. */
export type PlaybackMode = "once" | "loop" | "pingPong";

export const MODES = ["once", "loop", "pingPong"];

/** How a nested timeline repeats. */
export interface RunOptions {
  /** Defaults to `"once"`. */
  readonly mode?: PlaybackMode;
  /** Passes, when the mode repeats. A nested run needs it; a playback without it repeats for ever. */
  readonly count?: number;
}

/** The `params` that a timeline's playback reads. */
export interface TimelineParams extends RunOptions {
  /** Multiplies time. Above 0; defaults to 1. */
  readonly speed?: number;
  /** Seconds before the first pass, whatever the speed. Defaults to 0. */
  readonly delay?: number;
}

/** One operation of a timeline, as written. Build it with one of the `tween` functions. */
export interface TimelineNode {
  /** The function that built it, less the prefix. */
  readonly kind: "to" | "adjust" | "track" | "wait" | "emit" | "parallel" | "run";
  /** Seconds. */
  readonly duration?: number;
  /** The curve of an interpolation. */
  readonly easingName?: EasingName;
  /** What an interpolation writes. */
  readonly target?: Target;
  /** What a `track` reads. */
  readonly source?: TrackSource;
  /** The destination or change of the target's first field. */
  readonly t1?: number;
  /** That of the second. */
  readonly t2?: number;
  /** That of the third. */
  readonly t3?: number;
  /** That of the fourth. */
  readonly t4?: number;
  /** The event of an `emit`. */
  readonly name?: string;
  /** The operations of a `run`. */
  readonly nested?: readonly TimelineNode[];
  /** How a `run` repeats. */
  readonly mode?: PlaybackMode;
  /** The passes of a repeating `run`. */
  readonly count?: number;
  /** The blocks of a `parallel`. */
  readonly branches?: readonly (readonly TimelineNode[])[];
}

/** One number for each field of the operation's target. */
export function valuesOf(node: TimelineNode): number[] {
  return [node.t1, node.t2 ?? 0, node.t3 ?? 0, node.t4 ?? 0].slice(0, node.target!.fields.length) as number[];
}

export function checkList(where: string, what: string, list: unknown): void {
  if (!Array.isArray(list)) refuse(where, what, "an array", list);
}

function checkCurve(where: string, curve: unknown): EasingName {
  return (
    easingNameOf(curve) ??
    refuse(
      where,
      "curve",
      "a built-in easing",
      curve,
      'Use a name such as "quadOut"; a timeline holds no code.',
    )
  );
}

/** Checks one operation but not those inside it. The compiler runs it again, for ones made by hand. */
export function checkOperation(where: string, node: TimelineNode): void {
  switch (node?.kind) {
    case "to":
    case "adjust":
    case "track":
      checkPositive(where, "duration", node.duration);
      checkName(where, "easingName", node.easingName);
      checkCurve(where, node.easingName);
      if (typeof node.target !== "object") refuse(where, "target", "a target", node.target);
      toTarget(where, node.target);
      if (node.kind === "track") return checkSource(where, node.source!);
      for (const [index, value] of valuesOf(node).entries()) {
        if (!Number.isFinite(value)) refuse(where, `t${index + 1}`, "a finite number", value);
      }
      return;
    case "wait":
      if (!("duration" in node)) break;
      return checkSeconds(where, "duration", node.duration);
    case "emit":
      if (!("name" in node)) break;
      return checkName(where, "name", node.name);
    case "parallel":
      if (!("branches" in node)) break;
      checkList(where, "blocks", node.branches);
      for (const [index, block] of node.branches!.entries()) checkList(where, `block ${index + 1}`, block);
      return;
    case "run":
      checkList(where, "spec", node.nested);
      requireOneOf(where, "mode", node.mode ?? "once", MODES);
      if ((node.mode ?? "once") !== "once" || node.count !== undefined) {
        checkWhole(where, "count", node.count, 1, "A nested run has to end.");
      }
      return;
  }
  refuse(
    where,
    "the entry",
    "a tween operation",
    node,
    "Build it with sequence.tweenTo, tweenWait or their like.",
  );
}

function checked(where: string, node: TimelineNode): TimelineNode {
  checkOperation(where, node);
  return Object.freeze(node);
}

function interpolation(
  where: string,
  curve: EasingName | EasingFunction,
  target: TargetName | Target,
  rest: TimelineNode,
): TimelineNode {
  return checked(where, { ...rest, easingName: checkCurve(where, curve), target: toTarget(where, target) });
}

/** Moves fields from wherever they are when the operation begins to `t1` … `t4`. An omitted one is 0. */
export function tweenTo(
  duration: number,
  curve: EasingName | EasingFunction,
  target: TargetName | Target,
  t1: number,
  t2?: number,
  t3?: number,
  t4?: number,
): TimelineNode {
  return interpolation("sequence.tweenTo", curve, target, { kind: "to", duration, t1, t2, t3, t4 });
}

/** Changes fields by `t1` … `t4` from wherever they are when the operation begins. */
export function tweenAdjust(
  duration: number,
  curve: EasingName | EasingFunction,
  target: TargetName | Target,
  t1: number,
  t2?: number,
  t3?: number,
  t4?: number,
): TimelineNode {
  return interpolation("sequence.tweenAdjust", curve, target, { kind: "adjust", duration, t1, t2, t3, t4 });
}

/** Moves fields toward a destination that is read again on each tick. A missing source reads as 0. */
export function tweenTrack(
  duration: number,
  curve: EasingName | EasingFunction,
  target: TargetName | Target,
  from: TrackSource,
): TimelineNode {
  return interpolation("sequence.tweenTrack", curve, target, { kind: "track", duration, source: from });
}

/** Lets `duration` seconds pass. */
export function tweenWait(duration: number): TimelineNode {
  return checked("sequence.tweenWait", { kind: "wait", duration });
}

/** Emits a `SequenceEmission`, with the animated entity as its argument, whenever time passes here forward. */
export function tweenEmit(name: string): TimelineNode {
  return checked("sequence.tweenEmit", { kind: "emit", name });
}

/** Begins all blocks at once and lasts as long as the longest. On a shared field, the later block wins. */
export function tweenParallel(blocks: readonly (readonly TimelineNode[])[]): TimelineNode {
  return checked("sequence.tweenParallel", { kind: "parallel", branches: blocks });
}

/** Plays a nested timeline, which lasts its own length times its passes. */
export function tweenRun(spec: readonly TimelineNode[], options?: RunOptions): TimelineNode {
  const where = "sequence.tweenRun";
  checkRecord(where, "options", options, ["mode", "count"]);
  return checked(where, { kind: "run", nested: spec, mode: options?.mode ?? "once", count: options?.count });
}
