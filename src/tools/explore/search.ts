import type { Engine } from "../../core/index.js";
import { wallClockMs } from "../../core/internal.js";
import { Archive } from "./archive.js";
import { movesTo } from "./cells.js";
import { findClosedRegions } from "./dead-ends.js";
import { recordReplay, shorten, type FindingDraft } from "./shorten.js";
import type { Detection } from "./detector.js";
import { deviceControlsOf, framesIn, type Move } from "./moves.js";
import type { Exploration, ExploredLevel, ExploreOptions, Finding, ReachedCell } from "./options.js";
import { nextTask, Simulator } from "./simulator.js";
import { Planner, type Plan } from "./planner.js";
import { JobRunner, type Outcome } from "./job-runner.js";
import { blankSurvey, surveyGame } from "./survey.js";
import type { LevelGeometry } from "./terrain.js";
import { WorkerLostError, type SearchWorker } from "./workers.js";

/** The most jobs that are under way at once, and so the most workers that can be kept busy. */
export const MAX_JOBS_AHEAD = 32;

/**
 * Job `n` is chosen once all but this many of those before it have been merged, however many workers there are. That is
 * what makes the result the same on any number of cores. A short search gains most from choosing with the latest results.
 */
const jobsAhead = (merged: number): number => Math.min(MAX_JOBS_AHEAD, 4 + (merged >> 7));

const DEFAULT_SECONDS = 60;
const PROGRESS_MS = 200;
const DEAD_END_PERIOD = 32;
const MIN_SHORTENING_FRAMES = 12_000;
const MAX_SHORTENING_FRAMES = 60_000;
const MAX_FINDINGS = 50;
const LOST = "lost";
const ORDER = ["goal", "error", "invariant", "desync", "unsaveable", "out-of-bounds", "stuck"];

interface Pending {
  readonly plan: Plan;
  readonly worker: number;
  readonly outcome: () => Promise<Outcome>;
}

class Search {
  private readonly archive: Archive;
  private readonly planner: Planner;
  private readonly isOpenEnded: boolean;
  private readonly stopsAtGoal: boolean;
  private readonly drafts = new Map<string, FindingDraft>();
  private readonly geometries: Map<string, LevelGeometry>;
  private readonly reached = new Map<string, ReachedCell>();
  /** Whether a worker hung or exited. Each further hang would cost as long a wait, so no new input is tried. */
  private isCutShort = false;
  private merged = 0;
  private frames = 0;
  private simulatingMs = 0;
  private workingMs = 0;
  private sliceBegan = wallClockMs();
  private reportedAt = wallClockMs();

  constructor(
    private readonly runner: JobRunner,
    private readonly remotes: readonly SearchWorker[],
    private readonly options: ExploreOptions,
  ) {
    const { observer, survey } = runner;
    const start = observer.observe();
    this.isOpenEnded = options.frames === undefined && options.seconds === undefined;
    this.stopsAtGoal = options.stopAtGoal ?? (this.isOpenEnded && !!options.goal && !options.invariants);
    this.archive = new Archive(start, survey, !!options.cell);
    this.planner = new Planner(this.archive, survey, options.seed ?? 1, !!options.cell, this.stopsAtGoal);
    this.geometries = new Map(runner.geometryIfNew(start.level));
  }

  async run(): Promise<Exploration> {
    const { options, archive, isOpenEnded } = this;
    const deadline = wallClockMs() + 1000 * (options.seconds ?? (isOpenEnded ? DEFAULT_SECONDS : Infinity));
    const pending: Pending[] = [];
    while (!this.isCutShort && (await this.pause())) {
      const before = wallClockMs();
      while (pending.length < jobsAhead(this.merged)) pending.push(this.assign(pending));
      this.workingMs += wallClockMs() - before;
      const { plan, worker, outcome } = pending.shift()!;
      try {
        this.merge(plan, await outcome(), worker);
      } catch (error) {
        this.noteLoss(error, movesTo(plan.from));
      }
      if (this.frames >= (options.frames ?? Infinity) || wallClockMs() >= deadline) break;
      if (this.stopsAtGoal && this.isGoalFound) break;
      if (isOpenEnded && archive.staleJobs > 500 + 8 * archive.spots.size) break;
    }
    // The workers are still on these jobs, and one that hangs would never get to shorten a replay.
    for (const { plan, outcome } of this.remotes.length > 0 ? pending : [])
      if (!this.isCutShort) await outcome().catch((error) => this.noteLoss(error, movesTo(plan.from)));
    this.runner.dropCheckpoints();
    this.noteDeadEnds();
    await this.shortenDrafts();
    const { survey } = this.runner;
    const devices = survey.usesDevices ? deviceControlsOf(this.planner.reads) : [];
    return {
      findings: await this.findings(),
      cells: [...this.reached.values()],
      levels: this.levels(),
      frames: this.frames,
      hero: survey.hero?.name,
      actions: [...new Set([...survey.axes.flat(), ...survey.buttons, ...devices])],
      simulatingShare: this.simulatingMs / (this.workingMs || 1),
    };
  }

