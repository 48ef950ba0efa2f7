// @compiled @own-process, since each of its many checksums reads every loaded module.
import { checkpoint, checksum, restore } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { expect, it } from "vitest";
import { startEngine, wait } from "../src/gameplay/abilities/abilities.fixture.js";
import { FRAMES, startFight, types } from "./abilities-fight.fixture.js";
import { expectSameFrom, recordFight, saveAsText } from "./abilities-record.fixture.js";

it("the fight has a buffered combo, a charge, a parry, reactions and a new loadout", async () => {
  const { scene } = await recordFight(() => {});
  expect(scene.story.join(" ")).toBe(
    "attack.jab stagger.main attack.cross hook charge.wind blocked blow parry.main bite.main parried stagger.main staff/bolt.main",
  );
  expect(new Set(scene.landed)).toEqual(new Set(["attack", "charge", "parry", "staff/bolt", "touch"]));
});

it("a checkpoint of any frame restores to the same fight", async () => {
  const { engine, captures, sums } = await recordFight((engine) => checkpoint(engine));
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

it("a definition first installed in play is saved whole", async () => {
  const { engine, scene } = await startFight();
  scene.hero.abilities.addDefinitions([wait("scroll", 1)]);
  const fresh = await startEngine();
  await loadGame(fresh, saveGame(engine));
  for (const each of [engine, fresh]) expect(each.scenes.active.hero.abilities.send("scroll").ok).toBe(true);
  expect(checksum(fresh)).toBe(checksum(engine));
});
