/* global engine, fox */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeInBrowser, pixelsOf } from "../support/browser.js";

describeInBrowser("the platformer", ({ open }) => {
  it("plays from its title on real keys, rewinds, saves, loads, and obeys its menu", async () => {
    const page = await open("/examples/games/platformer/", { viewport: { width: 384, height: 330 } });
    await page.evaluate(`Promise.all([import("./main.ts"), import("./hero.ts")]).then(([{ engine }, { foxOf }]) =>
      void Object.assign(window, { engine, fox: () => foxOf(engine.director.currentScene) }))`);
    const { keyboard } = page;
    const until = (condition, argument) => page.waitForFunction(condition, argument);
    const top = (name) =>
      until((name) => engine.scenes.active.name === name && !engine.scenes.isTransitioning, name);
    const notice = (text) => page.locator("output", { hasText: text }).waitFor();
    const tap = async (key) => {
      await keyboard.press(key);
      await until(
        (frame) => engine.loop.frameCount > frame + 2,
        await page.evaluate(() => engine.loop.frameCount),
      );
    };
    await top("title");
    const { data } = await pixelsOf(page);
    expect(data.includes(Buffer.of(0xf5, 0x8a, 0x35, 0xff)), "the fox's orange is on screen").toBe(true);

    await keyboard.down("ArrowRight");
    await until(() => fox().coins === 3);
    await keyboard.up("ArrowRight");
    await top("level");
    await tap("KeyK");
    await notice("Saved.");

    await keyboard.down("KeyR");
    await until(() => fox().coins === 0 && fox().position.x < 80);
    await keyboard.up("KeyR");

    await tap("Escape");
    await top("pause");
    const download = page.waitForEvent("download");
    for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await tap(key);
    expect(JSON.parse(readFileSync(await (await download).path(), "utf8")).format).toBe("reprise-replay");

    await keyboard.press("KeyL");
    await notice("Loaded.");
    expect(await page.evaluate(() => fox().coins)).toBeGreaterThanOrEqual(3);

    await tap("Escape");
    await top("pause");
    for (const key of ["ArrowUp", "Enter"]) await tap(key);
    await until(() => engine.director.currentScene.start.index === 1);
  }, 240_000);
});
