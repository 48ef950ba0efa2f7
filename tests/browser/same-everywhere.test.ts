// @compiled
import { beforeAll, expect, it } from "vitest";
import { checksum, playReplay } from "reprise/rewind";
import { art, artFolder } from "../../src/presentation/renderer/renderer.fixture.js";
import { describeInEachBrowser } from "../support/each-browser.js";
import { buildForPage } from "../support/page-build.js";
import { openRange, playFair } from "./same-everywhere.fixture.js";

const folder = artFolder();

describeInEachBrowser("a minified build and the source in Node", ({ open }) => {
  let files;

  beforeAll(async () => {
    files = { ...art, ...(await buildForPage("tests/browser/same-everywhere.fixture.ts")) };
  });

  async function openBuild() {
    const page = await open("/blank", { draws: false });
    await page.route("**/built/*", (route) => {
      const name = route.request().url().split("/").at(-1);
      return route.fulfill({ body: files[name], contentType: name.endsWith(".js") ? "text/javascript" : "" });
    });
    await page.evaluate(`import("/built/game.js").then((m) => void (window.game = m))`);
    expect(await page.evaluate("game.Range.name")).not.toBe("Range");
    return page;
  }

  it("agree on the checksums of a scene with sprites, animation, a camera, sounds and UI", async () => {
    const headless = await playFair(folder, false);
    expect(new Set(headless.sums).size).toBe(12);
    expect(headless.rests).toBeGreaterThan(0);
    expect(headless.ends).toBeGreaterThan(0);
    const page = await openBuild();
    expect(await page.evaluate(`game.playFair("/built", true)`)).toEqual(headless);
  });

  const same = "recorded in the page, on the same checksum";
  it(`end a replay of a minute, ${same}`, () => replayOf(1));
  it(`end a replay of ten minutes, ${same}`, { tags: "long" }, () => replayOf(10));

  async function replayOf(minutes) {
    const page = await openBuild();
    const { file, sum, score, shots } = await page.evaluate(`game.recordRange(${3600 * minutes})`);
    const replay = JSON.parse(file);
    expect(replay.length).toBe(3600 * minutes);
    expect(replay.checksums).toHaveLength(60 * minutes);
    expect(shots).toBeGreaterThan(160 * minutes);

    const engine = await openRange(99);
    await playReplay(engine, replay);
    expect(checksum(engine)).toBe(sum);
    expect(engine.scenes.active.score).toBe(score);
    engine.destroy();
  }
});
