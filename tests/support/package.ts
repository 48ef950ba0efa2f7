import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { repositoryRoot } from "./browser.js";

/** Runs a program and gives its output. A failure's message carries all that it printed. */
export async function run(cwd, program, ...args) {
  // Vitest's own mode would otherwise reach the builds and tests that run inside.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(VITEST|NODE_ENV$|npm_(package|lifecycle)_)/.test(name),
    ),
  );
  try {
    return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;
  } catch (error) {
    throw new Error(`${program} ${args.join(" ")} failed in ${cwd}:\n${error.stdout}\n${error.stderr}`, {
      cause: error,
    });
  }
}

/** A new folder outside the checkout. */
export function scratchFolder(name) {
  return mkdtempSync(join(tmpdir(), `reprise-${name}-`));
}

/** Copies what a clone of the working tree would hold into `folder`. */
export async function copyCheckout(folder) {
  const files = await run(
    repositoryRoot,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const file of files.split("\0")) {
    if (file === "" || !existsSync(join(repositoryRoot, file))) continue;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    cpSync(join(repositoryRoot, file), join(folder, file));
  }
  return folder;
}

/** Packs a copy of the checkout, so that the build does not disturb other tests, and gives the tarball's path. */
export async function packTarball(folder) {
  const copy = await copyCheckout(join(folder, "checkout"));
  symlinkSync(join(repositoryRoot, "node_modules"), join(copy, "node_modules"), "junction");
  const name = (await run(copy, "npm", "pack", "--silent", "--pack-destination", folder))
    .trim()
    .split("\n")
    .at(-1);
  return join(folder, name);
}
