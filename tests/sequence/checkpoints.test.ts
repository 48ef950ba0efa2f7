import { describe, expect, it } from "vitest";
import { Phase, Scene, System, SystemSchedulerKey, advanceFrames, createTestEngine } from "reprise";
import { checkpoint, checksum, restore } from "reprise/rewind";
import * as sequence from "reprise/sequence";
import { Gauge, Stage, freshName, log, stage } from "../../src/gameplay/sequence/sequence.fixture.js";

const { call, tweenTo, waitSteps } = sequence;

describe("checkpoints", () => {
  it("brings back a timeline in mid-pass, its destroyed owner, and the handle", async () => {
    const { engine, step, actor, animate, state } = await stage();
    const gauge = actor().get(Gauge);
    const spec = [
      tweenTo(0.1, "backOut", sequence.targetField(Gauge, "value"), 9),
      tweenTo(0.1, "linear", "color.a", 0),
    ];
    const handle = animate(gauge.entity, spec, { mode: "pingPong" });
    step(3);
    const saved = checkpoint(engine);
    function play() {
      const frames = Array.from({ length: 40 }, () => (step(1, 11), [gauge.value, checksum(engine)]));
      gauge.entity.destroy();
      step();
      return [frames, state(handle)];
    }
    const first = play();
    restore(engine, saved);
    expect(state(handle)).toBe("running");
    expect(play()).toEqual(first);
    expect(first[1]).toBe("canceled");
  });

  it("takes state that no walk can reach through save and load, any number of times", async () => {
    const { engine, play, step, logged } = await stage();
    const counter = (box) => ({ next: () => --box.left, box: () => box });
    sequence.registerEvaluator("closure", {
      newState: (_, left) => counter({ left }),
      step: (_, cursor) => cursor.state.next() === 0,
      save: (state) => state.box(),
      load: (_program, _data, box) => counter(box),
    });
    play([sequence.eval("closure", 5), log("done")]);
    step(2);
    const [saved, sum] = [checkpoint(engine), checksum(engine)];
    for (let round = 0; round < 3; round++) {
      step(6);
      restore(engine, saved);
      expect(checksum(engine)).toBe(sum);
    }
    expect(logged).toEqual(["done@5", "done@5", "done@5"]);
  });

  it("brings back the action that was registered then, and the version that was running", async () => {
    const { engine, scene, step, action, logged } = await stage();
    const name = freshName();
    action("say", (_, ctx) => logged.push(`first ${ctx.args}`));
    sequence.play(scene, sequence.define(name, [waitSteps(1), call("say", "v1")]));
    const saved = checkpoint(engine);
    sequence.define(name, [call("say", "v2")]);
    action("say", (_, ctx) => logged.push(`second ${ctx.args}`));
    step(2);
    restore(engine, saved);
    step(2);
    expect(logged).toEqual(["second v1", "first v1"]);
  });

  it("hashes a program by name and content, not by version", async () => {
    async function sumOf(name, ticks) {
      const { engine, scene } = await stage();
      sequence.play(scene, sequence.define(name, [waitSteps(ticks)]));
      return checksum(engine);
    }
    const sums = [await sumOf("a", 1), await sumOf("a", 1), await sumOf("a", 2), await sumOf("b", 1)];
    expect([sums[0] === sums[1], new Set(sums).size]).toEqual([true, 3]);
  });

  it("undoes its own installation, and repeats one made in the middle of a step", async () => {
    const engine = await createTestEngine({ seed: 1 });
    const scene = new Stage();
    await engine.scenes.push(scene);
    const program = sequence.define(freshName(), [waitSteps(9)]);
    class Starter extends System {
      phase = Phase.FixedUpdate;
      update = () => sequence.play(scene, program);
    }
    engine.context.resolve(SystemSchedulerKey).add(new Starter());
    const [saved, before] = [checkpoint(engine), checksum(engine)];
    advanceFrames(engine, 3);
    const after = checksum(engine);
    restore(engine, saved);
    expect(checksum(engine)).toBe(before);
    advanceFrames(engine, 3);
    expect(checksum(engine)).toBe(after);
  });

  it("is not changed by a view's questions, nor by a transient scene's playbacks", async () => {
    class Menu extends Scene {
      static transient = true;
      name = "menu";
      pauseBelow = false;
    }
    async function sumOf(isWatched) {
      const engine = await createTestEngine({ seed: 1 });
      const [scene, menu] = [new Stage(), new Menu()];
      await engine.scenes.push(scene);
      if (isWatched) {
        class View extends System {
          phase = Phase.Render;
          update = () => sequence.playbacks(scene);
        }
        engine.context.resolve(SystemSchedulerKey).add(new View());
        await engine.scenes.push(menu);
        sequence.play(menu, sequence.timeline("menu.fade", [tweenTo(0.03, "linear", "color.a", 0)]), {
          owner: menu.spawn(),
        });
      }
      advanceFrames(engine, 3);
      if (isWatched) expect(sequence.activeCount(menu)).toBe(0);
      return checksum(engine);
    }
    expect(await sumOf(true)).toBe(await sumOf(false));
  });
});
