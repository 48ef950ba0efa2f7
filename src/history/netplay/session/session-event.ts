import { requireFunction } from "../../../core/internal.js";

/** Something that a session reports. Call it with a listener, or use it as a `Signal`. */
export interface SessionEvent<T> {
  /** Adds a listener. Returns the function that removes it. */
  (listener: (value: T) => unknown): () => void;
  /** Adds a listener. */
  add(listener: (value: T) => unknown): void;
  /** Removes a listener. */
  remove(listener: (value: T) => unknown): void;
}

/** An event, and the function that tells its listeners. They are no part of the simulation. */
export function createEvent<T>(name: string): { event: SessionEvent<T>; emit: (value: T) => void } {
  const listeners = new Set<(value: T) => unknown>();
  const remove = (listener: (value: T) => unknown): void => void listeners.delete(listener);
  const add = (listener: (value: T) => unknown): (() => void) => {
    requireFunction(`session.${name}`, "the listener", listener);
    listeners.add(listener);
    return () => remove(listener);
  };
  return {
    event: Object.assign(add, { add, remove }),
    emit: (value) => [...listeners].forEach((listener) => listener(value)),
  };
}
