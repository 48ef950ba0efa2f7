import { requireName } from "../../../core/internal.js";
import type { SaveFileStore } from "./file-adapter.js";

type FileSystem = typeof import("node:fs/promises");

function fileSystem(): FileSystem {
  // Not an import, which a bundler would try to resolve for the browser.
  const found = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!found)
    throw new Error("nodeFileStore: there is no file system here. In a browser use indexedDbAdapter.");
  return found;
}

function unlessAbsent<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if ((error as { code?: string }).code === "ENOENT") return fallback;
    throw error;
  };
}

// Far longer than a write takes, since a newer file may be another process's.
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/** Deletes what processes that were killed in the middle of a write have left. */
async function sweep(fs: FileSystem, folder: string): Promise<void> {
  for (const name of await fs.readdir(folder)) {
    if (!/\.[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.tmp$/.test(name)) continue;
    const { mtimeMs } = await fs.stat(`${folder}/${name}`);
    // eslint-disable-next-line no-restricted-properties -- the age of a file is not simulation state
    if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await fs.rm(`${folder}/${name}`, { force: true });
  }
}

/**
 * A folder on disk, for `fileAdapter`. It is made on the first write. Each file is written aside, flushed and
 * renamed into place, so that two processes may write one slot.
 */
export function nodeFileStore(folder: string): SaveFileStore {
  requireName("nodeFileStore", "folder", folder);
  const pathOf = (name: string): string => {
    if (/^[\w-][\w.-]*$/.test(name)) return `${folder}/${name}`;
    throw new RangeError(`nodeFileStore: ${JSON.stringify(name)} is not a plain file name.`);
  };
  let swept: Promise<unknown> | undefined;
  return {
    read: async (name) => fileSystem().readFile(pathOf(name), "utf8").catch(unlessAbsent(null)),
    async write(name, text) {
      const fs = fileSystem();
      const aside = `${pathOf(name)}.${crypto.randomUUID()}.tmp`;
      await fs.mkdir(folder, { recursive: true });
      await (swept ??= Promise.allSettled([sweep(fs, folder)]));
      try {
        await fs.writeFile(aside, text, { flush: true });
        await fs.rename(aside, pathOf(name));
      } catch (error) {
        await Promise.allSettled([fs.rm(aside, { force: true })]);
        throw error;
      }
    },
    delete: async (name) => fileSystem().rm(pathOf(name), { force: true }),
    list: async () => fileSystem().readdir(folder).catch(unlessAbsent([])),
  };
}
