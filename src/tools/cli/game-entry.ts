// Starts a project's game in this process, for the commands that play it.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { Engine } from "../../core/index.js";
import { kernelOf } from "../../core/internal.js";
import type { LoadGameOptions } from "../../history/save/index.js";
import { compileInNode } from "../compiler/internal.js";
import { GameError } from "./game-error.js";
import { beat } from "./hang-watch.js";
import { describeError } from "./terminal.js";
import { UsageError } from "./usage-error.js";

/** Gives a new engine on each call, headless and in the game's first playable scene. */
export interface StartGame {
  (): Promise<Engine>;
  /** All that the entry exports. */
  readonly exports: Readonly<Record<string, unknown>>;
}

const CONTRACT = "Its default export must be an async function that returns a started Engine.";

/** The folder from which Vite names the game's modules. Saves and replays hold those names. */
export function rootOf(file: string): string {
  const marksRoot = (name: string): boolean => /^(vite\.config\.[cm]?[jt]s|package\.json)$/.test(name);
  for (let folder = dirname(file); dirname(folder) !== folder; folder = dirname(folder))
    if (readdirSync(folder).some(marksRoot)) return folder;
  return dirname(file);
}

/** Imports a game's entry through the compiler. A process or a worker can hold the games of one project only. */
export async function importGame(typed = "game.ts"): Promise<StartGame> {
  if (!existsSync(typed))
    throw new UsageError(`there is no ${JSON.stringify(typed)}. Name the game's entry. ${CONTRACT}`);
  const file = realpathSync(typed);
  const failure = (what: string) => (error: unknown) => {
    throw new GameError(`${typed} ${what}.\n${describeError(error)}`, { cause: error });
  };
  process.setSourceMapsEnabled(true);
  compileInNode(rootOf(file));
  const entry = (await import(pathToFileURL(file).href).catch(failure("cannot be imported in Node"))) as {
    default?: unknown;
  };
  const start = entry.default;
  if (typeof start !== "function") throw new GameError(`${typed} exports no game. ${CONTRACT}`);
  const startGame = async (): Promise<Engine> => {
    const engine: unknown = await (async () => start())().catch(failure("did not start"));
    if (engine instanceof Engine) {
      kernelOf(engine).frames.onStart.add(beat);
      return engine as Engine;
    }
    throw new GameError(
      engine?.constructor?.name === "Engine"
        ? `${typed} uses another copy of Reprise than this command. Run "npx reprise" in the game's project.`
        : `${typed} gave no engine. ${CONTRACT}`,
    );
  };
  return Object.assign(startGame, { exports: entry });
}

/** The entry's `saveOptions`: the `version`, `migrations` and `types` that the game gives to `loadGame`. */
export const saveOptionsOf = (start: StartGame): LoadGameOptions => start.exports.saveOptions ?? {};
