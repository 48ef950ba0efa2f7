import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Engine } from "../../core/index.js";
import { messageOf } from "../../core/internal.js";
import type { ExploreOptions } from "../explore/index.js";
import { checkOptions } from "../explore/internal.js";
import { importGame } from "./game-entry.js";
import { GameError } from "./game-error.js";
import { onHang, printHang } from "./hang-watch.js";

/** Starts a game, and reads the options that its entry exports beside it. */
export async function startExplored(file: string): Promise<{ engine: Engine; options: ExploreOptions }> {
  onHang((hang) => printHang(`reprise explore: ${file} hangs.`, hang));
  const start = await importGame(file);
  const entry = (await import(pathToFileURL(realpathSync(file)).href)) as ExploreOptions;
  // Many games export their action map under this name, and that is no choice among the actions.
  const actions = Array.isArray(entry.actions) ? (entry.actions as string[]) : undefined;
  const options = {
    goal: entry.goal,
    invariants: entry.invariants,
    cell: entry.cell,
    commands: entry.commands,
    actions,
  };
  try {
    checkOptions(options);
  } catch (error) {
    throw new GameError(`${file} exports a wrong option. ${messageOf(error)}`, { cause: error });
  }
  return { engine: await start(), options };
}
