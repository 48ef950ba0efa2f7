// Learns how a game answers to input, by trying each control from the same checkpoint.
import type { Scene, Vec2Like } from "../../core/index.js";
import { describeValue, type Kernel } from "../../core/internal.js";
import { InputManagerKey } from "../../gameplay/input/index.js";
import { WHERE } from "./facts.js";
import {
  distanceBetween,
  kindOf,
  lengthOf,
  placeOf,
  runningEntities,
  runningScenes,
  type HeroName,
} from "./hero.js";
import { answersOn, CLICK, deviceControlsOf, isDeviceControl, type Move } from "./moves.js";
import { Observer } from "./observer.js";
import type { HeldCheckpoint, Simulator } from "./simulator.js";
import { Terrain } from "./terrain.js";

/** Plain data, so that every process can be given the same. */
export interface Survey {
  readonly hero: HeroName | undefined;
  /** The controls that move the hero. Those in one list work against each other. */
  readonly axes: readonly (readonly string[])[];
  /** Which way each control in `axes` moves the hero. */
  readonly directions: Readonly<Record<string, Vec2Like>>;
  /** The controls that do not move the hero. They may matter somewhere else, as "use" does at a door. */
  readonly buttons: readonly string[];
  /** The buttons that open a menu or start over. */
  readonly exits: readonly string[];
  /** The names of the scenes that `exits` open over the game. */
  readonly menus: readonly string[];
  /** The device controls that only do what an action does. */
  readonly duplicates: readonly string[];
  /** Whether keys, sticks and clicks may be used. */
  readonly usesDevices: boolean;
  /** What the game was seen to read, as `InputWatch` names it. */
  readonly reads: readonly string[];
  readonly isTopDown: boolean;
  /** The side of a cell, in pixels. */
  readonly cellSize: number;
  /** In pixels a frame. */
  readonly speed: number;
  /** Further than the hero goes by itself in a frame. */
  readonly warpDistance: number;
  /** If one press makes one step: the frames to wait before the next. */
  readonly stepFrames: number | undefined;
  /** The facts that keep changing with no input. */
  readonly clocks: readonly string[];
  /** The kinds of entity that move with no input. */
  readonly movers: readonly string[];
}

const TRIAL_FRAMES = 16;
/** A game may open with a fall, a countdown or a cutscene. */
const WAITS = [30, 120, 450, 1200];

type Places = Map<number, HeroName & Vec2Like & { readonly isRoot: boolean; readonly kind: string }>;
/** How far a trial leaves each entity from where it would have been without. */
type Shifts = Map<number, Vec2Like>;

function readPlaces(kernel: Kernel): Places {
  const places: Places = new Map();
  for (const entity of runningEntities(kernel)) {
    const { id, name, key } = entity;
    const place = placeOf(entity);
    if (place) places.set(id, { id, name, key, ...place, isRoot: !entity.parent, kind: kindOf(entity) });
  }
  return places;
}

const hold = (held: string[], frames = TRIAL_FRAMES): Move => ({ held: held.toSorted(), frames });

function shiftsBetween(without: Places, after: Places): Shifts {
  const shifts: Shifts = new Map();
  for (const { id, x, y } of after.values()) {
    const still = without.get(id);
    if (still && distanceBetween({ x, y }, still) > 1e-6) shifts.set(id, { x: x - still.x, y: y - still.y });
  }
  return shifts;
}

/** What the most trials move, and move the farthest. A follower or a pushed crate moves less. */
function chooseHero(trials: readonly Shifts[], places: Places, least: number): HeroName | undefined {
  const ranked = [...places.values()].map((place) => {
    const own = trials.flatMap((shifts) => shifts.get(place.id) ?? []);
    return {
      place,
      count: own.length,
      distance: Math.round(100 * own.reduce((sum, each) => sum + lengthOf(each), 0)),
    };
  });
  const [best] = ranked
    .filter(({ count }) => count >= least)
    .sort((a, b) => b.count - a.count || +b.place.isRoot - +a.place.isRoot || b.distance - a.distance);
  return best && { id: best.place.id, name: best.place.name, key: best.place.key };
}

