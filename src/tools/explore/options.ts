import type { Engine } from "../../core/index.js";
import { describeValue, requireFunction, requireInteger, requirePositive } from "../../core/internal.js";
import type { InputCommand } from "../../gameplay/input/index.js";
import type { Replay } from "../../history/rewind/index.js";
import type { TileArt } from "./tile-art.js";

/** A rule that must hold after every frame. It is broken if it returns `false` or throws. It must only read. */
export type Invariant<Game = Engine> = (engine: Game) => unknown;

/** The second argument of {@link explore}. */
export interface ExploreOptions<Game = Engine> {
  /** Asked after every frame. Default: the game has changed to another scene or map. */
  goal?: ((engine: Game) => unknown) | undefined;
  /** By name, or as a list. */
  invariants?: Readonly<Record<string, Invariant<Game>>> | readonly Invariant<Game>[] | undefined;
  /** The actions that it may hold. Default: all that `InputPlugin` declares, and the keys, sticks and clicks that the game reads. */
  actions?: readonly string[] | undefined;
  /** What the game's menus could send with `input.command`, always or in the present state. Default: none. */
  commands?: readonly InputCommand[] | ((engine: Game) => readonly InputCommand[]) | undefined;
  /** Names the cell that a state belongs to, as JSON data. Default: the hero's place and the game's flags. */
  cell?: ((engine: Game) => unknown) | undefined;
  /** Seeds the search, and not the game. Default 1. */
  seed?: number | undefined;
  /** Stops after about this many frames of play. Without `seconds`, every run then gives the same result. */
  frames?: number | undefined;
  /** Stops searching after this long. With no `frames` either, it stops when nothing new turns up, or after 60. */
  seconds?: number | undefined;
  /** Default: true if there is a `goal`, and no `invariants`, `frames` or `seconds`. */
  stopAtGoal?: boolean | undefined;
  /** The most memory that one engine's checkpoints may hold. It changes the speed only. Default 256 MB. */
  maxBytes?: number | undefined;
  /** Ends the search early. The result has what was found. */
  signal?: AbortSignal | undefined;
  /** How long it runs before the event loop gets a turn. Default 50; about 12 keeps a page smooth. */
  sliceMs?: number | undefined;
  /** Called between slices, at most five times a second. */
  onProgress?: ((progress: ExploreProgress) => void) | undefined;
}

/** What a finding is about. */
export type FindingKind =
  "goal" | "error" | "invariant" | "out-of-bounds" | "stuck" | "desync" | "unsaveable";

/** Where the hero was, in world pixels. */
export interface RoutePoint {
  /** Counts the scenes and maps in the order that they were reached. The search begins in 0. */
  readonly level: number;
  /** Across, in pixels. */
  readonly x: number;
  /** Down, in pixels. */
  readonly y: number;
}

/** One thing that the search found, however many times. */
export interface Finding {
  /** What sort of finding it is. */
  readonly kind: FindingKind;
  /** What happened, in words. */
  readonly message: string;
  /** For an error, the first line of its stack that is the game's. */
  readonly thrownAt?: string | undefined;
  /** Leads from the start to the finding. */
  readonly replay: Replay;
  /** The hero's way through the replay. Empty in a game where input moves nothing. */
  readonly route: readonly RoutePoint[];
  /** How many times it came up. */
  readonly count: number;
  /** @internal For a hang, the replay without its last frame. */
  readonly _beforeHang?: Replay;
}

/** A square that the hero reached. `x` and `y` are its top left corner. */
export interface ReachedCell extends RoutePoint {
  /** The length of its side, in pixels. */
  readonly size: number;
  /** How often the search came here. */
  readonly visits: number;
}

/** How far a search has come. */
export interface ExploreProgress {
  /** Frames of play, without those spent on returning to a cell and on checks. */
  readonly frames: number;
  /** Where the hero has been so far. */
  readonly cells: readonly ReachedCell[];
  /** What has been found so far. */
  readonly findings: readonly Pick<Finding, "kind" | "message">[];
}

/** Something that stood in a level. */
export interface Landmark {
  /** The entity's name. */
  readonly name: string;
  /** Across, in pixels. */
  readonly x: number;
  /** Down, in pixels. */
  readonly y: number;
}

/** A scene or map that the search reached, as it stood then. */
export interface ExploredLevel {
  /** The name of the scene or the map. */
  readonly name: string;
  /** Left, top, right and bottom of its tilemaps, if it has any. */
  readonly bounds: readonly [number, number, number, number] | undefined;
  /** The outlines of its static colliders, each as `[x, y, x, y, ...]`. */
  readonly outlines: readonly (readonly number[])[];
  /** The entities that the hero never came within two cells of. */
  readonly unreached: readonly Landmark[];
  /** @internal */
  readonly _art: TileArt;
}

/** What {@link explore} resolves to. */
export interface Exploration extends ExploreProgress {
  /** Each thing that was found, with its replay. */
  readonly findings: readonly Finding[];
  /** The scenes and maps that were reached, in that order. */
  readonly levels: readonly ExploredLevel[];
  /** The name of the entity that input moves, if there is one. */
  readonly hero: string | undefined;
  /** The actions that it tried, and any other controls, such as `<click>`. */
  readonly actions: readonly string[];
  /** The share of the search's working time that went on running frames, from 0 to 1. */
  readonly simulatingShare: number;
}

const NAMES =
  "goal invariants actions commands cell seed frames seconds stopAtGoal maxBytes signal sliceMs onProgress";

/** Throws on an option that is unknown or of the wrong kind. */
export function checkOptions(options: ExploreOptions): void {
  const call = "explore";
  if (typeof options !== "object" || options === null)
    throw new TypeError(`${call}: expected options such as { goal }, got ${describeValue(options)}.`);
  const known = NAMES.split(" ");
  const stray = Object.keys(options).find((name) => !known.includes(name));
  if (stray) throw new TypeError(`${call}: there is no option "${stray}". Choose from: ${known.join(", ")}.`);
  for (const name of ["goal", "cell", "onProgress"] as const)
    if (options[name] !== undefined) requireFunction(call, name, options[name]);
  for (const name of ["seconds", "maxBytes", "sliceMs"] as const)
    if (options[name] !== undefined) requirePositive(call, name, options[name]);
  const { seed = 1, frames = 1, actions = [], invariants = [] } = options;
  requireInteger(call, "seed", seed, 0);
  requireInteger(call, "frames", frames, 1);
  if (!Array.isArray(actions))
    throw new TypeError(`${call}: actions must be a list of names, got ${describeValue(actions)}.`);
  if (typeof invariants !== "object" || invariants === null) {
    throw new TypeError(
      `${call}: invariants must be functions by name, such as { solvent: (engine) => ... }, got ${describeValue(invariants)}.`,
    );
  }
  for (const [name, rule] of Object.entries(invariants)) requireFunction(call, `invariants[${name}]`, rule);
}
