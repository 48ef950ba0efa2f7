// `reprise check`, `replay` and `explore`, on a project whose game is edited between runs.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { NODE_FLAGS } from "./support/node-flags.js";

const root = join(import.meta.dirname, "..");
let folder;

const GAME = `
import { Component, Engine, Entity, Scene } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
class Walker extends Component {
  speed = 2;
  x = 0;
  fixedUpdate() {
    if (this.use(InputManagerKey).isPressed("right")) this.x += this.speed;
    // rule
  }
}
class Hero extends Entity {
  setup() { this.add(new Walker()); }
}
class Level extends Scene {
  name = "level";
  onEnter() { this.spawn(Hero); }
}
export default async function () {
  const engine = new Engine({ seed: 1, logger: { output() {} } });
  engine.use(new InputPlugin({ actions: { right: ["KeyD"] } }));
  await engine.start();
  await engine.scenes.push(new Level());
  return engine;
}`;
const FALLS = ["// rule", 'if (this.x > 150) throw new Error("Fell off the map.");'];

let hangSeconds = "";

function node(...args) {
  const env = {
    ...process.env,
    TSX_TSCONFIG_PATH: join(root, "tsconfig.json"),
    REPRISE_HANG_SECONDS: hangSeconds,
  };
  const options = { cwd: folder, env, encoding: "utf8", timeout: 100_000 };
  return spawnSync(process.execPath, [...NODE_FLAGS, ...args], options);
}

function build(...edits) {
  writeFileSync(
    join(folder, "game.ts"),
    edits.reduce((source, [from, to]) => source.replaceAll(from, to), GAME),
  );
}

const reprise = (...args) => node(join(root, "src/tools/cli/main.ts"), ...args);
const fails = (stderr) => ({ status: 1, stderr: expect.stringMatching(stderr) });

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "reprise-commands-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(
    join(folder, "record.mjs"),
    `import { writeFileSync } from "node:fs";
    import { advanceFrames } from "reprise";
    import { InputManagerKey } from "reprise/input";
    import { record, recordCrashes } from "reprise/rewind";
    import { encodeSave, saveGame } from "reprise/save";
    import { importGame } from ${JSON.stringify(pathToFileURL(join(root, "src/tools/cli/game-entry.ts")).href)};
    const engine = await (await importGame())();
    const [recorder, crashes] = [record(engine), recordCrashes(engine)];
    engine.onError.add(async (error) => writeFileSync("crash.json", JSON.stringify(await crashes.report(error))));
    engine.context.resolve(InputManagerKey).setActionHeld("right", true);
    advanceFrames(engine, 70);
    writeFileSync("old.sav", encodeSave(saveGame(engine)));
    writeFileSync("run.json", JSON.stringify(recorder.stop()));
    try { advanceFrames(engine, 70); } catch {}`,
  );
  build(FALLS);
  expect(node("record.mjs")).toMatchObject({ status: 0, stderr: "" });
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe("reprise check", () => {
  it("says what an update does to a save, and fails on a damaged one", () => {
    build(["speed = 2;", "speed = 3; stamina = 5;"]);
    writeFileSync(join(folder, "cut.sav"), readFileSync(join(folder, "old.sav")).subarray(0, 200));
    const result = reprise("check", "cut.sav", "old.sav");
    expect(result).toMatchObject(fails(/^error: cut.sav: .*truncated.*\n$/));
    expect(result.stdout).toMatch(
      /old.sav: loads, and plays 600 frames\n +gained .*stamina\n +retuned .*speed: 2 -> 3\n/,
    );
  });

  it("fails on a crash in random play, with the game's line", { tags: "long" }, () => {
    build(FALLS);
    expect(reprise("check", "old.sav")).toMatchObject(fails(/on frame \d+ of random input[^]*game\.ts:9/));
  });

  it("refuses a renamed component until the entry's migration follows it", { tags: "long" }, () => {
    build(["Walker", "Runner"]);
    expect(reprise("check", "old.sav")).toMatchObject(fails(/renameClass\("Walker", "Runner"\)/));
    const options = `export const saveOptions = { version: 2, migrations: { 2: (save) => save.renameClass("Walker", "Runner") } };`;
    build(["Walker", "Runner"], ["export default", `${options} export default`]);
    expect(reprise("check", "old.sav", "--game", "game.ts").stdout).toContain("loads unchanged");
  });
});

