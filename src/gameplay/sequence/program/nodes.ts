import { requireOneOf } from "../../../core/internal.js";
import { checkName, checkRecord, checkSeconds, checkWhole, refuse } from "../checks.js";
import type { TimelineParams } from "../timeline/operations.js";

/** Stands for an entity that each playback supplies for itself. Made by {@link bind}. */
export interface EntityRef {
  /** The key to look up in the playback's bindings. */
  readonly bindName: string;
  /** Tells a reference from an ordinary object among a step's arguments. */
  readonly isBinding: true;
}

/** What {@link waitQuery} waits for: at least one match, or none. */
export type QueryCondition = "any" | "empty";

/** One step of a program, as written. Build it with the function that its `kind` names. */
export interface Node {
  /** The function that built the step. */
  readonly kind:
    | "call"
    | "emit"
    | "wait"
    | "waitSteps"
    | "waitSignal"
    | "waitQuery"
    | "await"
    | "eval"
    | "playTween"
    | "waitTween"
    | "loop"
    | "fork"
    | "join"
    | "parallel";
  /** The action, event, signal, query, provider, evaluator or timeline that the step names. */
  readonly text?: string;
  /** The seconds of a `wait`. */
  readonly number?: number;
  /** The ticks of a `waitSteps`, or the passes of a `loop`. */
  readonly count?: number;
  /** The step's remaining arguments as a list; for `eval`, the evaluator's data. */
  readonly args?: unknown;
  /** The body of a `loop` or a `fork`. */
  readonly nodes?: readonly Node[];
  /** The bodies of a `parallel`. */
  readonly blocks?: readonly (readonly Node[])[];
}

export function isBinding(value: unknown): value is EntityRef {
  const ref = value as Partial<EntityRef> | null | undefined;
  return ref?.isBinding === true && typeof ref.bindName === "string";
}

function checkBlock(where: string, what: string, block: unknown): void {
  if (!Array.isArray(block) || block.length === 0)
    refuse(where, what, "an array of at least one step", block);
}

function checkTarget(where: string, target: unknown): void {
  if (!isBinding(target)) {
    refuse(where, "target", "a reference", target, 'Pass sequence.bind("name") and bind the entity at play.');
  }
}

/** Checks one step but not the steps inside it. The compiler runs it again, for steps made by hand. */
export function checkNode(where: string, node: Node): void {
  const args: readonly unknown[] = Array.isArray(node?.args) ? node.args : [];
  switch (node?.kind) {
    case "call":
    case "emit":
      checkName(where, node.kind === "call" ? "action" : "event", node.text);
      if (node.args !== undefined && node.args !== args) refuse(where, "args", "an array", node.args);
      return;
    case "wait":
      return checkSeconds(where, "duration", node.number);
    case "waitSteps":
      return checkWhole(where, "steps", node.count, 0);
    case "waitSignal":
      return checkName(where, "signal", node.text);
    case "waitQuery":
      checkName(where, "query", node.text);
      return requireOneOf(where, "condition", args[0], ["any", "empty"]);
    case "await":
      checkName(where, "provider", node.text);
      checkTarget(where, args[0]);
      if (args[1] !== undefined && typeof args[1] !== "string") refuse(where, "key", "a string", args[1]);
      return;
    case "eval":
      return checkName(where, "evaluator", node.text);
    case "playTween": {
      checkName(where, "timeline", node.text);
      checkTarget(where, args[0]);
      checkRecord(where, "params", args[1]);
      const channel = (args[1] as { channel?: unknown } | undefined)?.channel;
      if (channel !== undefined) checkName(where, "params.channel", channel);
      return;
    }
    case "loop":
      if (node.count !== undefined) checkWhole(where, "count", node.count, 1, "Pass undefined for no end.");
      return checkBlock(where, "block", node.nodes);
    case "fork":
      return checkBlock(where, "block", node.nodes);
    case "parallel":
      if (!Array.isArray(node.blocks) || node.blocks.length === 0) {
        refuse(where, "blocks", "an array of at least one block", node.blocks);
      }
      for (const [index, block] of node.blocks.entries()) checkBlock(where, `block ${index + 1}`, block);
      return;
    case "join":
    case "waitTween":
      return;
    default:
      refuse(
        where,
        "the entry",
        "a step",
        node,
        "Build it with sequence.call, sequence.wait or their like. Tween operations go in sequence.timeline.",
      );
  }
}

