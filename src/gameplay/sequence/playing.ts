import { Entity, type EntityHandle, type Scene } from "../../core/index.js";
import { requireOneOf } from "../../core/internal.js";
import { isAlive } from "./liveness.js";
import { checkName, checkRecord, checkWhole, refuse } from "./checks.js";
import { MAX_PLAYBACKS } from "./machine/playback-table.js";
import type { Handle, TweenOutcome } from "./machine/playback.js";
import { statusOf, stepsAhead, type Status, type Step } from "./machine/reports.js";
import { sequencerOf, sequencerToRead } from "./machine/sequencer.js";
import { checkProgram, CLOCKS, type ClockId, type Program } from "./program/registry.js";

/** Options of {@link play}. */
export interface PlayOptions {
  /** The playback is canceled when this entity's life ends. A timeline animates it. */
  readonly owner?: Entity;
  /** The entities that `bind` references stand for, each for its present life. */
  readonly bindings?: Readonly<Record<string, Entity | undefined>>;
  /** For actions and evaluators to read. A timeline reads `mode`, `count`, `speed` and `delay`. */
  readonly params?: object;
  /** The instructions that it may run in one tick. Defaults to the scene's budget. */
  readonly budget?: number;
  /** Cancels the owner's other playback on this channel. Playbacks with no owner share the scene's channels. */
  readonly channel?: string;
}

function toHandles(where: string, bindings: NonNullable<PlayOptions["bindings"]>): Map<string, EntityHandle> {
  checkRecord(where, "bindings", bindings);
  const handles = new Map<string, EntityHandle>();
  for (const [name, entity] of Object.entries(bindings)) {
    if (entity instanceof Entity) handles.set(name, entity.handle());
    else if (entity !== undefined)
      refuse(where, `bindings.${name}`, "an entity", entity, "Other values go in params.");
  }
  return handles;
}

/** Starts a playback, whose first step runs on the next tick of the program's clock. */
export function play(scene: Scene, program: Program, options: PlayOptions = {}): Handle {
  checkProgram("sequence.play", program);
  const where = `sequence.play("${program.name}")`;
  const machine = sequencerOf(where, scene);
  checkRecord(where, "options", options, ["owner", "bindings", "params", "budget", "channel"]);
  const { owner, channel, budget = machine.budget } = options;
  if (owner !== undefined) machine.checkOwner(where, owner);
  if (channel !== undefined) checkName(where, "channel", channel);
  checkWhole(where, "budget", budget, 1);
  checkRecord(where, "params", options.params);
  const params = options.params as Record<string, unknown> | undefined;
  const bindings = options.bindings === undefined ? undefined : toHandles(where, options.bindings);
  if (machine.table.liveCount >= MAX_PLAYBACKS) {
    throw new RangeError(
      `${where}: the scene already runs ${MAX_PLAYBACKS} playbacks, its limit. Cancel some.`,
    );
  }
  const playback = machine.start(program, { owner, bindings, params, budget, channel });
  if (owner && !isAlive(owner)) machine.finish(playback, "canceled", "targetLost");
  return playback.handle;
}

/** Ends a playback and its branches, but not the tweens that it started. False if it had ended already. */
export function cancel(scene: Scene, handle: Handle): boolean {
  const machine = sequencerOf("sequence.cancel", scene);
  const playback = machine.table.live(handle);
  if (playback) machine.finish(playback, "canceled", "canceled");
  return playback !== undefined;
}

/** Ends all of an entity's playbacks, and counts them with their branches. A `waitTween` is told `reason`. */
export function cancelOwnedBy(scene: Scene, owner: Entity, reason: TweenOutcome = "canceled"): number {
  const where = "sequence.cancelOwnedBy";
  const machine = sequencerOf(where, scene);
  requireOneOf(where, "reason", reason, ["completed", "canceled", "replaced", "targetLost"]);
  if (owner === undefined) return 0;
  if (!(owner instanceof Entity)) refuse(where, "owner", "an entity", owner);
  return machine.cancelOwnedBy(owner, reason);
}

function setHold(where: string, scene: Scene, handle: Handle, holder: string, held: boolean): boolean {
  const machine = sequencerOf(where, scene);
  if (typeof holder !== "string") refuse(where, "holder", "a string", holder);
  const playback = machine.table.live(handle);
  if (!playback) return false;
  const wasPaused = playback.paused;
  const holders = (playback.holders ?? []).filter((each) => each !== holder);
  if (held) holders.push(holder);
  playback.holders = holders.length > 0 ? holders : undefined;
  machine.refreshPause(playback);
  return playback.paused !== wasPaused;
}

/** Holds a playback, its branches and its tweens until `holder` lets go. True if this call stopped it. */
export function pause(scene: Scene, handle: Handle, holder = "user"): boolean {
  return setHold("sequence.pause", scene, handle, holder, true);
}

/** Lets go of one hold. True if it was the last; a wait then goes on with the ticks that it had left. */
export function resume(scene: Scene, handle: Handle, holder = "user"): boolean {
  return setHold("sequence.resume", scene, handle, holder, false);
}

/** Wakes, at the next fixed step, the playbacks that wait for `name` now. Returns their number. */
export function signal(scene: Scene, name: string): number {
  checkName("sequence.signal", "name", name);
  return sequencerOf("sequence.signal", scene).signal(name);
}

/** How many playbacks wait for a signal, counting those to which it has yet to be delivered. */
export function waitingOn(scene: Scene, name: string): number {
  const machine = sequencerToRead("sequence.waitingOn", scene);
  return machine.listening.count(name) + machine.signaled.count(name);
}

/** A report on a playback. One that has ended answers until a later `play` takes its slot. */
export function status(scene: Scene, handle: Handle): Status | undefined {
  const machine = sequencerToRead("sequence.status", scene);
  const playback = machine.table.find(handle);
  return playback && statusOf(machine, playback);
}

/** The very program version that a playback runs, even one that only a save knows. */
export function programOf(scene: Scene, handle: Handle): Program | undefined {
  return sequencerToRead("sequence.programOf", scene).table.find(handle)?.program;
}

/** The calls and emissions ahead of a playback, as far as `waitSteps` is all that lies between them. */
export function upcoming(scene: Scene, handle: Handle, withinTicks = Infinity): Step[] {
  const machine = sequencerToRead("sequence.upcoming", scene);
  if (!(withinTicks >= 0)) refuse("sequence.upcoming", "withinTicks", "0 or more", withinTicks);
  const playback = machine.table.live(handle);
  return playback ? stepsAhead(machine, playback, withinTicks) : [];
}

/** The live playbacks and branches, by slot. That is not the order of their starting, since slots are reused. */
export function playbacks(scene: Scene): Handle[] {
  const { slots } = sequencerToRead("sequence.playbacks", scene).table;
  return slots.filter((playback) => !playback.ended).map((playback) => playback.handle);
}

/** How many playbacks are alive. Each branch and each started tween counts. */
export function activeCount(scene: Scene): number {
  return sequencerToRead("sequence.activeCount", scene).table.liveCount;
}

/** How often a clock has ticked since the sequencer was installed in the scene. */
export function currentStep(scene: Scene, clock: ClockId = "fixed"): number {
  requireOneOf("sequence.currentStep", "clock", clock, CLOCKS);
  return sequencerToRead("sequence.currentStep", scene).clocks[clock].now;
}
