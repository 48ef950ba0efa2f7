// Tells whether a state is a finding. The search and the shortening of a replay ask the same questions.
import type { Vec2Like } from "../../core/index.js";
import { compiledModules, messageOf } from "../../core/internal.js";
import { checkpoint } from "../../history/rewind/index.js";
import { describeDifferences, diffFields, StateTrace, USUAL_CAUSES } from "../../history/rewind/internal.js";
import { saveGame, UnsaveableError } from "../../history/save/index.js";
import { placeOf, runningEntities } from "./hero.js";
import { CLICK, type Move } from "./moves.js";
import type { Observer } from "./observer.js";
import type { ExploreOptions, FindingKind, Invariant } from "./options.js";
import type { HeldCheckpoint, Simulator } from "./simulator.js";
import type { Survey } from "./survey.js";

/** A finding without its replay. Those with one `cause` are merged. */
export interface Detection {
  readonly kind: FindingKind;
  readonly cause: string;
  readonly message: string;
  readonly thrownAt?: string | undefined;
}

const RESPONSE_FRAMES = 20;
/** Long enough for a jump to come down, and for a game to notice a fall. */
export const OUT_OF_BOUNDS_WAIT: Move = { held: [], frames: 240 };

const withoutNumbers = (text: string): string => text.replace(/-?\d+(\.\d+)?(e[-+]?\d+)?/g, "0");

/** The folders of packages and of the engine, as stacks spell them. A game may have a `src/core` or `src/gameplay` of its own. */
function libraryFolders(): string[] {
  const [, root, slash] = /([^\s(]+)([\\/])tools[\\/]explore[\\/]/.exec(new Error().stack ?? "") ?? [];
  const own = root
    ? ["core", "gameplay", "history", "presentation"].map((name) => root + slash + name + slash)
    : [];
  return [...own, "/node_modules/", "\\node_modules\\"];
}

/** A promise is neither true nor false yet: it would pass every invariant, and be the goal at once. */
function asyncRefusal(what: string, result: Promise<unknown>): TypeError {
  result.catch(() => {});
  return new TypeError(
    `explore: ${what} returned a promise. It is asked after every frame, so it cannot be async.`,
  );
}

/** Errors are merged by the line that threw, or failing that by their message. */
export function detectionOf(error: unknown): Detection {
  const stack = (error instanceof Error ? (error.stack ?? "") : "").split("\n");
  const calls = stack.filter((line) => /:\d+:\d+\)?$/.test(line));
  const folders = libraryFolders();
  const call = calls.find((line) => !folders.some((folder) => line.includes(folder)));
  const message = messageOf(error);
  // One check of the engine's may refuse many callers, so its message counts too.
  const cause = call && call === calls[0] ? call : `${withoutNumbers(message)} ${call ?? ""}`;
  return { kind: "error", cause, message, thrownAt: call?.replace(/^\s*at /, "") };
}

/** Plays moves, and checks each frame for a goal, an error or a broken invariant. Has the slower checks too. */
export class Detector {
  /** What `afterFrame` found last. */
  detection: Detection | undefined = undefined;
  /** Whether the last move stopped at a scene such as "game over". */
  isDefeat = false;
  private readonly invariants: [string, Invariant][];
  private readonly goal: ExploreOptions["goal"];
  private readonly firstSceneName: string | undefined;
  private running: unknown;

  constructor(
    private readonly simulator: Simulator,
    private readonly observer: Observer,
    private readonly survey: Survey,
    { goal, invariants = [] }: ExploreOptions,
  ) {
    this.goal = goal;
    this.firstSceneName = simulator.engine.scenes.active?.name;
    this.invariants = Object.entries(invariants).map(([key, rule]) => [
      Array.isArray(invariants) ? rule.name || `number ${Number(key) + 1}` : key,
      rule,
    ]);
  }

  /** Plays a move until something is found. Returns as much of it as ran. */
  async play(move: Move): Promise<Move> {
    this.detection = undefined;
    this.isDefeat = false;
    this.running = undefined;
    const frames = await this.simulator.play(
      move,
      () => !!(this.detection = this.afterFrame()) || this.isDefeat,
    );
    const { thrown } = this.simulator;
    if (thrown) this.detection = detectionOf(thrown.error);
    return frames === move.frames ? move : { ...move, frames };
  }

  /** Whether input makes a difference from a checkpoint, or `undefined` if that cannot be told. Changes the game's state. */
  async responds(from: HeldCheckpoint, reads: readonly string[]): Promise<boolean | undefined> {
    const { simulator, observer, survey } = this;
    await simulator.goTo(from);
    const { place } = observer;
    const points = reads.includes("pointer");
    // No few trials stand for every place that could be clicked, or every command.
    if (!survey.hero && (points || reads.some((read) => read.startsWith("command:")))) return undefined;
    const after = async (held: string[], aim?: Vec2Like): Promise<string> => {
      await simulator.goTo(from);
      observer.startFollowing();
      // An action that was held already would not count as pressed.
      await simulator.play({ held: [], frames: 1, aim });
      await simulator.play({ held, frames: RESPONSE_FRAMES, aim }, () => (observer.follow(), false));
      // The controls may have gone to another entity.
      const roots = runningEntities(simulator.kernel).filter(
        (each) => !each.parent || each === observer.hero,
      );
      return JSON.stringify(survey.hero ? roots.map(placeOf) : [...observer.observe().facts]);
    };
    const idle = await after([], points ? place : undefined);
    // A respawn came too soon for the trial to show the state that it began in.
    if (observer.hasWarped) return undefined;
    const reach = 4 * survey.cellSize;
    const aims =
      place && points
        ? [1, -1].map((sign) => ({ x: place.x + sign * reach, y: place.y + sign * reach }))
        : [undefined];
    for (const name of survey.hero ? survey.axes.flat() : survey.buttons)
      for (const aim of name === CLICK || survey.axes.length === 1
        ? aims
        : [place && points ? place : undefined])
        if ((await after([name], aim)) !== idle) return true;
    return false;
  }