describe("reprise replay", () => {
  it("fails on a crash report in a build that has the bug", () => {
    build(FALLS);
    expect(reprise("replay", "crash.json")).toMatchObject(
      fails(/threw on frame 76\.\nError: Fell off the map/),
    );
  });

  it("passes it in a build without, though the state differs", { tags: "long" }, () => {
    build(["speed = 2;", "speed = 2; stamina = 5;"]);
    expect(reprise("replay", "crash.json")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("without"),
    });
  });

  it("fails on a run that differs, and names the field from a trace", { tags: "long" }, () => {
    build();
    expect(
      reprise("replay", "run.json", "--write-trace", "run.trace", "--save", "saves/end.sav").status,
    ).toBe(0);
    expect(reprise("check", "saves/end.sav").stdout).toContain("loads unchanged");
    build(["// rule", "if (this.x === 40) this.x++;"]);
    expect(reprise("replay", "run.json")).toMatchObject(fails(/frame 60 differs/));
    expect(reprise("replay", "run.json", "--trace", "run.trace")).toMatchObject(
      fails(/frame 20 .*\n.*Walker\.x: 40, then 41/),
    );
  });

  it("refuses a save, an oversized file and another game's replay", { tags: "long" }, () => {
    expect(reprise("replay", "old.sav")).toMatchObject(fails(/is a save, not a replay/));
    writeFileSync(join(folder, "huge.json"), "");
    truncateSync(join(folder, "huge.json"), 200_000_000);
    expect(reprise("replay", "huge.json")).toMatchObject(fails(/too large/));
    build(["Level", "Arena"]);
    expect(reprise("replay", "run.json")).toMatchObject(fails(/"Level"/));
  });
});

describe("a loop with no end", () => {
  const long = { tags: "long", timeout: 200_000 };
  const explore = () => reprise("explore", "--workers", "1", "--frames", "3000", "--out", "found");
  const found = (stdout) => ({ status: 1, stdout: expect.stringMatching(stdout) });
  beforeAll(() => void (hangSeconds = "1"));

  it("fails a replay, with its frame and line", () => {
    build(["// rule", "while (this.x === 40);"]);
    expect(reprise("replay", "run.json")).toMatchObject(
      fails(/^reprise replay: run.json: the game hung on frame 20\.\n.*no end\.\n.*game\.ts:\d[^]*\)\n$/),
    );
  });

  it("fails a check, in play and as the game starts", long, () => {
    build(["// rule", "while (this.x > 150);"]);
    const result = reprise("check", "old.sav", "--json");
    expect(result).toMatchObject(fails(/old.sav: the game hung on frame \d+ of random input/));
    expect(JSON.parse(result.stdout).error).toContain("game.ts");
    build(["this.spawn(Hero);", "for (;;);"]);
    expect(reprise("check", "old.sav")).toMatchObject(fails(/hung as it started[^]*onEnter \(.*game\.ts/));
    expect(explore()).toMatchObject(fails(/game.ts hangs[^]*onEnter \(.*game\.ts/));
  });

  it("is found in the explorer's control trials, with a replay that hangs until it is mended", long, () => {
    build(["// rule", "while (this.x === 10);"]);
    expect(explore()).toMatchObject(found(/no end\.\n.*game\.ts:.*\n.*\(5 frames\)[^]*\n0 frames/));
    expect(reprise("replay", "found/1-error.replay.json")).toMatchObject(fails(/hung on frame 5\./));
    build();
    expect(reprise("replay", "found/1-error.replay.json").stdout).toContain("5 frames without the error");
  });

  it("is found in the search, as a scene enters", long, () => {
    build(
      ["// rule", "if (this.x === 100) void this.use(SceneManagerKey).replace(new Cellar());"],
      ["Scene }", "Scene, SceneManagerKey }"],
      [
        "export default",
        'class Cellar extends Scene { name = "cellar"; onEnter() { for (;;); } } export default',
      ],
    );
    expect(explore()).toMatchObject(found(/no end\.\n.*onEnter \(.*game\.ts/));
    expect(reprise("replay", "found/1-error.replay.json")).toMatchObject(
      fails(/hung[^]*onEnter \(.*game\.ts/),
    );
  });

  it("is found while another finding's replay is shortened, and both are reported", long, () => {
    // The search's runs dawdle, and only a shortened one gets there without a pause.
    build(
      ["x = 0;", "x = 0; age = 0;"],
      [
        "// rule",
        `if (++this.age === 200) while (this.x === 400); if (this.x > 400) throw new Error("Fell.");`,
      ],
    );
    expect(explore()).toMatchObject(found(/Fell\.[^]*no end\.\n.*\n.*\(200 frames\)[^]*\n3,\d+ frames/));
    expect(reprise("replay", "found/2-error.replay.json")).toMatchObject(fails(/hung on frame 200\./));
  });
});
