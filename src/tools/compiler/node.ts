// Makes this process compile what it loads.
import { readFileSync } from "node:fs";
import Module, { createRequire, register } from "node:module";
import { extname } from "node:path";
import * as runtime from "../../core/runtime/index.js";
import { CacheEntry } from "./cache.js";
import type { CompilerOptions } from "./files.js";
import { forNode, projectOf, RUNTIME_KEY } from "./node-files.js";
import { syncHooks } from "./node-hooks.js";

interface Loadable {
  _compile(source: string, file: string, format?: string): unknown;
}

const require = createRequire(import.meta.url);
const beside = (path: string): string => new URL(path + extname(import.meta.url), import.meta.url).href;

let isLoadingCompiler = false;

function loadCompiler(path: string): unknown {
  isLoadingCompiler = true;
  try {
    return require(path);
  } finally {
    isLoadingCompiler = false;
  }
}

export function compileInNode(root: string, options: CompilerOptions = {}): void {
  if (RUNTIME_KEY in globalThis) return;
  Object.defineProperty(globalThis, RUNTIME_KEY, { value: runtime });
  const settings = { ...options, root, runtimeNames: Object.keys(runtime) };
  const project = projectOf(settings);
  // Node 26 warns of `register`. Before it, `registerHooks` is missing, or in some versions breaks CommonJS.
  if (parseInt(process.versions.node) < 26) register(beside("./node-hooks"), { data: settings });
  else
    (Module as unknown as { registerHooks(hooks: object): void }).registerHooks(
      syncHooks(settings, loadCompiler),
    );

  // Node 20 has no public hook that sees `require`.
  const prototype = Module.prototype as unknown as Loadable;
  const run = prototype._compile;
  prototype._compile = function (source, file, format) {
    const identity = isLoadingCompiler ? undefined : project.identify(file);
    if (!identity) return run.call(this, source, file, format);
    const known = format === "module" || format === "commonjs" ? format : undefined;
    const fileOptions = {
      file,
      ...identity,
      format: known ?? "either",
      runtime: { globalKey: RUNTIME_KEY },
    } as const;
    const entry = new CacheEntry(project.cacheFolder, source, fileOptions);
    const compiled =
      entry.read() ??
      entry.write(
        (loadCompiler("./transform.js") as typeof import("./transform.js")).transform(source, fileOptions),
      );
    return run.call(this, forNode(compiled, file, identity.isPackage), file, compiled.format);
  };
  for (const extension of [".ts", ".cts"])
    require.extensions[extension] ??= (module, file) =>
      (module as unknown as Loadable)._compile(readFileSync(file, "utf8"), file);
}
