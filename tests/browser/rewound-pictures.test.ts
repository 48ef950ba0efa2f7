/* global engine, fixture */
import { readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeInBrowser, repositoryRoot } from "../support/browser.js";

const FOLDER = join(repositoryRoot, "examples/games");

const GAMES = {
  // Imps die, and the rewind brings them back.
  brawler: async () => {
    await engine.scenes.pop();
    return fixture.compare(engine, {
      frames: 380,
      every: 130,
      hands: (i) => (i > 330 ? {} : fixture.fight(engine.scenes.active.match.heroes[0], i)),
      note: () => engine.scenes.active.findEntities().filter((each) => each.id < 0).length,
    });
  },
  // Its page needs a room, so this starts the game that the page would.
  "brawler-online": async () => {
    const { engine, start } = await window.game.createGame(document.body);
    fixture.addHistory(engine);
    await start();
    return fixture.compare(engine, {
      frames: 260,
      every: 200,
      hands: (i) => fixture.fight(engine.scenes.active.match.heroes[0], i),
      note: () => engine.scenes.active.findEntities().length,
    });
  },
  // The hero walks up to the king, who wakes.
  rpg: async () => {
    await engine.scenes.popAll();
    await engine.director.change("room", { data: { place: "throne", from: "crypt", newHero: "Robin" } });
    return fixture.compare(engine, {
      frames: 240,
      every: 110,
      hands: (i) => ({ up: i < 60, talk: i % 8 === 0 }),
      note: () => engine.director.currentScene.hero.position.y,
    });
  },
  // The fox takes coins, and goes on to the next level.
  platformer: async () => {
    await engine.scenes.pop();
    return fixture.compare(engine, {
      frames: 330,
      every: 100,
      hands(i, input) {
        if (i === 170) input.command("go", { index: 1, coins: 0 });
        return { right: true, jump: i % 60 > 40 };
      },
      note: () => engine.director.currentScene.start.index,
    });
  },
  crates: () =>
    fixture.compare(engine, {
      frames: 200,
      every: 90,
      hands: (i) => ({ right: true, jump: i % 70 > 50 }),
      note: () => engine.scenes.active.findByKey("score").getAll().at(-1).stars,
    }),
  cutscene: () =>
    fixture.compare(engine, {
      frames: 300,
      every: 130,
      hands: () => ({ right: true }),
      note: () => engine.scenes.active.findEntities().length,
    }),
};

/** What a game's pictures must include, so that the test cannot pass by missing it. */
const EFFECTS = { brawler: ["particles", "shake"], "brawler-online": ["particles", "shake"], rpg: ["shake"] };

describeInBrowser("the picture after a rewind", ({ open, url }) => {
  for (const { name } of readdirSync(FOLDER, { withFileTypes: true }).filter((each) => each.isDirectory())) {
    const tags = ["brawler", "platformer"].includes(name) ? [] : ["long"];
    it(`is the one that the ${name} first drew on that frame`, { tags, timeout: 300_000 }, async () => {
      expect(GAMES, "a way to play each example game").toHaveProperty([name]);
      const isOnline = name === "brawler-online";
      const page = await open(isOnline ? "/blank" : `/examples/games/${name}/`, {
        viewport: { width: 320, height: 240 },
      });
      if (isOnline) {
        await page.route(url("/assets/**"), (route) =>
          route.fulfill({ path: join(FOLDER, "brawler/public", new URL(route.request().url()).pathname) }),
        );
      }
      await page.evaluate(`Promise.all([
        import("/examples/games/${name}/${isOnline ? "game" : "main"}.ts"),
        import("/tests/browser/rewound-pictures.fixture.ts"),
      ]).then(([game, fixture]) => void Object.assign(window, { game, engine: game.engine, fixture }))`);
      const results = await page.evaluate(GAMES[name]);
      const wrong = results.filter(({ differing }) => differing > 0);
      const files = wrong.slice(0, 2).flatMap(({ pictures, frame }) =>
        pictures.map((url, i) => {
          const file = join(tmpdir(), `reprise-${name}-${frame}-${["first", "rewound"][i]}.png`);
          writeFileSync(file, url.split(",")[1], "base64");
          return file;
        }),
      );
      expect(
        wrong.map(({ way, frame, differing }) => `${way} to ${frame}: ${differing} pixels`),
        `see ${files.join(" ")}`,
      ).toEqual([]);
      expect(
        new Set(results.map(({ note }) => note)).size,
        "what the rewind had to bring back",
      ).toBeGreaterThan(1);
      expect(results.flatMap(({ effects }) => effects)).toEqual(expect.arrayContaining(EFFECTS[name] ?? []));
    });
  }
});
