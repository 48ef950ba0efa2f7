import { describe, expect, it, vi } from "vitest";
import { Entity, EntityPool, Process, ProcessComponent, Sequence, TimerEntity } from "reprise";
import { fail, timeWorld } from "./time.fixture.js";

describe("Process", () => {
  it("completes on the step that reaches its duration, despite rounding", async () => {
    const { pc, frames } = await timeWorld();
    const delay = pc.run(Process.delay(0.25), { clock: "fixed" });
    frames(14);
    expect(delay.completed).toBe(false);
    frames();
    expect(delay.completed).toBe(true);
  });

  it("reports the overshoot in elapsed, and carries only that into a loop's next pass", async () => {
    const { pc, tick, log } = await timeWorld();
    const once = pc.run(Process.delay(0.75));
    const loop = pc.run(new Process({ duration: 0.75, loop: true, onComplete: () => log.push("done") }));
    tick(0.5, 2);
    expect([once.elapsed, loop.elapsed, loop.completed, log]).toEqual([1, 0.25, false, []]);
  });

  it("gives update dt and elapsed, and finishes when it returns true", async () => {
    const { pc, tick, log } = await timeWorld();
    pc.run(
      new Process({
        update: (dt, elapsed) => log.push([dt, elapsed]) === 2,
        onComplete: () => log.push("done"),
      }),
    );
    tick(0.5, 4);
    expect(log).toEqual([[0.5, 0.5], [0.5, 1], "done"]);
  });

  it("runs onCancel once, and only before completion", async () => {
    const { pc, tick, log } = await timeWorld();
    const make = (name) =>
      pc.run(
        new Process({ duration: 1, onCancel: () => log.push(name), onComplete: () => log.push("done") }),
      );
    const [early, late] = [make("early"), make("late")];
    early.cancel();
    early.cancel();
    tick(1);
    late.cancel();
    expect(log).toEqual(["early", "done"]);
  });

  it("does not complete when its last update cancels it", async () => {
    const { pc, tick } = await timeWorld();
    const onComplete = vi.fn();
    const process = pc.run(new Process({ duration: 1, update: () => process.cancel(), onComplete }));
    tick(1);
    expect(onComplete).not.toHaveBeenCalled();
  });

  it("holds while paused", async () => {
    const { pc, tick } = await timeWorld();
    const process = pc.run(new Process());
    process.pause();
    tick(1);
    process.resume();
    tick(0.5);
    expect(process.elapsed).toBe(0.5);
  });

  it("resolves toPromise on completion, on cancel, on reset and when already ended", async () => {
    const { pc, tick } = await timeWorld();
    const [done, cancelled, reset] = [1, 9, 9].map((seconds) => pc.run(Process.delay(seconds)));
    const settled = vi.fn();
    for (const process of [done, cancelled, reset]) process.toPromise().then(settled);
    await Promise.resolve();
    expect(settled).not.toHaveBeenCalled();
    tick(1);
    cancelled.cancel();
    reset._reset();
    await done.toPromise();
    expect(settled).toHaveBeenCalledTimes(3);
  });

  it.each([0, -1, NaN, Infinity])("refuses the duration %s everywhere", async (duration) => {
    const { pc } = await timeWorld();
    const slot = pc.slot({ duration: 1 }).start();
    const calls = {
      "new Process": () => new Process({ duration }),
      "Process.delay": () => Process.delay(duration),
      "Sequence.wait": () => new Sequence().wait(duration),
      "ProcessComponent.slot": () => pc.slot({ duration }),
      "ProcessSlot.start": () => pc.slot().start({ duration }),
      "ProcessSlot.restart": () => slot.restart({ duration }),
    };
    for (const [name, call] of Object.entries(calls)) {
      expect(call).toThrow(`${name}: duration must be a finite number above 0, got ${duration}.`);
    }
    expect(slot.running).toBe(true);
  });

  it("blames a throwing callback on its entity, once, and cancels nothing", async () => {
    const { pc, frames, errors } = await timeWorld();
    const process = pc.run(new Process({ update: fail }));
    expect(frames).toThrow("boom");
    expect(errors()).toEqual([{ kind: "Process callback", entity: "actor", scene: "stage", error: "boom" }]);
    expect(process.completed).toBe(false);
  });

  it("blames a throwing cancel hook outside a frame", async () => {
    const { pc, errors } = await timeWorld();
    expect(() => pc.slot({ cleanup: fail }).start().cancel()).toThrow("boom");
    expect(errors()).toMatchObject([{ kind: "Process slot callback", entity: "actor" }]);
  });

  it("hands the promise of an async callback to the boundary, from inside a sequence too", async () => {
    const { pc, scene, frames } = await timeWorld();
    const watch = vi.spyOn(scene._kernel.boundary, "watch");
    pc.run(new Sequence().then(Process.delay(0.01, async () => {})).build());
    frames();
    expect(watch).toHaveBeenCalledExactlyOnceWith(
      expect.any(Promise),
      expect.objectContaining({ entity: "actor" }),
    );
  });
});