const cosineOf = (a: Vec2Like, b: Vec2Like): number => (a.x * b.x + a.y * b.y) / lengthOf(a) / lengthOf(b);

function groupOpposites(directions: ReadonlyMap<string, Vec2Like>): string[][] {
  const axes: string[][] = [];
  for (const [name, way] of directions) {
    const opposed = axes.find(([other, taken]) => !taken && cosineOf(way, directions.get(other!)!) < -0.7);
    if (opposed) opposed.push(name);
    else axes.push([name]);
  }
  return axes;
}

class ControlTrials {
  hero: HeroName | undefined;
  readonly directions = new Map<string, Vec2Like>();
  readonly exits = new Set<string>();
  readonly menus = new Set<string>();
  readonly reads = new Set<string>();
  /** The most that the hero has moved in one frame of a trial. */
  stride = 0;
  step: { readonly frames: number; readonly size: number } | undefined;

  constructor(
    private readonly simulator: Simulator,
    private readonly actions: readonly string[],
    private readonly usesDevices: boolean,
  ) {}

  get controls(): string[] {
    return [...this.actions, ...(this.usesDevices ? deviceControlsOf([...this.reads]) : [])];
  }

  async run(): Promise<void> {
    for (const wait of [0, ...WAITS]) {
      const from = await this.checkpointAfter(this.simulator.start, hold([], wait));
      if (!from) break;
      await this.tryControls(from);
      if (!this.hero && this.usesDevices && this.reads.has("pointer")) await this.tryPointer(from);
      const isDone = this.hero && wait > 0;
      if (isDone) await this.refine(from);
      from.release();
      if (isDone) break;
    }
  }

  private async after(from: HeldCheckpoint, ...moves: Move[]): Promise<Places> {
    const { simulator } = this;
    await simulator.goTo(from);
    const hero = runningEntities(simulator.kernel).find(({ id }) => id === this.hero?.id);
    let last = hero && placeOf(hero);
    const measure = (): boolean => {
      const place = hero?.isActive ? placeOf(hero) : undefined;
      if (place && last) this.stride = Math.max(this.stride, distanceBetween(place, last) || 0);
      last = place;
      return false;
    };
    for (const move of moves) if (!simulator.thrown) await simulator.play(move, measure);
    for (const read of simulator.takeReads()) this.reads.add(read);
    return readPlaces(simulator.kernel);
  }

  /** Plays a move, and takes a checkpoint. Gives `undefined` if the game cannot go on from there. */
  private async checkpointAfter(from: HeldCheckpoint, move: Move): Promise<HeldCheckpoint | undefined> {
    const { simulator } = this;
    await this.after(from, move);
    // A game may open with a conversation.
    for (let line = 0; line < 100 && !simulator.thrown && answersOn(simulator.kernel).length > 0; line++)
      await simulator.play({ held: [], frames: 2, answer: line });
    return simulator.thrown ? undefined : simulator.tryCheckpoint();
  }

  /** Tries each control that is not yet known to move the hero, on top of those in `base`. */
  private async tryControls(from: HeldCheckpoint, base: string[] = []): Promise<void> {
    const { kernel } = this.simulator;
    const before = await this.after(from);
    const without = await this.after(from, hold(base));
    const scenes = runningScenes(kernel);
    const trials = new Map<string, Shifts>();
    for (const name of this.controls) {
      if (this.directions.has(name) || this.exits.has(name) || name === CLICK) continue;
      const shifts = shiftsBetween(without, await this.after(from, hold([...base, name])));
      const isSameStack =
        !kernel.stage.inTransition && runningScenes(kernel).every((scene) => scenes.includes(scene));
      if (isSameStack) trials.set(name, shifts);
      else if (this.hero && base.length === 0) await this.tryExit(from, name);
    }
    this.hero ??= chooseHero([...trials.values()], before, 1);
    for (const [name, shifts] of trials) {
      const shift = this.hero && shifts.get(this.hero.id);
      // With `base`, it must be a turn or a dash, and not an attack that holds the hero back.
      if (shift && (base.length === 0 || cosineOf(shift, this.directions.get(base[0]!)!) > -0.7))
        this.directions.set(name, shift);
    }
  }

