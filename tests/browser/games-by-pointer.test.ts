import { expect, it } from "vitest";
import { describeInBrowser, drawOnlyForPixels } from "../support/browser.js";

const VIEWPORT = { width: 480, height: 270 };
const CENTER = { x: 240, y: 135 };
const PLAIN = { begin: [], save: "Save", restart: ["Restart"], load: ["Load"] };

/** What to press in each game's menus. */
const GAMES = {
  platformer: {
    begin: [CENTER],
    save: "QUICK SAVE",
    restart: ["RESTART LEVEL"],
    load: ["QUICK LOAD"],
  },
  brawler: { ...PLAIN, begin: ["Fight"] },
  rpg: {
    ...PLAIN,
    begin: ["New game", "Begin"],
    restart: ["Quit", "New game", "Begin"],
    load: ["Quit", "Continue as Robin"],
  },
  crates: PLAIN,
  cutscene: { ...PLAIN, action: "menu" },
};

/** Each presses a point, and holds the hero's way to the right until the result is called. */
const DEVICES = {
  async touch(page) {
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    return {
      press: ({ x, y }) => page.touchscreen.tap(x, y),
      async walk() {
        const { x, y, width, height } = await page.locator(".reprise-touch-stick").boundingBox();
        await touch("touchStart", { x: x + width * 0.9, y: y + height / 2 });
        return () => touch("touchEnd");
      },
    };
  },
  async mouse({ mouse }) {
    return {
      press: ({ x, y }) => mouse.click(x, y),
      async walk() {
        await mouse.move(400, 150);
        await mouse.down();
        return () => mouse.up();
      },
    };
  },
};

describeInBrowser("the example games", ({ open }) => {
  const cases = Object.keys(GAMES).flatMap((name) => Object.keys(DEVICES).map((device) => [name, device]));
  it.for(cases)(
    "lets the %s be played, paused, saved, restarted and loaded by %s alone",
    { tags: "long", timeout: 240_000 },
    async ([name, device]) => {
      const game = GAMES[name];
      const page = await open(`/examples/games/${name}/`, {
        viewport: VIEWPORT,
        hasTouch: device === "touch",
      });
      page.setDefaultTimeout(30_000);
      await page.evaluate(`Promise.all([import("./main.ts"), import("/src/core/index.ts")]).then(([{ engine }, { Transform }]) => {
      const heroX = () => engine.director.currentScene?.findByKey("hero")?.get(Transform).position.x;
      Object.assign(window, { engine, heroX });
    })`);
      await drawOnlyForPixels(page);
      const { press, walk } = await DEVICES[device](page);
      const until = (condition) => page.waitForFunction(`!engine.scenes.isTransitioning && ${condition}`);
      const inPlay = () => until("engine.scenes.all.length === 1 && heroX() !== undefined");
      const centerOf = async (locator) => {
        const { x, y, width, height } = await locator.boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
      };
      const button = (name) => page.getByRole("button", { name, exact: true });
      const choose = async (...steps) => {
        for (const step of steps) {
          const point = typeof step === "string" ? await centerOf(button(step)) : step;
          await page.drawOnce();
          await press(point);
        }
      };
      const pause = async () => {
        await inPlay();
        const control = page.locator(`.reprise-touch-button[data-action="${game.action ?? "pause"}"]`);
        await control.waitFor();
        await press(await centerOf(control));
        const scope = `engine.scenes.active.findEntity("window")?.getAll()[0].focusScope`;
        await until(`${scope}?.hasInput && ${scope}.focused === ${scope}.candidates[0]`);
        await control.waitFor({ state: "hidden" });
      };

      await choose(...game.begin);
      await inPlay();
      const start = await page.evaluate("heroX()");
      const stop = await walk();
      await until(`heroX() > ${start + 24}`);
      await stop();

      await pause();
      if (device === "touch") expect((await button(game.save).boundingBox()).height).toBeGreaterThan(43);
      await choose(game.save);
      await page.locator("output", { hasText: "Saved." }).waitFor();
      await pause();
      await choose(...game.restart);
      await until(`Math.abs(heroX() - ${start}) < 4`);
      await pause();
      await choose(...game.load);
      await until(`heroX() > ${start + 20}`);
      await inPlay();
      const hasStick = () => page.locator(".reprise-touch-stick").isVisible();
      await expect.poll(hasStick, { timeout: 30_000 }).toBe(device === "touch");
    },
  );

  it.for([
    ["brawler", "Digit1"],
    ["platformer", "KeyK"],
  ])("does not save the new game beneath the %s's title", { tags: "long" }, async ([name, key]) => {
    const page = await open(`/examples/games/${name}/`, { viewport: VIEWPORT });
    await page.evaluate(`import("./main.ts").then(({ engine }) => void (window.engine = engine))`);
    await drawOnlyForPixels(page);
    const press = async (code) => {
      await page.keyboard.press(code);
      const frame = await page.evaluate("engine.loop.frameCount");
      await page.waitForFunction(`engine.loop.frameCount > ${frame + 5}`);
    };
    await press(key);
    await press(name === "brawler" ? "Digit2" : "KeyL");
    await page.locator("output", { hasText: "Nothing is saved yet." }).waitFor();
  });
});
