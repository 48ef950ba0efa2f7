import { engineClasses } from "../capture/engine-classes.js";
import type { FieldRules } from "../capture/field-rules.js";
import type { Field, Key } from "../capture/object-state.js";
import { Cell } from "./closures.js";

/** What one engine's simulation has done to one object that a module holds, or to a module's variables. */
export interface ModuleChange {
  readonly target: object;
  /** The fields that it has set. */
  readonly fields: readonly Field[];
  readonly removed?: readonly Key[];
  /** The keys of all its fields, if they are not in the order that the rest would give. */
  readonly order?: readonly Key[];
  readonly items?: readonly unknown[];
  readonly bytes?: Uint8Array;
  /** The prototype that it has given the target. */
  readonly prototype?: object | null;
}

/** The work behind {@link ModuleState} and {@link announceWrite}. */
export interface ModuleTracker {
  enter(state: ModuleState): void;
  update(state: ModuleState): void;
  beforeRestore(state: ModuleState): void;
  putInPlace(state: ModuleState): Set<object>;
  weakCollections(): object[];
  touch(target: object): void;
}

let tracker: ModuleTracker | undefined;

/** The first compiled module brings the tracker. Until then there is nothing to track, and no code to carry for it. */
export function trackModules(given: ModuleTracker): void {
  tracker = given;
}

/** Announces a write to an object of the engine's that a module may hold, as compiled code does for its own. */
export function announceWrite<T extends object>(target: T): T {
  tracker?.touch(target);
  return target;
}

/** What one engine's simulation has done to what modules hold. The changes of one engine at a time are in place. */
export class ModuleState {
  static readonly _fields: FieldRules = { lazy: ["changes"], transient: ["isPending"] };

  /** As of the latest `update`. */
  changes: readonly ModuleChange[] = [];
  /** `changes` has been restored, and is yet to be put in place. */
  isPending = false;

  /** The weak collections of all modules. Their entries are state of whichever engine has the key. */
  static weakCollections(): object[] {
    return tracker?.weakCollections() ?? [];
  }

  /** Puts this engine's changes in place, before its code runs. */
  enter(): void {
    tracker?.enter(this);
  }

  /** Brings `changes` up to date. */
  update(): void {
    tracker?.update(this);
  }

  /** Call it before state is written back. It undoes what a checkpoint could not know that it had to copy. */
  beforeRestore(): void {
    tracker?.beforeRestore(this);
  }

  /** Call it once `changes` has been written back. Returns the objects that it may have changed. */
  putInPlace(): Set<object> {
    return tracker?.putInPlace(this) ?? new Set();
  }

  /** The changes so far, for {@link returnTo}. */
  now(): readonly ModuleChange[] {
    this.enter();
    this.update();
    return this.changes;
  }

  returnTo(changes: readonly ModuleChange[]): void {
    this.beforeRestore();
    this.changes = changes;
    for (const object of this.putInPlace()) (object as { _afterRestore?(): void })._afterRestore?.();
  }
}

engineClasses({ Cell, ModuleState });
