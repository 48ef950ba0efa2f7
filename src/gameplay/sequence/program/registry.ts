import { constant } from "../../../core/index.js";
import { requireOneOf } from "../../../core/internal.js";
import { checkName, checkRecord, refuse } from "../checks.js";
import { layOut } from "../timeline/layout.js";
import type { TimelineNode } from "../timeline/operations.js";
import { compile } from "./compile.js";
import { encode, fingerprint } from "./constants.js";
import type { Compiled } from "./instructions.js";
import type { Node } from "./nodes.js";

/**
 * What a program's ticks are. `"fixed"`: fixed steps. `"frame"`: frames. Both follow the scene's pause and
 * time scale. `"presentation"`: frames, following pause alone.
 */
export type ClockId = "fixed" | "frame" | "presentation";

export const CLOCKS: readonly ClockId[] = ["fixed", "frame", "presentation"];

/** The evaluator name under which a timeline's one instruction runs. Save files carry it. */
export const TIMELINE_EVALUATOR = "reprise.timeline";

/** Options of {@link define}. */
export interface DefineOptions {
  /** Defaults to `"fixed"`. */
  readonly clock?: ClockId;
}

/** Options of {@link timeline}. */
export interface TimelineOptions {
  /** Defaults to `"presentation"`. Choose `"fixed"` when fixed-step code reads what the timeline moves. */
  readonly clock?: "fixed" | "presentation";
}

/** One compiled version of a name. It never changes, and any number of scenes may play it. */
export interface Program {
  /** The name that it was defined under. */
  readonly name: string;
  /** Counts the definitions of that name, from 1. */
  readonly version: number;
  /** What its waits count. */
  readonly clock: ClockId;
  /** The instructions. Their encoding is the engine's own: read them with `disassemble`. */
  readonly code: readonly number[];
  /** The values that the instructions refer to. */
  readonly consts: readonly unknown[];
  /** @internal The name and a hash of the content. Unlike `version`, it is the same in every process. */
  readonly _id: string;
  /** @internal By instruction: what an evaluator's `resolve` gave. */
  readonly _resolved: ({ readonly by: object; readonly data: unknown } | undefined)[];
}

interface History {
  /** Absent when the name is known only from a save. */
  newest: Program | undefined;
  lastVersion: number;
  /** Weak, so that an old version lasts as long as a playback, a checkpoint or the game holds it. */
  readonly versions: Map<number, WeakRef<Program>>;
}

const histories = new Map<string, History>();

function historyOf(name: string): History {
  let history = histories.get(name);
  if (!history) histories.set(name, (history = { newest: undefined, lastVersion: 0, versions: new Map() }));
  return history;
}

function seal(
  name: string,
  version: number,
  clock: ClockId,
  { code, consts }: Compiled,
  id: string,
): Program {
  const sealed: Program = Object.freeze({ name, version, clock, code, consts, _id: id, _resolved: [] });
  const history = historyOf(name);
  history.lastVersion = Math.max(history.lastVersion, version);
  if (!history.versions.get(version)?.deref()) history.versions.set(version, new WeakRef(sealed));
  return constant(sealed, `sequence:${id}`);
}

export function idOf(name: string, clock: ClockId, code: readonly number[], encodedConsts: unknown): string {
  return `${name}#rev-${fingerprint(["program", clock, code.join(), encodedConsts])}`;
}

function publish(where: string, name: string, clock: ClockId, nodes: readonly Node[]): Program {
  const compiled = compile(where, nodes);
  const id = idOf(name, clock, compiled.code, encode(compiled.consts));
  const history = historyOf(name);
  history.newest = seal(name, history.lastVersion + 1, clock, compiled, id);
  // A game's own field that held a revision which is gone loads as the newest.
  return constant(history.newest, `sequence:${name}`);
}

/**
 * Compiles steps into the next version of `name`. Playbacks that are under way keep the version that they
 * have. Plain arrays and objects among the arguments are copied and frozen. Saves carry the name.
 */
export function define(name: string, nodes: readonly Node[], options?: DefineOptions): Program {
  checkName("sequence.define", "name", name);
  const where = `sequence.define("${name}")`;
  checkRecord(where, "options", options, ["clock"]);
  const { clock = "fixed" } = options ?? {};
  requireOneOf(where, "clock", clock, CLOCKS);
  return publish(where, name, clock, nodes);
}

/**
 * Compiles tween operations into a program, named and versioned as by {@link define}. A playback of it
 * animates its `owner`, and reads `mode`, `count`, `speed` and `delay` from its `params`.
 */
export function timeline(name: string, spec: readonly TimelineNode[], options?: TimelineOptions): Program {
  checkName("sequence.timeline", "name", name);
  const where = `sequence.timeline("${name}")`;
  checkRecord(where, "options", options, ["clock"]);
  const { clock = "presentation" } = options ?? {};
  requireOneOf(where, "clock", clock, ["fixed", "presentation"]);
  return publish(where, name, clock, [{ kind: "eval", text: TIMELINE_EVALUATOR, args: layOut(where, spec) }]);
}

/** The newest version of a name, or the one asked for. An old version that nothing holds may be gone. */
export function program(name: string, version?: number): Program | undefined {
  const history = histories.get(name);
  return version === undefined ? history?.newest : history?.versions.get(version)?.deref();
}

/** Every name defined in this process, sorted. */
export function programNames(): string[] {
  return [...histories.keys()].filter((name) => program(name)).sort();
}

export function checkProgram(where: string, value: Program): void {
  if (typeof value?._id !== "string" || !Array.isArray(value.code)) {
    refuse(
      where,
      "program",
      "what define or timeline returned",
      value,
      "To go by name, pass sequence.program(name).",
    );
  }
}

/** Brings back a version that a save names, without making it the newest. */
export function reinstate(
  name: string,
  version: number,
  clock: ClockId,
  compiled: Compiled,
  id: string,
): Program {
  const known = program(name, version);
  return known?._id === id ? known : seal(name, version, clock, compiled, id);
}
