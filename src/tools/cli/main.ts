#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { GameError } from "./game-error.js";
import { UsageError } from "./usage-error.js";

interface Command {
  /** Its arguments, as help shows them. */
  usage: string;
  summary: string;
  /** Loaded on demand, so that no command pays for another's dependencies. `run` gives the exit code. */
  load(): Promise<{ run(args: string[]): Promise<number> }>;
}

const commands: Record<string, Command> = {
  new: {
    usage: "FOLDER [--template platformer|brawler|blank|rpg]",
    summary: "Make a Vite and TypeScript project in a new or empty folder, by default the platformer.",
    load: () => import("./new.js"),
  },
  check: {
    usage: "[--json] [--strict] [--game game.ts] FILE...",
    summary:
      "Say what Tiled, LDtk, Aseprite, atlas and message files hold, and what is wrong or missing.\n      Load .sav files in the game, say what this build changes in them, and play on.",
    load: () => import("./check.js"),
  },
  replay: {
    usage: "FILE [--game game.ts] [--until FRAME] [--save FILE.sav] [--write-trace FILE] [--trace FILE]",
    summary:
      "Play a replay or a crash report headless. Exits with 1 if the game throws or hangs, or the run differs.",
    load: () => import("./replay.js"),
  },
  explore: {
    usage:
      "[game.ts] [--seed N] [--frames N] [--seconds N] [--stop-at-goal]\n" +
      "        [--workers N] [--memory MB] [--out FOLDER] [--url URL]",
    summary:
      "Play the game by itself, and report the goal, crashes, holes and dead ends, each with a replay.",
    load: () => import("./explore.js"),
  },
  serve: {
    usage:
      "[--port N] [--host ADDRESS] [--static FOLDER] [--redis URL] [--public-address HOST]\n" +
      "        [--proxies N] [--max-rooms N] [--requests-per-minute N] [--reconnect-seconds N]",
    summary: "Relay netplay rooms, on 127.0.0.1:2567 unless told otherwise, and serve a built game.",
    load: () => import("./serve.js"),
  },
};

const usageExitCode = 2;

function describe(name: string, { usage, summary }: Command): string {
  return `  reprise ${name} ${usage}\n      ${summary}`;
}

function help(): string {
  const entries = Object.entries(commands).map(([name, command]) => describe(name, command));
  return ["Usage:", ...entries, "  reprise --help\n  reprise --version"].join("\n");
}

function isHelpFlag(arg: string | undefined): boolean {
  return arg === "--help" || arg === "-h";
}

/** Commands throw a `UsageError`, or let one from Node's `parseArgs` through. */
function isUsageError(error: unknown): error is Error {
  return (
    error instanceof UsageError ||
    (error instanceof Error && "code" in error && /^ERR_PARSE_ARGS/.test(`${error.code}`))
  );
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === "--version" || name === "-v") {
    console.log(JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8")).version);
    return 0;
  }
  if (name === "help" || isHelpFlag(name)) {
    console.log(help());
    return 0;
  }
  if (name === undefined || !Object.hasOwn(commands, name)) {
    console.error(
      name === undefined ? help() : `reprise: there is no command ${JSON.stringify(name)}.\n${help()}`,
    );
    return usageExitCode;
  }
  const command = commands[name]!;
  const usage = `Usage:\n${describe(name, command)}`;
  if (args.slice(0, args.includes("--") ? args.indexOf("--") : undefined).some(isHelpFlag)) {
    console.log(usage);
    return 0;
  }
  try {
    return await (await command.load()).run(args);
  } catch (error) {
    if (error instanceof GameError) {
      console.error(`reprise ${name}: ${error.message}`);
      return 1;
    }
    if (!isUsageError(error)) throw error;
    console.error(`reprise ${name}: ${error.message}\n${usage}`);
    return usageExitCode;
  }
}

process.exitCode = await main(process.argv.slice(2));
