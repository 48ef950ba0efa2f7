import { checkpoint, checksum, restore } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { expect, it, vi } from "vitest";
import { startEngine, wait } from "../src/gameplay/abilities/abilities.fixture.js";
import { FRAMES, playFrame, startFight, types } from "./abilities-fight.fixture.js";

/** Plays the whole fight. Entry `n` of each list is from just before frame `n`. */
async function recordFight(capture) {
  const { engine, scene } = await startFight();
  const sums = [];
  const captures = [];
  for (let frame = 0; frame < FRAMES; frame++) {
    sums.push(checksum(engine));
    captures.push(capture(engine));
    playFrame(engine, frame);
  }
  return { engine, scene, captures, sums: [...sums, checksum(engine)] };
}

function expectSameFrom(engine, first, sums, sum = checksum, play = playFrame) {
  expect(sum(engine), `at frame ${first}`).toBe(sums[first]);
  const last = Math.min(first + 30, FRAMES);
  for (let frame = first; frame < last; frame++) play(engine, frame);
  expect(sum(engine), `run on from frame ${first}`).toBe(sums[last]);
}

const saveAsText = (engine) => JSON.stringify(saveGame(engine, { types }));

it("the fight has a buffered combo, a charge, a parry, reactions and a new loadout", async () => {
  const { scene } = await recordFight(() => {});
  expect(scene.story.join(" ")).toBe(
    "attack.jab stagger.main attack.cross hook charge.wind blocked blow parry.main bite.main parried stagger.main staff/bolt.main",
  );
  expect(new Set(scene.landed)).toEqual(new Set(["attack", "charge", "parry", "staff/bolt", "touch"]));
});

it("a checkpoint of any frame restores to the same fight", async () => {
  const { engine, captures, sums } = await recordFight(checkpoint);
  for (let frame = FRAMES - 1; frame >= 0; frame--) {
    restore(engine, captures[frame]);
    expectSameFrom(engine, frame, sums);
  }
});

it("a save of any frame loads into a fresh engine as the same fight", async () => {
  const { captures, sums } = await recordFight(saveAsText);
  for (const [frame, text] of captures.entries()) {
    const fresh = await startEngine();
    await loadGame(fresh, JSON.parse(text), { types });
    expectSameFrom(fresh, frame, sums);
    await fresh.destroy();
  }
});

it("a save with a loadout from play loads where that loadout was never installed", async () => {
  const { captures, sums } = await recordFight(saveAsText);
  vi.resetModules();
  const fight = await import("./abilities-fight.fixture.js");
  const fresh = await (await import("../src/gameplay/abilities/abilities.fixture.js")).startEngine();
  await (await import("reprise/save")).loadGame(fresh, JSON.parse(captures[95]), { types: fight.types });
  expectSameFrom(fresh, 95, sums, (await import("reprise/rewind")).checksum, fight.playFrame);
});

it("a definition first installed in play is refused by a save until it has a name", async () => {
  const { engine, scene } = await startFight();
  const scroll = [wait("scroll", 1)];
  scene.hero.abilities.addDefinitions(scroll);
  expect(() => saveGame(engine, { types })).toThrow(/Abilities\.defs\[3\] is a definition that has no name/);
  const data = saveGame(engine, { types: { ...types, scroll } });
  const fresh = await startEngine();
  await loadGame(fresh, data, { types: { ...types, scroll } });
  expect(checksum(fresh)).toBe(checksum(engine));
});
