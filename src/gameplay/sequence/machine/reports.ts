import type { Entity } from "../../../core/index.js";
import { argsAt, nameAt, Op, opAt, WIDTH } from "../program/instructions.js";
import type { QueryCondition } from "../program/nodes.js";
import type { Machine } from "./machine.js";
import type { FaultReason, Handle, Playback, PlaybackState, TweenOutcome } from "./playback.js";

/** A playback's state at the moment of asking. The `waiting` fields are there only while it lives. */
export interface Status {
  /** Where it is in its life. */
  state: PlaybackState;
  /** The program's name. */
  program: string;
  /** The version that it began on. */
  version: number;
  /** The next instruction, as `disassemble` numbers them; the present one while evaluating or after a fault. */
  pc: number;
  /** The tick of its clock on which a wait on time ends. While paused, as if it were resumed now. */
  wakeAt?: number;
  /** The signal that it waits for. */
  waitingFor?: string;
  /** The query that it waits on. */
  waitingQuery?: string;
  /** What it waits for that query to be. */
  waitingCondition?: QueryCondition;
  /** The provider that it waits on. */
  waitingAwaitable?: string;
  /** The entity that the provider is asked about. */
  waitingAwaitableEntity?: Entity;
  /** The playback that it waits for. */
  waitingTween?: Handle;
  /** What its latest `waitTween` was told. */
  tweenOutcome?: TweenOutcome;
  /** How many of the branches that it forked are alive. */
  branches: number;
  /** Whether it waits for them. */
  joining: boolean;
  /** Why it faulted. */
  fault?: FaultReason;
  /** The fault in words. */
  faultMessage?: string;
}

/** A call or an emission that lies ahead of a playback. */
export interface Step {
  /** How many ticks of the playback's clock from now. */
  ticks: number;
  /** Which of the two it is. */
  kind: "call" | "emit";
  /** The action or event. */
  name: string;
  /** The program's own arguments, with bindings unresolved. */
  args: readonly unknown[];
}

function ticksLeft(machine: Machine, playback: Playback): number {
  if (playback.wait !== "time") return 0;
  return playback.paused ? playback.wakeAt : playback.wakeAt - machine.clocks[playback.clock].now;
}

function waitOf(machine: Machine, playback: Playback): Partial<Status> {
  const { program, pc } = playback;
  switch (playback.wait) {
    case "time":
      if (playback.evaluating) return {};
      return { wakeAt: machine.clocks[playback.clock].now + ticksLeft(machine, playback) };
    case "signal":
    case "signaled":
      return { waitingFor: nameAt(program, pc - 1) };
    case "query":
      return {
        waitingQuery: nameAt(program, pc - 1),
        waitingCondition: argsAt<[QueryCondition]>(program, pc - 1)[0],
      };
    case "await":
      return { waitingAwaitable: nameAt(program, pc - 1), waitingAwaitableEntity: playback.awaited?.current };
    case "tween":
      return { waitingTween: playback.tween };
    default:
      return { joining: playback.wait === "join" };
  }
}

export function statusOf(machine: Machine, playback: Playback): Status {
  const { program, ended, tweenOutcome, fault, faultMessage } = playback;
  return {
    state: ended ?? (playback.paused ? "paused" : "running"),
    program: program.name,
    version: program.version,
    pc: playback.pc,
    branches: playback.branches,
    joining: false,
    ...(!ended && waitOf(machine, playback)),
    ...(tweenOutcome && { tweenOutcome }),
    ...(fault && { fault, faultMessage }),
  };
}

export function stepsAhead(machine: Machine, playback: Playback, withinTicks: number): Step[] {
  const steps: Step[] = [];
  if (playback.wait !== "time" && playback.wait !== "ready" && playback.wait !== "forked") return steps;
  const { program } = playback;
  let ticks = ticksLeft(machine, playback);
  for (let pc = playback.pc; ticks <= withinTicks; pc++) {
    const op = opAt(program, pc);
    if (op === Op.call || op === Op.emit) {
      const kind = op === Op.call ? "call" : "emit";
      steps.push({ ticks, kind, name: nameAt(program, pc), args: argsAt(program, pc) });
    } else if (op === Op.waitSteps) ticks += Math.max(1, program.code[pc * WIDTH + 1]!);
    else if (op !== Op.playTween) break;
  }
  return steps;
}
