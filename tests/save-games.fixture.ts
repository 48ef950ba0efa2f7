// The games that a save must carry from one process to another. Run as a program, it is that other process.
import { readFileSync } from "node:fs";
import { createTestEngine } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { checksum } from "reprise/rewind";
import { decodeSave, encodeSave, loadGame, saveGame } from "reprise/save";
import * as brawler from "../examples/games/brawler/arena.js";
import * as bot from "../examples/games/brawler/bot.fixture.js";
import * as cutscene from "../examples/games/cutscene/lair.js";
import * as fight from "./save-game.fixture.js";

export const games = {
  fight: { ...fight, first: () => new fight.Fight() },
  cutscene: {
    types: cutscene.types,
    first: () => new cutscene.Lair(),
    boot: (seed) => createTestEngine({ seed }, [new InputPlugin({ actions: cutscene.actions })]),
    play(engine, frames, every = Infinity) {
      const input = engine.context.resolve(InputManagerKey);
      const sums = [];
      for (let done = 1; done <= frames; done++) {
        input.setActionHeld("right", engine.loop.frameCount % 200 < 150);
        input.setActionHeld("strike", engine.loop.frameCount % 15 < 3);
        engine.loop.tick(1000 / 60);
        if (done % every === 0) sums.push(checksum(engine));
      }
      return sums;
    },
  },
  brawler: {
    types: brawler.types,
    first: () => new brawler.Arena(),
    boot: bot.boot,
    play(engine, frames, every = Infinity) {
      const sums = [];
      for (let done = 1; done <= frames; done++) {
        bot.press(engine, bot.decide(engine));
        engine.loop.tick(1000 / 60);
        if (done % every === 0) sums.push(checksum(engine));
      }
      return sums;
    },
  },
};

if (process.argv[2] === "--continue") {
  const results = [];
  for (const { name, file, frames, every } of JSON.parse(readFileSync(0, "utf8"))) {
    const { boot, play, types } = games[name];
    const engine = await boot(999);
    await loadGame(engine, decodeSave(Buffer.from(file, "base64")), { types });
    const again = Buffer.from(encodeSave(saveGame(engine, { types }))).toString("base64");
    results.push({ again, sums: [checksum(engine), ...play(engine, frames, every)] });
    engine.destroy();
  }
  process.stdout.write(JSON.stringify(results));
}
