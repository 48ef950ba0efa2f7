/** Real milliseconds, for logs, budgets and profiling. The simulation must never read this. */
export function wallClockMs(): number {
  // eslint-disable-next-line no-restricted-properties
  return performance.now();
}
