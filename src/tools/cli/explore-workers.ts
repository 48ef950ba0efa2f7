import { fork } from "node:child_process";
import { extname } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { WorkerLostError, type Hang, type SearchWorker } from "../explore/internal.js";
import type { WorkerCall, WorkerReply, WorkerSetup } from "./explore-worker.js";
import { GameError } from "./game-error.js";

/** The file descriptor to which a worker writes its `Hang`. A message would need the event loop, which the hang holds. */
export const HANG_PIPE = 4;

/** Starts a process that works until `stop` is aborted. It aborts `stop` itself if Ctrl+C reaches it first. */
export function startWorker(setup: WorkerSetup, stop: AbortController): SearchWorker {
  const file = fileURLToPath(new URL(`explore-worker${extname(import.meta.url)}`, import.meta.url));
  // What the game prints would be repeated thousands of times.
  const worker = fork(file, {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc", "pipe"],
  });
  const waiting: { resolve(result: unknown): void; reject(error: Error): void }[] = [];
  let failure: Error | undefined;
  let [stderrTail, hangJson] = ["", ""];
  let isReady = false;
  const fail = (error: Error): void => {
    failure ??= error;
    worker.kill("SIGKILL");
    for (const { reject } of waiting.splice(0)) reject(failure);
  };
  worker.stderr!.on("data", (text) => (stderrTail = (stderrTail + String(text)).slice(-1000)));
  (worker.stdio[HANG_PIPE] as Readable).setEncoding("utf8").on("data", (text) => (hangJson += text));
  worker.on("message", (reply: WorkerReply) => {
    if ("failure" in reply) fail(new GameError(reply.failure));
    else if (isReady) waiting.shift()?.resolve(reply.result);
    isReady = true;
  });
  worker.on(
    "error",
    (error) => worker.pid ?? fail(new GameError(`a worker did not start: ${error.message}`)),
  );
  worker.on("close", (code, signal) => {
    if (signal === "SIGINT") return stop.abort();
    const hang = hangJson && !signal ? (JSON.parse(hangJson) as Hang) : undefined;
    const message =
      hang?.message ?? `The game's process exited with ${signal ?? code}.\n${stderrTail}`.trim();
    fail(isReady ? new WorkerLostError(message, hang) : new GameError(message));
  });
  stop.signal.addEventListener("abort", () => fail(new WorkerLostError("Interrupted.")));
  worker.send(setup);
  const call = <T>(...message: WorkerCall): Promise<T> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.push({ resolve, reject });
      worker.send(message);
    });
  return {
    survey: () => call("survey"),
    prepare: (survey) => call("prepare", survey),
    run: (job) => call("run", job),
    shorten: (found, frames) => call("shorten", found, frames),
  };
}
