// The loader hooks of `reprise/register`. Node runs them on a thread of their own, where each step is a promise, or from
// version 26 on the game's thread, where none is. So they are written as generators, which yield what they wait for.
import { readFileSync } from "node:fs";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { CacheEntry } from "./cache.js";
import { needsStripping, type Project } from "./files.js";
import { forNode, projectOf, RUNTIME_KEY, type NodeSettings } from "./node-files.js";

/** Not a URL, since under `require` Node 22 refuses an unknown scheme before it asks the hooks. */
const RUNTIME_SPECIFIER = "#reprise-runtime";

type Steps<T> = Generator<unknown, T, unknown>;
type HookSteps<Hook extends (...args: never[]) => unknown> = Steps<Awaited<ReturnType<Hook>>>;

function* settled<T>(value: T | Promise<T>): Steps<T> {
  return (yield value) as T;
}

/** Loads a module of the compiler, which a warm start never needs. */
let loadModule = (path: string): unknown => import(path);
let project: Project;
let runtimeNames: string[];

export const initialize: InitializeHook<NodeSettings> = (settings) => {
  project = projectOf(settings);
  ({ runtimeNames } = settings);
};

const isTypeScript = (url: string | undefined): boolean =>
  !!url?.startsWith("file:") && needsStripping(fileURLToPath(url));

/** Finds `./hero.ts` for `./hero.js` or `./hero`, as TypeScript and Vite do. */
function* resolving(...[specifier, context, nextResolve]: Parameters<ResolveHook>): HookSteps<ResolveHook> {
  if (specifier === RUNTIME_SPECIFIER) return { url: RUNTIME_KEY, shortCircuit: true };
  try {
    return yield* settled(nextResolve(specifier, context));
  } catch (error) {
    if (!/^\.\.?(\/|$)/.test(specifier)) throw error;
    const endings = [".ts", ".tsx", ".js", ".jsx", "/index.ts", "/index.tsx", "/index.js"];
    const others = /\.[cm]?jsx?$/.test(specifier)
      ? [specifier.replace(/js(x?)$/, "ts$1"), specifier.replace(/js$/, "tsx")]
      : endings.map((ending) => specifier + ending);
    for (const other of others) {
      try {
        return yield* settled(nextResolve(other, context));
      } catch {
        // The first error names what was asked for.
      }
    }
    throw error;
  }
}

function* loading(...[url, context, nextLoad]: Parameters<LoadHook>): HookSteps<LoadHook> {
  const next = (given = context) => settled(nextLoad(url, given));
  if (url === RUNTIME_KEY) {
    const source = `export const { ${runtimeNames.join()} } = globalThis["${RUNTIME_KEY}"];`;
    return { format: "module", source, shortCircuit: true };
  }
  if (!url.startsWith("file:")) return yield* next();
  const file = fileURLToPath(url);
  if (file.endsWith(".json")) return yield* next({ ...context, importAttributes: { type: "json" } });
  const identity = project.identify(file);
  if (!identity && (!isTypeScript(url) || project.isEngine(file))) return yield* next();
  // Node's own loader runs these, and the other half compiles them.
  if (file.endsWith(".cts")) return { format: "commonjs", shortCircuit: true };
  if (!isTypeScript(url)) {
    const loaded = yield* next();
    if (loaded.format !== "module") return loaded;
  }
  const source = readFileSync(file, "utf8");
  if (!identity) {
    const { stripTypes } = (yield loadModule("./typescript.js")) as typeof import("./typescript.js");
    const { code, map } = stripTypes(source, file);
    return {
      format: "module",
      source: forNode({ code, map: map!, format: "module", warnings: [] }, file, false),
      shortCircuit: true,
    };
  }
  const options = { file, ...identity, format: "module", runtime: { specifier: RUNTIME_SPECIFIER } } as const;
  const entry = new CacheEntry(project.cacheFolder, source, options);
  const compiled =
    entry.read() ??
    entry.write(
      ((yield loadModule("./transform.js")) as typeof import("./transform.js")).transform(source, options),
    );
  return { format: "module", source: forNode(compiled, file, identity.isPackage), shortCircuit: true };
}

async function runAsync<T>(steps: Steps<T>): Promise<T> {
  let step = steps.next();
  while (!step.done)
    step = await Promise.resolve(step.value).then(steps.next.bind(steps), steps.throw.bind(steps));
  return step.value;
}

function runSync<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next(step.value);
  return step.value;
}

export const resolve: ResolveHook = (...args) => runAsync(resolving(...args));
export const load: LoadHook = (...args) => runAsync(loading(...args));

/** The hooks for `module.registerHooks`. Node calls those for `require` too, which the other half looks after. */
export function syncHooks(
  settings: NodeSettings,
  require: typeof loadModule,
): { resolve: ResolveHook; load: LoadHook } {
  void initialize(settings);
  loadModule = require;
  const isRequire = ({ conditions }: { conditions: string[] }): boolean => conditions.includes("require");
  return {
    resolve: (id, context, next) =>
      isRequire(context) ? next(id, context) : runSync(resolving(id, context, next)),
    load: (url, context, next) =>
      isRequire(context) ? next(url, context) : runSync(loading(url, context, next)),
  };
}
