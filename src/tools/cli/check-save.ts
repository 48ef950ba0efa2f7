import { writeFileSync } from "node:fs";
import { messageOf } from "../../core/internal.js";
import { LoadError, saveTest, type LoadReport } from "../../history/save/index.js";
import { importGame, saveOptionsOf, type StartGame } from "./game-entry.js";
import { onHang, printHang } from "./hang-watch.js";
import { readPlayersFile } from "./players-file.js";
import { describeError, printable } from "./terminal.js";

const FRAMES = 600;

function linesOf({ added, dropped, retuned }: LoadReport): string[] {
  return [
    ...added.map((what) => `  gained   ${what}`),
    ...dropped.map((what) => `  lost     ${what}`),
    ...retuned.map(({ path, from, to }) => `  retuned  ${path}: ${from} -> ${to}`),
  ];
}

async function trySave(
  start: StartGame,
  file: string,
  json: boolean,
): Promise<{ report?: LoadReport; error?: string }> {
  let report: LoadReport | undefined;
  let when = (): string => "as it started";
  onHang((hang) => {
    const what = `the game hung ${when()}, so no later file was checked.`;
    const error = `${what}\n${describeError(hang)}`;
    if (json) writeFileSync(1, `${JSON.stringify({ file, format: "save", ...report, error })}\n`);
    printHang(`error: ${file}: ${what}`, hang);
  });
  const engine = await start();
  when = () => "as the save loaded";
  try {
    const options = {
      ...saveOptionsOf(start),
      frames: FRAMES,
      onLoaded(each: LoadReport) {
        const loadedAt = engine.loop.frameCount;
        report = each;
        when = () => `on frame ${engine.loop.frameCount - loadedAt} of random input`;
      },
    };
    return { report: await saveTest(engine, readPlayersFile(file), options) };
  } catch (error) {
    const message = messageOf(error).replace(/^(saveTest|loadGame|decodeSave): /, "");
    const { cause } = error as Error;
    const hasStack = error instanceof LoadError ? error.reason === "failed" : report !== undefined;
    return { report, error: hasStack && cause ? `${message}\n${describeError(cause)}` : message };
  } finally {
    engine.destroy();
  }
}

/** Gives the function that loads a save in the game, plays on, prints the outcome, and says whether it passed. */
export async function saveChecker(
  game: string | undefined,
  { json = false, strict = false },
): Promise<(file: string) => Promise<boolean>> {
  onHang((hang) => printHang("reprise check: the game hung as it started.", hang));
  const start = await importGame(game);
  return async (file) => {
    const { report, error } = await trySave(start, file, json).finally(() => onHang(undefined));
    if (json) console.log(JSON.stringify({ file, format: "save", ...report, error }));
    else if (report) {
      const changes = linesOf(report);
      const outcome = `loads${changes.length > 0 ? "" : " unchanged"}${error ? "" : `, and plays ${FRAMES} frames`}`;
      for (const line of [`${file}: ${outcome}`, ...changes]) console.log(printable(line));
    }
    const warnings = report?.warnings ?? [];
    for (const warning of warnings) console.error(printable(`warning: ${file}: ${warning}`));
    if (error) console.error(`error: ${printable(file)}: ${error}`.split("\n").map(printable).join("\n"));
    return error === undefined && !(strict && warnings.length > 0);
  };
}
