// The shape of a save file. docs/save-format.md describes it; a change here is a new format version.

/** The version of the format that this engine writes, and the newest that it reads. */
export const FORMAT_VERSION = 2;
export const FORMAT_NAME = "reprise-save";
/** What precedes the name of one of the engine's own classes. */
export const ENGINE_PREFIX = "reprise:";

/** What a reader refuses to go beyond, and a writer too. */
export const SAVE_LIMITS = /* @__PURE__ */ Object.freeze({
  /** The size of a file, compressed or not. */
  fileBytes: 128 * 1024 * 1024,
  /** The size of its text once it is decompressed. */
  textBytes: 128 * 1024 * 1024,
  /** How many objects a game may hold. */
  objects: 2_000_000,
  /** How many times its own size a file may take in memory, once that is over `textBytes`. */
  expansion: 500,
  /** How deeply its JSON may nest. Objects refer to each other by number, so a real save stays below 10. */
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
  | [tag: "vec2", x: SavedValue, y: SavedValue]
  | [tag: "transient", owner: SavedValue, steps: string[]]
  | [tag: "accessors", get: SavedValue, set: SavedValue];

/** Values by field name. */
export type SavedFields = Record<string, SavedValue>;

/** Where a load finds a thing, in place of building it. */
export type Origin =
  /** What a compiled module holds, by the steps that lead to it. With no steps, the module's variables. */
  | { from: "content"; module: string; path: string[] }
  /** An entry of `types`, a class of the engine or a built-in easing, or something inside one. */
  | { from: "name"; name: string; path?: string }
  /** One of the language's own, such as `Math.floor`. */
  | { from: "global"; name: string }
  | { from: "constant"; name: string }
  /** A member of object `owner`, such as a method. In format 1, also something inside a constant. */
  | { from: "within"; owner: number; path: string }
  /** A service that holds no simulation state: the engine's, or that of the scene that is object `owner`. */
  | { from: "service"; name: string; owner?: number }
  /** Something of the host's that a hook or start-up code made, and makes again. `what` describes it. */
  | { from: "rerun"; what: string }
  /** Format 1 only: made by a hook of object `owner`, or by start-up code. */
  | {
      from: "hook";
      owner?: number;
      hook: string;
      path: string;
      peers?: number;
      source?: string;
      data?: string;
    };

/** Format 1 only: a random stream as it stood before a hook drew from it. */
export interface SavedDraw {
  hook: string;
  stream: number;
  fields: SavedFields;
}

/** How to run the hooks of a scene, an entity or a component again. */
export interface SavedStart {
  /** The next entity id when its first hook began. */
  at: number;
  /** The scene that an entity was spawned in. */
  scene?: number;
  /** What an entity's `setup` was given. */
  params?: SavedValue;
  /** The fields that a scene had before its first hook, or those of an entity's params that have changed since. */
  given?: SavedFields;
  /** For an entity that a hook spawned: the id of that hook's entity, or 0, and how many alike came before it. */
  maker?: [id: number, ordinal: number];
  /** For a destroyed entity in the params of a living one: the components that it had. */
  remains?: SavedValue[];
}

/** The entities with no key that one statement of a hook spawned after it had asked a map for its objects or shapes. */
export interface SavedLoop {
  /** How many objects and shapes the hook had been given. */
  listed: number;
  /** Each one's id, or 0 once it is destroyed, and where the hook put it. */
  spawned: [entity: number, x: number, y: number][];
  /** The id of each one's object, if that could be told. */
  objects?: (number | string)[];
  /** Nothing but their number says that they were made of those objects. */
  byCount?: true;
  /** With no `objects`, or with `byCount`: a hash of the ids in each list that the hook had been given. */
  lists?: string[];
}

/** What a map was like, so that a later build can tell an object that is new from one that play destroyed. */
export interface SavedMap {
  /** The names of its tile layers, each at its place among all the layers. */
  layers: (string | null)[];
  /** Its objects, by their keys. */
  objects: Record<string, [id: number | string, hash: string, x: number, y: number]>;
  /** By site. */
  loops?: Record<string, SavedLoop>;
  /** With `loops`: a hash of the order of its objects. */
  order?: string;
}

/** Which kind of buffer or view it is, and its content. With a length in bytes, the content has its zeros left out. */
export type SavedBytes = [view: string, base64: string, length?: number];

/** One object of the game. `code` is whatever is not written down, and so must have an `origin`. */
export interface SavedObject {
  kind:
    "object" | "array" | "map" | "set" | "date" | "bytes" | "regexp" | "weak" | "symbol" | "closure" | "code";
  /** Its class's name in the source, its key in `types`, or the engine's name for it. */
  class?: string;
  /** In place of `class`, when that has no name. */
  prototype?: SavedValue;
  fields?: SavedFields;
  /** Which of the save's `orders` its fields are in. */
  order?: number;
  /** The key of each field whose name is not its key, as that of a symbol is not. */
  keys?: SavedFields;
  /** Members in order. A map alternates keys and values, a date has its time, and a closure what it captured. */
  items?: SavedValue[];
  /** The gaps in an array: each one's first index, then its length. */
  holes?: number[];
  bytes?: SavedBytes;
  /** For a view that overlaps another: a number for their buffer, and where in it the view begins. */
  shares?: [buffer: number, byteOffset: number];
  /** A regular expression as it is written, a symbol's description, or `WeakMap` or `WeakSet`. */
  text?: string;
  /** Which of the save's `codes` a closure runs. */
  code?: number;
  frozen?: true;
  sealed?: true;
  /** It takes no more fields. */
  closed?: true;
  /** It was declared `constant`. */
  constant?: true;
  /** It is a constant that a hook declared, and so one that a later build may redefine. */
  ofHook?: true;
  /** No field leads to it, so a load may do without it. */
  spare?: true;
  /** It has no prototype. */
  bare?: true;
  /** A store's default, codec and key. */
  held?: SavedFields;
  /** What its `externalState` hook gave. */
  external?: SavedValue;
  /** In a save with no checksum: a hash of what that hook's `portable` gave. */
  externalHash?: string;
  /** For `code`, where it is found. For the rest, where an object is that may be filled in place of a new one. */
  origin?: Origin;
  /** The sites of the hook that made it, with a line break between. */
  site?: string;
  start?: SavedStart;
  /** For a tilemap. */
  map?: SavedMap;
  /** Format 1 only: it is an earlier state of that object, as a hook was given it. */
  copyOf?: number;
  draws?: SavedDraw[];
}

/** One value for each row of a table. */
export type SavedColumn =
  | { all: SavedValue }
  | { values: SavedValue[] }
  /** References, each as its distance from the last. */
  | { steps: number[] }
  /** Finite numbers, as the base64 of a `Float64Array`. */
  | { floats: string };

/** Many objects that are alike, such as the instances of one class, stored field by field. */
export interface SavedTable {
  /** What they all have. */
  shared: Pick<SavedObject, "kind" | "class" | "order" | "code" | "site" | "spare" | "frozen">;
  fields?: Record<string, SavedColumn>;
  /** How many items each has, and then all of those in one run. */
  items?: [lengths: SavedColumn, items: SavedColumn];
  /** `maker` and `ordinal` are the two halves of a start's `maker`. */
  start?: { at: SavedColumn } & { [Key in "scene" | "params" | "maker" | "ordinal"]?: SavedColumn };
}

/** The order of an object's fields. A field that is not an ordinary one has its flags beside its name. */
export type SavedOrder = (string | [name: string, flags: number])[];

/** One function of the build that saved. */
export interface SavedCode {
  module: string;
  id: string;
  hash: string;
  captures: string[];
  /** The hashes of all the functions whose ids differ from this one's by position alone. Its own has a `*`. */
  peers?: string[];
  shape?: string;
}

/** One statement of the build that saved. Its literals are written as text. */
export interface SavedSite {
  id: string;
  hash: string;
  class?: string;
  field?: string;
  literals?: Record<string, string>;
}

/** One module of the build that saved. */
export interface SavedModule {
  hash: string;
  sites?: SavedSite[];
  /** The fields that each of its classes declares or assigns. */
  fields?: Record<string, string[]>;
}

/** What a later build needs to know of the one that saved. */
export interface SavedBuild {
  /** The version of the engine's own fields. */
  layout: number;
  modules: Record<string, SavedModule>;
  /** For each compiled class that the file names: its module, and its name there. */
  classes: Record<string, [module: string, name: string]>;
  codes: SavedCode[];
  /** The listeners that code outside the simulation had added to the bus: each one's registration, if it still listens. */
  listeners: SavedFields;
  /** The services that start-up code had registered. */
  services: string[];
}

/** A whole game, as `saveGame` gives it. It survives `JSON.stringify`. Change it only through a migration. */
export interface SaveData {
  /** Tells this kind of file from any other. */
  format: typeof FORMAT_NAME;
  /** The version of the file's format. */
  formatVersion: number;
  /** The game's own version, as given to `saveGame`. */
  version: number;
  /** The loop's frame count. */
  frame: number;
  /** Seconds per fixed step. */
  fixedTimestep: number;
  /** What `checksum(engine)` was. Empty in an autosave, which has no time to work it out. */
  checksum: string;
  /** In format 1, a hash of the source of the classes that the file names. */
  build: SavedBuild | string;
  /** The scene stack and the retained scenes. */
  stage: SavedValue;
  /** The state outside the scenes. */
  roots: SavedFields;
  /** Each object, or the number of the table whose next row it is. */
  objects: (SavedObject | number)[];
  /** Objects that have the same fields, stored together. */
  tables?: SavedTable[];
  /** Absent in format 1, as is `weak`. */
  orders?: SavedOrder[];
  /** The entries of weak collections, three values to an entry: the collection, a key and its value. */
  weak?: SavedValue[];
  /** A hash of all the rest. */
  integrity: string;
}

/** A save whose tables have been turned back into objects, as a load and a migration see it. */
export interface ExpandedSave extends SaveData {
  objects: SavedObject[];
}