  /** Sees whether a tap opens a menu or starts the scene again, as opposed to walking through a door. */
  private async tryExit(from: HeldCheckpoint, name: string): Promise<void> {
    const { simulator } = this;
    const scenesAfter = async (...moves: Move[]): Promise<Scene[]> => {
      await this.after(from, ...moves);
      await simulator.finishTransition();
      return runningScenes(simulator.kernel);
    };
    const before = await scenesAfter();
    if ((await scenesAfter(hold([], 4))).some((scene) => !before.includes(scene))) return;
    const after = await scenesAfter(hold([name], 2), hold([], 2));
    const opened = after.filter((scene) => !before.includes(scene));
    const isOverlay = before.every((scene) => after.includes(scene));
    if (opened.some((scene) => isOverlay || scene.name === before.at(-1)!.name)) this.exits.add(name);
    if (isOverlay) for (const scene of opened) this.menus.add(scene.name);
  }

  private async tryPointer(from: HeldCheckpoint): Promise<void> {
    const before = await this.after(from);
    const [left, top, right, bottom] = new Terrain(runningScenes(this.simulator.kernel).at(-1)!, true).extent;
    const [width, height] = [Math.max(right - left, 160), Math.max(bottom - top, 160)];
    const without = await this.after(from, hold([]));
    const trials: Shifts[] = [];
    for (const [x, y] of [
      [0.3, 0.2],
      [0.8, 0.3],
      [0.2, 0.7],
      [0.7, 0.8],
    ] as const) {
      const aim = { x: left + x * width, y: top + y * height };
      trials.push(
        shiftsBetween(
          without,
          await this.after(from, { held: [CLICK], frames: 12, aim }, { held: [], frames: 4, aim }),
        ),
      );
    }
    this.hero = chooseHero(trials, before, 3);
    const shifts = trials.flatMap((each) => (this.hero && each.get(this.hero.id)) ?? []);
    const length = Math.min(Math.max(...shifts.map(lengthOf)), Math.max(width, height) / 12);
    if (this.hero) this.directions.set(CLICK, { x: length, y: 0 });
    // It may be a paddle or a cursor, which is wherever the pointer is.
    if (this.hero) this.stride = Math.max(...shifts.map(lengthOf)) > 3 * length ? Infinity : length;
  }

  private async refine(from: HeldCheckpoint): Promise<void> {
    const walks = [...this.directions.keys()].filter((name) => name !== CLICK);
    // A control that a wall blocks here shows itself a few steps away.
    for (const name of walks) {
      const aside = await this.checkpointAfter(from, hold([name]));
      if (aside) await this.tryControls(aside);
      aside?.release();
    }
    // Steering does nothing until the vehicle moves.
    const axes = groupOpposites(this.directions);
    if (walks.length > 0 && this.directions.size <= 2) await this.tryControls(from, [walks[0]!]);
    const shiftOf = async (...moves: Move[]): Promise<number> => {
      const frames = moves.reduce((sum, move) => sum + move.frames, 0);
      const shift = shiftsBetween(
        await this.after(from, hold([], frames)),
        await this.after(from, ...moves),
      ).get(this.hero!.id);
      return shift ? lengthOf(shift) : 0;
    };
    const pairs = axes
      .filter(({ length }) => length > 1)
      .flatMap(([a, b]) => [
        [a!, b!],
        [b!, a!],
      ]);
    let best = { length: 0, name: "", opposite: "" };
    for (const [name, opposite] of pairs as [string, string][]) {
      const length = await shiftOf(hold([name]));
      if (length > best.length) best = { length, name, opposite };
    }
    const size = best.length > 0 ? await shiftOf(hold([best.name], 1), hold([], 31)) : 0;
    if (size === 0 || size < 0.24 * best.length) return;
    for (const frames of [1, 3, 7, 11, 15, 23, 31]) {
      const there = [hold([best.name], 1), hold([], frames)];
      // Halfway through a step is no place to look at a puzzle.
      if (Math.abs((await shiftOf(...there)) - size) > 1e-6) continue;
      if ((await shiftOf(...there, hold([best.opposite], 1), hold([], 31))) > 1e-6) continue;
      this.step = { frames, size };
      return;
    }
  }
}

