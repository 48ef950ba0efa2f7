import { Entity, type EntityHandle } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";
import { checkName, refuse } from "../checks.js";
import { argsAt } from "../program/instructions.js";
import type { ClockId, Program } from "../program/registry.js";

/** Names one playback in one scene. It is a plain number, never 0, and is not reused when that playback ends. */
export type Handle = number;

/** Where a playback is in its life. The last three are final. */
export type PlaybackState = "running" | "paused" | "completed" | "canceled" | "faulted";

/** Why a playback faulted. */
export type FaultReason =
  | "unregisteredAction"
  | "actionError"
  | "budgetExceeded"
  | "branchFaulted"
  | "unregisteredQuery"
  | "unregisteredEvaluator"
  | "unregisteredAwaitable"
  | "unregisteredTween";

/** How the playback that a `waitTween` waited for ended. One that faulted counts as canceled. */
export type TweenOutcome = "completed" | "canceled" | "replaced" | "targetLost";

/** A running playback, as an evaluator sees it. */
export interface Cursor<State = unknown, Data = unknown> {
  /** For `status`, `pause` or `cancel`. */
  readonly handle: Handle;
  /** The owner given to `play`. */
  readonly owner: Entity | undefined;
  /** The params given to `play`. */
  readonly params: Readonly<Record<string, unknown>> | undefined;
  /** The program version that it runs. */
  readonly program: Program;
  /** The `eval` step's data, after the evaluator's `resolve`. All playbacks share it. */
  readonly data: Data;
  /** What the evaluator's `newState` made for this playback. Change it in place or assign it. */
  state: State;
  /** The entity bound to `name`, unless there is none or its life has ended. */
  entity(name: string): Entity | undefined;
  /** Binds an entity for later steps, in all branches. `undefined` forgets the name. */
  bind(name: string, entity: Entity | undefined): void;
}

/** Shared by a playback and all its branches. */
export interface Family {
  bindings: Map<string, EntityHandle> | undefined;
  readonly params: Readonly<Record<string, unknown>> | undefined;
  readonly budget: number;
  liveBranches: number;
  /** How many forks ran on the tick `forkedAt`. */
  forks: number;
  forkedAt: number;
}

/**
 * Why a live playback is not running. `ready`: it is running, or will before this tick ends. `forked`: a
 * branch whose parent has yet to yield. `signaled`: its signal was raised and is not yet delivered.
 */
export type Wait = "ready" | "forked" | "time" | "signal" | "signaled" | "query" | "await" | "tween" | "join";

/** A handle is `generation * SLOT_SPAN + slot`. */
export const SLOT_SPAN = 0x100000;

/** One playback or branch. Playbacks refer to each other by handle, which keeps the object graph shallow. */
export class Playback implements Cursor {
  /** A save keeps programs and hooked state through the sequencer's own hook. */
  static readonly _fields = { held: ["program"], transient: ["hookedState", "data"] };

  readonly slot: number;
  /** Stands in for `program` in checksums. */
  readonly programId: string;
  readonly clock: ClockId;
  ended: "completed" | "canceled" | "faulted" | undefined = undefined;
  fault: FaultReason | undefined = undefined;
  faultMessage: string | undefined = undefined;

  /** The next instruction; the present one while evaluating, and after a fault. */
  pc = 0;
  /** For each counted loop that it is in, outermost first: the closing instruction, then the passes made. */
  loops: number[] | undefined = undefined;
  /** How many instructions ran on the tick `spentAt`. */
  spent = 0;
  spentAt = 0;

  wait: Wait = "forked";
  /** For a wait on time: the tick, or while paused, the ticks that are left. */
  wakeAt = 0;
  place = -1;
  /** What an `await` asks about. */
  awaited: EntityHandle | undefined = undefined;

  channel: string | undefined = undefined;
  holders: string[] | undefined = undefined;
  /** It has a holder, or something above it has. */
  paused = false;

  /** What forked or started it, or 0. A pause comes down from there. */
  parent: Handle = 0;
  /** Its live branches, and the live playbacks that its `playTween` steps started. */
  children: Set<Handle> | undefined = undefined;
  branches = 0;
  /** Forked since it last yielded. */
  unstarted: Handle[] | undefined = undefined;

  /** What the latest `playTween` started, while that lives. */
  tween: Handle = 0;
  /** How that ended. A `waitTween` copies it to `tweenOutcome`. */
  tweenEnd: TweenOutcome | undefined = undefined;
  tweenOutcome: TweenOutcome | undefined = undefined;

  /** In an `eval` step: whether the state is captured as ordinary fields or through `save` and `load`. */
  evaluating: "plain" | "hooked" | undefined = undefined;
  plainState: unknown = undefined;
  hookedState: unknown = undefined;
  /** Set before each call of an evaluator. */
  data: unknown = undefined;

  constructor(
    readonly handle: Handle,
    /** Counts playbacks from the scene's first. Those due on one tick run in this order. */
    readonly serial: number,
    readonly origin: "play" | "fork" | "playTween",
    public program: Program,
    public owner: Entity | undefined,
    /** Dropped at the end, with `owner`, so that a finished playback keeps nothing alive. */
    public family: Family | undefined,
  ) {
    this.slot = handle % SLOT_SPAN;
    this.programId = program._id;
    this.clock = program.clock;
  }

  get isBranch(): boolean {
    return this.origin === "fork";
  }

  get params(): Readonly<Record<string, unknown>> | undefined {
    return this.family?.params;
  }

  get state(): unknown {
    return this.evaluating === "hooked" ? this.hookedState : this.plainState;
  }

  set state(value: unknown) {
    if (this.evaluating === "hooked") this.hookedState = value;
    else this.plainState = value;
  }

  /** The second argument of the `await` step that it is parked on. */
  get awaitKey(): string | undefined {
    return argsAt(this.program, this.pc - 1)[1] as string | undefined;
  }

  entity(name: string): Entity | undefined {
    return this.family?.bindings?.get(name)?.current;
  }

  bind(name: string, entity: Entity | undefined): void {
    checkName("ctx.bind", "name", name);
    if (entity !== undefined && !(entity instanceof Entity)) {
      refuse("ctx.bind", `"${name}"`, "an entity or undefined", entity);
    }
    if (!this.family) return;
    if (entity) (this.family.bindings ??= new Map()).set(name, entity.handle());
    else this.family.bindings?.delete(name);
  }

  stopEvaluating(): void {
    this.evaluating = this.plainState = this.hookedState = this.data = undefined;
  }
}

engineClasses({ SequencePlayback: Playback });
