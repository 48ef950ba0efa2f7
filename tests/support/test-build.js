// Tests run the engine from `.test-build/`, where its source is joined into a few chunks. Loading hundreds of single
// files would cost each process and page more than its tests do, and Vitest's own loader slows every call between files.
// Each source file has a script of the same name there, which gives what is in its chunk.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { sourceAliases } from "../../scripts/source-aliases.js";

const slashed = (path) => path.replaceAll("\\", "/");
const root = slashed(fileURLToPath(new URL("../../", import.meta.url)));
const source = `${root}src/`;
const testBuild = `${root}.test-build/`;

const isEngineFile = (file) => /\.tsx?$/.test(file) && !/\.(test|fixture|d)\.|fixtures\//.test(file);
/** These find other files from their own place, so each keeps a chunk there. */
const isNodeTool = (path) => /\/tools\/(cli|compiler|eslint|vite)\//.test(path);
const scriptOf = (file) => file.replace(/\.tsx?$/, ".js");

/** The built script for the path of an engine file, which may end in `.js` as imports do. Nothing for any other path. */
export function builtFileOf(path) {
  const file = slashed(path);
  if (!file.startsWith(source)) return undefined;
  const built = testBuild + scriptOf(file.slice(source.length));
  return built.endsWith(".js") && existsSync(built) ? built : undefined;
}

/** Files that the same public entries import, directly or not, share a chunk. So a page loads only what it imports. */
function chunkOf(id, graph) {
  if (isNodeTool(slashed(id))) return `${slashed(id).slice(source.length)}-code`;
  const importers = new Set([id]);
  for (const each of importers)
    for (const next of graph.getModuleInfo(each)?.importers ?? []) importers.add(next);
  const paths = new Set([...importers].map(slashed));
  const entries = sourceAliases.flatMap(({ replacement }, index) =>
    paths.has(slashed(replacement)) ? index : [],
  );
  return entries.join("-") || null;
}

/** Builds, unless no source file has changed since the last time. */
export async function updateTestBuild() {
  const files = readdirSync(source, { recursive: true }).map(slashed).filter(isEngineFile);
  const inputs = [...files.map((file) => source + file), `${root}tsconfig.json`, `${root}package-lock.json`];
  const stamp = createHash("sha256")
    .update([fileURLToPath(import.meta.url), ...inputs].map((path) => path + statSync(path).mtimeMs).join())
    .digest("hex");
  const stampFile = `${testBuild}stamp`;
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;
  const { build } = await import("rolldown");
  await build({
    input: Object.fromEntries(files.map((file) => [scriptOf(file), source + file])),
    external: (id, importer, isResolved) => !!importer && !isResolved && !id.startsWith("."),
    platform: "neutral",
    tsconfig: `${root}tsconfig.json`,
    treeshake: false,
    preserveEntrySignatures: "allow-extension",
    logLevel: "silent",
    output: {
      dir: testBuild,
      cleanDir: true,
      entryFileNames: "[name]",
      chunkFileNames: ({ name }) => (name.endsWith("-code") ? "[name].js" : "chunk-[hash].js"),
      keepNames: true,
      comments: false,
      sourcemap: true,
      sourcemapExcludeSources: true,
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: chunkOf }] },
    },
  });
  writeFileSync(stampFile, stamp);
}

/** A Vite plugin that resolves the engine's files to their built scripts. Tools for Node stay as source. */
export function testBuildPlugin() {
  return {
    name: "test-build",
    enforce: "pre",
    resolveId(id, importer = "") {
      const path = id.startsWith(".")
        ? posix.join(posix.dirname(importer), id)
        : id.replace(/^\/src\//, source);
      return isNodeTool(path) ? undefined : builtFileOf(path);
    },
    // Vite sends a script's map inside it, which triples a page's bytes. With no map at all, it would make one.
    async load(id) {
      const file = id.split("?")[0];
      const { depsOptimizer } = this.environment;
      const isPrebundled = depsOptimizer?.isOptimizedDepFile(file);
      if (isPrebundled) await Promise.all(depsOptimizer.metadata.depInfoList.map((dep) => dep.processing));
      if (isPrebundled || file.startsWith(testBuild))
        return { code: readFileSync(file, "utf8"), map: { mappings: "" } };
    },
  };
}

/** Vite's settings for the game in `folder`, which takes the engine, and its `reprise()` plugin too, from the test build. */
export async function gameSettings(folder) {
  const { reprise } = await import(pathToFileURL(`${testBuild}tools/vite/index.js`).href);
  const alias = sourceAliases.map(({ find, replacement }) => ({
    find,
    replacement: builtFileOf(replacement),
  }));
  return {
    root: folder,
    configFile: false,
    logLevel: "silent",
    cacheDir: `${folder}/.cache`,
    resolve: { alias },
    plugins: [testBuildPlugin(), reprise()],
    server: { host: "127.0.0.1", port: 0, fs: { allow: [folder, root] }, watch: { ignored: [`${root}**`] } },
  };
}
