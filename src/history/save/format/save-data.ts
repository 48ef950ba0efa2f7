// The shape of a save file. docs/save-format.md describes it; a change here is a new format version.

/** The version of the format that this engine writes, and the newest that it reads. */
export const FORMAT_VERSION = 1;
export const FORMAT_NAME = "reprise-save";
/** What precedes the name of one of the engine's own classes. */
export const ENGINE_PREFIX = "reprise:";

/** The path, within a listener's registration, of the function that ends it. */
export const UNSUBSCRIBE = "(unsubscribe)";

/** What a reader refuses to go beyond. */
export const SAVE_LIMITS = /* @__PURE__ */ Object.freeze({
  /** The size of a file, compressed or not. */
  fileBytes: 128 * 1024 * 1024,
  /** The size of its text once it is decompressed. */
  textBytes: 128 * 1024 * 1024,
  /** How many objects a game may hold. */
  objects: 2_000_000,
  /** How deeply its JSON may nest. Objects refer to each other by number, so a real save stays below 8. */
  depth: 64,
});

/** A field's value: what JSON holds as it is, `[n]` for object number `n`, or a tag and its details. */
export type SavedValue =
  | null
  | boolean
  | number
  | string
  | [object: number]
  | [tag: "undefined"]
  | [tag: "number", text: "-0" | "NaN" | "Infinity" | "-Infinity"]
  | [tag: "bigint", digits: string]
  | [tag: "symbol", key: string]
  | [tag: "vec2", x: SavedValue, y: SavedValue];

/** Values by field name. */
export type SavedFields = Record<string, SavedValue>;

/** Where a load finds an object, in place of building it. */
export type Origin =
  /** Made by a hook of object `owner`, or by start-up code. `peers`, `source` and `data` show a changed hook. */
  | {
      from: "hook";
      owner?: number;
      hook: string;
      path: string;
      peers?: number;
      source?: string;
      data?: string;
    }
  /** An entry of `types`, a class of the engine or a built-in easing, or something inside one. */
  | { from: "name"; name: string; path?: string }
  | { from: "constant"; name: string }
  /** Inside the constant that is object `owner`, or derived from that object. */
  | { from: "within"; owner: number; path: string }
  /** A service that holds no simulation state: the engine's, or that of the scene that is object `owner`. */
  | { from: "service"; name: string; owner?: number };

/** A random stream as it stood before a hook drew from it. */
export interface SavedDraw {
  hook: string;
  stream: number;
  fields: SavedFields;
}

/** How to start a scene, an entity or a component when no hook does. */
export interface SavedStart {
  /** The next entity id at the time. A load repeats the starts in this order. */
  at: number;
  /** The scene that an entity was spawned in. */
  scene?: number;
  /** What an entity's `setup` was given. */
  params?: SavedValue;
  /** The fields that it had before its first hook. */
  given?: SavedFields;
}

/** One object of the game. `code` is whatever cannot be written down, and so must have an `origin`. */
export interface SavedObject {
  kind: "object" | "array" | "map" | "set" | "date" | "bytes" | "code";
  /** Its key in `types`, or the engine's name for it. */
  class?: string;
  fields?: SavedFields;
  /** Members in order. A map alternates keys and values, and a date has its time. */
  items?: SavedValue[];
  /** The gaps in an array: each one's first index, then its length. */
  holes?: number[];
  /** Which kind of buffer or view it is, and its content in base64. */
  bytes?: [view: string, base64: string];
  frozen?: true;
  /** Only a closure can still hold it, so a load may do without it. */
  spare?: true;
  /** It has no prototype. */
  bare?: true;
  /** The definitions that it was built with, when no hook builds it again. */
  held?: SavedFields;
  /** What its `externalState` hook gave. */
  external?: SavedValue;
  origin?: Origin;
  /** It is an earlier state of that object, as a hook was given it. */
  copyOf?: number;
  start?: SavedStart;
  draws?: SavedDraw[];
}

/** A whole game, as `saveGame` gives it. It survives `JSON.stringify`. Change it only through a migration. */
export interface SaveData {
  format: typeof FORMAT_NAME;
  formatVersion: number;
  /** The game's own version, as given to `saveGame`. */
  version: number;
  /** The loop's frame count. */
  frame: number;
  /** Seconds per fixed step. */
  fixedTimestep: number;
  /** What `checksum(engine)` was. */
  checksum: string;
  /** A hash of the source of the classes that the file names. */
  build: string;
  /** The scene stack and the retained scenes. */
  stage: SavedValue;
  /** The state outside the scenes. */
  roots: SavedFields;
  objects: SavedObject[];
  /** A hash of all the rest. */
  integrity: string;
}
