// Keeps compiled files on disk, so that a warm start does not even load the compiler.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { threadId } from "node:worker_threads";
import { resolveTsconfig } from "rolldown/experimental";
import { needsStripping } from "./files.js";
import type { Compiled, FileOptions } from "./transform.js";

const sha = (...parts: string[]): string =>
  createHash("sha256").update(parts.join("\0")).digest("hex").slice(0, 32);

let version: string | undefined;

/** Changes whenever the compiler or the Vite plugin is installed again or edited. */
export function compilerVersion(): string {
  if (version) return version;
  const folder = fileURLToPath(new URL("..", import.meta.url));
  const files = ["compiler", "vite"].flatMap((part) =>
    readdirSync(join(folder, part)).map((name) => join(part, name)),
  );
  const stamps = files.map((name) => {
    const { size, mtimeMs, birthtimeMs } = statSync(join(folder, name));
    return `${name} ${size} ${mtimeMs} ${birthtimeMs}`;
  });
  return (version = sha(folder, ...stamps));
}

/** The settings that a TypeScript file is compiled with, wherever its tsconfig has them from. */
function settingsOf(file: string): string {
  if (!needsStripping(file)) return "";
  try {
    return JSON.stringify(resolveTsconfig(file)?.tsconfig.compilerOptions) ?? "";
  } catch (error) {
    // Compiling the file reports it.
    return String(error);
  }
}

/** One file's entry. A new version of the file replaces the old, so the cache does not grow with edits. */
export class CacheEntry<T = Compiled> {
  private readonly path: string | undefined;
  private readonly version: string;

  constructor(folder: string | undefined, source: string, options: { readonly file: string }) {
    this.path = folder && join(folder, `${sha(JSON.stringify(options))}.json`);
    this.version = sha(compilerVersion(), settingsOf(options.file), source);
  }

  read(): T | undefined {
    try {
      const { version, compiled } = JSON.parse(readFileSync(this.path!, "utf8")) as {
        version: string;
        compiled: T;
      };
      return version === this.version ? compiled : undefined;
    } catch {
      return undefined;
    }
  }

  write(compiled: T): T {
    if (!this.path) return compiled;
    try {
      const draft = `${this.path}.${process.pid}-${threadId}`;
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(draft, JSON.stringify({ version: this.version, compiled }));
      renameSync(draft, this.path);
    } catch {
      // On a disk that cannot be written, every start compiles.
    }
    return compiled;
  }
}

export async function compileCached(
  folder: string | undefined,
  source: string,
  options: FileOptions,
): Promise<Compiled> {
  const entry = new CacheEntry(folder, source, options);
  return entry.read() ?? entry.write((await import("./transform.js")).transform(source, options));
}