describe("ProcessComponent", () => {
  it("cancels by tag on both clocks, slots included", async () => {
    const { pc } = await timeWorld();
    const tagged = [
      pc.run(new Process({ tags: ["own"] }), { tags: ["vfx"] }),
      pc.run(Process.delay(1, undefined, ["vfx"]), { clock: "fixed" }),
      pc.slot({ tags: ["vfx"] }).start(),
    ];
    pc.run(new Process());
    pc.cancel("vfx");
    expect([tagged.every((each) => each.completed), tagged[0].tags, pc.count]).toEqual([
      true,
      ["own", "vfx"],
      1,
    ]);
    pc.cancel();
    expect(pc.count).toBe(0);
  });

  it("keeps the first clock of a process that is run twice", async () => {
    const { pc, tick } = await timeWorld();
    const process = pc.run(pc.run(new Process(), { clock: "fixed" }));
    tick(0.02);
    expect(process.elapsed).toBe(1 / 60);
  });

  it("refuses what is no process, an unknown clock, and a process that runs elsewhere", async () => {
    const { pc, system } = await timeWorld();
    expect(() => pc.run(new Sequence())).toThrow(/ProcessComponent.run: expected a Process.*build\(\)/);
    expect(() => pc.run(new Process(), { clock: "physics" })).toThrow(/clock .* got "physics"/);
    expect(() => pc.run(new Process(), { tags: "vfx" })).toThrow(/tags must be an array/);
    expect(() => pc.run(system.add(new Process()))).toThrow(/already running elsewhere/);
    expect(pc.count).toBe(0);
  });

  it("pauses while its entity is dormant or it is disabled", async () => {
    const { pc, entity, tick } = await timeWorld();
    const process = pc.run(new Process());
    entity.setActive(false);
    tick(1);
    entity.setActive(true);
    pc.enabled = false;
    tick(1);
    pc.enabled = true;
    tick(0.5);
    expect(process.elapsed).toBe(0.5);
  });

  it("cancels processes and slots when its entity is destroyed, and runs no later ones", async () => {
    const { pc, entity, frames, log } = await timeWorld();
    pc.run(new Process({ onCancel: () => log.push("process") }));
    pc.slot({ cleanup: () => log.push("slot") }).start();
    entity.destroy();
    frames();
    expect([log, pc.run(new Process()).completed]).toEqual([["process", "slot"], true]);
  });

  it("drops a pooled entity's timers when it is released, even one that its cleanup starts", async () => {
    const { scene, tick, log } = await timeWorld();
    const pool = new EntityPool(
      scene,
      class extends TimerEntity {
        onAcquire() {}
      },
    );
    const member = pool.acquire();
    member.slot({ cleanup: () => member.run(Process.delay(1, () => log.push("stale"))) }).start();
    member.run(Process.delay(1, () => log.push("stale")));
    pool.release(member);
    pool.acquire().run(Process.delay(1, () => log.push("fresh")));
    tick(1);
    expect(log).toEqual(["fresh"]);
  });

  it("gives a chained timer the next tick, not this one again", async () => {
    const { pc, tick, log } = await timeWorld();
    const again = () => log.push(pc.run(Process.delay(0.1, again)));
    again();
    tick(1, 2);
    expect(log).toHaveLength(3);
  });

  it("does not grow while a dormant entity's slot is restarted", async () => {
    const { pc, entity } = await timeWorld();
    const slot = pc.slot();
    entity.setActive(false);
    for (let i = 0; i < 1000; i++) slot.restart();
    expect(pc._processes.frame.length).toBeLessThanOrEqual(64);
  });

  it("runs what was scheduled before its entity had a scene", async () => {
    const { entity, frames } = await timeWorld();
    frames();
    const child = new Entity();
    const process = child.add(new ProcessComponent()).run(Process.delay(0.01));
    entity.addChild("late", child);
    frames();
    expect(process.completed).toBe(true);
  });
});

