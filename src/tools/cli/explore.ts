import { setMaxListeners } from "node:events";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { AssetManagerKey, type Engine } from "../../core/index.js";
import { messageOf } from "../../core/internal.js";
import { measureImage } from "../../formats/index.js";
import { record } from "../../history/rewind/index.js";
import type { Exploration, ExploreProgress } from "../explore/index.js";
import { MAX_JOBS_AHEAD, renderReport, search, type ReportImage } from "../explore/internal.js";
import { startExplored } from "./explore-game.js";
import { startWorker } from "./explore-workers.js";
import { GameError } from "./game-error.js";
import { onHang } from "./hang-watch.js";
import { printable } from "./terminal.js";
import { UsageError } from "./usage-error.js";

/** Chromium's limit. */
const MAX_URL_LENGTH = 2 * 1024 * 1024;
const OWN_REPLAY = /^\d+-(goal|error|invariant|out-of-bounds|stuck|desync|unsaveable)\.replay\.json$/;
const INTERRUPTED = 130;

function readFlags(args: string[]) {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...{ seed: text, frames: text, seconds: text, workers: text, memory: text, out: text, url: text },
      "stop-at-goal": { type: "boolean" },
    },
  });
  if (positionals.length > 1) throw new UsageError(`name one game, not ${positionals.length}.`);
  const whole = (
    name: "seed" | "frames" | "seconds" | "workers" | "memory",
    least: number,
  ): number | undefined => {
    const typed = values[name];
    if (typed === undefined) return undefined;
    if (/^\d{1,15}$/.test(typed) && Number(typed) >= least) return Number(typed);
    throw new UsageError(`--${name} must be a whole number from ${least}, got ${JSON.stringify(typed)}.`);
  };
  const { url = "http://localhost:5173/", out = "explore-report" } = values;
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new UsageError(
      `--url must be the game's page, such as http://localhost:5173/, got ${JSON.stringify(url)}.`,
    );
  return {
    file: positionals[0] ?? "game.ts",
    seed: whole("seed", 0) ?? 1,
    frames: whole("frames", 1),
    seconds: whole("seconds", 1),
    workers: Math.min(whole("workers", 1) ?? availableParallelism(), MAX_JOBS_AHEAD),
    megabytes: whole("memory", 1) ?? 512,
    stopAtGoal: values["stop-at-goal"] ?? false,
    url: url.replace(/#.*/, ""),
    out,
  };
}

/** One line that is rewritten on a terminal, and a line every ten seconds in a log. */
function progressLine(): (progress: ExploreProgress) => void {
  const began = performance.now();
  let logged = 0;
  return ({ frames, cells, findings }) => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    const kinds = [...new Set(findings.map(({ kind }) => kind))].join(", ") || "nothing";
    const line = `${seconds} s, ${frames.toLocaleString("en-US")} frames, ${cells.length} cells, found ${kinds}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line.slice(0, process.stderr.columns - 1)}\x1b[K`);
    else if (seconds >= logged + 10) {
      logged = seconds;
      console.error(line);
    }
  };
}

/** The tilesets of the levels. The report does without one that cannot be read. */
async function readImages(engine: Engine, { levels }: Exploration): Promise<Map<string, ReportImage>> {
  const images = new Map<string, ReportImage>();
  for (const path of new Set(levels.flatMap(({ _art }) => _art.map(({ picture }) => picture.image)))) {
    try {
      const bytes = await engine.context.resolve(AssetManagerKey).readBytes(path);
      const { width, height, type } = await measureImage(bytes, path);
      const url = `data:image/${{ svg: "svg+xml", jpg: "jpeg" }[type] ?? type};base64,${Buffer.from(bytes).toString("base64")}`;
      images.set(path, { url, width, height });
    } catch {
      continue;
    }
  }
  return images;
}

function writeResults(
  result: Exploration,
  images: ReadonlyMap<string, ReportImage>,
  { file: title, out, url, seed }: ReturnType<typeof readFlags>,
): void {
  for (const name of readdirSync(out)) if (OWN_REPLAY.test(name)) rmSync(join(out, name));
  const findings = result.findings.map((finding, at) => {
    const json = JSON.stringify(finding.replay);
    const file = `${at + 1}-${finding.kind}.replay.json`;
    writeFileSync(join(out, file), json);
    const lines = [
      ...`${finding.kind}: ${finding.message}`.split("\n"),
      ...(finding.thrownAt ? [`at ${finding.thrownAt}`] : []),
      `${join(out, file)} (${finding.replay.length} frames)`,
    ];
    console.log(lines.map(printable).join("\n  "));
    // The frame that hangs would freeze the tab.
    const shown = JSON.stringify(finding._beforeHang ?? finding.replay);
    const openUrl = `${url}#replay=${gzipSync(shown).toString("base64url")}`;
    return { ...finding, file, openUrl: openUrl.length <= MAX_URL_LENGTH ? openUrl : undefined };
  });
  const page = join(out, "index.html");
  writeFileSync(page, renderReport(title, { ...result, findings }, seed, images));
  if (!findings.some(({ kind }) => kind === "goal")) console.log("The goal was not reached.");
  if (result.actions.length === 0) console.log("The game reads no input, so it was only left to run.");
  console.log(
    `${result.frames.toLocaleString("en-US")} frames, ${result.cells.length} cells. The report is ${page}`,
  );
}

/** Explores a game, and writes the report. */
export async function run(args: string[]): Promise<number> {
  const flags = readFlags(args);
  const { file, seed, frames, seconds, stopAtGoal } = flags;
  const { engine, options } = await startExplored(file);
  try {
    mkdirSync(flags.out, { recursive: true });
  } catch (error) {
    throw new UsageError(`--out must be a folder that can be written: ${messageOf(error)}`);
  }
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  const maxBytes = (flags.megabytes * 1024 * 1024) / flags.workers;
  try {
    const settings = { seed, frames, seconds, stopAtGoal, signal: stop.signal, onProgress: progressLine() };
    // Even one worker is a process of its own, so that a game that hangs leaves this one to write the report.
    const setup = { file, start: record(engine).stop(), maxBytes };
    process.once("SIGINT", interrupt);
    setMaxListeners(0, stop.signal);
    const workers = Array.from({ length: flags.workers }, () => startWorker(setup, stop));
    const result = await search(engine, { ...options, ...settings }, workers);
    onHang(undefined);
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
    writeResults(result, await readImages(engine, result), flags);
    if (result.findings.some(({ kind }) => kind !== "goal")) return 1;
    return stop.signal.aborted ? INTERRUPTED : 0;
  } catch (error) {
    throw error instanceof GameError ? error : new GameError(messageOf(error), { cause: error });
  } finally {
    process.off("SIGINT", interrupt);
    stop.abort();
    engine.destroy();
  }
}
