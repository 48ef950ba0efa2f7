// Turns the path to a finding into a short replay.
import { record } from "../../history/rewind/index.js";
import { packFrames, unpackFrames } from "../../history/rewind/internal.js";
import { WHERE } from "./facts.js";
import { OUT_OF_BOUNDS_WAIT, type Detection } from "./detector.js";
import { framesIn, type Move } from "./moves.js";
import type { Finding, RoutePoint } from "./options.js";
import type { HeldCheckpoint, InputPath } from "./simulator.js";
import type { JobRunner } from "./job-runner.js";

/** A finding, with the shortest path to it so far. */
export interface FindingDraft extends Detection {
  readonly moves: readonly Move[];
  readonly count: number;
  /** For a dead end, the spots in it. */
  readonly region?: ReadonlySet<string>;
  /** There if the last frame never ends. */
  readonly hang?: Pick<InputPath, "sceneSteps">;
}

/** Lets the event loop run if a slice is over, and says whether to go on. */
export type Pause = () => Promise<boolean>;

const ROUTE_FRAMES = 4;
/** What a restore counts for in the budget. */
const FRAMES_PER_ATTEMPT = 10;

function joined(moves: readonly Move[]): Move[] {
  const result: Move[] = [];
  for (const move of moves) {
    const last = result.at(-1);
    const isSame =
      last?.held.join() === move.held.join() && last.aim?.x === move.aim?.x && last.aim?.y === move.aim?.y;
    if (!isSame || move.command || move.answer !== undefined) result.push(move);
    else result[result.length - 1] = { ...last, frames: last.frames + move.frames };
  }
  return result;
}

/** Drops the controls and the stretches that a finding does not need, for as long as its frames last. */
class Shortener {
  private moves: Move[];
  /** The wait is the proof that the hero is not brought back, so it stays. */
  private readonly tail: Move[];
  /** The state after the first `count` moves, which the attempts that follow leave alone. */
  private prefix: { readonly checkpoint: HeldCheckpoint; readonly count: number };
  private end: number;

  constructor(
    private readonly runner: JobRunner,
    public draft: FindingDraft,
    frames: number,
    private readonly pause: Pause,
  ) {
    this.tail = draft.kind === "out-of-bounds" ? [OUT_OF_BOUNDS_WAIT] : [];
    this.moves = draft.moves.slice(0, draft.moves.length - this.tail.length);
    this.prefix = { checkpoint: runner.simulator.start, count: 0 };
    this.end = runner.simulator.frames + frames;
  }

  async run(): Promise<void> {
    const { buttons } = this.runner.survey;
    try {
      if (this.moves.some(({ held }) => held.some((name) => buttons.includes(name))))
        await this.dropControls(buttons);
      await this.cutLoops();
      for (let before = Infinity; framesIn(this.moves) < before && this.hasFrames;) {
        before = framesIn(this.moves);
        this.startPass();
        for (let span = 1 << (31 - Math.clz32(this.moves.length)); span >= 1; span >>= 1) {
          this.startPass();
          for (let at = 0; at < this.moves.length && this.hasFrames;)
            if (!(await this.attempt(at, this.moves.slice(at + span)))) at += span > 2 ? span : 1;
        }
        for (const name of new Set(this.moves.flatMap(({ held }) => held))) await this.dropControls([name]);
        for (let at = 0; at < this.moves.length && this.hasFrames; at++) {
          const [move, ...rest] = this.moves.slice(at) as [Move];
          if (move.frames > 1) await this.attempt(at, [{ ...move, frames: move.frames >> 1 }, ...rest]);
        }
      }
    } finally {
      this.startPass();
    }
  }

  private get hasFrames(): boolean {
    return this.runner.simulator.frames < this.end;
  }

  private startPass(): void {
    if (this.prefix.count > 0) this.prefix.checkpoint.release();
    this.prefix = { checkpoint: this.runner.simulator.start, count: 0 };
    this.moves = joined(this.moves);
  }

  private async dropControls(names: readonly string[]): Promise<void> {
    this.startPass();
    await this.attempt(
      0,
      this.moves.map((move) => ({ ...move, held: move.held.filter((name) => !names.includes(name)) })),
    );
    this.startPass();
  }

