import type { StateDifference } from "./state-trace.js";

/** What usually makes two runs of one frame differ. */
export const USUAL_CAUSES =
  "The usual causes: reading a camera, a setting or another thing that is no state; and, in code that is not compiled, Math.random, a clock, Math.sin and its kind, a module or closure variable, a #private field, a promise, a timer or a generator.";

/** Two runs that should have been the same were not. */
export class DesyncError extends Error {
  /** The class's name, which a minifier does not change. */
  override readonly name = "DesyncError";
  /** The first field that differs, such as `Goblin#12.Brain.timer`, when both states were at hand. */
  readonly path: string | undefined;

  constructor(
    message: string,
    /** The loop's frame count at which the difference was found. */
    readonly frame: number,
    /** Every field that differs, the likeliest cause first. */
    readonly differences: readonly StateDifference[] = [],
  ) {
    super(message);
    this.path = differences[0]?.path;
  }
}

const SHOWN = 5;

/** The first few differences, one per line. `show` words the two values of each. */
export function describeDifferences(
  differences: readonly StateDifference[],
  show = (before: string, after: string) => `${before}, then ${after}`,
): string {
  const lines = differences
    .slice(0, SHOWN)
    .map(({ path, before = "absent", after = "absent" }) => `  ${path}: ${show(before, after)}`);
  if (differences.length > SHOWN) lines.push(`  and ${differences.length - SHOWN} more`);
  return lines.join("\n");
}
