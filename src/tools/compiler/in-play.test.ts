// @own-process
import { expect, it } from "vitest";
import { moduleRecords } from "../../core/code/module-watch.js";
import { compiledModules } from "../../core/code/modules.js";
import * as core from "../../core/index.js";
import { checkpoint, restore } from "../../history/rewind/index.js";
import { loadGame, saveGame } from "../../history/save/index.js";
import { load } from "./both-ways.fixture.js";

globalThis.coreForTests = core;

it("rewinds a script that waits inside loops over a Map, a Set and a query", async () => {
  const { value: Room } = load(
    `const { Component, Scene, QueryCacheKey, wait } = coreForTests;
    class Mark extends Component {}
    return class extends Scene {
      name = "room";
      said = [];
      onEnter() {
        for (const name of ["x", "y", "z"]) this.spawn(name).add(new Mark());
        void this.script();
      }
      async script() {
        const map = new Map([["a", 1], ["b", 2], ["c", 3]]);
        for (const key of map.keys()) {
          await wait(0.1);
          this.said.push(key);
          if (key === "a") map.set("d", 4).delete("b");
        }
        for (const n of (function* () { yield* new Set([1, 2]).values(); })()) this.said.push(await wait(0.1) ?? n);
        for (const entity of this.context.resolve(QueryCacheKey).register([Mark])) {
          this.findEntity("y")?.destroy();
          await wait(0.1);
          this.said.push(entity.name);
        }
      }
    };`,
    { id: "in-play.js" },
  );
  const engine = await core.createTestEngine({ seed: 1 });
  const room = new Room();
  await engine.scenes.push(room);
  const checkpoints = Array.from({ length: 15 }, () => (core.advanceFrames(engine, 3), checkpoint(engine)));
  for (const from of checkpoints) {
    restore(engine, from);
    core.advanceFrames(engine, 60);
    expect(room.said.join("")).toBe("acd12xz");
  }
  engine.destroy();
});

const BUILDS = {
  "dice/dist/dice.js":
    "(function (out) { class Die {} out.Die = Die; })(module.exports); return module.exports;",
  "dice/lib/index.js": "class Die {} return { Die };",
};

it.each([Object.keys(BUILDS), Object.keys(BUILDS).reverse()])(
  "refuses a save of %s by its package where the program runs %s",
  async (saved, present) => {
    const use = (id) => {
      for (const other of Object.keys(BUILDS))
        [moduleRecords, compiledModules].forEach((all) => all.delete(other));
      return load(BUILDS[id], { id, isPackage: true }).value;
    };
    const { Die } = use(saved);
    const { value: Room } = load(`class Room extends coreForTests.Scene { name = "room"; } return Room;`);
    const engine = await core.createTestEngine({ seed: 1 });
    await engine.scenes.push(new Room());
    engine.scenes.active.die = new Die();
    const file = saveGame(engine);
    use(present);
    await expect(loadGame(engine, file)).rejects.toThrow(
      `other files of the package dice, such as ${present}`,
    );
    engine.destroy();
  },
);
