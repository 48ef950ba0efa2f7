import { readFileSync } from "node:fs";
import { AudioManagerKey } from "reprise/audio";
import { DialogueKey, shownWords } from "reprise/dialogue";
import { I18nKey } from "reprise/i18n";
import { InputManagerKey } from "reprise/input";
import { NavGridKey } from "reprise/navigation";
import { checksum, RewindKey, RewindPlugin, syncTest } from "reprise/rewind";
import { decodeSave, loadGame, memoryAdapter, saveGame } from "reprise/save";
import { expect, it, onTestFinished, vi } from "vitest";
import { find, playUntil, steer, step } from "./bot.fixture.js";
import { Slime } from "./foes.js";
import startGame, { createEngine, saveOptions } from "./game.js";
import { King } from "./king.js";
import { count, progress } from "./progress.js";
import { keepRecords } from "./records.js";
import { Gate } from "./things.js";

async function start(...plugins) {
  const engine = createEngine();
  for (const plugin of plugins) engine.use(plugin);
  onTestFinished(() => engine.destroy());
  return startGame(engine, "Zoë {hero}");
}

const use = (engine, key) => engine.context.resolve(key);
const roomOf = (engine) => engine.director.currentScene;
const goTo = (engine, place, from) => engine.director.change("room", { data: { place, from } });

async function stepUntil(engine, isDone) {
  for (let frame = 0; frame < 3000 && !isDone(); frame++) await step(engine);
  expect(isDone()).toBe(true);
}

it("lets a bot take the quest, shop, beat the king and light the beacon", async () => {
  const engine = await start();
  await playUntil(engine, (room) => room.place === "crypt");
  expect([progress.gold, count("blade"), count("potion")]).toEqual([1, 1, 1]);
  await playUntil(engine, (room) => room.place === "crypt" && count("ember") > 0);
  expect(find(roomOf(engine), Gate), "the gate is still open on the way back").toBeUndefined();
  await playUntil(engine, () => progress.quest === "done");
  expect(count("ember")).toBe(0);
});

it("passes the sync test through a conversation, the shop and the king's script", async () => {
  const engine = await start();
  syncTest(engine, { frames: 200, input: (frame) => steer(engine, frame) });
  expect(count("blade")).toBe(1);
  await goTo(engine, "throne", "crypt");
  syncTest(engine, { frames: 280, input: (frame) => steer(engine, frame) });
  expect(find(roomOf(engine), King).phase).toBe(2);
});

it("goes on from a save in the middle of the king's script exactly as it would have", async () => {
  async function playOn(engine) {
    for (let frame = 0; frame < 150; frame++) {
      steer(engine, frame);
      await step(engine);
    }
    return checksum(engine);
  }
  const first = await start();
  await goTo(first, "throne", "crypt");
  await playUntil(first, (room) => find(room, King).health < 30);
  const save = saveGame(first);
  const expected = await playOn(first);

  const second = await start();
  await loadGame(second, save);
  expect(await playOn(second)).toBe(expected);
});

it("sends a slime round a wall, and takes back the death that it brings", async () => {
  const engine = await start(new RewindPlugin({ seconds: 30, action: "rewind" }));
  await goTo(engine, "crypt", "village");
  const room = roomOf(engine);
  const slimes = room.findEntities().filter((entity) => entity instanceof Slime);
  const hunter = slimes.find((slime) => slime.position.x < 128 && slime.position.y > 200);
  room.hero.slide({ x: -48, y: 0 });
  expect(room.use(NavGridKey).isClear(hunter.position, room.hero.position)).toBe(false);
  use(engine, RewindKey).clear();
  await stepUntil(engine, () => hunter.toHero.length() < 12);
  await stepUntil(engine, () => engine.scenes.active.name === "fallen");
  expect(progress.hearts).toBe(0);

  use(engine, InputManagerKey).fireKeyDown("KeyR");
  await stepUntil(engine, () => progress.hearts === 2);
  expect(engine.scenes.active).toBe(room);
});

it("keeps the settings, and a save from the last door, for the next visit", async () => {
  const [adapter, onError] = [memoryAdapter(), vi.fn()];
  const first = await start();
  const records = await keepRecords(first, onError, adapter);
  use(first, InputManagerKey).rebind("attack", "KeyJ", { slot: 0 });
  records.settings.set({ music: 0.2, locale: "es", bindings: use(first, InputManagerKey).saveBindings() });
  expect(await records.savedHero()).toBeUndefined();
  await playUntil(first, (room) => room.place === "crypt" && !first.scenes.isTransitioning);
  await expect.poll(records.savedHero).toBe("Zoë {hero}");

  const second = await start();
  await (await keepRecords(second, onError, adapter)).load();
  expect([roomOf(second).place, progress.quest, count("blade")]).toEqual(["crypt", "accepted", 1]);
  expect(use(second, AudioManagerKey).getChannelVolume("music")).toBe(0.2);
  expect(use(second, InputManagerKey).getBindings("attack")[0]).toBe("KeyJ");

  await goTo(second, "throne", "crypt");
  await playUntil(second, () => use(second, DialogueKey).line !== undefined);
  const words = use(second, I18nKey).translate(shownWords(roomOf(second), use(second, DialogueKey).line));
  expect(words).toMatch(/Y mandan a \W?Zoë \{hero\}/);
  expect(onError).not.toHaveBeenCalled();
});

it("loads the save that was kept from the king's second phase, and wins from there", async () => {
  const engine = await start();
  await loadGame(engine, decodeSave(readFileSync(new URL("saves/boss.sav", import.meta.url))), saveOptions);
  expect([progress.name, find(engine.director.currentScene, King).phase]).toEqual(["Robin", 2]);
  await playUntil(engine, () => count("ember") > 0);
  expect(progress.hearts).toBeGreaterThan(0);
});

it("skips a conversation as far as its choice, and then to its end", async () => {
  const engine = await start();
  const [dialogue, input] = [use(engine, DialogueKey), use(engine, InputManagerKey)];
  const skip = async () => {
    input.command("skip");
    for (let frame = 0; frame < 10; frame++) await step(engine);
  };
  await playUntil(engine, () => dialogue.line !== undefined);
  input.clearAll();
  const { gold } = progress;
  await skip();
  expect(dialogue.choices).toHaveLength(3);
  dialogue.requests().choose(1);
  await step(engine);
  await skip();
  expect([dialogue.isRunning, progress.quest, progress.gold]).toEqual([false, "accepted", gold + 20]);
});
