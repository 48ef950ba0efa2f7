// @compiled
import { expect, it } from "vitest";
import { createTestEngine } from "reprise";
import { InputPlugin } from "reprise/input";
import { PhysicsPlugin } from "reprise/physics";
import { playReplay } from "reprise/rewind";
import { actions, Yard } from "../../examples/games/crates/yard.js";
import { drawOnlyForPixels, pixelsOf } from "../support/browser.js";
import { describeInEachBrowser, downloadedText } from "../support/each-browser.js";

/** The mean x of the hero's blue, in screen pixels. */
async function heroX(page) {
  const { width, height, at } = await pixelsOf(page);
  const xs = [];
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) if (at(x, y).join() === "63,208,255,255") xs.push(x);
  }
  expect(xs.length).toBeGreaterThan(20);
  return xs.reduce((a, b) => a + b) / xs.length;
}

describeInEachBrowser("the crates game", ({ open }) => {
  it("runs on real keys, and holding R brings the first picture back", async () => {
    const page = await open("/examples/games/crates/");
    await page.evaluate(`import("./main.ts").then(({ engine }) => void (window.engine = engine))`);
    await drawOnlyForPixels(page);
    const until = (condition) =>
      page.waitForFunction(`(${condition})(engine.scenes.active, engine.loop.frameCount)`);
    await until((_, frame) => frame > 5);
    const startX = await heroX(page);

    await page.keyboard.down("ArrowRight");
    await until(
      (scene) =>
        scene.findByKey("score").getAll().at(-1).stars >= 1 &&
        scene.findByKey("hero").getAll()[0].position.x > 400,
    );
    await page.keyboard.up("ArrowRight");
    expect(await heroX(page)).toBeGreaterThan(startX + 150);

    await page.keyboard.down("KeyR");
    await until((_, frame) => frame === engine.context.resolve({ id: "rewind" }).oldestFrame);
    expect(await heroX(page)).toBeCloseTo(startX, -0.5);
    await until((scene) => scene.findByKey("score").getAll().at(-1).stars === 0);

    await page.keyboard.up("KeyR");
    await page.keyboard.down("ArrowRight");
    await until((scene) => scene.findByKey("score").getAll().at(-1).stars >= 1);
  });

  it("saves and loads on its keys, and downloads a replay that plays in Node", async () => {
    const page = await open("/examples/games/crates/", { viewport: { width: 480, height: 360 } });
    await page.evaluate(`import("./main.ts").then(({ engine }) => void (window.engine = engine))`);
    await drawOnlyForPixels(page);
    const press = async (key, notice) => {
      await page.keyboard.press(key);
      await page.locator("output", { hasText: notice }).waitFor();
    };
    const stars = `engine.scenes.active.findByKey("score").getAll().at(-1).stars`;
    await press("KeyL", "Nothing is saved yet.");
    await press("KeyK", "Saved.");
    await page.keyboard.down("ArrowRight");
    await page.waitForFunction(`${stars} >= 1`);
    await page.keyboard.up("ArrowRight");

    const replay = JSON.parse(await downloadedText(page, () => press("KeyO", "Downloaded the replay.")));
    const headless = await createTestEngine({ seed: 1 }, [
      new InputPlugin({ actions }),
      new PhysicsPlugin({ gravity: { x: 0, y: 1100 } }),
    ]);
    await headless.scenes.push(new Yard());
    await playReplay(headless, replay);
    expect(headless.scenes.active.findByKey("score").getAll().at(-1).stars).toBeGreaterThan(0);
    headless.destroy();

    // The load destroys the sky's gradients, which have been drawn.
    await page.drawOnce();
    await page.evaluate(
      `window.warnings = []; console.warn = (...words) => warnings.push(words.join(" ")); 0`,
    );
    await press("KeyL", "Loaded.");
    expect(await page.evaluate("warnings")).toEqual([]);
    expect(await page.evaluate(stars)).toBe(0);
    expect(await heroX(page)).toBeLessThan(100);
  });
});
