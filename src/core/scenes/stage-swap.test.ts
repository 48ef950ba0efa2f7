import { expect, it } from "vitest";
import { transient } from "../index.js";
import { describeStage, kernelOf, prepareStage } from "../internal.js";
import { deferred, fail, file, stageRig } from "./scenes.fixture.js";

async function rig() {
  const parts = await stageRig({ scenes: (make) => ({ a: make("a"), b: make("b"), c: make("c") }) });
  await parts.director.change("a", { data: 1 });
  await parts.director.change("b", { data: 2, suspendCurrent: true });
  await parts.director.preload("c", { data: 3 });
  await parts.scenes.push(parts.scene("bag"));
  await parts.scenes.push(transient(parts.scene("menu")));
  parts.drain();
  const kernel = kernelOf(parts.engine);
  const summary = () =>
    describeStage(kernel).map((each) => `${each.scene.name} ${each.place} ${each.data} ${each.state}`);
  return { ...parts, kernel, summary };
}

const PLACES = [
  "b director 2 active",
  "bag stack undefined active",
  "a retained 1 suspended",
  "c preloaded 3 ready",
];

it("installs fresh instances in the described places, with the wiring hooks alone", async () => {
  const { kernel, summary, drain, director, scenes, scene } = await rig();
  expect(summary()).toEqual(PLACES);
  const fresh = describeStage(kernel).map((each) => ({ ...each, scene: new each.scene.constructor() }));
  const prepared = await prepareStage(kernel, fresh);
  const pending = scenes.push(scene("late", { load: () => deferred().promise }));
  drain();
  prepared.install();
  expect(drain()).toMatch(/^menu.onExit.* b.init b.onEnter bag.init bag.onEnter a.init a.onEnter c.init$/);
  expect(summary()).toEqual(PLACES);
  await pending;
  await director.restore("a");
  expect(director.currentScene).toBe(fresh[2].scene);
  await director.change("c", { data: 3 });
  expect(director.currentScene).toBe(fresh[3].scene);
});

it("leaves the game as it was when preparing fails or is abandoned", async () => {
  const { kernel, summary, scene, files } = await rig();
  const counters = { ...kernel.counters };
  const placed = (extra) => ({
    scene: scene("new", { preload: [file("x")], ...extra }),
    place: "stack",
    data: 0,
  });
  await expect(prepareStage(kernel, [placed({}), placed({ load: fail("no") })])).rejects.toThrow("no");
  const prepared = await prepareStage(kernel, [placed({})]);
  prepared.abandon();
  expect(() => prepared.install()).toThrow(/Cannot install/);
  expect([summary(), files.loaded.size, kernel.counters]).toEqual([PLACES, 0, counters]);
});
