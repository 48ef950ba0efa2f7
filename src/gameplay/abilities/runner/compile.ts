// Checks a definition and works out what the runner needs of it. A plan is derived from a constant, so it is
// never state: runs name their definition and phase, and look the plan up.
import {
  describeValue,
  requireArray,
  requireFinite,
  requireName,
  requireNonNegative,
  requireObject,
  requirePositive,
} from "../../../core/internal.js";
import { requireKeys, requireTags } from "../checks.js";
import type {
  AbilityDef,
  CancelWindow,
  PhasedAbilityDef,
  PhaseDef,
  PhaseTransition,
  Scalar,
} from "./definition.js";
import { matchesOutline, outlineOf } from "./outline.js";
import { checkReachable } from "./reachable.js";
import { scheduleOf } from "./retiming.js";
import { isPoint, startOf, type AbilityStep } from "./step.js";

/** The lane of a definition that names none, and the phase of a plain timeline. */
export const MAIN = "main";

/** A checked phase. */
export interface PhasePlan {
  readonly name: string;
  /** In the order in which they begin. */
  readonly steps: readonly AbilityStep[];
  /** See `scheduleOf`. */
  readonly schedule: string;
  /** Its duration or its `hold.max`. Infinite for a hold without one. */
  readonly length: Scalar;
  readonly hold: boolean;
  readonly next: string | undefined;
  readonly after: PhaseDef["after"];
  readonly on: ReadonlyMap<string, readonly PhaseTransition[]>;
  readonly priority: number;
  readonly cancels: readonly CancelWindow[];
}

/** A checked definition. */
export interface AbilityPlan {
  /** The definition as it was when this was worked out. */
  readonly outline: AbilityDef;
  readonly id: string;
  readonly tags: readonly string[];
  readonly cooldown: Scalar;
  readonly lane: string;
  readonly phases: ReadonlyMap<string, PhasePlan>;
  /** The intents that start it, its id first, each with its phase. */
  readonly entries: ReadonlyMap<string, PhasePlan>;
}

const plans = new WeakMap<AbilityDef, AbilityPlan>();

function endOf(step: AbilityStep): number {
  return isPoint(step) || step.to === "end" ? startOf(step) : step.to;
}

function checkScalar(where: string, name: string, value: Scalar): void {
  if (typeof value !== "function") requireNonNegative(where, name, value);
}

function checkSpan(where: string, name: string, from: number, to: number): void {
  requireFinite(where, name, to);
  if (to <= from) throw new RangeError(`${where}: ${name} (${to}) must come after from (${from}).`);
}

function checkPhaseName(where: string, name: string, phase: string, names: readonly string[]): void {
  if (names.includes(phase)) return;
  throw new Error(
    `${where}: ${name} names the unknown phase ${describeValue(phase)}. Its phases: ${names.join(", ")}.`,
  );
}

function checkStep(phase: string, index: number, step: AbilityStep): void {
  if (typeof step?.kind !== "string" || typeof step.hooks !== "object" || step.hooks === null) {
    throw new TypeError(
      `${phase}, step ${index}: expected a step, got ${describeValue(step)}. Call a factory, as in hitbox({ from, to }).`,
    );
  }
  const where = `${phase}, step ${index} (${step.kind})`;
  const start = startOf(step);
  requireNonNegative(where, isPoint(step) ? "at" : "from", start);
  if (!isPoint(step)) {
    if (step.to !== "end") checkSpan(where, "to", start, step.to);
    if (step.every !== undefined) requirePositive(where, "every", step.every);
  }
  step.hooks.check?.(step.params, where);
}

function checkCancels(where: string, cancels: readonly CancelWindow[]): void {
  requireArray(where, "cancels", cancels);
  for (const [index, window] of cancels.entries()) {
    const at = `${where}, cancels[${index}]`;
    requireKeys(at, "a cancel window", window, ["from", "to", "into"]);
    requireNonNegative(at, "from", window.from);
    if (window.to !== undefined && window.to !== "end") checkSpan(at, "to", window.from, window.to);
    if (window.into !== undefined) requireArray(at, "into", window.into);
    for (const [i, matcher] of window.into?.entries() ?? []) {
      const name = typeof matcher === "object" ? matcher?.tag : matcher;
      requireName(at, `into[${i}]`, name, "Give an id or { tag }.");
      if (!name.includes("*")) continue;
      throw new Error(
        `${at}: into[${i}] is "${name}", but there are no wildcards. Leave into out to admit every ability, or give { tag } for a group.`,
      );
    }
  }
}

function checkTransition(where: string, transition: PhaseTransition, length: Scalar | undefined): void {
  const { from = 0, until } = transition;
  if (until !== undefined && transition.for !== undefined) {
    throw new TypeError(`${where}: got both until and for. Give one of them.`);
  }
  if (transition.for !== undefined) requirePositive(where, "for", transition.for);
  if (from !== "end") requireNonNegative(where, "from", from);
  else if (length === undefined) {
    throw new Error(`${where}: from: "end" needs a phase of fixed duration, and this one is a hold.`);
  } else if (until === undefined && transition.for === undefined) {
    throw new Error(`${where}: a window from "end" would close as it opens. Add for or until.`);
  }
  const opens = from !== "end" ? from : typeof length === "number" ? length : 0;
  if (until !== undefined) checkSpan(where, "until", opens, until);
}

