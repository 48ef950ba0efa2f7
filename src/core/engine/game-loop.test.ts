import { describe, expect, it, vi } from "vitest";
import { advanceFrames, Phase, System, SystemSchedulerKey } from "reprise";
import { fail, probe, startWorld } from "../world/world.fixture.js";

function system(phase, update, members = {}) {
  class Probe extends System {}
  return Object.assign(new Probe(), { phase, update }, members);
}

async function start(config?) {
  const world = await startWorld(config);
  const scheduler = world.engine.context.resolve(SystemSchedulerKey);
  const log = [];
  const note = (phase, label = phase, members = {}) => {
    const made = system(phase, () => void log.push(label), members);
    scheduler.add(made);
    return made;
  };
  return { ...world, scheduler, log, note };
}

describe("a frame", () => {
  it("runs the six phases in order, and flushes destruction last", async () => {
    const { engine, scene, log, note } = await start();
    for (const phase of Object.values(Phase).reverse()) note(phase);
    scene
      .spawn("e")
      .add(probe({ onDestroy: () => log.push("flush") }))
      .entity.destroy();
    advanceFrames(engine, 1);
    expect(log).toEqual([
      "earlyUpdate",
      "fixedUpdate",
      "update",
      "lateUpdate",
      "render",
      "endOfFrame",
      "flush",
    ]);
  });

  it("of 1000/60 ms runs exactly one fixed step, for an hour", async () => {
    const { engine, scheduler } = await start();
    let wrong = 0;
    for (let frame = 1; frame <= 216_000; frame++) {
      engine.loop.tick(1000 / 60);
      if (scheduler.fixedStepIndex !== frame) wrong++;
    }
    expect([wrong, engine.loop.frameCount]).toEqual([0, 216_000]);
  });

  it("carries left-over time, runs no step for 0, and drops what is past five steps", async () => {
    const { engine, scheduler } = await start({ fixedTimestep: 0.01 });
    const after = (dtMs) => (
      engine.loop.tick(dtMs),
      [scheduler.fixedStepIndex, engine.loop.interpolationAlpha]
    );
    expect([0, 4, 21, 1000, 0].map(after)).toEqual(
      [
        [0, 0],
        [0, 0.4],
        [2, 0.5],
        [7, 0.5],
        [7, 0.5],
      ].map(([steps, alpha]) => [steps, expect.closeTo(alpha)]),
    );
  });

  it.each([NaN, -1, Infinity])("refuses a dtMs of %d", async (dtMs) => {
    const { engine } = await start();
    expect(() => engine.loop.tick(dtMs)).toThrow(
      `GameLoop.tick: dtMs must be a finite number >= 0, got ${dtMs}.`,
    );
    expect(engine.loop.isRunning).toBe(true);
  });

  it("finishes the running phase on stop, and skips the rest, further fixed steps included", async () => {
    const { engine, scheduler, log, note } = await start();
    scheduler.add(system(Phase.FixedUpdate, () => engine.loop.stop()));
    note(Phase.FixedUpdate);
    note(Phase.Update);
    advanceFrames(engine, 2, 50);
    expect(log).toEqual(["fixedUpdate"]);
  });

  it("cannot be started from inside another", async () => {
    const { engine, scheduler } = await start();
    scheduler.add(system(Phase.Update, () => expect(() => engine.loop.tick(1)).toThrow(/already running/)));
    advanceFrames(engine, 2);
    expect(engine.loop.frameCount).toBe(2);
  });

  it("comes from an attached ticker until the loop stops", async () => {
    const { engine } = await start();
    const stop = vi.fn();
    let tick;
    engine.loop.attachTicker((callback) => ((tick = callback), stop));
    tick(16);
    engine.destroy();
    expect([engine.loop.frameCount, stop.mock.calls.length]).toEqual([1, 1]);
  });
});

describe("SystemScheduler", () => {
  it("orders by priority, then by add order, around components at 1000, and skips what is disabled", async () => {
    const { engine, scene, log, note } = await start();
    scene.spawn("e").add(probe({ update: () => log.push("component") }));
    for (const [label, priority] of [
      ["late", 1001],
      ["a", 0],
      ["b", 0],
      ["first", -1],
    ])
      note(Phase.Update, label, { priority });
    note(Phase.Update, "off", { enabled: false });
    advanceFrames(engine, 1);
    expect(log).toEqual(["first", "a", "b", "component", "late"]);
  });

  it("first runs a system added in play at the next start of its phase", async () => {
    const { engine, scheduler, log, note } = await start();
    const adder = system(Phase.Update, () => {
      for (const phase of [Phase.EarlyUpdate, Phase.Update, Phase.Render]) note(phase);
      scheduler.remove(adder);
    });
    scheduler.add(adder);
    advanceFrames(engine, 2);
    expect(log).toEqual(["render", "earlyUpdate", "update", "render"]);
  });

  it("does not run a system removed in its own phase, and leaves an earlier list as it was", async () => {
    const { engine, scheduler, log, note } = await start();
    scheduler.add(system(Phase.LateUpdate, () => scheduler.remove(removed)));
    const removed = note(Phase.LateUpdate, "removed", {
      onRegister: () => log.push("in"),
      onUnregister: () => log.push("out"),
    });
    const before = scheduler.getSystems(Phase.LateUpdate);
    advanceFrames(engine, 1);
    expect([log, before.includes(removed), scheduler.getSystems(Phase.LateUpdate).includes(removed)]).toEqual(
      [["in", "out"], true, false],
    );
  });

  it("says which phase and which step is running", async () => {
    const { engine, scheduler, log } = await start();
    scheduler.add(
      system(Phase.FixedUpdate, () => log.push([scheduler.currentPhase, scheduler.fixedStepIndex])),
    );
    advanceFrames(engine, 1, 34);
    expect([log, scheduler.currentPhase, scheduler.fixedStepIndex]).toEqual([
      [
        ["fixedUpdate", 1],
        ["fixedUpdate", 2],
      ],
      null,
      2,
    ]);
  });

  it("attributes a system's throw", async () => {
    const { engine, scheduler, errors } = await start();
    scheduler.add(system(Phase.Render, () => fail()));
    expect(() => advanceFrames(engine, 1)).toThrow("boom");
    expect([errors(), scheduler.currentPhase]).toEqual([[{ kind: "System Probe", error: "boom" }], null]);
  });
});