describe("ProcessSlot", () => {
  it("is ready until started, reports its ratio, and can run again", async () => {
    const { pc, tick, log } = await timeWorld();
    const slot = pc.slot({
      duration: 1,
      onComplete: () => log.push("done"),
      cleanup: () => log.push("cleanup"),
    });
    expect([slot.completed, slot.running, slot.ratio]).toEqual([true, false, 0]);
    slot.start();
    tick(0.75);
    expect([slot.completed, slot.running, slot.ratio]).toEqual([false, true, 0.75]);
    tick(0.75);
    expect([slot.completed, slot.ratio, slot.elapsed, log]).toEqual([true, 1, 1.5, ["done", "cleanup"]]);
    expect(slot.start().ratio).toBe(0);
  });

  it("applies overrides to one run, and drops those given while it runs", async () => {
    const { pc, tick } = await timeWorld();
    const slot = pc.slot({ duration: 4, tags: ["base"] });
    slot.start({ duration: 1, tags: ["once"] }).start({ duration: 9 });
    expect(slot.tags).toEqual(["once"]);
    tick(1);
    expect([slot.completed, slot.tags]).toEqual([true, ["base"]]);
    slot.start();
    tick(1);
    expect(slot.ratio).toBe(0.25);
  });

  it("restarts with cleanup and without onComplete, and keeps its clock", async () => {
    const { pc, tick, log } = await timeWorld();
    const slot = pc.slot({ duration: 1, clock: "fixed", cleanup: () => log.push("cleanup") });
    slot.onComplete(() => log.push("done")).start();
    slot.restart({ clock: "frame" });
    tick(0.02);
    expect([slot.elapsed, log]).toEqual([1 / 60, ["cleanup"]]);
  });

  it("never completes while it loops", async () => {
    const { pc, tick, log } = await timeWorld();
    const slot = pc.slot({ duration: 1, loop: true, onComplete: () => log.push("done") }).start();
    tick(0.75, 3);
    expect([slot.running, slot.ratio, log]).toEqual([true, 0.25, []]);
  });

  it("can be started from its own onComplete, and restarted from its last update", async () => {
    const { pc, tick, log } = await timeWorld();
    const slot = pc.slot({ duration: 1, onComplete: () => log.push(slot.start()) }).start();
    const stubborn = pc
      .slot({ duration: 1, update: () => void stubborn.restart(), onComplete: fail })
      .start();
    tick(1, 3);
    expect([log.length, stubborn.running]).toEqual([3, true]);
  });

  it("is cancelled for good by removeSlot, which refuses a foreign or removed one", async () => {
    const { pc, scene } = await timeWorld();
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const timers = scene.spawn(TimerEntity);
    const slot = timers.slot({ duration: 1 }).start();
    expect([pc.removeSlot(slot), slot.running]).toEqual([false, true]);
    expect([timers.removeSlot(slot), timers.removeSlot(slot), slot.start().running]).toEqual([
      true,
      false,
      false,
    ]);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("was removed"));
    warn.mockRestore();
  });
});
