// @compiled
import { expect, it, vi } from "vitest";
import { expectSameFrom, recordFight, saveAsText } from "./abilities-record.fixture.js";

it("a save with a loadout from play loads where that loadout was never installed", async () => {
  const { captures, sums } = await recordFight((engine, frame) => frame === 95 && saveAsText(engine));
  vi.resetModules();
  const fight = await import("./abilities-fight.fixture.js");
  const fresh = await (await import("../src/gameplay/abilities/abilities.fixture.js")).startEngine();
  await (await import("reprise/save")).loadGame(fresh, JSON.parse(captures[95]), { types: fight.types });
  expectSameFrom(fresh, 95, sums, (await import("reprise/rewind")).checksum, fight.playFrame);
});

it("a save keeps the edit of a definition where the definition was never edited", async () => {
  async function build() {
    vi.resetModules();
    const { constant, advanceFrames } = await import("reprise");
    const { Arena, Fighter, startEngine, swing } =
      await import("../src/gameplay/abilities/abilities.fixture.js");
    const lunge = constant({ id: "lunge", duration: 1, timeline: [swing(0, 0.1)] }, "lunge");
    class Yard extends Arena {
      onEnter() {
        this.hero = this.spawn(Fighter, { defs: [lunge] });
      }
    }
    const engine = await startEngine();
    const run = (frames) => advanceFrames(engine, frames);
    return { ...(await import("reprise/save")), engine, run, lunge, types: { Yard, Fighter } };
  }
  const first = await build();
  await first.engine.scenes.push(new first.types.Yard());
  const { abilities } = first.engine.scenes.active.hero;
  first.lunge.duration = 0.2;
  abilities.replaceDefinitions([first.lunge]);
  abilities.send("lunge");
  first.run(3);
  const text = JSON.stringify(first.saveGame(first.engine, { types: first.types }));

  const { engine, run, loadGame, types } = await build();
  await loadGame(engine, JSON.parse(text), { types });
  const loaded = engine.scenes.active.hero.abilities;
  run(9);
  expect([loaded.isActive(), loaded.send("lunge").ok]).toEqual([false, true]);
  run(12);
  expect(loaded.isActive()).toBe(false);
});
