// What a search asks of worker processes. All input that has not run before runs there, since any of it may hang the game.
import type { Job, Outcome } from "./job-runner.js";
import type { FindingDraft } from "./shorten.js";
import type { InputPath } from "./simulator.js";
import type { Survey } from "./survey.js";

/** A process with the game in the search's start state. It answers calls in the order given. */
export interface SearchWorker {
  survey(): Promise<Survey>;
  /** Comes before `run` and `shorten`. */
  prepare(survey: Survey): Promise<void>;
  run(job: Job): Promise<Outcome>;
  shorten(found: FindingDraft, frames: number): Promise<FindingDraft>;
}

/** Where a worker was when its game hung. */
export interface Hang extends InputPath {
  readonly message: string;
  readonly thrownAt: string | undefined;
}

/** What a worker's calls reject with when the game has hung or ended the process. The search then ends. */
export class WorkerLostError extends Error {
  constructor(
    message: string,
    readonly hang?: Hang,
  ) {
    super(message);
  }
}
