import type { ComponentClass, Entity, Scene } from "../../../core/index.js";
import { checkName, refuse } from "../checks.js";
import { argsAt } from "../program/instructions.js";
import { TIMELINE_EVALUATOR, type Program } from "../program/registry.js";
import type { Cursor, Handle } from "./playback.js";

/** What an action is told about its call. */
export interface ActionContext {
  /** The playback or branch that made the call. */
  readonly handle: Handle;
  /** The owner given to `play`. */
  readonly owner: Entity | undefined;
  /** The `call` step's arguments, with each `bind` reference replaced by its entity or `undefined`. */
  readonly args: readonly unknown[];
  /** The params given to `play`. */
  readonly params: Readonly<Record<string, unknown>> | undefined;
  /** The playback itself. `entity` and `bind` are all that an action should need of it. */
  readonly cursor: Cursor;
  /** The entity bound to `name`, unless there is none or its life has ended. */
  entity(name: string): Entity | undefined;
  /** Binds an entity for later steps, in all branches. `undefined` forgets the name. */
  bind(name: string, entity: Entity | undefined): void;
}

/** The code behind a `call` step. It runs to its end at once; if it throws, the playback faults. */
export type Action<S extends Scene = Scene> = (scene: S, ctx: ActionContext) => void;

/** Selects the scene's active entities by their components. A class also matches its subclasses. */
export interface QueryDescriptor {
  /** An entity must have all of these. */
  readonly include?: readonly ComponentClass[];
  /** An entity must have none of these. */
  readonly exclude?: readonly ComponentClass[];
}

/** Answers `await` steps about work that some other system does. */
export interface Awaitable {
  /** Whether the work goes on. Asked on each fixed step, so keep it cheap, and change nothing in it. */
  isPending(scene: Scene, entity: Entity, key: string | undefined): boolean;
  /** Holds the work while the playback that waits for it is paused. */
  setPaused?(scene: Scene, entity: Entity, key: string | undefined, paused: boolean): void;
}

/** The code behind an `eval` step. `Source` is the step's data, and `Data` what `resolve` makes of it. */
export interface Evaluator<State = unknown, Data = unknown, Source = Data, Saved = unknown> {
  /** Prepares a step's data, once for all playbacks. */
  resolve?(data: Source): Data;
  /** Makes a playback's `cursor.state` as it enters the step. */
  newState?(program: Program, data: Data, cursor: Cursor): State;
  /** Does one tick's work, which stands for `dt` seconds. Return true to go on to the next step. */
  step(scene: Scene, cursor: Cursor<State, Data>, dt: number): boolean;
  /** With `load`, for state that is not ordinary fields: turns it into plain data. It must only read. */
  save?(state: State): Saved;
  /** Makes the state again from what `save` gave. */
  load?(program: Program, data: Data, saved: Saved): State;
}

// Code only, so all engines in the process share these.
export const awaitables = new Map<string, Awaitable>();
export const evaluators = new Map<string, Evaluator>();

function checkMethods(
  where: string,
  what: string,
  value: object,
  required: string,
  optional: string[],
): void {
  for (const name of [required, ...optional]) {
    const method = (value as Record<string, unknown> | undefined)?.[name];
    if (typeof method !== "function" && (method !== undefined || name === required)) {
      refuse(where, `${what}.${name}`, "a function", method);
    }
  }
}

/** Names a provider for `await` steps, in every scene. A later one of that name takes over its waiters. */
export function registerAwaitable(name: string, provider: Awaitable): void {
  checkName("sequence.registerAwaitable", "name", name);
  checkMethods(`sequence.registerAwaitable("${name}")`, "provider", provider, "isPending", ["setPaused"]);
  awaitables.set(name, provider);
}

/** Names an evaluator for `eval` steps, in every scene. A later one of that name takes over at the next tick. */
export function registerEvaluator<State = unknown, Data = unknown, Source = Data, Saved = unknown>(
  name: string,
  evaluator: Evaluator<State, Data, Source, Saved>,
): void {
  checkName("sequence.registerEvaluator", "name", name);
  const where = `sequence.registerEvaluator("${name}")`;
  if (name === TIMELINE_EVALUATOR) throw new Error(`${where}: timelines use that name. Choose another.`);
  checkMethods(where, "evaluator", evaluator, "step", ["resolve", "newState", "save", "load"]);
  evaluators.set(name, evaluator as Evaluator);
}

/** What `resolve` makes of the data of the `eval` step at `pc`. Cached until the evaluator is replaced. */
export function resolvedData(program: Program, pc: number, evaluator: Pick<Evaluator, "resolve">): unknown {
  let cached = program._resolved[pc];
  if (cached?.by !== evaluator) {
    const data = argsAt<unknown>(program, pc);
    cached = program._resolved[pc] = {
      by: evaluator,
      data: evaluator.resolve ? evaluator.resolve(data) : data,
    };
  }
  return cached.data;
}
