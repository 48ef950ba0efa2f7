import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build as esbuild } from "esbuild";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import * as core from "../src/core/index.js";
import { repositoryRoot } from "./support/browser.js";
import { copyCheckout, packTarball, run, scratchFolder } from "./support/package.js";

const folder = scratchFolder("package");
const fromTarball = join(folder, "from-tarball");
const manifest = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"));
const entries = Object.keys(manifest.exports)
  .filter((key) => key !== "./package.json")
  .map((key) => `reprise${key.slice(1)}`);
// These stand on an optional peer, which a game installs only if it uses them.
const needsPeer = ["reprise/react", "reprise/netplay/server", "reprise/vite", "reprise/eslint"];

const GAME = `
import { advanceFrames, Component, createTestEngine, Entity, Scene, Transform } from "reprise";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { GraphicsComponent } from "reprise/renderer";
import { checkpoint, checksum, restore } from "reprise/rewind";

class Ball extends Entity {
  setup({ x }: { x: number }) {
    this.add(new Transform({ position: { x, y: 0 } }));
    this.add(new RigidBodyComponent({ type: "dynamic" }));
    this.add(new ColliderComponent({ shape: { type: "circle", radius: 5 } }));
    this.add(new GraphicsComponent()).draw((g) => g.circle(0, 0, 5).fill(0xffffff));
  }
}

class Brain extends Component {
  // @ts-expect-error The engine has a member of this name.
  _state = 0;
}

class Drop extends Scene {
  readonly name = "drop";
  onEnter() {
    this.spawn(Ball, { x: 1 }, { key: "ball" });
  }
}

const engine = await createTestEngine({ seed: 1 }, [new PhysicsPlugin()]);
const scene = new Drop();
await engine.scenes.push(scene);
const start = checkpoint(engine);
const run = () => (restore(engine, start), advanceFrames(engine, 30), checksum(engine));
console.log(JSON.stringify({ same: run() === run(), fell: scene.findByKey("ball")!.get(Transform).position.y > 50 }));
`;

async function install(project, source) {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  await run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
}

async function play(project) {
  const imports = entries.filter((entry) => !needsPeer.includes(entry)).map((entry) => `import "${entry}";`);
  writeFileSync(join(project, "game.ts"), imports.join("\n") + GAME);
  const tsc = join(repositoryRoot, "node_modules/typescript/bin/tsc");
  await run(
    project,
    process.execPath,
    tsc,
    "game.ts",
    "--strict",
    // No --skipLibCheck, so the published types are checked too. Rapier's own name Symbol.dispose.
    "--lib",
    "es2022,dom,esnext.disposable",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  );
  expect(JSON.parse(await run(project, process.execPath, "game.js"))).toEqual({ same: true, fell: true });
  expect(await run(project, "npx", "--no", "--", "reprise", "--version")).toContain(manifest.version);
  await run(project, "npx", "--no", "--", "reprise", "new", "made");
  const packed = await run(project, "tar", "-tzf", `made/vendor/reprise-${manifest.version}.tgz`);
  for (const file of ["dist/core/index.js", "docs/tutorial.md", "templates/shared/_.gitignore"])
    expect(packed).toContain(`package/${file}`);
}

describe("the installed package", { timeout: 900_000 }, () => {
  beforeAll(async () => install(fromTarball, await packTarball(folder)), 900_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it("type-checks and runs a game outside the checkout, from a tarball", async () => {
    await play(fromTarball);
  });

  it("exports from its joined core what the source does, under the same names", async () => {
    const names = (module) => Object.entries(module).map(([key, value]) => `${key}: ${value.name}`);
    const script = `console.log(JSON.stringify((${names})(await import("reprise"))))`;
    const built = await run(fromTarball, process.execPath, "--input-type=module", "--eval", script);
    expect(JSON.parse(built).sort()).toEqual(names(core).sort());
  });

  it("leads a stack trace to the engine's TypeScript, in the joined core and outside it", async () => {
    const scripts = {
      "core/diagnostics/checks.ts": 'new (await import("reprise")).Transform().translate(NaN, 0)',
      "gameplay/physics/checks.ts":
        'new (await import("reprise/physics")).RigidBodyComponent({}).setVelocity({ x: 1e39, y: 0 })',
    };
    for (const [file, script] of Object.entries(scripts)) {
      const flags = ["--enable-source-maps", "--input-type=module", "--eval", script];
      const { message } = await run(fromTarball, process.execPath, ...flags).catch((error) => error);
      const [, line] = new RegExp(`reprise/src/${file}:(\\d+)`).exec(message);
      const source = readFileSync(join(repositoryRoot, "src", file), "utf8").split("\n")[line - 1];
      expect(source).toContain("throw ");
      expect(message).toContain(source);
    }
  });

  it("warns in development only, in Node and in a bundle", async () => {
    const input = join(fromTarball, "warn.js");
    writeFileSync(
      input,
      `import { createMockEntity, ProcessComponent } from "reprise";
      console.warn = () => console.log("warned");
      const processes = createMockEntity().entity.add(new ProcessComponent());
      const slot = processes.slot({ duration: 1 });
      processes.removeSlot(slot);
      slot.start();`,
    );
    const define = { "process.env.NODE_ENV": '"production"' };
    const options = { outDir: "warn", lib: { entry: input, formats: ["es"], fileName: "page" } };
    await build({ root: fromTarball, logLevel: "error", define, build: options });
    const said = (mode, file) =>
      run(fromTarball, process.execPath, "--eval", `process.env.NODE_ENV = "${mode}"; import("${file}")`);
    expect(await said("development", "./warn.js")).toContain("warned");
    expect(await said("production", "./warn.js")).toBe("");
    expect(await said("development", "./warn/page.js")).toBe("");
  });

  it.each([
    ["Vec2, Engine", "Tween.to", "Entity.add"],
    ["Vec2, Tween", "Inspector", "Tween.to"],
    ["Vec2, PortableMath", "Entity.add", "distance"],
  ])("lets a page that imports %s leave out %s", async (names, absent, present) => {
    const input = join(fromTarball, "page.js");
    writeFileSync(input, `import { ${names} } from "reprise"; globalThis.used = [${names}];`);
    const options = { write: false, rolldownOptions: { input } };
    const { output } = await build({ root: fromTarball, logLevel: "error", build: options });
    expect(output[0].code).toContain(present);
    expect(output[0].code).not.toContain(absent);
  });

  it("lets esbuild bundle netplay without Colyseus, and then says what to install", async () => {
    const contents = `import { createRoom } from "reprise/netplay";
      createRoom({ server: "http://127.0.0.1:1" }).catch((error) => console.log(error.message));`;
    const stdin = { contents, resolveDir: fromTarball };
    const outfile = join(fromTarball, "online.js");
    const { warnings } = await esbuild({ stdin, outfile, bundle: true, format: "esm", logLevel: "silent" });
    expect(warnings).toEqual([]);
    expect(await run(fromTarball, process.execPath, outfile)).toContain("npm install @colyseus/sdk");
  });

  it(
    "builds itself on install from a git URL, runs the same game, and makes a project",
    { tags: "long" },
    async () => {
      const repository = await copyCheckout(join(folder, "repository"));
      await run(repository, "git", "init", "--quiet");
      await run(repository, "git", "add", ".");
      await run(
        repository,
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "--quiet",
        "-m",
        "Test",
      );
      await install(join(folder, "from-git"), `git+${pathToFileURL(repository)}`);
      await play(join(folder, "from-git"));
    },
  );
});
