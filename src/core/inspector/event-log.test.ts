import { describe, expect, it } from "vitest";
import { createTestEngine, defineEvent, InspectorKey, installInspector, Transform } from "../index.js";
import { inspected, script } from "./inspector.fixture.js";

const Hit = defineEvent("inspected:hit");
const settled = (promise) =>
  Promise.race([
    promise.then(
      () => "resolved",
      (error) => error.message,
    ),
    new Promise((resolve) => setTimeout(resolve, 0, "pending")),
  ]);

describe("the event log", () => {
  it("records bus, entity and scene events once each, on the loop's frame", async () => {
    const { events, scene, run, inspector } = await inspected();
    run(2);
    events.clearLog();
    const bat = scene.spawn("bat");
    bat.emit(Hit, 1);
    scene.emit(Hit);
    expect(events.getLog()).toEqual([
      { frame: 2, source: "bus", type: "entity:created", payload: { entity: { id: "1", name: "bat" } } },
      { frame: 2, source: "entity", type: Hit.name, targetId: "1", payload: 1 },
      { frame: 2, source: "scene", type: Hit.name, targetId: inspector.getSceneStack()[0].id, payload: null },
    ]);
  });

  it("copies a payload at the emit, with instances as short references", async () => {
    const { events, scene } = await inspected();
    const data = {
      damage: 1,
      scene,
      part: new Transform(),
      type: Transform,
      bag: new (class Bag {
        n = 1;
      })(),
    };
    scene.emit(Hit, data);
    data.damage = 2;
    events.getLog().at(-1).payload.damage = 3;
    const part = { component: "Transform" };
    expect(events.getLog().at(-1).payload).toEqual({
      damage: 1,
      scene: { name: "level" },
      part,
      type: part,
      bag: { _type: "Bag" },
    });
  });

  it("keeps the latest 500, or as many as it is told", async () => {
    const { events, scene } = await inspected();
    for (let i = 0; i < 1200; i++) scene.emit(Hit, i);
    expect(events.getLog().map(({ payload }) => payload)).toEqual(
      Array.from({ length: 500 }, (_, i) => 700 + i),
    );
    events.setCapacity(2);
    events.setCapacity(100);
    expect(() => events.setCapacity(NaN)).toThrow(/setCapacity.*NaN/);
    expect(events.getLog().map(({ payload }) => payload)).toEqual([1198, 1199]);
  });

  it("records nothing while it is off", async () => {
    const { events, scene } = await inspected();
    events.clearLog();
    for (const on of [false, true, true]) {
      events.setEnabled(on);
      scene.emit(Hit, on);
    }
    expect(events.getLog().map(({ payload }) => payload)).toEqual([true, true]);
  });

  it("skips resimulated frames, which count toward no deadline, as shown-only ones do not", async () => {
    const { events, scene, kernel } = await inspected();
    scene.spawn("a").add(script({ update: () => scene.spawn("b").emit(Hit) }));
    events.clearLog();
    const wait = events.waitFor(Hit.name, { withinFrames: 1 });
    kernel.frames.simulate(kernel.frames.sample(16), false);
    kernel.frames.present(16);
    expect(scene.findEntity("b")).toBeDefined();
    expect(events.getLog()).toEqual([]);
    expect(await settled(wait)).toBe("pending");
  });
});

describe("waitFor", () => {
  it("gives the earliest retained match without consuming it, by source if asked", async () => {
    const { events, scene } = await inspected();
    scene.emit(Hit, 1);
    scene.spawn("a").emit(Hit, 2);
    for (let i = 0; i < 2; i++) expect((await events.waitFor(Hit.name)).payload).toBe(1);
    expect((await events.waitFor(Hit.name, { source: "entity" })).payload).toBe(2);
  });

  it.each([-1, 1.5, NaN, Infinity, "3"])(
    "refuses withinFrames %s before it looks in the log",
    async (withinFrames) => {
      const { events } = await inspected();
      await expect(events.waitFor("scene:pushed", { withinFrames })).rejects.toThrow(/withinFrames must be/);
    },
  );

  it("refuses a token for a pattern, and an unknown source", async () => {
    const { events } = await inspected();
    await expect(events.waitFor(Hit)).rejects.toThrow(/pass its name/);
    await expect(events.waitFor("a", { source: "game" })).rejects.toThrow(/source must be/);
  });

  it("looks in the log alone with 0 frames", async () => {
    const { events } = await inspected();
    expect((await events.waitFor("scene:pushed", { withinFrames: 0 })).source).toBe("bus");
    await expect(events.waitFor("never", { withinFrames: 0 })).rejects.toThrow(/no "never" is in the log/);
  });

  it("rejects as its deadline frame ends, and never by the wall clock", async () => {
    const { events, run } = await inspected();
    run(5);
    const wait = events.waitFor("never", { withinFrames: 3 });
    run(2);
    expect(await settled(wait)).toBe("pending");
    run();
    expect(await settled(wait)).toMatch(/no "never" came within 3 frames/);
  });

  it("does not count the frame in which it was called", async () => {
    const { events, scene, run } = await inspected();
    let wait;
    scene
      .spawn("a")
      .add(script({ update: () => void (wait ??= events.waitFor("never", { withinFrames: 1 })) }));
    run();
    expect(await settled(wait)).toBe("pending");
    run();
    expect(await settled(wait)).toMatch(/within 1 frames/);
  });

  it("lets an event of the deadline frame's destroy flush win", async () => {
    const { events, scene, run } = await inspected();
    const wait = events.waitFor("entity:destroyed", { withinFrames: 1 });
    scene.spawn("a").destroy();
    run();
    expect((await wait).frame).toBe(1);
  });

  it("keeps a RegExp's flags and lastIndex", async () => {
    const { events, scene } = await inspected();
    scene.emit(Hit);
    const pattern = Object.assign(/INSPECTED/gi, { lastIndex: 5 });
    for (let i = 0; i < 2; i++) expect((await events.waitFor(pattern)).type).toBe(Hit.name);
    expect(pattern.lastIndex).toBe(5);
    await expect(events.waitFor(/hit/y, { withinFrames: 0 })).rejects.toThrow(/no \/hit\/y/);
  });

  it.each([
    ["turned off", ({ events }) => events.setEnabled(false)],
    ["was removed", ({ remove }) => remove()],
    ["was destroyed", ({ engine }) => engine.destroy()],
  ])("rejects, as do later ones, when the log can hear no more: %s", async (why, end) => {
    const engine = await createTestEngine();
    const remove = installInspector(engine.context);
    const { events } = engine.context.resolve(InspectorKey);
    const wait = events.waitFor("never");
    end({ events, remove, engine });
    await expect(wait).rejects.toThrow(why);
    await expect(events.waitFor("never")).rejects.toThrow(/waitFor/);
  });
});
