import { constant } from "../capture/marks.js";
import { describeValue, requireFunction, requirePositive } from "../diagnostics/checks.js";

/** One phase inside a parent state. */
export interface ChildStateDefinition<S extends string = string> {
  /** The states that `go` may enter from here. Listing itself lets it restart. */
  readonly to?: readonly S[];
  /** Seconds until it moves on to `next`. A function is asked on each entry. */
  readonly for?: number | (() => number);
  /** Where it goes when its time is up. */
  readonly next?: S;
  /** Runs on entry, with the state that was left, or `null` at the start. */
  readonly enter?: (from: S | null) => void;
  /** Runs before it is left, with the state that comes next. */
  readonly exit?: (to: S) => void;
}

/** One top-level state. */
export interface StateDefinition<
  S extends string = string,
  Child extends string = string,
> extends ChildStateDefinition<S> {
  /** Every other state may enter this one without listing it. */
  readonly fromAny?: boolean;
  /** Its phases, one level deep. Its own `to` holds for all of them, and its `for` is a deadline on the whole. */
  readonly states?: { readonly [Name in Child]?: ChildStateDefinition<S> };
  /** The phase that it is entered at. */
  readonly start?: S;
}

/** What `defineStates` returns: states by name, typed with the union of all their names. */
export type StateTable<S extends string = string> = Readonly<Record<string, StateDefinition<S>>>;

/** A state and its place in the table. */
export interface StateNode {
  readonly name: string;
  readonly definition: StateDefinition;
  readonly parent: StateNode | undefined;
}

/** Declares a machine's states, so that a misspelt name fails to compile. The table must not change afterwards. */
export function defineStates<Top extends string, Child extends string = never>(states: {
  readonly [Name in Top]: StateDefinition<NoInfer<Top | Child>, Child>;
}): StateTable<Top | Child> {
  if (Object(states) === states) constant(states);
  return states as StateTable<Top | Child>;
}

/** Whether `to` is reachable from the state `from`, by its own list, its parent's, or `fromAny`. */
export function hasEdge(from: StateNode, to: StateNode): boolean {
  if (from.definition.to?.includes(to.name)) return true;
  if (from === to) return false;
  return !!(from.parent?.definition.to?.includes(to.name) || (to.definition.fromAny && to !== from.parent));
}

function checkState(nodes: ReadonlyMap<string, StateNode>, node: StateNode): void {
  const { name, definition, parent } = node;
  const { to = [], for: duration, next, states, start } = definition;
  const call = `StateMachine: state "${name}"`;
  const refuse = (problem: string): never => {
    throw new Error(`${call} ${problem}.`);
  };
  const find = (field: string, target: string): StateNode => {
    const found =
      nodes.get(target) ?? refuse(`names the unknown state ${describeValue(target)} in "${field}"`);
    if (found.parent && found.parent !== (parent ?? node)) {
      refuse(`names "${target}", a child of "${found.parent.name}", in "${field}". Name that parent`);
    }
    return found;
  };

  if (!Array.isArray(to)) refuse(`must have an array as "to", got ${describeValue(to)}`);
  for (const target of to) find("to", target);
  for (const hook of ["enter", "exit"] as const) {
    if (definition[hook] !== undefined) requireFunction(call, hook, definition[hook]);
  }
  if (parent && states) refuse("cannot have states: nesting is one level deep");
  if (parent && definition.fromAny) refuse("cannot be fromAny: only a top-level state can");
  if ((states || start !== undefined) && nodes.get(start!)?.parent !== node) {
    refuse(`must name one of its own states as "start", got ${describeValue(start)}`);
  }
  if ((duration === undefined) !== (next === undefined))
    refuse('must have both "for" and "next", or neither');
  if (next === undefined) return;
  if (typeof duration !== "function") requirePositive(call, "for", duration!);
  const target = find("next", next);
  if (target === node || target.parent === node) refuse(`must have a "next" that leaves it, got "${next}"`);
  if (!hasEdge(node, target)) refuse(`cannot reach its "next", "${next}". Add that to its "to"`);
}

// Derived from constants, so it is not state.
const checked = new WeakMap<object, ReadonlyMap<string, StateNode>>();

/** A table's states by name, children included. Throws for a table that is not sound. */
export function nodesOf(table: object): ReadonlyMap<string, StateNode> {
  const known = checked.get(table);
  if (known) return known;
  const nodes = new Map<string, StateNode>();
  const requireObject = (what: string, value: unknown): void => {
    if (typeof value === "object" && value !== null) return;
    throw new TypeError(`StateMachine: ${what} must be an object, got ${describeValue(value)}.`);
  };
  const collect = (states: object, parent?: StateNode): void => {
    requireObject("the states", states);
    for (const [name, definition] of Object.entries(states as StateTable)) {
      requireObject(`state "${name}"`, definition);
      if (nodes.has(name)) throw new Error(`StateMachine: two states are named "${name}". Rename one.`);
      const node = { name, definition, parent };
      nodes.set(name, node);
      if (definition.states && !parent) collect(definition.states, node);
    }
  };
  collect(table);
  for (const node of nodes.values()) checkState(nodes, node);
  checked.set(table, nodes);
  return nodes;
}