function checked(node: Node): Node {
  checkNode(`sequence.${node.kind}`, node);
  return Object.freeze(node);
}

/**
 * Refers to the entity that a playback has bound to `name`. It is looked up when the step runs, and gives
 * `undefined` if there is none or its life has ended.
 */
export function bind(name: string): EntityRef {
  checkName("sequence.bind", "name", name);
  return Object.freeze({ bindName: name, isBinding: true });
}

/** Runs the scene's action of that name, at no cost in ticks. `args` are the same for every playback. */
export function call(action: string, ...args: unknown[]): Node {
  return checked({ kind: "call", text: action, args });
}

/** Emits a `SequenceEmission` on the scene, at no cost in ticks. */
export function emit(event: string, ...args: unknown[]): Node {
  return checked({ kind: "emit", text: event, args });
}

/** Sleeps for the whole number of ticks nearest to `seconds`, and for one at least. */
export function wait(seconds: number): Node {
  return checked({ kind: "wait", number: seconds });
}

/** Sleeps for `steps` ticks of the program's clock. Both 0 and 1 go on at the next tick. */
export function waitSteps(steps: number): Node {
  return checked({ kind: "waitSteps", count: steps });
}

/** Sleeps until the fixed step after the signal is next raised. Earlier raises do not count. */
export function waitSignal(name: string): Node {
  return checked({ kind: "waitSignal", text: name });
}

/** Sleeps until a fixed step begins with the scene's query of that name in the given condition. */
export function waitQuery(name: string, condition: QueryCondition): Node {
  return checked({ kind: "waitQuery", text: name, args: [condition] });
}

/** Sleeps while a registered provider says that its work on `target` is pending. `key` is passed on to it. */
export function awaitWork(provider: string, target: EntityRef, key?: string): Node {
  return checked({ kind: "await", text: provider, args: [target, key] });
}

/** Steps a registered evaluator on this tick and on each one after, until it returns true. */
export function evaluate(evaluator: string, data?: unknown): Node {
  return checked({ kind: "eval", text: evaluator, args: data });
}

/** Starts the newest version of a timeline as a playback owned by `target`, and goes on without waiting. */
export function playTween(
  timeline: string,
  target: EntityRef,
  params?: TimelineParams & { readonly channel?: string; readonly [key: string]: unknown },
): Node {
  return checked({ kind: "playTween", text: timeline, args: [target, params] });
}

/** Sleeps until what the latest {@link playTween} started has ended, in whatever way. */
export function waitTween(): Node {
  return checked({ kind: "waitTween" });
}

/** Runs a block `count` times, or until the playback is canceled when `count` is `undefined`. */
export function loop(count: number | undefined, nodes: readonly Node[]): Node {
  return checked({ kind: "loop", count, nodes });
}

/**
 * Runs a block as a branch, which begins in the same tick, once this playback waits, joins or ends.
 * A branch is canceled when its parent ends, so {@link join} it to let it finish.
 */
export function fork(nodes: readonly Node[]): Node {
  return checked({ kind: "fork", nodes });
}

/** Sleeps until all of this playback's branches have ended, and goes on in the tick in which the last does. */
export function join(): Node {
  return checked({ kind: "join" });
}

/** Forks each block in order, then joins. */
export function parallel(blocks: readonly (readonly Node[])[]): Node {
  return checked({ kind: "parallel", blocks });
}
