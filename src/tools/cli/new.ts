import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import type { Files } from "./new-package.js";
import { projectFiles, templateFolders } from "./new-project.js";
import { UsageError } from "./usage-error.js";

const packageRoot = fileURLToPath(new URL("../../../", import.meta.url));

/** Makes a project in a folder that is new or empty. */
export async function run(args: string[]): Promise<number> {
  const { typed, template } = readArguments(args);
  const folder = resolve(typed);
  try {
    checkIsFree(folder);
    writeAll(folder, await projectFiles(packageRoot, template, basename(folder)));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    console.error(`reprise new: cannot make a project in ${JSON.stringify(typed)}: ${error.message}`);
    return 1;
  }
  const steps = [...(folder === process.cwd() ? [] : [`cd ${shellWord(typed)}`]), "npm install", "npm start"];
  console.log(`Made ${folder} from the ${template} template. To play it:\n\n  ${steps.join("\n  ")}\n`);
  return 0;
}

function readArguments(args: string[]): { typed: string; template: string } {
  const { positionals, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { template: { type: "string", short: "t", default: "platformer" } },
  });
  const [typed] = positionals;
  if (!typed?.trim()) throw new UsageError("name the folder to make, as in: reprise new my-game");
  if (positionals.length > 1)
    throw new UsageError(
      `expected one folder, got ${positionals.map((word) => JSON.stringify(word)).join(" and ")}. ` +
        "Put quotes around a name with spaces.",
    );
  if (!Object.hasOwn(templateFolders, values.template))
    throw new UsageError(
      `there is no template ${JSON.stringify(values.template)}. ` +
        `Choose one of ${Object.keys(templateFolders).join(", ")}.`,
    );
  return { typed, template: values.template };
}

function checkIsFree(folder: string): void {
  const [unservable] = /[#?*]/.exec(folder) ?? [];
  if (unservable)
    throw new Error(`Vite cannot serve a path with "${unservable}" in it (${folder}). Choose one without.`);
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return;
    if (code !== "ENOTDIR") throw error;
    throw new Error("a file is in the way. Name a new or empty folder.", { cause: error });
  }
  if (names.length > 0)
    throw new Error(
      `it is not empty (it holds ${JSON.stringify(names[0])}), so it was left alone. Name a new or empty folder.`,
    );
}

/** Overwrites nothing. If a write fails, as on a full disk, takes back what it made. */
function writeAll(folder: string, files: Files): void {
  const made: string[] = [];
  try {
    for (const [name, content] of files) {
      const path = join(folder, name);
      const firstNewFolder = mkdirSync(dirname(path), { recursive: true });
      if (firstNewFolder) made.push(firstNewFolder);
      writeFileSync(path, "", { flag: "wx" });
      made.push(path);
      writeFileSync(path, content);
    }
  } catch (error) {
    for (const path of made) rmSync(path, { recursive: true, force: true });
    throw error;
  }
}

/** A path as one word that can be pasted into a shell. */
function shellWord(typed: string): string {
  const path = /^[-~]/.test(typed) ? `./${typed}` : typed;
  if (/^[\w./-]+$/.test(path)) return path;
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
