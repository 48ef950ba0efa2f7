import { engineClasses } from "./engine-classes.js";

/** A callback as data. Engine features use it where a closure made in play would stop a save. */
export class BoundMethod<Args extends unknown[] = []> {
  constructor(
    readonly target: object,
    readonly method: string,
  ) {}

  call(...args: Args): unknown {
    return (this.target as Record<string, (...args: Args) => unknown>)[this.method]!(...args);
  }
}

engineClasses({ BoundMethod });
