import { join } from "node:path";
import { build } from "vite";
import { sourceAliases } from "../../scripts/source-aliases.js";
import { compilerPlugin } from "../../src/tools/compiler/vite-plugin.js";
import { repositoryRoot } from "./repository-server.js";

/** A compiled and minified build of one of the repository's modules, to serve under `/built/`. Its entry is `game.js`. */
export async function buildForPage(path) {
  const { output } = await build({
    configFile: false,
    root: repositoryRoot,
    logLevel: "error",
    plugins: [compilerPlugin()],
    resolve: { alias: sourceAliases },
    base: "/built/",
    build: {
      write: false,
      minify: true,
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: {
        input: join(repositoryRoot, path),
        preserveEntrySignatures: "strict",
        output: { entryFileNames: "game.js", chunkFileNames: "[hash].js" },
      },
    },
  });
  return Object.fromEntries(output.map(({ fileName, code }) => [fileName, code]));
}
