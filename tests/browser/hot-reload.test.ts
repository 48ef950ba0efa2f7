import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWithChromium, launchChromium } from "../support/browser.js";
import { gameSettings } from "../support/test-build.js";

const mapOf = (floorRow, coins = 2) =>
  JSON.stringify({
    type: "map",
    width: 40,
    height: 10,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      {
        firstgid: 1,
        name: "t",
        image: "t.png",
        imagewidth: 16,
        imageheight: 16,
        tilewidth: 16,
        tileheight: 16,
        tilecount: 1,
        columns: 1,
      },
    ],
    layers: [
      {
        type: "tilelayer",
        name: "Ground",
        width: 40,
        height: 10,
        data: Array.from({ length: 400 }, (_, at) => +(at >= floorRow * 40)),
      },
      {
        type: "objectgroup",
        name: "Things",
        objects: Array.from({ length: coins }, (_, at) => ({ id: at + 1, type: "Coin", x: 9 * at, y: 0 })),
      },
    ],
  });

const PROJECT = {
  "index.html": `<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="/main.ts"></script>`,
  "public/map.tmj": mapOf(8),
  "public/t.png": PNG.sync.write(new PNG({ width: 16, height: 16 })),
  "main.ts": `
    import { Engine } from "reprise";
    import { DebugPlugin, ScrubberKey } from "reprise/debug";
    import { PhysicsPlugin } from "reprise/physics";
    import { RendererKey, RendererPlugin } from "reprise/renderer";
    import { RewindPlugin } from "reprise/rewind";
    import { Runner } from "./hero";
    import { Level, Menu, Title } from "./level";

    // The test runs the frames, so that an edit lands on a known one.
    const engine = new Engine({ autoRun: false, scenes: { title: Title, level: Level } });
    engine.use(new RendererPlugin({ width: 320, height: 160, container: document.querySelector("main")! }));
    engine.use(new PhysicsPlugin({ gravity: { x: 0, y: 600 } }));
    engine.use(new RewindPlugin()).use(new DebugPlugin());
    await engine.start();
    engine.context.resolve(RendererKey).drawingEnabled = false;
    await engine.director.change("title");
    Object.assign(window, {
      engine,
      Menu,
      scrubber: engine.context.resolve(ScrubberKey),
      hero: () => engine.scenes.active!.findByKey("hero")!.get(Runner),
      run: (frames: number) => { while (frames--) engine.loop.tick(1000 / 60); },
    });`,
  "level.ts": `
    import { Entity, Scene, Transform } from "reprise";
    import { RigidBodyComponent } from "reprise/physics";
    import { CameraEntity } from "reprise/renderer";
    import { tiledMap, TilemapCollider, TilemapComponent } from "reprise/tilemap";
    import { Hero } from "./hero";

    const MAP = tiledMap("map.tmj");
    class Coin extends Entity { setup() {} }
    export class Title extends Scene { readonly name = "title"; }
    export class Menu extends Scene { static transient = true; readonly name = "menu"; label = "Go"; }
    export class Level extends Scene<{ x: number }> {
      readonly name = "level";
      readonly preload = [MAP];
      init({ x }: { x: number }) {
        const land = this.spawn("land", { key: "land" });
        land.add(new Transform());
        land.add(new TilemapComponent({ source: MAP })).spawnObjects({ Coin });
        land.add(new RigidBodyComponent({ type: "static" }));
        land.add(new TilemapCollider({ tileLayer: "Ground" }));
        this.spawn(CameraEntity, { follow: this.spawn(Hero, { x }, { key: "hero" }), smoothing: 0.1 });
      }
    }`,
  "moves.ts": `
    import { defineStep } from "reprise/abilities";
    import * as sequence from "reprise/sequence";

    export const tally = { points: 0, perBonus: 1 };
    const award = defineStep<{ points: number }>("award", { fire: ({ points }) => void (tally.points += points) });
    export const CHEER = { id: "cheer", duration: 0.2, timeline: [award({ at: 0.1, points: 10 })] };
    export const GREETING = sequence.define("greeting", [sequence.wait(0.1), sequence.call("say", "hello")]);`,
  "hero.ts": `
    import { Component, Entity, Transform } from "reprise";
    import { Abilities } from "reprise/abilities";
    import { ColliderComponent, RigidBodyComponent } from "reprise/physics";
    import * as sequence from "reprise/sequence";
    import { CHEER, GREETING, tally } from "./moves";

    const SPEED = 30;
    class Scorer extends Component { worth() { return 1; } }
    export class Runner extends Scorer {
      readonly body = this.sibling(RigidBodyComponent);
      tally = tally;
      jumpSpeed = 200;
      score = 0;
      line = "";
      onAdd() {
        sequence.registerAction(this.scene, "say", (_, { args }) => (this.line = String(args[0])));
      }
      worth() { return super.worth(); }
      fixedUpdate() {
        this.body.setVelocity({ x: SPEED, y: this.body.velocityY });
        this.score += this.worth();
      }
      jump() { this.body.setVelocity({ x: SPEED, y: -this.jumpSpeed }); }
      cheer() { this.entity.get(Abilities).send("cheer"); }
      promise() { let n = 6; this.later = () => ++n; }
      greet() { sequence.play(this.scene, GREETING); }
    }
    export class Hero extends Entity {
      setup({ x }: { x: number }) {
        this.add(new Transform({ position: { x, y: 120 } }));
        this.add(new RigidBodyComponent({ fixedRotation: true }));
        this.add(new ColliderComponent({ shape: { type: "circle", radius: 8 }, friction: 0 }));
        this.add(new Abilities([CHEER]));
        this.add(new Runner());
      }
    }`,
};

