import type { Entity } from "../../../core/index.js";
import { nameAt } from "../program/instructions.js";
import { TIMELINE_EVALUATOR } from "../program/registry.js";
import { advance, newPlayhead, resolveTimeline } from "../timeline/playhead.js";
import type { Playhead, Stage, Timeline } from "../timeline/playhead.js";
import { charge } from "./budget.js";
import { emitFrom } from "./emission.js";
import { evaluators, resolvedData, type Evaluator } from "./extensions.js";
import type { Machine } from "./machine.js";
import type { Playback } from "./playback.js";

const timelineResolver: Pick<Evaluator, "resolve"> = { resolve: resolveTimeline };

class PlaybackStage implements Stage {
  constructor(
    private readonly machine: Machine,
    private readonly playback: Playback,
  ) {}

  get owner(): Entity | undefined {
    return this.playback.owner;
  }

  emit(name: string): void {
    emitFrom(this.machine.scene, this.playback, name, [this.owner]);
  }

  charge(): void {
    charge(this.machine, this.playback);
  }
}

function stepTimeline(machine: Machine, playback: Playback, dt: number): boolean {
  const { program } = playback;
  const timeline = resolvedData(program, playback.pc, timelineResolver) as Timeline;
  playback.evaluating = "plain";
  const head = (playback.plainState ??= newPlayhead(timeline, playback.params)) as Playhead;
  return !playback.owner || advance(new PlaybackStage(machine, playback), timeline, head, dt);
}

function stepRegistered(machine: Machine, playback: Playback, name: string, dt: number): boolean {
  const evaluator = evaluators.get(name);
  if (!evaluator) {
    const message = `Evaluator "${name}" is not registered. Call sequence.registerEvaluator first.`;
    machine.fail(playback, "unregisteredEvaluator", message);
    return false;
  }
  playback.data = resolvedData(playback.program, playback.pc, evaluator);
  const state = playback.evaluating
    ? playback.state
    : evaluator.newState?.(playback.program, playback.data, playback);
  if (playback.ended) return false;
  // Decided on each tick, since a replacement may have hooks that the first evaluator lacked.
  const capture = evaluator.save && evaluator.load ? "hooked" : "plain";
  if (playback.evaluating !== capture) {
    playback.plainState = playback.hookedState = undefined;
    playback.evaluating = capture;
    playback.state = state;
    if (capture === "hooked") machine.hooked.add(playback.handle);
    else machine.hooked.delete(playback.handle);
  }
  return evaluator.step(machine.scene, playback, dt);
}

/** Gives the `eval` step at the playback's `pc` one tick, then moves past it or sleeps until the next. */
export function stepEvaluator(machine: Machine, playback: Playback): void {
  const name = nameAt(playback.program, playback.pc);
  const { dt } = machine.clocks[playback.clock];
  const done =
    name === TIMELINE_EVALUATOR
      ? stepTimeline(machine, playback, dt)
      : stepRegistered(machine, playback, name, dt);
  if (playback.ended) return;
  if (!done) return machine.sleep(playback, 1);
  machine.hooked.delete(playback.handle);
  playback.stopEvaluating();
  playback.pc++;
}