function compileOn(where: string, phase: PhaseDef, duration: Scalar | undefined, names: readonly string[]) {
  const on = new Map<string, readonly PhaseTransition[]>();
  if (phase.on !== undefined) requireObject(where, "on", phase.on);
  for (const [intent, given] of Object.entries(phase.on ?? {})) {
    const at = `${where}, on "${intent}"`;
    const list: readonly PhaseTransition[] = typeof given === "string" ? [{ to: given }] : [given].flat();
    for (const transition of list) {
      requireKeys(at, "a transition", transition, ["to", "from", "until", "for"]);
      checkPhaseName(at, "to", transition.to, names);
      checkTransition(at, transition, duration);
    }
    on.set(intent, list);
  }
  return on;
}

function compilePhase(
  ability: string,
  def: AbilityDef,
  name: string,
  phase: PhaseDef,
  names: string[],
): PhasePlan {
  const where = `${ability}, phase "${name}"`;
  requireObject(where, "a phase", phase);
  const { timeline = [], duration, hold = false, next, after, priority = def.priority ?? 0 } = phase;
  const misplaced = ["cooldown", "lane", "entry", "start"].find(
    (key) => Reflect.get(phase, key) !== undefined,
  );
  if (misplaced) throw new TypeError(`${where}: ${misplaced} belongs to the ability. Put it beside id.`);
  if (hold && typeof hold === "object") requireKeys(where, "hold", hold, ["max"]);
  const max = typeof hold === "object" ? hold?.max : undefined;
  if (hold && duration !== undefined) {
    throw new TypeError(`${where}: got both hold and duration. Limit a hold with hold: { max }.`);
  }
  if (duration !== undefined) checkScalar(where, "duration", duration);
  if (max !== undefined) checkScalar(where, "hold.max", max);
  requireArray(where, "timeline", timeline);
  for (const [index, step] of timeline.entries()) checkStep(where, index, step);
  if (next !== undefined) checkPhaseName(where, "next", next, names);
  if (after !== undefined) {
    requireObject(where, "after", after);
    checkScalar(where, "after.at", after.at);
    checkPhaseName(where, "after.to", after.to, names);
  }
  requireFinite(where, "priority", priority);
  if (phase.cancels !== undefined) checkCancels(where, phase.cancels);
  const length = hold ? (max ?? Infinity) : (duration ?? Math.max(0, ...timeline.map(endOf)));
  const steps = timeline.toSorted((a, b) => startOf(a) - startOf(b));
  return {
    name,
    steps,
    schedule: scheduleOf(steps),
    length,
    hold: Boolean(hold),
    next,
    after,
    on: compileOn(where, phase, hold ? undefined : length, names),
    priority,
    cancels: phase.cancels ?? def.cancels ?? [],
  };
}

function compile(call: string, def: AbilityDef): AbilityPlan {
  requireObject(call, "a definition", def);
  requireName(call, "a definition's id", def.id);
  const where = `${call}: ability "${def.id}"`;
  const { lane = MAIN, cooldown = 0 } = def;
  requireName(where, "lane", lane);
  requireTags(where, def.tags);
  if (typeof cooldown !== "function") requireFinite(where, "cooldown", cooldown);
  if (def.priority !== undefined) requireFinite(where, "priority", def.priority);
  if (def.cancels !== undefined) checkCancels(where, def.cancels);
  if ((def.phases === undefined) === (def.timeline === undefined)) {
    throw new TypeError(`${where}: give either a timeline or phases.`);
  }
  const misplaced = ["hold", "next", "after", "on", ...(def.phases ? ["duration"] : [])].find(
    (key) => Reflect.get(def, key) !== undefined,
  );
  if (misplaced) throw new TypeError(`${where}: ${misplaced} belongs to a phase. Put it inside phases.`);
  const pointless = def.timeline && ["start", "entry"].find((key) => Reflect.get(def, key) !== undefined);
  if (pointless) {
    throw new TypeError(
      `${where}: ${pointless} chooses among phases. Write phases: { main: { timeline } } to use it.`,
    );
  }

  const given: PhasedAbilityDef["phases"] =
    def.phases === undefined ? { [MAIN]: { timeline: def.timeline, duration: def.duration } } : def.phases;
  requireObject(where, "phases", given);
  const names = Object.keys(given);
  if (names.length === 0) throw new Error(`${where}: phases is empty. Add at least one.`);
  const phases = new Map(
    Object.entries(given).map(([name, phase]) => [name, compilePhase(where, def, name, phase, names)]),
  );
  const { start = names[0]!, entry = {} } = def.phases ? def : {};
  checkPhaseName(where, "start", start, names);
  requireObject(where, "entry", entry);
  const entries = new Map([[def.id, phases.get(start)!]]);
  for (const [intent, phase] of Object.entries(entry)) {
    checkPhaseName(where, `entry "${intent}"`, phase, names);
    entries.set(intent, phases.get(phase)!);
  }
  checkReachable(where, phases, (name) => given[name]!.timeline ?? []);
  return {
    outline: outlineOf(def),
    id: def.id,
    tags: [...(def.tags ?? [])],
    cooldown,
    lane,
    phases,
    entries,
  };
}

/** The plan of a definition as it was when first seen. Throws, in the name of `call`, if the definition is wrong. */
export function planOf(def: AbilityDef, call = "Abilities"): AbilityPlan {
  let plan = plans.get(def);
  if (plan === undefined) plans.set(def, (plan = compile(call, def)));
  return plan;
}

/**
 * A copy to follow in place of a definition that was edited after its plan was made. Unlike the definition the copy is
 * state, so a rewind and a save keep the edit, and runs that follow the old plan are left alone.
 */
export function revisionOf(def: AbilityDef, call: string): AbilityDef | undefined {
  if (matchesOutline(def, planOf(def, call).outline)) return undefined;
  const revision = outlineOf(def);
  planOf(revision, call);
  return revision;
}

/** Checks a definition anew, the params of its steps included. */
export function recheck(def: AbilityDef, call: string): void {
  if (plans.has(def)) compile(call, def);
}
