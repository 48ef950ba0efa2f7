import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import type { Engine } from "../../core/index.js";
import { kernelOf, messageOf } from "../../core/internal.js";
import { DesyncError, playReplay, type CrashReport, type Replay } from "../../history/rewind/index.js";
import { encodeSave, LoadError, saveGame, type LoadGameOptions } from "../../history/save/index.js";
import { readGameFile } from "../debug/internal.js";
import { importGame, saveOptionsOf } from "./game-entry.js";
import { GameError } from "./game-error.js";
import { onHang, printHang } from "./hang-watch.js";
import { readPlayersFile } from "./players-file.js";
import { TraceReader, TraceWriter } from "./replay-trace.js";
import { describeError, printable } from "./terminal.js";
import { UsageError } from "./usage-error.js";

const text = { type: "string" } as const;
const OPTIONS = { game: text, until: text, save: text, trace: text, "write-trace": text };

function readArguments(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError("name one replay file.");
  if (values.until !== undefined && !/^\d+$/.test(values.until))
    throw new UsageError(`--until must be a frame's number, got ${JSON.stringify(values.until)}.`);
  return {
    ...values,
    file: positionals[0]!,
    until: values.until === undefined ? undefined : Number(values.until),
  };
}

function readReplay(file: string): Replay & Partial<CrashReport> {
  const read = readGameFile(file, readPlayersFile(file));
  if ("replay" in read) return read.replay;
  throw new Error(`${file} is a save, not a replay. To try it in this build, use reprise check.`);
}

function writeNew(file: string, bytes: Uint8Array, mayReplace: boolean): void {
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, bytes, { flag: mayReplace ? "w" : "wx" });
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EEXIST") throw cause;
    throw new Error(`${file} exists already, and was left alone. Name a new file.`, { cause });
  }
}

interface Run {
  readonly file: string;
  readonly until: number;
  readonly types: LoadGameOptions["types"];
  /** Whether a checksum that differs is a failure. */
  readonly isStrict: boolean;
  /** Called at the start and after each frame. What it returns is a failure. */
  inspect(): string | undefined;
}

/** Plays the replay, and gives its first failure, if any. */
async function play(engine: Engine, replay: Replay, { file, until, types, isStrict, inspect }: Run) {
  const { frames } = kernelOf(engine);
  const outcome: { failure?: string; drift?: DesyncError } = {};
  const look = (): void => void (outcome.failure ??= inspect());
  const stopAtStart = frames.onStart.add(() => (stopAtStart(), look()));
  frames.onEnd.add(look);
  const threw = (error: unknown): string =>
    `the game threw on frame ${playback.frame}.\n${describeError(error)}`;
  engine.onError.add((error) => void (outcome.failure ??= threw(error)));
  const onDesync = (error: DesyncError): void => {
    if (isStrict) throw error;
    outcome.drift ??= error;
  };
  // The playback cannot be asked, since it may hang before `playReplay` returns.
  let frame = 0;
  frames.onStart.add(() => frame++);
  onHang((hang) => printHang(`reprise replay: ${file}: the game hung on frame ${frame}.`, hang));
  const playback = playReplay(engine, replay, { until, types, onDesync });
  await playback.catch((error: unknown) => {
    const isRefusal = error instanceof DesyncError || error instanceof LoadError || playback.frame === 0;
    outcome.failure ??= isRefusal ? messageOf(error).replace(/^playReplay: /, "") : threw(error);
  });
  onHang(undefined);
  return outcome;
}

async function replayFile(flags: ReturnType<typeof readArguments>): Promise<void> {
  const { file, "write-trace": traceFile } = flags;
  const replay = readReplay(file);
  const until = flags.until ?? replay.length;
  if (until > replay.length)
    throw new UsageError(`--until is ${until}, and the replay has ${replay.length} frames.`);
  const reader = flags.trace === undefined ? undefined : new TraceReader(flags.trace, replay);
  const writer = traceFile === undefined ? undefined : new TraceWriter();
  onHang((hang) => printHang("reprise replay: the game hung as it started.", hang));
  const start = await importGame(flags.game);
  const saveOptions = saveOptionsOf(start);
  const engine = await start();
  const kernel = kernelOf(engine);
  const crash = replay.crash ?? replay.error?.message;
  try {
    // Another build's state differs for harmless reasons too, so a crash is judged by the crash alone.
    const isStrict = crash === undefined && !reader && !writer;
    const inspect = (): string | undefined => (writer?.note(kernel), reader?.compare(kernel));
    const { failure, drift } = await play(engine, replay, {
      file,
      until,
      types: saveOptions.types,
      isStrict,
      inspect,
    });
    if (writer) writeNew(traceFile!, writer.toBytes(traceFile!, replay), true);
    if (failure !== undefined) {
      const hint = isStrict && /differs from the recording/.test(failure);
      throw new Error(
        `${file}: ${failure}${hint ? "\nFor the first field that differs, use --write-trace and --trace." : ""}`,
      );
    }
    if (drift) console.error(lines(`warning: ${drift.message.replace(/^playReplay: /, "").split("\n")[0]}`));
    const how =
      crash !== undefined && until === replay.length ? " without the error" : drift ? "" : " as recorded";
    console.log(printable(`${file}: played ${until} frames${how}.`));
    if (flags.save !== undefined) writeNew(flags.save, encodeSave(saveGame(engine, saveOptions)), false);
  } finally {
    engine.destroy();
  }
}

const lines = (message: string): string => message.split("\n").map(printable).join("\n");

/** `reprise replay`: plays a replay headless. Gives 1 if the game throws or hangs, the run differs, or the file is refused. */
export async function run(args: string[]): Promise<number> {
  const flags = readArguments(args);
  try {
    await replayFile(flags);
    return 0;
  } catch (error) {
    if (error instanceof UsageError || error instanceof GameError) throw error;
    console.error(lines(`reprise replay: ${messageOf(error)}`));
    return 1;
  }
}
