import { RandomKey, SceneRandomSourceKey } from "../../core/index.js";
import type { Kernel } from "../../core/internal.js";
import { hashState } from "./checksum.js";
import type { ReplayStart } from "./replay-format.js";

type Numbers = Record<string, number | undefined>;

const seedsOf = (kernel: Kernel): Numbers => kernel.context.resolve(SceneRandomSourceKey)._state;
const streamsOf = (kernel: Kernel): Numbers[] =>
  kernel.stage.simulated().map((scene) => (scene._scoped.get(RandomKey.id) ?? {}) as Numbers);

function numbersIn(object: Numbers): Record<string, number> {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => Number.isFinite(value))) as Record<
    string,
    number
  >;
}

/** The clock and the random state, as they are now. */
export function readStart(kernel: Kernel): ReplayStart {
  const { frame, fixedStep, accumulator } = kernel.counters;
  return {
    frame,
    fixedStep,
    accumulator,
    held: kernel.stage.sampleHeld(),
    seeds: numbersIn(seedsOf(kernel)),
    streams: streamsOf(kernel).map(numbersIn),
    checksum: hashState(kernel.simulationState()),
  };
}

/** Takes them on: two engines in the same scene still differ in their seeds, and in how long they took to load. */
export function writeStart(kernel: Kernel, start: ReplayStart): void {
  Object.assign(kernel.counters, {
    frame: start.frame,
    fixedStep: start.fixedStep,
    accumulator: start.accumulator,
  });
  for (const key of ["pinned", "fallback", "next"]) seedsOf(kernel)[key] = start.seeds[key];
  streamsOf(kernel).forEach((stream, i) => {
    for (const key of Object.keys(numbersIn(stream))) stream[key] = start.streams[i]?.[key] ?? stream[key];
  });
  kernel.stage.applyHeld(start.held);
}
