import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { sourceAliases } from "./scripts/source-aliases.js";
import { compilerPlugin } from "./src/tools/compiler/vite-plugin.js";
import { testBuildPlugin } from "./tests/support/test-build.js";

const root = import.meta.dirname;
const files = ["src", "tests", "examples"]
  .flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  )
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => /\.test\.tsx?$/.test(file) && !/\/(node_modules|templates)\//.test(file));

const compiler = () =>
  compilerPlugin({
    include: ["**/*.{test,fixture}.{ts,tsx}", "examples", "templates"],
    // A browser test sends the text of its functions to the page, so it stays as it is written.
    exclude: ["tests/browser/*.test.ts"],
  });

/** Files that ask for the same things share a project. */
const projects = new Map();
for (const file of files) {
  const text = readFileSync(join(root, file), "utf8");
  // `reprise new` copies these, so they carry no marks.
  const isOfTemplate = /^examples\/games\/(brawler|platformer|rpg)\//.test(file);
  // It runs as a game's tests do: it, its fixtures and the examples go through the compiler.
  const isCompiled = isOfTemplate || text.includes("@compiled");
  // Only a module that Vitest loads itself can be replaced.
  const needsSource = /\bvi\.(mock|doMock|resetModules)\(/.test(text);
  // A checkpoint reads every loaded module, and the RPG's searches take the most checkpoints.
  const isOfRpg = file.startsWith("examples/games/rpg/");
  // Files share a process, unless one installs globals, measures the heap or asks for its own.
  const isolate = needsSource || isOfRpg || /@own-process|fake-indexeddb\/auto|\bgc\(/.test(text);
  const name = `${isCompiled ? "compiled" : "plain"}${needsSource ? " from source" : isolate ? " alone" : ""}`;
  if (!projects.has(name)) {
    const plugins = [!needsSource && testBuildPlugin(), isCompiled && compiler()];
    // A maxWorkers of 0 leaves the number to the root, where the command line can change it.
    projects.set(name, { extends: true, plugins, test: { name, isolate, maxWorkers: 0, include: [] } });
  }
  projects.get(name).test.include.push(file);
}

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    projects: [...projects.values()],
    server: { deps: { external: [/\/\.test-build\//] } },
    // No test imports the source itself, so watch mode would not notice it change.
    forceRerunTriggers: ["**/src/**/!(*.test|*.fixture).ts?(x)", "**/package.json", "**/vitest.config.js"],
    exclude: ["**/node_modules/**", "**/templates/**"],
    tags: [{ name: "long", description: "Left out of npm test, and run by npm run test:long." }],
    globalSetup: "tests/support/run-folder.ts",
    setupFiles: "tests/support/between-files.ts",
    // A third on two cores makes each cost more: pages that run in real time stay open longer.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    execArgv: ["--expose-gc"],
    // Generous on purpose: a timeout here catches a hang, and speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
