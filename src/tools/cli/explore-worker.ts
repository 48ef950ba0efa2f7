// One of the processes of `reprise explore`. Its first message sets it up, and each later one calls a `SearchWorker`.
import { writeFileSync } from "node:fs";
import { messageOf } from "../../core/internal.js";
import { playReplay, type Replay } from "../../history/rewind/index.js";
import {
  detectionOf,
  JobRunner,
  shorten,
  Simulator,
  surveyGame,
  type Hang,
  type SearchWorker,
} from "../explore/internal.js";
import { startExplored } from "./explore-game.js";
import { HANG_PIPE } from "./explore-workers.js";
import { onHang } from "./hang-watch.js";

export interface WorkerSetup {
  readonly file: string;
  /** Has no frames. It puts this engine where the command's stands, even if the game picks a seed at random. */
  readonly start: Replay;
  readonly maxBytes: number;
}

export type WorkerCall = readonly [method: keyof SearchWorker, ...args: unknown[]];

/** One for the setup, and then one for each call, in order. */
export type WorkerReply = { readonly result: unknown } | { readonly failure: string };

async function setUp({ file, start, maxBytes }: WorkerSetup): Promise<SearchWorker> {
  const { engine, options } = await startExplored(file);
  await playReplay(engine, start);
  const simulator = new Simulator(engine);
  onHang((error) => {
    const hang: Hang = { message: error.message, thrownAt: detectionOf(error).thrownAt, ...simulator.path };
    writeFileSync(HANG_PIPE, JSON.stringify(hang));
  });
  let runner: JobRunner;
  return {
    survey: () => surveyGame(simulator, options.actions),
    async prepare(survey) {
      await simulator.goTo(simulator.start);
      runner = new JobRunner(simulator, survey, { ...options, maxBytes });
    },
    run: (job) => runner.run(job),
    shorten: (found, frames) => shorten(runner, found, frames, async () => true),
  };
}

const reply = (message: WorkerReply): void => void (process.connected && process.send!(message, () => {}));

async function answer(worker: SearchWorker, [method, ...args]: WorkerCall): Promise<SearchWorker> {
  reply({ result: await Reflect.apply(worker[method], worker, args) });
  return worker;
}

process.on("disconnect", () => process.exit());

let queue: Promise<SearchWorker> | undefined;
process.on("message", (message) => {
  queue = queue
    ? queue.then((worker) => answer(worker, message as WorkerCall))
    : setUp(message as WorkerSetup).then((worker) => (reply({ result: undefined }), worker));
  queue.catch((error) => reply({ failure: messageOf(error) }));
});
