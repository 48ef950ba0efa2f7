import { kernelOf, type FrameRecord, type Kernel } from "../../core/internal.js";
import { restore, type AnyEngine, type Checkpoint } from "./checkpoint.js";

/** A record that outlives the frame, which reuses the one that it hands out. */
export function keepRecord({ dtMs, input, held }: Readonly<FrameRecord>): FrameRecord {
  return { dtMs, input: [...input], held };
}

/**
 * Restores a checkpoint and runs frames on from it, unseen and unheard. Seeking, rollback and the sync test
 * all go through here. `afterEach` runs between the frames.
 */
export function resimulate(
  engine: AnyEngine,
  from: Checkpoint,
  records: Iterable<FrameRecord>,
  afterEach?: (index: number) => void,
): void {
  const { frames } = kernelOf(engine);
  restore(engine, from);
  let index = 0;
  for (const record of records) {
    frames.simulate(record, false);
    afterEach?.(index++);
  }
}

/** Makes `owner` the one thing that moves this engine through time. Returns the function that lets go. */
export function takeTime(call: string, kernel: Kernel, owner: string): () => void {
  if (kernel.timeOwner !== undefined) {
    throw new Error(`${call}: ${kernel.timeOwner} is running on this engine. Stop it first.`);
  }
  kernel.timeOwner = owner;
  return () => void (kernel.timeOwner = undefined);
}