  /** Ends the search at a lost worker. `begun` is a path that the worker had set out from. Any other error is thrown on. */
  noteLoss(error: unknown, begun: readonly Move[]): void {
    if (!(error instanceof WorkerLostError)) throw error;
    this.isCutShort = true;
    if (this.options.signal?.aborted) return;
    const { hang } = error;
    const message = hang ? error.message : `${error.message}\nThe replay ends some time before that.`;
    const loss = { kind: "error", cause: LOST, message, thrownAt: hang?.thrownAt } as const;
    this.note({ ...loss, ...(hang && { hang }) }, hang?.moves ?? begun);
  }

  private get isGoalFound(): boolean {
    return [...this.drafts.values()].some(({ kind }) => kind === "goal");
  }

  private readonly pause = async (): Promise<boolean> => {
    const { sliceMs = 50, onProgress, signal } = this.options;
    if (wallClockMs() - this.sliceBegan >= sliceMs) {
      // A page draws the game between slices, and should show it where it stood.
      await this.runner.simulator.goTo(this.runner.simulator.start);
      if (onProgress && wallClockMs() - this.reportedAt >= PROGRESS_MS) {
        const findings = [...this.drafts.values()].map(({ kind, message }) => ({ kind, message }));
        onProgress({ frames: this.frames, cells: [...this.reached.values()], findings });
        this.reportedAt = wallClockMs();
      }
      await nextTask();
      this.sliceBegan = wallClockMs();
    }
    return !signal?.aborted;
  };

  private assign(pending: readonly Pending[]): Pending {
    const plan = this.planner.next(this.frames);
    const { job, from } = plan;
    if (this.remotes.length === 0) return { plan, worker: 0, outcome: () => this.runner.run(job) };
    const loads = this.remotes.map((_, at) => pending.filter(({ worker }) => worker === at).length);
    const least = Math.min(...loads);
    // The worker that holds the cell's checkpoint need not run the path again.
    const worker = (from.worker = loads[from.worker]! <= least + 1 ? from.worker : loads.indexOf(least));
    const outcome = this.remotes[worker]!.run(job);
    // A failure is raised in its turn, or not at all if the search has ended by then.
    outcome.catch(() => {});
    return { plan, worker, outcome: () => outcome };
  }

  private merge(plan: Plan, outcome: Outcome, worker: number): void {
    const before = wallClockMs();
    const { from } = plan;
    this.archive.merge(from, outcome, worker);
    this.planner.learn(plan, outcome);
    if (++this.merged % DEAD_END_PERIOD === 0 && !this.stopsAtGoal && this.archive.staleJobs > 4) {
      // A closed region is visited often, so the planner would seldom choose it. Force some tries at leaving it.
      const closed = findClosedRegions(this.archive, this.isGoalFound).find(({ isDeadEnd }) => !isDeadEnd);
      if (closed && closed.tries > 0) this.planner.retry(closed.cells, DEAD_END_PERIOD / 4);
    }
    for (const [level, geometry] of outcome.geometries)
      if (!this.geometries.has(level)) this.geometries.set(level, geometry);
    for (const { moves, ...detection } of outcome.findings)
      this.note(detection, [...movesTo(from), ...moves]);
    const size = this.runner.survey.cellSize;
    let wasInside = !outcome.start?.outOfBounds && !outcome.start?.isRemote;
    for (const { observation, trail } of outcome.steps) {
      const isInside = !observation.outOfBounds && !observation.isRemote;
      const level = this.levelNumber(observation.level);
      for (const place of isInside && observation.place
        ? [...(wasInside ? trail.slice(0, -1) : []), observation.place]
        : []) {
        const [x, y] = [Math.floor(place.x / size) * size, Math.floor(place.y / size) * size];
        const key = `${level},${x},${y}`;
        this.reached.set(key, { level, x, y, size, visits: (this.reached.get(key)?.visits ?? 0) + 1 });
      }
      wasInside = isInside;
    }
    this.frames += outcome.frames;
    this.simulatingMs += outcome.simulatingMs;
    this.workingMs += outcome.workingMs + wallClockMs() - before;
  }

