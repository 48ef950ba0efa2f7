import { describeValue, requireName } from "../diagnostics/checks.js";

/** The last argument of `spawn` and `spawnChild`. */
export interface SpawnOptions {
  /** A stable identity, unique in the scene, for `findByKey` and for saves. */
  key?: string;
  /** `false` starts it dormant: `setup` and `onAdd` run, `onEnable` waits. */
  active?: boolean;
}

/** The parameters of an entity class's own `setup`; none when it declares none. */
export type SetupArgs<E> = E extends { setup(...args: infer Args): unknown } ? Args : [];

/** What follows the class in `spawn`: the params if its `setup` takes any, then the options. */
export type ClassSpawnArgs<E> =
  SetupArgs<E> extends []
    ? [options?: SpawnOptions]
    : [] extends SetupArgs<E>
      ? [params?: SetupArgs<E>[0], options?: SpawnOptions]
      : [params: SetupArgs<E>[0], options?: SpawnOptions];

/** Whether a lone argument holds options only, and so is not the params. */
export function looksLikeOptions(value: unknown): value is SpawnOptions {
  if (typeof value !== "object" || value === null) return false;
  let any = false;
  for (const key in value) {
    if (key !== "key" && key !== "active") return false;
    any = true;
  }
  return any;
}

/** Throws unless the options are well formed. */
export function checkSpawnOptions(call: string, options: SpawnOptions | undefined): void {
  if (options === undefined) return;
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${call}: options must be an object such as { key }, got ${describeValue(options)}.`);
  }
  if (options.key !== undefined) requireName(call, "key", options.key);
}
