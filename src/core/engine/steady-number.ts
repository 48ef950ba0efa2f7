/**
 * V8 allocates a box for a fraction each time that it is passed to a call that is not inlined. This keeps the
 * box for as long as the number stays the same, as a frame's `dt` does, so that a steady frame makes no garbage.
 */
export class SteadyNumber {
  private raw = NaN;
  /** A field that has held `null` stores the box itself, and gives that same box back. */
  private boxed: number | null = null;

  /** `value` itself, in the box that it had last time. */
  of(value: number): number {
    if (value !== this.raw) this.boxed = this.raw = value;
    return this.boxed!;
  }
}
