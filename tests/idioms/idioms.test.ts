import { expect, it } from "vitest";
import { describeInEachBrowser } from "../support/each-browser.js";
import { buildForPage } from "../support/page-build.js";
import { runIdioms } from "./run.js";

function rewindAndLoad(alone) {
  const played = runIdioms("play", { alone });
  const loaded = runIdioms("load", played);
  expect(Object.keys(played).length).toBeGreaterThan(alone ? 70 : 0);
  for (const [name, { rewound, saved }] of Object.entries(played)) {
    expect(rewound.error ?? saved.error, name).toBeUndefined();
    expect(new Set(rewound.first[0]).size, name).toBeGreaterThan(2);
    expect(rewound.again, name).toEqual(rewound.first);
    expect(loaded[name], name).toEqual(saved.map(({ after }) => after));
  }
}

it("rewinds a game of everyday idioms back and forth, and loads it in a new process", () =>
  rewindAndLoad(false));
// Run this one to find out which idiom broke the other.
it("does so with each idiom alone", { tags: "long" }, () => rewindAndLoad(true));

it("keeps them in step between peers that roll back, and one that joins late", () => {
  const { error, faults, rollbacks, presses } = runIdioms("peers");
  expect(error).toBeUndefined();
  expect(faults).toEqual([]);
  expect(rollbacks).toBeGreaterThan(5);
  expect(presses).toBeGreaterThan(0);
});

// In this file, it finds the packages compiled by the tests above.
describeInEachBrowser("everyday idioms in a minified build", ({ open }) => {
  it("play as they do in Node, from the start and from Node's save", async () => {
    const files = await buildForPage("tests/idioms/game.fixture.ts");
    const page = await open();
    await page.route("**/built/*", (route) => {
      const code = files[route.request().url().split("/").at(-1)];
      return route.fulfill({ body: code, contentType: "text/javascript" });
    });
    await page.evaluate(`import("/built/game.js").then((module) => void (window.game = module))`);

    const [all, portable] = runIdioms("save");
    const fromTheStart = await page.evaluate(async () => {
      const engine = await window.game.begin();
      window.game.play(engine, 21);
      return window.game.play(engine, 60);
    });
    expect(fromTheStart).toEqual(all.after);
    expect(await page.evaluate((file) => window.game.loadAndPlay(file, 60), portable.file)).toEqual(
      portable.after,
    );
  });
});