  private note(detection: Detection & Pick<FindingDraft, "region" | "hang">, moves: readonly Move[]): void {
    const key = `${detection.kind} ${detection.cause}`;
    const known = this.drafts.get(key);
    if (!known && this.drafts.size >= MAX_FINDINGS && detection.kind !== "goal" && detection.cause !== LOST)
      return;
    const best = known && framesIn(known.moves) <= framesIn(moves) ? known : { ...detection, moves };
    this.drafts.set(key, { ...best, count: (known?.count ?? 0) + 1 });
  }

  private noteDeadEnds(): void {
    for (const { cells, tries, isDeadEnd } of findClosedRegions(this.archive, this.isGoalFound)) {
      if (!isDeadEnd) continue;
      const { place, spot } = cells[0]!;
      const where = place ? ` near ${Math.round(place.x)}, ${Math.round(place.y)}` : "";
      const message = `A suspected dead end${where}: none of ${tries} tries got out of it, died or reached the goal. There may be a way that the search missed.`;
      const spots = new Set(cells.map((cell) => cell.spot));
      this.note({ kind: "stuck", cause: spot, message, region: spots }, movesTo(cells[0]!));
    }
  }

  private readonly levelNumber = (level: string): number => [...this.geometries.keys()].indexOf(level);

  private async shortenDrafts(): Promise<void> {
    const [remote] = this.remotes;
    for (const [key, found] of this.drafts) {
      if (this.isCutShort) return;
      // The way to the goal only has to work. Any other replay is for someone to watch.
      const least = found.kind === "goal" ? MIN_SHORTENING_FRAMES / 4 : MIN_SHORTENING_FRAMES;
      const frames = Math.max(least, Math.min(this.frames / 8 / this.drafts.size, MAX_SHORTENING_FRAMES));
      try {
        const shortened = remote?.shorten(found, frames) ?? shorten(this.runner, found, frames, this.pause);
        this.drafts.set(key, await shortened);
      } catch (error) {
        this.noteLoss(error, []);
      }
    }
  }

  private async findings(): Promise<Finding[]> {
    const drafts = [...this.drafts.values()].sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
    const findings: Finding[] = [];
    for (const draft of drafts) {
      const { kind, message, count, thrownAt } = draft;
      findings.push({
        kind,
        message,
        count,
        ...(thrownAt && { thrownAt }),
        ...(await recordReplay(this.runner, draft, this.levelNumber)),
      });
    }
    return findings;
  }

  private levels(): ExploredLevel[] {
    const size = this.runner.survey.cellSize;
    const offsets = [-2, -1, 0, 1, 2];
    return [...this.geometries.values()].map(({ landmarks, ...geometry }, level) => {
      const has = (column: number, row: number): boolean =>
        this.reached.has(`${level},${column * size},${row * size}`);
      const unreached = landmarks.filter(({ x, y }) =>
        offsets.every((dx) =>
          offsets.every((dy) => !has(Math.floor(x / size) + dx, Math.floor(y / size) + dy)),
        ),
      );
      return { ...geometry, unreached: this.runner.survey.hero ? unreached : [] };
    });
  }
}

/** Explores from where the engine stands, and leaves it there. With `workers`, the engine only records paths that they have run. */
export async function search(
  engine: Engine,
  options: ExploreOptions,
  workers: readonly SearchWorker[] = [],
): Promise<Exploration> {
  const simulator = new Simulator(engine);
  let runner: JobRunner | undefined;
  try {
    const losses: unknown[] = [];
    const survey = await (workers[0]?.survey() ?? surveyGame(simulator, options.actions)).catch((error) => {
      if (!(error instanceof WorkerLostError)) throw error;
      losses.push(error);
      return blankSurvey(simulator);
    });
    // A failure is raised again by the worker's first job.
    for (const worker of workers) worker.prepare(survey).catch(() => {});
    await simulator.goTo(simulator.start);
    runner = new JobRunner(simulator, survey, options);
    const search = new Search(runner, workers, options);
    for (const loss of losses) search.noteLoss(loss, []);
    return await search.run();
  } finally {
    runner?.dropCheckpoints();
    await simulator.release();
  }
}
