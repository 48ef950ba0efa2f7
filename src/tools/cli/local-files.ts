import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { limits } from "../../formats/index.js";

const reasons: Record<string, string> = {
  ENOENT: "no such file",
  ENOTDIR: "no such file",
  EACCES: "permission denied",
};

/** Reads a file, and throws a short reason if it cannot. A map may name any path, so devices and pipes are refused. */
export function readLocalFile(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    if (stats.size > limits.fileBytes) {
      throw new Error(`${stats.size} bytes is too large: the limit is ${limits.fileBytes}`);
    }
    return readFileSync(path);
  } catch (error) {
    const reason = reasons[(error as NodeJS.ErrnoException).code ?? ""];
    throw reason ? new Error(reason, { cause: error }) : error;
  }
}

/**
 * The path under which a file exists, if any. Windows and macOS overlook case, and macOS how an accent is composed,
 * so files saved there may name each other in a way that other systems do not match.
 */
export function findLocalFile(path: string): string | undefined {
  if (existsSync(path)) return path;
  const folder = dirname(path) === path ? undefined : findLocalFile(dirname(path));
  if (folder === undefined) return undefined;
  const fold = (name: string) => name.normalize().toLowerCase();
  try {
    const match = readdirSync(folder).find((name) => fold(name) === fold(basename(path)));
    return match && join(folder, match);
  } catch {
    return undefined;
  }
}
