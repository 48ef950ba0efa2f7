import type { Machine } from "./machine.js";
import type { Playback } from "./playback.js";

/** Counts one instruction against this tick's budget. When none is left, it faults and returns false. */
export function charge(machine: Machine, playback: Playback): boolean {
  if (playback.ended) return false;
  const { now } = machine.clocks[playback.clock];
  // By tick and not by turn, since a join can give a playback many turns in one tick.
  playback.spent = playback.spentAt === now ? playback.spent + 1 : 1;
  playback.spentAt = now;
  const { budget } = playback.family!;
  if (playback.spent <= budget) return true;
  const message = `It ran its budget of ${budget} instructions in one tick. Put a wait in the loop, or raise the budget.`;
  machine.fail(playback, "budgetExceeded", message);
  return false;
}