async function watchIdle(simulator: Simulator, survey: Survey): Promise<Pick<Survey, "clocks" | "movers">> {
  await simulator.goTo(simulator.start);
  const observer = new Observer(simulator, survey);
  const values = new Map<string, Set<unknown>>();
  const movers = new Set<string>();
  let before: Places | undefined;
  for (let reading = 0; reading < 16 && !simulator.thrown; reading++) {
    for (const [name, value] of observer.observe().facts)
      if (name[0] !== WHERE) values.set(name, (values.get(name) ?? new Set()).add(value));
    await simulator.play({ held: [], frames: 1 + 2 * reading });
    const places = readPlaces(simulator.kernel);
    // What has come to rest by now was only settling.
    for (const place of reading > 8 ? places.values() : []) {
      const was = before!.get(place.id);
      if (was && place.id !== survey.hero?.id && distanceBetween(place, was) > 1) movers.add(place.kind);
    }
    before = places;
  }
  return {
    clocks: [...values].filter(([, seen]) => seen.size > 3).map(([name]) => name),
    movers: [...movers],
  };
}

const declaredActions = ({ engine }: Simulator): string[] =>
  Object.keys(engine.context.tryResolve(InputManagerKey)?.exportBindings() ?? {});

/** Stands in when the trials did not end. It runs no frame. */
export const blankSurvey = (simulator: Simulator): Survey => ({
  ...{ hero: undefined, axes: [], directions: {}, buttons: declaredActions(simulator), exits: [], menus: [] },
  ...{ duplicates: [], usesDevices: false, reads: [], isTopDown: false, clocks: [], movers: [] },
  ...{ cellSize: 16, speed: 1, warpDistance: 32, stepFrames: undefined },
});

export async function surveyGame(
  simulator: Simulator,
  chosen: readonly string[] | undefined,
): Promise<Survey> {
  const declared = declaredActions(simulator);
  for (const action of chosen ?? []) {
    if (declared.includes(action)) continue;
    throw new RangeError(
      `explore: the game has no action ${describeValue(action)}. InputPlugin declares: ${declared.join(", ") || "none"}.`,
    );
  }
  const trials = new ControlTrials(simulator, [...new Set(chosen ?? declared)], !chosen);
  await trials.run();
  const { hero, directions, step } = trials;
  const actions = [...directions].filter(([name]) => !isDeviceControl(name));
  const duplicates = [...directions]
    .filter(([name, way]) => isDeviceControl(name) && actions.some(([, other]) => cosineOf(way, other) > 0.9))
    .map(([name]) => name);
  for (const name of duplicates) directions.delete(name);
  const axes = groupOpposites(directions);
  // Walking has an opposite, and a jump or a dash has none. A wall may have cut any one trial short.
  const walks = axes.filter(({ length }) => length > 1);
  const reaches = (walks.length > 0 ? walks : axes).flat().map((name) => lengthOf(directions.get(name)!));
  const reach = reaches.length > 0 ? Math.max(...reaches) : 16;
  // A power of two, which lines up with most tiles, and is crossed in about a fifth of a second.
  const cellSize = step?.size ?? 2 ** Math.floor(Math.log2(reach));
  const survey: Survey = {
    ...{ hero, axes, duplicates, cellSize, usesDevices: !chosen, clocks: [], movers: [] },
    directions: Object.fromEntries(directions),
    buttons: trials.controls.filter((name) => !directions.has(name) && !duplicates.includes(name)),
    exits: [...trials.exits],
    menus: [...trials.menus],
    reads: [...trials.reads],
    isTopDown:
      directions.has(CLICK) ||
      walks.some(([name]) => Math.abs(cosineOf(directions.get(name!)!, { x: 0, y: 1 })) > 0.4),
    speed: reach / TRIAL_FRAMES,
    warpDistance: step ? 16 * step.size : Math.max(2 * cellSize, 3 * trials.stride),
    stepFrames: step?.frames,
  };
  return { ...survey, ...(await watchIdle(simulator, survey)) };
}
