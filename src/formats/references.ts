import { messageOf } from "../core/internal.js";
import { fail, quote, type Place } from "./format-error.js";

/**
 * Gives the bytes of a file that another one names, and throws or rejects if there is none. The path has forward
 * slashes, is already joined to the folder of the file naming it, and is not percent-encoded unless it is a URL.
 */
export type FetchFile = (path: string) => Uint8Array | Promise<Uint8Array>;

const rootPattern = /^(?:(?:[a-z][a-z\d+.-]*:)?\/\/[^/]*\/?|[a-z]:\/|\/)/i;

/** The path of `reference` as written in the file at `from`. Either may be a URL, or use backslashes. */
export function resolvePath(from: string, reference: string): string {
  if (/^(?:data|blob):/i.test(reference)) return reference;
  const target = reference.replaceAll("\\", "/");
  if (rootPattern.test(target)) return tidy(target);
  let base = from.replaceAll("\\", "/");
  const isUrl = /^(?:https?|file):/i.test(base);
  if (isUrl) base = base.replace(/[?#].*/s, "");
  const name = isUrl ? target.replace(/[%#]/g, encodeURIComponent) : target;
  return tidy(base.slice(0, base.lastIndexOf("/") + 1) + name);
}

function tidy(path: string): string {
  const root = rootPattern.exec(path)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part);
    else if (parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (root === "") parts.push(part);
  }
  return root + parts.join("/");
}

/** Fetches a file, and blames the place that names it if it is not there. */
export async function fetchNamed(
  fetchFile: FetchFile,
  path: string,
  what: string,
  place: Place,
): Promise<Uint8Array> {
  try {
    return await fetchFile(path);
  } catch (error) {
    fail("missing-file", place, missingFile(what, path, messageOf(error)));
  }
}

/** The cause to give for a file that is named but cannot be had. */
export function missingFile(what: string, path: string, reason: string): string {
  return `${what} ${quote(path)} cannot be read (${reason}). Restore the file, or correct its path in the editor.`;
}

/** Whether a {@link FetchFile} threw because there is no such file, and not because reading it failed. */
export function isMissing(error: unknown): boolean {
  return (
    error instanceof Error && ((error as { code?: unknown }).code === "ENOENT" || isMissing(error.cause))
  );
}
