import { mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build as esbuild } from "esbuild";
import { build as rolldown } from "rolldown";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { sourceAliases } from "../scripts/source-aliases.js";
import compiler from "../src/tools/compiler/index.js";
import { reprise } from "../src/tools/vite/index.js";
import { repositoryRoot } from "./support/browser.js";
import { run, scratchFolder } from "./support/package.js";
import { COMPILED_NODE_FLAGS } from "./support/node-flags.js";

const root = realpathSync(scratchFolder("compiler"));
const source = (path) => join(repositoryRoot, "src", path);

const PROJECT = {
  "package.json": `{ "type": "module", "reprise": { "exclude": ["left-out"] } }`,
  "tsconfig.json": `{ "compilerOptions": { "target": "ES2022", "experimentalDecorators": true, "useDefineForClassFields": false } }`,
  "node_modules/counter/package.json": "{}",
  "node_modules/left-out/package.json": "{}",
  "node_modules/counter/index.js": `module.exports = function () { var n = 0; return function () { return ++n; }; };`,
  "node_modules/left-out/index.js": `module.exports = function () {};`,
  "require.cjs": `console.log(require("./outer.js").next());`,
  "outer.js": `export { next } from "./inner.js";`,
  "inner.js": `let count = 0;\nexport const next = () => ++count;`,
  "early.ts": `import { make } from "./hero.ts";\nexport const early = make(3);\nexport default function () {}`,
  "hero.ts": `import unnamed, { early } from "./early.ts";
    import counter from "counter";
    import "left-out";
    const tag = <T>(type: T): T => type;
    export function make(n: number) { return () => n; }
    @tag export class Hero { declared!: number; next = counter(); #hp = 2;
      async fight(): Promise<unknown[]> { return [await this.next(), early(), this.#hp, unnamed.name, "declared" in this]; }
      fall(): never { throw new Error("fell"); } }`,
  "main.ts": `import { Hero } from "./hero.ts";
    import { compiledModules } from ${JSON.stringify(source("core/code/modules.ts"))};
    const modules = [...compiledModules.values()].map(({ id, hash, codes, sites, imports }) =>
      [id, { hash, codes: codes.map(({ id, hash, captures, shape }) => ({ id, hash, captures, shape })), sites, imports: Object.keys(imports) }]);
    let stack;
    try { new Hero().fall(); } catch (error) { stack = (error as Error).stack; }
    export const report = JSON.stringify({ result: await new Hero().fight(), modules: Object.fromEntries(modules), stack });
    console.log(report);`,
};

const node = async (...args) => JSON.parse(await run(root, process.execPath, ...args));
const settings = { root, configFile: false, logLevel: "error", resolve: { alias: sourceAliases } };
const alias = { "reprise/runtime": source("core/runtime/index.ts") };
let inNode;

function expectSame({ result, modules, stack }) {
  expect({ result, modules }).toEqual({ result: inNode.result, modules: inNode.modules });
  expect(stack).toContain("hero.ts:8:");
}

beforeAll(async () => {
  for (const [file, text] of Object.entries(PROJECT)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  inNode = await node(...COMPILED_NODE_FLAGS, "main.ts");
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

it("compiles TypeScript, an import cycle and a CommonJS package in Node", () => {
  expect(inNode.result).toEqual([1, 3, 2, "default", false]);
  expect(Object.keys(inNode.modules).sort()).toEqual(["counter/index.js", "early.ts", "hero.ts", "main.ts"]);
  expect(inNode.stack).toContain("hero.ts:8:");
});

it("lets CommonJS require an ES module that imports another", async () => {
  expect(await node(...COMPILED_NODE_FLAGS, "require.cjs")).toBe(1);
});

it("gives the same ids and hashes in a minified Vite build", async () => {
  await build({
    ...settings,
    plugins: [reprise()],
    ssr: { noExternal: true },
    build: { ssr: "main.ts", minify: true, sourcemap: true },
  });
  expectSame(await node("--enable-source-maps", "dist/main.js"));
});

it("gives the same ids and hashes in Vite's dev server", async () => {
  const server = await createServer({
    ...settings,
    plugins: [reprise()],
    server: { middlewareMode: true, ws: false, watch: null },
  });
  try {
    const { code } = await server.transformRequest("/hero.ts");
    const { hash, codes } = inNode.modules["hero.ts"];
    for (const expected of [hash, ...codes.flatMap((each) => [each.id, each.hash])])
      expect(code).toContain(JSON.stringify(expected));
  } finally {
    await server.close();
  }
});

it("gives the same ids and hashes in esbuild", async () => {
  const output = { outfile: "esbuild.js", format: "esm", bundle: true, minify: true, sourcemap: true };
  await esbuild({
    absWorkingDir: root,
    entryPoints: ["main.ts"],
    alias,
    ...output,
    plugins: [compiler.esbuild({ root })],
  });
  expectSame(await node("--enable-source-maps", "esbuild.js"));
});

it("gives the same ids and hashes in Rolldown", async () => {
  const output = { file: join(root, "rolldown.js"), sourcemap: true };
  await rolldown({
    cwd: root,
    input: "main.ts",
    platform: "node",
    resolve: { alias },
    output,
    plugins: [compiler.rolldown({ root })],
  });
  expectSame(await node("--enable-source-maps", "rolldown.js"));
});

it("refuses an exclude that is not a list", () => {
  expect(() => compiler.esbuild({ exclude: "three" })).toThrow(`exclude must be a list`);
});