  /** Tries to leave out each stretch that ends where it began. */
  private async cutLoops(): Promise<void> {
    const { simulator, observer, survey } = this.runner;
    if (!survey.hero || !(await this.pause())) return;
    this.startPass();
    await simulator.goTo(simulator.start);
    let spots: string[] = [];
    for (const move of this.moves) {
      const { spot, facts } = observer.observe();
      spots.push(
        survey.stepFrames
          ? `${spot} ${move.held.length} ${[...facts].filter(([name]) => name[0] === WHERE).join()}`
          : spot,
      );
      await simulator.play(move);
      if (simulator.thrown) break;
    }
    for (let at = 0; at < spots.length && this.hasFrames; at++) {
      const last = spots.lastIndexOf(spots[at]!);
      if (last > at + 1 && (await this.attempt(at, this.moves.slice(last))))
        spots = [...spots.slice(0, at), ...spots.slice(last)].slice(0, this.moves.length);
    }
  }

  /** Plays `rest` after the first `kept` moves. If that shows the same finding, it becomes the path. */
  private async attempt(kept: number, rest: readonly Move[]): Promise<boolean> {
    const { simulator, detector, observer } = this.runner;
    const { draft } = this;
    if (this.hasFrames && !(await this.pause())) this.end = 0;
    if (!this.hasFrames) return false;
    this.end -= FRAMES_PER_ATTEMPT;
    await simulator.goTo(this.prefix.checkpoint);
    for (const move of this.moves.slice(this.prefix.count, kept)) await simulator.play(move);
    // A desync is found by running the whole path twice.
    const checkpoint =
      kept > this.prefix.count && draft.kind !== "desync" && !simulator.thrown && simulator.tryCheckpoint();
    if (checkpoint && this.prefix.count > 0) this.prefix.checkpoint.release();
    if (checkpoint) this.prefix = { checkpoint, count: kept };

    const played = this.moves.slice(0, kept);
    let detection: Detection | undefined;
    for (const move of [...rest, ...this.tail]) {
      played.push(await detector.play(move));
      if ((detection = detector.detection)) break;
      if (detector.isDefeat) return false;
    }
    if (!detection && !simulator.kernel.stage.inTransition) {
      if (draft.kind === "unsaveable") detection = detector.unsaveable();
      if (draft.kind === "out-of-bounds") detection = await detector.outOfBounds();
      if (draft.kind === "desync") detection = await detector.desync(simulator.start, played);
      if (draft.region?.has(observer.observe().spot)) detection = draft;
    }
    if (detection?.kind !== draft.kind || detection.cause !== draft.cause) return false;
    this.draft = { ...draft, ...detection, moves: played };
    this.moves = played.slice(0, played.length - this.tail.length);
    return true;
  }
}

export async function shorten(
  runner: JobRunner,
  found: FindingDraft,
  frames: number,
  pause: Pause,
): Promise<FindingDraft> {
  runner.dropCheckpoints();
  const shortener = new Shortener(runner, found, frames, pause);
  await shortener.run();
  return shortener.draft;
}

/** Plays the path once more, with a recorder on. A frame that hangs is added to the replay without being run. */
export async function recordReplay(
  { simulator, observer }: JobRunner,
  { moves, hang, message }: FindingDraft,
  levelNumber: (level: string) => number,
): Promise<Pick<Finding, "replay" | "route" | "_beforeHang">> {
  await simulator.goTo(simulator.start);
  const recorder = record(simulator.engine, { _isQuiet: true });
  const route: RoutePoint[] = [];
  const notePlace = (): void => {
    const { place } = observer;
    const level = simulator.kernel.stage.inTransition ? -1 : levelNumber(observer.level);
    if (place && level >= 0 && Number.isFinite(place.x + place.y)) route.push({ level, ...place });
  };
  notePlace();
  let frame = 0;
  const last = hang && moves.at(-1);
  for (const move of last ? [...moves.slice(0, -1), { ...last, frames: last.frames - 1 }] : moves) {
    if (!simulator.thrown)
      await simulator.play(move, () => (++frame % ROUTE_FRAMES === 0 && notePlace(), false));
  }
  notePlace();
  const recorded = recorder.stop();
  if (!last) return { replay: recorded, route };
  const length = recorded.length + 1;
  const [first, later] = simulator.recordsOf(last);
  const replay = {
    ...recorded,
    length,
    frames: packFrames([...unpackFrames(recorded.frames), last.frames === 1 ? first : later]),
    sceneChanges: recorded.sceneChanges.concat(hang.sceneSteps.map((step) => [length, step])),
    crash: message,
  };
  delete replay.finalChecksum;
  return { replay, route, _beforeHang: recorded };
}
