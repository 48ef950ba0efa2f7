/* eslint-disable no-restricted-globals, no-restricted-properties -- Sockets live in real time, outside the simulation. */

/** Milliseconds from an arbitrary start; never goes back. */
export function nowMs(): number {
  return performance.now();
}

/** Runs `action` once after `ms`. Returns the function that cancels it. */
export function after(ms: number, action: () => void): () => void {
  const timer = setTimeout(action, ms);
  return () => clearTimeout(timer);
}

/** Runs `action` every `ms`. Returns the function that stops it. */
export function every(ms: number, action: () => void): () => void {
  const timer = setInterval(action, ms);
  return () => clearInterval(timer);
}

/** Settles as `work` does, or rejects with `failure()` when that takes longer than `ms`. */
export function within<T>(ms: number, work: Promise<T>, failure: () => Error): Promise<T> {
  return new Promise((resolve, reject) => {
    const cancel = after(ms, () => reject(failure()));
    work.then(resolve, reject).finally(cancel);
  });
}
