// What compiled modules tell the engine about themselves.
import type { Code } from "./closures.js";

/** A value that a later build may give another of. */
export type Literal = number | string | boolean | bigint | object | symbol | null | undefined;

/** A statement that builds something, or a field's initializer. A save lists them, to tell what an update changed. */
export interface Site {
  /** The id of its module, a colon, then `label`, and `#2` for the second of one label. */
  readonly id: string;
  /** Made of names and never of numbers, as in `Room.onEnter/spawn(Bat)` or `Jumper.speed`. */
  readonly label: string;
  /** Of its syntax tree, without the functions in it. The hash of each of those follows, after a dot. */
  readonly hash: string;
  /** The name of the class that it is written in. */
  readonly class?: string | undefined;
  /** The field that it initializes or assigns. */
  readonly field?: string | undefined;
  /**
   * `"list"` in a loop that may run over a map's objects or shapes, and `"other"` in any other loop. `"below"` outside
   * loops, if it calls a function that may have a loop of the first kind.
   */
  readonly loop?: "list" | "other" | "below" | undefined;
  /**
   * Its constant expressions, by the names that lead to each, as in `speed`, `swing.duration` or `Health.0`. A key of
   * an object literal whose value is not constant is listed as `undefined`.
   */
  readonly literals: Readonly<Record<string, Literal>>;
}

/** One compiled file. */
export interface CompiledModule {
  /** Its path from the project's root, or from `node_modules` for a package. */
  readonly id: string;
  /** Of its syntax tree. */
  readonly hash: string;
  readonly isPackage: boolean;
  /**
   * Its top-level variables, functions and classes, as enumerable accessors. Only a variable that is ever assigned
   * has a setter. A getter throws until its declaration has run.
   */
  readonly scope: object;
  /** The values that it imports and may store or construct, in the same way, by the names that they are exported under. */
  readonly imports: object;
  readonly codes: readonly Code[];
  /** Set when it has run, or when it is first asked for. A package has none. */
  readonly sites: readonly Site[];
  /**
   * What its code changes, each as a path such as `FOES.[].hp`, in which `[]` is any member. It begins at a top-level
   * variable, at `@Hero` for `this` in that class, or at `?` and a variable's name where the source does not say.
   */
  readonly written: readonly string[];
  /** For each of its classes, the names of the fields that the class declares or assigns. A package has none. */
  readonly fields: Readonly<Record<string, readonly string[]>>;
}

/** Every compiled module that has begun to run, by id. A module that runs again replaces its entry. */
export const compiledModules = new Map<string, CompiledModule>();

/**
 * Whether all of the game is compiled, and none of it can get hold of a symbol. An object that had no symbol keys then
 * gains none, and listing them is the dearest part of telling that its shape is the same.
 */
export const symbolKeys: { areRuledOut: boolean | undefined } = { areRuledOut: undefined };

/** What to tell a game that needs the compiler. */
export const ADD_THE_COMPILER =
  'Add reprise() from "reprise/vite" to the plugins of vite.config, or run node with --import reprise/register.';

/** Where compiled code is, as the ids of two sites. */
export const position: {
  /** The running statement of the innermost hook or constructor. */
  hookSite: string | undefined;
  /** The latest statement to call a method that adds something to the game, if it is below that hook. */
  callSite: string | undefined;
} = { hookSite: undefined, callSite: undefined };

/** The `#private` fields that one class declares, for its instances or for itself. */
export interface PrivateFields {
  /** Each with its `#`. */
  readonly names: readonly string[];
  /** Whether an object has them. */
  has(target: object): boolean;
  read(target: object): unknown[];
  write(target: object, values: readonly unknown[]): void;
}

/** By class. A class with private methods alone has an entry with no names. */
export const instancePrivates = new WeakMap<object, PrivateFields>();
export const staticPrivates = new WeakMap<object, PrivateFields>();
