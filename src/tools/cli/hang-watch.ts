// Ends this process, with the line that is running, when a game's code never returns.
import { closeSync, writeFileSync } from "node:fs";
import { url as debuggerUrl } from "node:inspector";
import { Worker } from "node:worker_threads";
import { describeError, printable } from "./terminal.js";
import { UsageError } from "./usage-error.js";

const DEFAULT_SECONDS = 20;
/** A loop that allocates would otherwise fill the heap, and crash Node with no word of the game. */
const MAX_GROWTH_BYTES = 2 ** 30;
const POLL_MS = 100;
const CALLBACK = "reprise:hang";

/**
 * No timer fires in a loop with no end, but another thread can have V8 interrupt the loop and call a function on top of
 * it. The session opens no port. Processor time is counted, so that a busy or sleeping machine is not taken for a hang.
 */
const WATCHDOG = `
const { beats, seconds } = require("node:worker_threads").workerData;
const read = () => {
  const { user, system } = process.cpuUsage();
  return { beat: Atomics.load(beats, 0), seconds: (user + system) / 1e6, bytes: process.memoryUsage.rss() };
};
let last = read();
setInterval(() => {
  const now = read();
  if (now.beat !== last.beat) return void (last = now);
  const isLate = now.seconds - last.seconds > seconds;
  if (!isLate && now.bytes - last.bytes < ${MAX_GROWTH_BYTES}) return;
  last = now;
  const session = new (require("node:inspector").Session)();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: 'globalThis[Symbol.for("${CALLBACK}")](' + isLate + ")" });
  session.disconnect();
}, ${POLL_MS});`;

const beats = new Int32Array(new SharedArrayBuffer(4));
let isWatching = false;
let report: ((hang: Error) => void) | undefined;

/** Tells the watchdog that the game is getting on. Each frame and the event loop do. */
export const beat = (): void => void Atomics.add(beats, 0, 1);

function readLimit(): number {
  const { REPRISE_HANG_SECONDS: typed } = process.env;
  const seconds = Number(typed || DEFAULT_SECONDS);
  if (seconds > 0) return seconds;
  throw new UsageError(`REPRISE_HANG_SECONDS must be a number above 0, got ${JSON.stringify(typed)}.`);
}

function startWatchdog(): void {
  const seconds = readLimit();
  const interrupt = (isLate: boolean): void => {
    if (!report) return;
    const cost = isLate ? `ran for ${seconds} s` : "took 1 GB of memory";
    const hang = new Error(`The game's code ${cost} without returning. Look for a loop with no end.`);
    Error.stackTraceLimit = 30;
    Error.captureStackTrace(hang, interrupt);
    hang.stack = hang.stack!.replace(/\n +at <anonymous>:1:\d+/, "");
    try {
      report(hang);
    } finally {
      // Node would add "Waiting for the debugger to disconnect".
      closeSync(2);
      process.exit(1);
    }
  };
  Object.assign(globalThis, { [Symbol.for(CALLBACK)]: interrupt });
  setInterval(beat, POLL_MS).unref();
  new Worker(WATCHDOG, { eval: true, execArgv: [], env: {}, workerData: { beats, seconds } }).unref();
}

/**
 * From now on a hang calls `listener`, in place of any earlier one, and then exits with 1. The error has the stack of
 * the code that hangs. The event loop never turns again, so the listener must write synchronously.
 * With no listener, code may run for as long as it likes.
 */
export function onHang(listener: typeof report): void {
  // Under a debugger, the user stops the loop.
  if (!isWatching && debuggerUrl() === undefined) startWatchdog();
  isWatching = true;
  report = listener;
}

/** For a listener of `onHang`: writes what hung, and the stack, to standard error. */
export function printHang(heading: string, hang: Error): void {
  writeFileSync(
    2,
    `${[heading, ...describeError(hang).split("\n").slice(0, 11)].map(printable).join("\n")}\n`,
  );
}