  /** Ask after `OUT_OF_BOUNDS_WAIT`. A hero that no longer answers to input has died, which is the game's own doing. */
  async outOfBounds(): Promise<Detection | undefined> {
    const { observer, simulator } = this;
    const { hero, place, level } = observer;
    const how = observer.outOfBounds(hero, true);
    if (!how || !place || simulator.kernel.stage.inTransition) return undefined;
    const isNumber = Number.isFinite(place.x + place.y);
    const here = simulator.tryCheckpoint();
    if (!here) return undefined;
    const isAlive = !isNumber || how.includes("inside") || (await this.responds(here, this.survey.reads));
    await simulator.goTo(here);
    here.release();
    if (!isAlive) return undefined;
    const where = isNumber ? `, at ${Math.round(place.x)}, ${Math.round(place.y)}` : "";
    const message = `"${hero!.name}" ${how}${where}, and is not brought back.`;
    return { kind: "out-of-bounds", cause: `${level} ${how}`, message };
  }

  /** Only a compiled game can be saved with no help from its author, so no other is asked. */
  unsaveable(): Detection | undefined {
    const { engine, kernel } = this.simulator;
    if (compiledModules.size === 0 || !kernel.time.isSettled) return undefined;
    try {
      saveGame(engine);
      checkpoint(engine);
      return undefined;
    } catch (error) {
      const [first] = error instanceof UnsaveableError ? error.problems : [];
      const text = first ? `${first.path} ${first.problem}` : messageOf(error).replace(/^checkpoint: /, "");
      return { kind: "unsaveable", cause: withoutNumbers(text.split(" ")[0]!), message: text };
    }
  }

  /** Compares where one path has led the hero on two runs. */
  static drift(first: Vec2Like | undefined, second: Vec2Like | undefined): Detection | undefined {
    if (Object.is(first?.x, second?.x) && Object.is(first?.y, second?.y)) return undefined;
    const [was, now] = [first, second].map((place) => (place ? `at ${place.x}, ${place.y}` : "gone"));
    const message = `The same input gave two results after a restore. The hero was ${was}, and then ${now}.\n${USUAL_CAUSES}`;
    return { kind: "desync", cause: "", message };
  }

  /** Runs again the moves that have just led here from a checkpoint, and compares the two results. */
  async desync(from: HeldCheckpoint, moves: readonly Move[]): Promise<Detection | undefined> {
    const { simulator } = this;
    const first = new StateTrace(simulator.kernel.simulationState());
    await simulator.goTo(from);
    for (const move of moves) if (!simulator.thrown) await simulator.play(move);
    const second = new StateTrace(simulator.kernel.simulationState());
    if (first.equals(second)) return undefined;
    const differences = diffFields(first.fields(), second.fields());
    const message = `The same input gave two results after a restore.\n${describeDifferences(differences)}\n${USUAL_CAUSES}`;
    // One difference soon spreads to other fields, so all desyncs are merged into one finding.
    return { kind: "desync", cause: "", message };
  }

  private afterFrame(): Detection | undefined {
    const { engine, kernel } = this.simulator;
    this.observer.follow();
    const { running, inTransition } = kernel.stage;
    const isNewStack = !inTransition && running !== this.running;
    if (isNewStack) [this.running, this.isDefeat] = [running, this.observer.isDefeat];
    for (const [name, rule] of this.invariants) {
      let result: unknown;
      let detail = "";
      try {
        result = rule(engine);
      } catch (error) {
        if (this.isFromOtherScene(error)) continue;
        [result, detail] = [false, ` ${messageOf(error)}`];
      }
      if (result instanceof Promise) throw asyncRefusal(`the invariant "${name}"`, result);
      if (result === false)
        return { kind: "invariant", cause: name, message: `The invariant "${name}" is broken.${detail}` };
    }
    if (this.goal) {
      let result: unknown;
      try {
        result = this.goal(engine);
      } catch (error) {
        if (this.isDefeat) return undefined;
        return { kind: "error", cause: "goal", message: `The goal function threw: ${messageOf(error)}` };
      }
      if (result instanceof Promise) throw asyncRefusal("goal", result);
      return result ? { kind: "goal", cause: "", message: "The goal was reached." } : undefined;
    }
    if (!isNewStack || this.isDefeat || this.observer.level === this.observer.firstLevel) return undefined;
    const name = this.observer.scenes.at(-1)?.name;
    const message = name === undefined ? "The last scene ended." : `The game went on to the scene "${name}".`;
    return { kind: "goal", cause: name ?? "", message };
  }

  /** Whether an invariant threw only because it looked for the level's things in a menu or an end screen. */
  private isFromOtherScene(error: unknown): boolean {
    const { observer, simulator, survey } = this;
    const top = simulator.engine.scenes.active;
    if (!(error instanceof TypeError) || top?.name === this.firstSceneName) return false;
    return !survey.hero || !top || observer.hero?.scene !== top;
  }
}
