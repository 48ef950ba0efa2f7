interface FileSystem {
  readFile(path: string | URL): Promise<Uint8Array>;
}

const HAS_SCHEME = /^[a-z][a-z\d+.-]+:/i;
const HTML_PAGE = /^\s*(<!--[^]*?-->\s*)?<(!doctype\s+html|html|head|body|meta|script)[\s>]/i;

/** Where a path leads. With a base, a leading slash means the base too, so that one path serves every host. */
export function locate(base: string | URL, path: string): string {
  if (base === "" || HAS_SCHEME.test(path)) return path;
  return `${String(base).replace(/\/$/, "")}/${path.replace(/^\.?\//, "")}`;
}

/** A file's bytes: from the disk in Node, and by `fetch` in a browser or for a URL. */
export async function readBytes(location: string): Promise<Uint8Array> {
  // Asked for at run time, so that no bundler sees an import of Node's.
  const host = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
  const disk = host.process?.getBuiltinModule?.("fs/promises") as FileSystem | undefined;
  const name = location.replace(/[?#].*/, "");
  const isFileUrl = name.startsWith("file:");
  const fail = (why: string, cause?: unknown): never => {
    throw new Error(`"${location}" ${why}. Check the path and assets.base.`, { cause });
  };
  const failToRead = (cause: Error & { code?: string }): never =>
    fail(cause.code === "ENOENT" ? "does not exist" : `could not be read (${cause.message})`, cause);

  let bytes: Uint8Array;
  if (disk && (isFileUrl || !HAS_SCHEME.test(name))) {
    bytes = new Uint8Array(await disk.readFile(isFileUrl ? new URL(name) : name).catch(failToRead));
  } else {
    const response = await fetch(location).catch(failToRead);
    const { ok, status } = response;
    if (!ok) fail(`${status === 404 ? "does not exist" : "was refused"} (HTTP ${status})`);
    bytes = new Uint8Array(await response.arrayBuffer().catch(failToRead));
  }
  if (!/\.html?$/i.test(name) && HTML_PAGE.test(new TextDecoder().decode(bytes.subarray(0, 1024)))) {
    fail("is an HTML page, which is how many servers answer for a file that does not exist");
  }
  return bytes;
}
