import { describe, expect, it } from "vitest";
import { Entity, EntityPool, Process } from "reprise";
import { Meter, Stage, timeWorld } from "./time.fixture.js";

describe("SceneTime", () => {
  it("multiplies the scene's scale by each channel's winner, and never writes the base scales", async () => {
    const { scene, time, entity } = await timeWorld();
    scene.timeScale = 2;
    time.scaleBy(0.5, { key: "a" });
    time.scaleBy(0.25, { key: "b" });
    time.scaleEntityBy(entity, 3);
    expect([time.effectiveScale, scene.timeScale, entity.timeScale]).toEqual([0.25, 2, 1]);
  });

  it("lets the latest request of a channel win, and the older ones return", async () => {
    const { time } = await timeWorld();
    const [first, second, third] = [0.5, 0.25, 4].map((factor) => time.scaleBy(factor, { key: "slow" }));
    expect([time.effectiveScale, first.active]).toEqual([4, true]);
    second.release();
    expect(time.effectiveScale).toBe(4);
    third.release();
    third.release();
    expect([time.effectiveScale, third.active]).toEqual([0.5, false]);
  });

  it("gives each unkeyed request a channel of its own", async () => {
    const { time } = await timeWorld();
    time.scaleBy(0.5);
    time.scaleBy(0.5);
    expect(time.effectiveScale).toBe(0.25);
  });

  it("ages requests on raw time at the start of a frame, hidden ones too", async () => {
    const { time, tick } = await timeWorld();
    const hidden = time.scaleBy(0.5, { key: "k", for: 0.1 });
    const freeze = time.freezeFor(0.3, { key: "k" });
    tick(0.1, 2);
    expect([hidden.active, time.isFrozen, time.elapsed, time.fixedElapsed]).toEqual([false, true, 0, 0]);
    tick(0.1);
    expect([freeze.active, time.isFrozen, time.elapsed]).toEqual([false, false, 0.1]);
  });

  it("holds its effects and clocks while a scene above pauses it", async () => {
    const { engine, time, tick } = await timeWorld();
    const slow = time.scaleBy(0.5, { for: 0.2 });
    await engine.scenes.push(new Stage());
    tick(1, 3);
    expect([slow.active, time.elapsed, time.fixedElapsed]).toEqual([true, 0, 0]);
  });

  it("adds elapsed once per frame and fixedElapsed once per step", async () => {
    const { time, tick, entity } = await timeWorld();
    time.scaleBy(0.5, { excludeUpdates: [entity] });
    tick(0.01);
    expect([time.elapsed, time.fixedElapsed]).toEqual([0.005, 0]);
    tick(0.01);
    expect([time.elapsed, time.fixedElapsed]).toEqual([0.01, 1 / 120]);
  });

  it("returns an inactive handle for a request of no duration", async () => {
    const { time, entity } = await timeWorld();
    const handles = [time.freezeFor(0), time.scaleBy(2, { for: 0 }), time.freezeEntityFor(entity, 0)];
    expect(handles.map((handle) => handle.active)).toEqual([false, false, false]);
    expect(time.effectiveScaleForUpdates(entity)).toBe(1);
  });

  it("keeps an excluded entity's components and processes running, under the other channels", async () => {
    const { scene, time, entity, pc, tick } = await timeWorld();
    const [mine, other] = [entity.add(new Meter()), scene.spawn().add(new Meter())];
    const process = pc.run(new Process());
    time.freezeFor(1, { excludeUpdates: [entity] });
    time.scaleBy(0.5);
    tick(0.1);
    expect([mine.frame, process.elapsed, other.frame, time.effectiveScale]).toEqual([0.05, 0.05, 0, 0]);
  });

  it("keeps entity channels apart per target, and composes entity.timeScale on top", async () => {
    const { scene, time, entity, tick } = await timeWorld();
    const other = scene.spawn();
    const meter = entity.add(new Meter());
    entity.timeScale = 4;
    time.scaleBy(0.5, { key: "k" });
    time.scaleEntityBy(entity, 9, { key: "k" });
    time.scaleEntityBy(entity, 0.25, { key: "k" });
    time.scaleEntityBy(other, 2, { key: "k" });
    tick(0.1);
    expect([entity, other].map((each) => time.effectiveScaleForUpdates(each))).toEqual([0.125, 1]);
    expect([meter.frame, time.effectiveScale]).toEqual([0.05, 0.5]);
  });

  it("expires an entity's freeze while that entity is dormant", async () => {
    const { time, entity, tick } = await timeWorld();
    time.freezeEntityFor(entity, 0.1);
    expect(time.effectiveScaleForUpdates(entity)).toBe(0);
    entity.setActive(false);
    tick(0.1);
    expect(time.effectiveScaleForUpdates(entity)).toBe(1);
  });

  it("ends entity requests and exclusions with the life that they were made for", async () => {
    const { scene, time } = await timeWorld();
    const pool = new EntityPool(
      scene,
      class extends Entity {
        onAcquire() {}
      },
    );
    const member = pool.acquire();
    const own = time.scaleEntityBy(member, 3, { label: "haste" });
    time.scaleBy(0.5, { excludeUpdates: [member] });
    pool.release(member);
    expect(pool.acquire()).toBe(member);
    expect([own.active, time.effectiveScaleForUpdates(member), time.activeLabels]).toEqual([false, 0.5, []]);
  });

  it("labels requests by label, or else by key", async () => {
    const { time, entity } = await timeWorld();
    time.scaleBy(0.5, { key: "slow" });
    time.freezeFor(1, { key: "slow", label: "Parry" });
    time.freezeEntityFor(entity, 1, { key: "stun" });
    time.scaleBy(2);
    expect(time.activeLabels).toEqual(["slow", "Parry", "stun"]);
  });

  it("releases every request when the scene exits", async () => {
    const { engine, time, entity } = await timeWorld();
    const handles = [time.scaleBy(0.5), time.scaleEntityBy(entity, 2)];
    await engine.scenes.pop();
    expect([...handles, time.freezeFor(1)].some((handle) => handle.active)).toBe(false);
  });

  it.each([
    [(time) => time.scaleBy(0), /scaleBy: factor .* got 0\. .*freezeFor/],
    [(time) => time.scaleBy(NaN), /factor .* got NaN/],
    [(time) => time.scaleBy(2, { for: -1 }), /for .* got -1/],
    [(time) => time.freezeFor(Infinity), /freezeFor: duration .* got Infinity/],
    [(time) => time.freezeFor(1, { excludeUpdates: [null] }), /expected an entity, got null/],
    [(time, entity) => time.freezeFor(1, { excludeUpdates: entity }), /must be an array/],
    [(time, entity) => time.scaleEntityBy(entity, -2), /scaleEntityBy: factor .* got -2/],
    [(time) => time.freezeEntityFor(undefined, 1), /freezeEntityFor: expected an entity/],
  ])("refuses a bad request and changes nothing (%#)", async (request, message) => {
    const { time, entity } = await timeWorld();
    expect(() => request(time, entity)).toThrow(message);
    expect(time.effectiveScaleForUpdates(entity)).toBe(1);
  });
});
