/** The key under which an object offers an {@link ExternalState}. */
export const externalState: unique symbol = Symbol.for("reprise.externalState");

/**
 * The hook for simulation state that lives outside JavaScript objects, such as a physics world in
 * WebAssembly memory. Return one from a method `[externalState]()` of any simulated object, and list the
 * field that holds the foreign object in `static transient`.
 */
export interface ExternalState<Snapshot = unknown> {
  /** Copies the state for a checkpoint. The copy is never changed, and may be restored many times. */
  capture(): Snapshot;
  /** Puts a copy back, after every ordinary field has been restored and before any `onRestore`. */
  restore(snapshot: Snapshot): void;
  /** The state as plain data that means the same in any process. The checksum covers it. Only reads. */
  portable(): unknown;
  /** What a save file keeps: plain data and typed arrays. Defaults to `portable()`. Only reads. */
  save?(): unknown;
  /** Takes what `save()` gave, after every ordinary field has been loaded and before any `onRestore`. */
  load(saved: unknown): void;
  /** The size of a copy, for the rewind history's memory cap. */
  byteLength?(snapshot: Snapshot): number;
}

/** The hook of an object whose class has one. */
export function externalStateOf(owner: object): ExternalState {
  return (owner as { [externalState](): ExternalState })[externalState]();
}