describeWithChromium("hot reload", () => {
  let root, server, browser, page;
  const said = [];

  const write = (file, content) => writeFileSync(join(root, file), content);
  function replace(file, from, to) {
    const text = readFileSync(join(root, file), "utf8");
    expect(text).toContain(from);
    write(file, text.replace(from, to));
  }
  /** Makes a change, and gives what the page says of it. */
  async function after(change) {
    // The watcher drops a second change of one file within 50 ms.
    await page.waitForTimeout(120);
    said.length = 0;
    change();
    await expect.poll(() => said.length, { timeout: 40_000 }).toBeGreaterThan(0);
    return said[0];
  }
  const edit = (...args) => after(() => replace(...args));
  const state = (script = "") =>
    page.evaluate(`{ ${script}; const { body, score, line, tally } = hero();
      ({ x: body.positionX, y: body.positionY, vx: body.velocityX, vy: body.velocityY, score, line, points: tally.points }) }`);
  const notice = () => page.locator("#reprise-hot-notice");

  beforeAll(async () => {
    root = realpathSync(mkdtempSync(join(tmpdir(), "reprise hot ")));
    for (const [file, content] of Object.entries(PROJECT)) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      write(file, content);
    }
    server = await createServer(await gameSettings(root));
    await server.listen();
    browser = await launchChromium();
    page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    page.on("console", (message) => message.text().startsWith("[reprise]") && said.push(message.text()));
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction("window.run", null, { timeout: 90_000 });
    await page.evaluate(`engine.director.change("level", { data: { x: 20 } }).then(() => run(10))`);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(root, { recursive: true, force: true });
  });

  it("takes a speed constant and a method in mid-jump, with no reload", async () => {
    const before = await state("window.isSamePage = true; hero().jump(); run(10)");
    expect(before.vy).toBeLessThan(-50);
    expect(await edit("hero.ts", "SPEED = 30", "SPEED = 45")).toContain("Updated hero.ts in place");
    expect(await edit("hero.ts", "super.worth()", "super.worth() * 100")).toContain("in place");
    expect(await state()).toEqual(before);
    const next = await state("run(1)");
    expect(next.vx).toBeCloseTo(45);
    expect(next.score).toBe(before.score + 100);
    expect(await page.evaluate("window.isSamePage")).toBe(true);
  });

  it("loses nothing to an edit that does not compile", async () => {
    const before = await state();
    await page.waitForTimeout(120);
    replace("hero.ts", "SPEED = 45", "SPEED = = 45");
    await page.locator("vite-error-overlay").waitFor({ state: "attached" });
    expect((await state("run(1)")).score).toBe(before.score + 100);
    await edit("hero.ts", "SPEED = = 45", "SPEED = 20");
    expect(await page.locator("vite-error-overlay").count()).toBe(0);
    expect((await state("run(1)")).vx).toBeCloseTo(20);
    expect(await page.evaluate("window.isSamePage")).toBe(true);
  });

  it("stops on a method that throws, and goes on when it is fixed", async () => {
    const before = await state();
    await edit("hero.ts", "return 1;", "throw new Error('<b>oops</b>');");
    expect(await after(() => void page.evaluate("setTimeout(run, 0, 1)"))).toContain("The game has stopped");
    expect(await notice().textContent()).toContain("<b>oops</b>");
    await edit("hero.ts", "throw new Error('<b>oops</b>');", "return 1;");
    expect((await state("run(1)")).score).toBeGreaterThan(before.score);
    expect(await notice().count()).toBe(0);
  });

  it("takes an ability in mid-swing and a sequence, with one canvas", async () => {
    const before = await state(
      "hero().cheer(); run(15); hero().jump(); hero().cheer(); hero().greet(); run(2)",
    );
    expect(before.points).toBe(10);
    const edited = PROJECT["moves.ts"].replace("points: 10", "points: 500").replace("hello", "ahoy");
    expect(await after(() => write("moves.ts", edited.replace("perBonus: 1", "perBonus: 7")))).toContain(
      "play goes on",
    );
    expect(await state()).toEqual(before);
    expect(await page.evaluate("hero().tally.perBonus")).toBe(7);
    expect(await state("run(15)")).toMatchObject({ points: 510, line: "hello" });
    expect((await state("hero().greet(); run(15)")).line).toBe("ahoy");
    expect(await page.locator("canvas").count()).toBe(1);
  });

  it("keeps the game through a module that throws, then takes the fields and shapes that play had not changed", async () => {
    const before = await state("run(30); hero().jump(); run(5)");
    expect(await edit("hero.ts", "class Scorer", "throw new Error('not yet'); class Scorer")).toContain(
      "not yet",
    );
    const fixed = readFileSync(join(root, "hero.ts"), "utf8")
      .replace("throw new Error('not yet');", "")
      .replace("jumpSpeed = 200", "jumpSpeed = 150")
      .replace("score = 0", "score = 5")
      .replace("radius: 8", "radius: 4");
    expect(await after(() => write("hero.ts", fixed))).toContain("play goes on");
    expect(await state()).toEqual(before);
    expect((await state("run(60)")).y).toBeCloseTo(128 - 4, 0);
    expect((await state("hero().jump()")).vy).toBeCloseTo(-150);
  });

  it("lands on the floor of an edited map, and keeps the tiles changed in play", async () => {
    const map = `engine.scenes.active.findByKey("land")._components.find((each) => each.setTile)`;
    const before = await state(`${map}.setTile(39, 0, "Ground", 1); run(5)`);
    expect(await after(() => write("public/map.tmj", mapOf(9)))).toContain("play goes on");
    expect(await state()).toEqual(before);
    expect((await state("run(60)")).y).toBeCloseTo(144 - 4, 0);
    expect(await page.evaluate(`${map}.getTile(39, 0, "Ground")`)).toBe(1);
  });

  it("keeps the game through a broken map", async () => {
    const before = await state();
    expect(await after(() => write("public/map.tmj", "{"))).toContain("map.tmj");
    expect(await after(() => write("public/map.tmj", mapOf(9)))).toContain("play goes on");
    expect(await state()).toEqual(before);
  });

  it("takes a map that is deleted and written again, and a missing one when it is made", async () => {
    const before = await state();
    rmSync(join(root, "public/map.tmj"));
    await page.waitForTimeout(500);
    expect(await after(() => write("public/map.tmj", mapOf(9)))).toContain("play goes on");
    expect(await edit("level.ts", "[MAP]", `[MAP, tiledMap("next.tmj")]`)).toContain("next.tmj");
    expect(await after(() => write("public/next.tmj", mapOf(9)))).toContain("Reloaded");
    expect(await state()).toEqual(before);
  });

  it("opens again the menu that is being edited", async () => {
    const before = await state();
    await page.evaluate("engine.scenes.push(new Menu())");
    expect(await edit("level.ts", `"Go"`, `"Play"`)).toContain("Reloaded");
    expect(await page.evaluate("engine.scenes.all.map(({ label }) => label)")).toEqual([undefined, "Play"]);
    await page.evaluate("engine.scenes.pop().then(() => {})");
    expect(await state()).toEqual(before);
  });

  it("takes the gravity from an edited main.ts", async () => {
    const before = await state("hero().jump(); run(2)");
    expect(await edit("main.ts", "y: 600", "y: 60")).toContain("play goes on");
    expect(await state()).toEqual(before);
    expect((await state("run(1)")).vy).toBeCloseTo(before.vy + 1);
  });

  it("leaves the debugger open, and paused on the frame that it showed", async () => {
    await page.keyboard.press("Backquote");
    const before = await state("hero().jump(); run(10); scrubber.seek(scrubber.frame - 5)");
    expect(await edit("hero.ts", "jumpSpeed = 150", "jumpSpeed = 160")).toContain("play goes on");
    expect(await state("run(3)")).toEqual(before);
    await page.getByLabel("Play", { exact: true }).click({ timeout: 10_000 });
    await page.keyboard.press("Backquote");
    expect((await state("run(1)")).score).toBeGreaterThan(before.score);
  });

  it("keeps a value tried in the panel until the source gives that field another", async () => {
    await page.setViewportSize({ width: 960, height: 600 });
    const values = () => page.evaluate("[hero().jumpSpeed, hero().tally.perBonus]");
    await page.keyboard.press("Backquote");
    await page.getByRole("button", { name: "Hero" }).click();
    await page.getByRole("button", { name: "tally" }).click();
    for (const [label, text] of [
      ["jumpSpeed", "400"],
      ["jumpSpeed", "500"],
      ["perBonus", "3"],
    ]) {
      await page.getByLabel(label).fill(text);
      await page.keyboard.press("Enter");
    }
    await state("run(3)");
    expect(await edit("moves.ts", "perBonus: 7", "perBonus: 8")).toContain("play goes on");
    expect(await values()).toEqual([500, 8]);
    expect(await edit("hero.ts", "jumpSpeed = 160", "jumpSpeed = 170")).toContain("play goes on");
    expect(await values()).toEqual([170, 8]);
  });

  it("keeps its notice off the debugger, whose Play goes on after an error", async () => {
    const crash = () =>
      after(
        () =>
          void page.evaluate("hero().worth = () => { delete hero().worth; null.x }; setTimeout(run, 0, 1)"),
      );
    const before = await state("run(2)");
    for (let times = 0; times < 2; times++) {
      expect(await crash()).toContain("The game has stopped");
      const [{ x, y, width, height }, side, bar] = await Promise.all(
        [notice(), page.locator("aside"), page.locator("footer")].map((each) => each.boundingBox()),
      );
      expect([x + width < side.x, y + height < bar.y]).toEqual([true, true]);
      await page.getByLabel("Play", { exact: true }).click();
      expect((await state("run(1)")).x).toBeGreaterThan(before.x);
      expect(await notice().count()).toBe(0);
    }
    await page.keyboard.press("Backquote");
  });

  it("gains a map object, a spawn and a component, and keeps a closure made in play", async () => {
    const names = () => page.evaluate("engine.scenes.active.findEntities().map(({ name }) => name).join()");
    const before = await state(`engine.scenes.active.findEntity("Coin").destroy(); hero().promise(); run(1)`);
    expect(await after(() => write("public/map.tmj", mapOf(9, 3)))).toContain("play goes on");
    expect(await edit("level.ts", "const land =", `this.spawn("bat"); const land =`)).toContain(
      "play goes on",
    );
    const gain = "this.add(new Runner());";
    expect(await edit("hero.ts", gain, `${gain} this.add(new Scorer());`)).toContain("play goes on");
    expect(await names()).toContain("land,Coin,Hero,Coin,bat");
    expect(await page.evaluate("[hero().entity._components.at(-1).worth(), hero().later()]")).toEqual([1, 7]);
    expect(await state()).toEqual(before);
  });

  it("says what a save cannot hold, and restarts the scene", async () => {
    await state("run(3); hero().later = () => 1");
    expect(await edit("main.ts", "width: 320", "width: 300")).toMatch(/restarted[^]*later/);
    expect(await notice().textContent()).toContain("The scene has restarted");
    expect(await state()).toMatchObject({ x: 20, score: 5 });
  });

  it("leaves nothing of itself in a build", async () => {
    write("plain.js", "export class Plain { run() {} }");
    const lib = { entry: "plain.js", formats: ["es"], fileName: "plain" };
    await build({ ...(await gameSettings(root)), publicDir: false, build: { lib } });
    const files = readdirSync(join(root, "dist")).map((file) =>
      readFileSync(join(root, "dist", file), "utf8"),
    );
    expect(files.join()).toContain("Plain");
    expect(files.join()).not.toMatch(/reprise[_:]hot|reprise:edit/);
  });
});
