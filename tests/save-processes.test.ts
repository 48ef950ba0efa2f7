// @compiled
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, it } from "vitest";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { decodeSave, encodeSave, loadGame, saveGame } from "reprise/save";
import { formatOneChecksum } from "./format-1-checksum.fixture.js";
import { begin, boot, play, types } from "./save-game.fixture.js";
import { games } from "./save-games.fixture.js";
import { COMPILED_NODE_FLAGS } from "./support/node-flags.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

const continues =
  "continues a game saved on a random frame in another process, and saves it again as the same file";
it(continues, () => continueElsewhere(1, 150));
it(`${continues}, at length`, { tags: "long" }, () => continueElsewhere(3, 600));

async function continueElsewhere(numRuns, frames) {
  const moments = fc.sample(fc.record({ seed: fc.nat(9999), frame: fc.integer({ min: 0, max: 700 }) }), {
    seed: 9,
    numRuns,
    unbiased: true,
  });
  const jobs = [];
  const expected = [];
  for (const [name, game] of Object.entries(games)) {
    for (const { seed, frame } of moments) {
      const engine = await game.boot(seed);
      await engine.scenes.push(game.first());
      game.play(engine, frame);
      const before = checksum(engine);
      const file = Buffer.from(encodeSave(saveGame(engine, { types: game.types }))).toString("base64");
      jobs.push({ name, file, frames, every: 5 });
      expected.push([before, ...game.play(engine, frames, 5)]);
      engine.destroy();
    }
  }
  const output = execFileSync(
    process.execPath,
    [...COMPILED_NODE_FLAGS, beside("save-games.fixture.ts"), "--continue"],
    {
      input: JSON.stringify(jobs),
      cwd: beside(".."),
    },
  );
  const results = JSON.parse(String(output));
  expect(results.map(({ sums }) => sums)).toEqual(expected);
  // The two processes have run other modules, which the files list.
  const withoutHashes = (file) =>
    JSON.stringify(decodeSave(Buffer.from(file, "base64")), (key, value) =>
      ["modules", "integrity"].includes(key) ? undefined : value,
    );
  for (const [at, { again }] of results.entries())
    expect(withoutHashes(again) === withoutHashes(jobs[at].file)).toBe(true);
}

it("can be saved and loaded over itself again and again, and plays as one that never was", async () => {
  const [steady, reloaded] = [await begin(4), await begin(4)];
  for (let round = 0; round < 25; round++) {
    const save = saveGame(reloaded, { types });
    play(reloaded, 9);
    await loadGame(reloaded, save, { types });
    expect(Buffer.compare(encodeSave(saveGame(reloaded, { types })), encodeSave(save))).toBe(0);
    expect(play(reloaded, 17, 17)).toEqual(play(steady, 17, 17));
  }
});

it("saves a game that has been rewound, and rewinds one that has been loaded", async () => {
  const engine = await begin(5);
  play(engine, 90);
  const earlier = checkpoint(engine);
  const first = saveGame(engine, { types });
  const future = play(engine, 120, 10);
  restore(engine, earlier);
  expect(saveGame(engine, { types }).integrity).toBe(first.integrity);

  const other = await boot();
  await loadGame(other, first, { types });
  const loaded = checkpoint(other);
  play(other, 50);
  restore(other, loaded);
  expect(play(other, 120, 10)).toEqual(future);
});

it("opens the committed save of format 1", async () => {
  const save = decodeSave(readFileSync(beside("fixtures/save-v1.sav")));
  const engine = await boot();
  await loadGame(engine, save, { types });
  expect(formatOneChecksum(engine)).toBe(save.checksum);
  const again = await boot();
  await loadGame(again, saveGame(engine));
  const { checksumAfter300Frames } = JSON.parse(readFileSync(beside("fixtures/save-v1.json"), "utf8"));
  for (const each of [engine, again]) {
    play(each, 300, 300);
    expect(formatOneChecksum(each)).toBe(checksumAfter300Frames);
  }
});
