import { advanceFrames, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { RigidBodyComponent } from "reprise/physics";
import { checkpoint, checksum, playReplay, record, restore, syncTest } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { TilemapComponent } from "reprise/tilemap";
import { expect, it, onTestFinished, vi } from "vitest";
import startGame, { createEngine } from "./game.js";
import { foxOf } from "./hero.js";
import { Story } from "./story.js";

async function start(index) {
  const engine = await startGame(createEngine(), index);
  onTestFinished(() => engine.destroy());
  return { engine, level: engine.scenes.active, input: engine.context.resolve(InputManagerKey) };
}

function press(input, keys) {
  for (const [action, held] of Object.entries(keys)) input.setActionHeld(action, held);
}

const hop = (input) => (frame) => press(input, { right: true, jump: frame % 45 < 20 });

it("topples the stack of crates under a hero who only runs", async () => {
  const { engine, level, input } = await start(0);
  const top = level
    .findEntities({ name: "Crate" })
    .find((crate) => crate.get(Transform).position.x < 384)
    .get(Transform);
  const { y } = top.position;
  advanceFrames(engine, 60);
  expect(top.position.y).toBeCloseTo(y, -0.5);
  press(input, { right: true });
  advanceFrames(engine, 300);
  expect(top.position.y).toBeGreaterThan(y + 20);
});

it.each([
  [0, 424, 136],
  [1, 264, 120],
])("empties a bumped block in level %i, until that is rewound", async (index, x, y) => {
  const { engine, level, input } = await start(index);
  const tile = () => level.findByKey("map").get(TilemapComponent).getTileAt(x, y, "Ground");
  foxOf(level)
    .entity.get(RigidBodyComponent)
    .setPosition(x, y + 45);
  advanceFrames(engine, 20);
  const [before, full] = [checkpoint(engine), tile()];
  press(input, { jump: true });
  advanceFrames(engine, 30);
  expect([tile(), foxOf(level).coins]).toEqual([full + 1, 1]);
  restore(engine, before);
  expect([tile(), foxOf(level).coins]).toEqual([full, 0]);
});

it.each([0, 1, 2])(
  "passes the sync test in level %i",
  async (index) => {
    const { engine, input } = await start(index);
    syncTest(engine, { frames: 240, input: hop(input) });
    expect(engine.loop.frameCount).toBe(240);
  },
  120_000,
);

it.each([0, 1])(
  "goes on from a save of level %i as it would have, in play and in the cutscene",
  async (index) => {
    const game = await start(index);
    for (const isEnding of [false, true]) {
      const goal = game.level.findByKey("goal").get(Transform).position;
      if (isEnding) foxOf(game.level).home = goal.add({ x: -40, y: -4 });
      if (isEnding) foxOf(game.level).downFor = 2;
      const run = ({ engine, input }, frames) => {
        for (let frame = 0; frame < frames; frame++) {
          hop(input)(frame);
          advanceFrames(engine, 1);
        }
        return checksum(engine);
      };
      run(game, isEnding ? 60 : 150);
      expect(foxOf(game.level).isWatching).toBe(isEnding);
      const other = await start();
      await loadGame(other.engine, JSON.parse(JSON.stringify(saveGame(game.engine))));
      expect(run(other, 90)).toBe(run(game, 90));
    }
  },
);

it("rewinds and loads the cutscene in every part of its script", async () => {
  const [{ engine, level }, other] = [await start(2), await start()];
  const goal = level.findByKey("goal");
  const story = goal.get(Story);
  Object.assign(foxOf(level), { home: goal.get(Transform).position.add({ x: -40, y: -4 }), downFor: 2 });
  const lines = new Set();
  for (let stretch = 0; stretch < 12 && !story.isOver; stretch++) {
    const [before, file, line] = [checkpoint(engine), JSON.stringify(saveGame(engine)), story.line];
    advanceFrames(engine, 50);
    const sum = checksum(engine);
    restore(engine, before);
    expect(story.line).toBe(line);
    await loadGame(other.engine, JSON.parse(file));
    for (const each of [engine, other.engine]) advanceFrames(each, 50);
    expect([checksum(engine), checksum(other.engine)]).toEqual([sum, sum]);
    lines.add(story.line);
  }
  expect([...lines]).toEqual(["", "THREE HILLS, AND NOT ONE MISTAKE...", "THAT I REMEMBER. OH, TAKE IT."]);
  expect(other.engine.scenes.active.findByKey("goal").get(Story).isOver).toBe(true);
});

it("replays a game in which a menu changed the level", async () => {
  const { engine, input } = await start(0);
  const recorder = record(engine);
  press(input, { right: true });
  input.command("go", { index: 2, coins: 0 });
  advanceFrames(engine, 2);
  await vi.waitFor(() => expect(engine.scenes.active.start.index).toBe(2));
  advanceFrames(engine, 90);
  const other = await start(0);
  await playReplay(other.engine, recorder.stop());
  expect(checksum(other.engine)).toBe(checksum(engine));
});

it("carries the hero on a lift, drops it through, and brings it back to the last flag", async () => {
  const { engine, level, input } = await start(0);
  const fox = foxOf(level);
  const { x, y } = level.findEntities({ name: "Lift" })[0].get(Transform).position;
  fox.entity.get(RigidBodyComponent).setPosition(x, y - 14);
  advanceFrames(engine, 135);
  expect(fox.position.x - x).toBeCloseTo(112, -1);
  press(input, { down: true });
  advanceFrames(engine, 60);
  expect(fox.downFor).toBeDefined();
  advanceFrames(engine, 180);
  expect([fox.downFor, Math.round(fox.position.x)]).toEqual([undefined, 1176]);
});

it("skips the cutscene to the same ending", async () => {
  const endingOf = async (isSkipped) => {
    const { engine, level, input } = await start(2);
    const goal = level.findByKey("goal");
    Object.assign(foxOf(level), { home: goal.get(Transform).position.add({ x: -40, y: -4 }), downFor: 2.5 });
    advanceFrames(engine, 20);
    if (isSkipped) input.command("skip");
    advanceFrames(engine, isSkipped ? 15 : 480);
    const { isOver, line, bars } = goal.get(Story);
    return { isOver, line, bars, prize: goal.get(Transform).position };
  };
  expect(await endingOf(true)).toEqual({ ...(await endingOf(false)), isOver: true });
});
