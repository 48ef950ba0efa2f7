import { describe, expect, it, vi } from "vitest";
import { Scene, SceneTimeKey, Transform, defineEvent } from "reprise";
import * as sequence from "../index.js";
import { Gauge, Guard, STEP_MS, freshName, log, stage } from "../sequence.fixture.js";
import { sequencerOf } from "./sequencer.js";

const { bind, call, loop, wait, waitQuery, waitSignal, waitSteps } = sequence;
const ticks = (scene) =>
  ["fixed", "frame", "presentation"].map((clock) => sequence.currentStep(scene, clock));

describe("waits on time", () => {
  it.each([
    [wait(0), 1],
    [wait(0.001), 1],
    [wait(2.4 / 60), 2],
    [wait(2.6 / 60), 3],
    [wait(1.5), 90],
    [waitSteps(0), 1],
    [waitSteps(1), 1],
    [waitSteps(7), 7],
  ])("%j lasts %i ticks", async (node, length) => {
    const { play, step, logged, status } = await stage();
    const handle = play([node, log("up")]);
    step();
    expect(status(handle).wakeAt).toBe(1 + length);
    step(100);
    expect(logged).toEqual([`up@${1 + length}`]);
  });

  it("converts seconds by the engine's fixed timestep", async () => {
    const { play, step, status } = await stage({ fixedTimestep: 1 / 10 });
    const handle = play([wait(1)]);
    step(1, 100);
    expect(status(handle).wakeAt).toBe(11);
  });

  it("converts frame and presentation waits by the nominal frame time, for later waits only", async () => {
    const { scene, play, step, status } = await stage();
    const other = await stage();
    const early = play([wait(1)], {}, "frame");
    step(1, 40);
    sequence.setNominalFrameTime(scene, 1 / 10);
    const late = [play([wait(1)], {}, "frame"), play([wait(1)], {}, "presentation")];
    const elsewhere = other.play([wait(1)], {}, "frame");
    step();
    other.step();
    expect([early, ...late].map((handle) => status(handle).wakeAt)).toEqual([61, 12, 12]);
    expect(other.status(elsewhere).wakeAt).toBe(61);
    for (const bad of [0, -1, NaN, Infinity])
      expect(() => sequence.setNominalFrameTime(scene, bad)).toThrow(/above 0/);
  });

  it("does the same work in a tick for 100,000 sleepers as for 100", async () => {
    async function touches(sleepers) {
      const { scene, step, actor } = await stage();
      sequence.registerQuery(scene, "guards", { include: [Guard] });
      const waits = [wait(600), waitSignal("never"), waitQuery("guards", "any")];
      const programs = waits.map((node) => sequence.define(freshName(), [node]));
      const owner = actor();
      for (let at = 0; at < sleepers; at++) sequence.play(scene, programs[at % 3], { owner });
      sequence.play(scene, sequence.define(freshName(), [loop(undefined, [waitSteps(1)])]));
      step();
      // Playbacks are reached through the slots, and waiters through the lists: count every read of either.
      let count = 0;
      const counted = (list) => new Proxy(list, { get: (target, key) => (count++, target[key]) });
      const machine = sequencerOf("test", scene);
      machine.table.slots = counted(machine.table.slots);
      for (const { lists } of [machine.clocks.fixed.sleepers, machine.listening, machine.watching.any]) {
        for (const [key, list] of lists) lists.set(key, counted(list));
      }
      step(100);
      return count;
    }
    const few = await touches(100);
    expect(few).toBeGreaterThan(0);
    expect(await touches(100_000)).toBe(few);
  });
});

describe("clocks", () => {
  it("ticks fixed once for each step, and the other two once for each frame", async () => {
    const { scene, step } = await stage();
    step(1, 3.1 * STEP_MS);
    expect(ticks(scene)).toEqual([3, 1, 1]);
    step(1, 1);
    expect(ticks(scene)).toEqual([3, 2, 2]);
    expect(sequence.currentStep(scene)).toBe(3);
    expect(() => sequence.currentStep(scene, "wall")).toThrow(/got "wall"/);
  });

  it("counts from the first call that takes the scene, and a second install changes nothing", async () => {
    const { engine, step } = await stage();
    const scene = new (class extends Scene {
      name = "late";
    })();
    await engine.scenes.push(scene);
    step(5);
    sequence.plugin(scene);
    step(2);
    sequence.plugin(scene);
    step();
    expect(ticks(scene)).toEqual([3, 3, 3]);
  });

  it("holds all three while the scene is paused, then goes on from where it was", async () => {
    const { scene, play, step, logged } = await stage();
    for (const clock of ["fixed", "frame", "presentation"]) play([waitSteps(5), log(clock)], {}, clock);
    step(3);
    scene.paused = true;
    step(3600);
    scene.paused = false;
    step(2);
    expect(logged).toEqual([]);
    step();
    expect(logged).toEqual(["fixed@6", "frame@6", "presentation@6"]);
  });

  it.each([
    [0, 0],
    [0.1, 2],
    [0.5, 10],
    [2, 40],
    [1.5, 30],
  ])(
    "at time scale %d, fixed and frame make %i ticks in 20 frames, and presentation 20",
    async (scale, expected) => {
      const { scene, step } = await stage();
      scene.timeScale = scale;
      step(20);
      expect(ticks(scene)).toEqual([expected, expected, 20]);
    },
  );

  it("holds a cutscene through a hitstop, while a presentation program still hears signals", async () => {
    const { scene, play, step, logged } = await stage();
    play([waitSteps(2), log("fixed")]);
    play([waitSignal("flash"), log("shown")], {}, "presentation");
    step();
    scene.use(SceneTimeKey).freezeFor(1);
    sequence.signal(scene, "flash");
    step(30);
    expect(logged).toEqual(["shown@2"]);
    step(40);
    expect(logged).toEqual(["shown@2", "fixed@3"]);
  });

  it("fires nothing of the old run when a scene is entered again", async () => {
    const { engine, scene, play, step, logged, actor } = await stage();
    play([waitSteps(3), log("old")], { owner: actor() });
    play([waitSteps(3), log("old")]);
    step();
    await engine.scenes.pop();
    await engine.scenes.push(scene);
    step(10);
    expect([logged, sequence.activeCount(scene), sequence.hasAction(scene, "log")]).toEqual([[], 0, false]);
  });
});

describe("signals", () => {
  it("wakes every waiter on the next fixed step, and counts them until then", async () => {
    const { scene, play, step, logged, status } = await stage();
    const handle = play([waitSignal("go"), log("a")]);
    play([waitSignal("go"), log("b")]);
    step(2);
    expect([status(handle).waitingFor, status(handle).wakeAt]).toEqual(["go", undefined]);
    expect([sequence.signal(scene, "go"), sequence.signal(scene, "go")]).toEqual([2, 2]);
    step(1, 1);
    expect([logged, sequence.waitingOn(scene, "go")]).toEqual([[], 2]);
    step();
    expect([logged, sequence.waitingOn(scene, "go")]).toEqual([["a@3", "b@3"], 0]);
    expect(() => sequence.signal(scene, "")).toThrow(/name must be/);
  });

  it("never runs one sequence in the step in which another raises the signal", async () => {
    const { scene, play, step, logged, action } = await stage();
    action("raise", () => sequence.signal(scene, "go"));
    play([waitSteps(1), call("raise")]);
    play([waitSignal("go"), log("woke")]);
    step(3);
    expect(logged).toEqual(["woke@3"]);
  });

  it("forgets a signal raised before the wait, even earlier in the same step", async () => {
    const { scene, play, step, logged, action } = await stage();
    action("raise", () => sequence.signal(scene, "go"));
    expect(sequence.signal(scene, "go")).toBe(0);
    play([waitSignal("go"), log("early")]);
    play([waitSteps(2), call("raise"), waitSignal("go"), log("late")]);
    step(9);
    expect(logged).toEqual(["early@4"]);
  });

  it("does not wake a waiter that is canceled before delivery", async () => {
    const { scene, play, step, logged } = await stage();
    const handle = play([waitSignal("go"), log("never")]);
    step();
    sequence.signal(scene, "go");
    sequence.cancel(scene, handle);
    play([wait(1), log("never")]);
    step(3);
    expect([logged, sequence.waitingOn(scene, "go")]).toEqual([[], 0]);
  });

  it("raises a signal for each event emitted on the scene itself, and only there", async () => {
    const { scene, play, step, logged, actor } = await stage();
    const Alarm = defineEvent("test:alarm");
    sequence.signalOnEvent(scene, "alarm", Alarm);
    play([loop(undefined, [waitSignal("alarm"), log("woke")])]);
    step();
    actor().emit(Alarm);
    step();
    scene.emit(Alarm);
    step();
    scene.emit(Alarm);
    step(2);
    expect(logged).toEqual(["woke@3", "woke@4"]);
    expect(() => sequence.signalOnEvent(scene, "", Alarm)).toThrow(/name must be/);
  });
});

describe("queries", () => {
  it("resumes at the start of the step after the last match has gone", async () => {
    const { scene, play, step, logged, actor, status } = await stage();
    const guards = [actor(), actor()];
    for (const guard of guards) guard.add(new Guard());
    sequence.registerQuery(scene, "guards", { include: [Guard] });
    const handle = play([waitQuery("guards", "empty"), log("clear")]);
    step(2);
    expect(status(handle)).toMatchObject({ waitingQuery: "guards", waitingCondition: "empty" });
    guards[0].destroy();
    step();
    guards[1].destroy();
    step(2);
    expect(logged).toEqual(["clear@4"]);
  });

  it("costs one step when the condition already holds", async () => {
    const { scene, play, step, logged, actor } = await stage();
    actor();
    sequence.registerQuery(scene, "actors", { include: [Transform, Gauge] });
    play([waitQuery("actors", "any"), log("a")]);
    step(3);
    expect(logged).toEqual(["a@2"]);
  });

  it("leaves out excluded entities, dormant ones and those of other scenes", async () => {
    const { engine, scene, play, step, logged, actor } = await stage();
    const overlay = new (class extends Scene {
      name = "overlay";
      pauseBelow = false;
    })();
    await engine.scenes.push(overlay);
    overlay.spawn("stranger").add(new Gauge());
    actor().setActive(false);
    const guard = actor();
    guard.add(new Guard());
    sequence.registerQuery(scene, "civilians", { include: [Gauge], exclude: [Guard] });
    play([waitQuery("civilians", "any"), log("found")]);
    step(4);
    guard.remove(Guard);
    step();
    expect(logged).toEqual(["found@5"]);
  });

  it("tests waiters against a replacement at the next step", async () => {
    const { scene, play, step, logged, actor } = await stage();
    actor();
    sequence.registerQuery(scene, "q", { include: [Guard] });
    play([waitQuery("q", "any"), log("a")]);
    step(3);
    sequence.registerQuery(scene, "q", { exclude: [Guard] });
    step();
    expect(logged).toEqual(["a@4"]);
  });

  it("faults with unregisteredQuery, and refuses a bad registration", async () => {
    const { scene, play, step, status } = await stage();
    const handle = play([waitQuery("q", "any")]);
    step();
    expect(status(handle).fault).toBe("unregisteredQuery");
    expect(() => sequence.registerQuery(scene, "", {})).toThrow(/name must be/);
    expect(() => sequence.registerQuery(scene, "q", [Guard])).toThrow(/descriptor must be an object/);
    expect(() => sequence.registerQuery(scene, "q", { include: ["Guard"] })).toThrow(/got "Guard"/);
    expect(sequence.hasQuery(scene, "q")).toBe(false);
    sequence.registerQuery(scene, "q", { include: [Guard] });
    expect(sequence.hasQuery(scene, "q")).toBe(true);
  });
});

describe("await", () => {
  async function awaiting(provider) {
    const world = await stage();
    const [name, it] = [freshName(), world.actor()];
    sequence.registerAwaitable(name, provider);
    const handle = world.play([sequence.await(name, bind("it"), "roar"), log("on")], { bindings: { it } });
    world.step(2);
    return { ...world, name, it, handle };
  }

  it("parks until the provider, asked at each fixed step, says that the work is over", async () => {
    const isPending = vi.fn(() => true);
    const { scene, step, logged, status, name, it, handle } = await awaiting({ isPending });
    expect(status(handle)).toMatchObject({ waitingAwaitable: name, waitingAwaitableEntity: it });
    expect(isPending.mock.calls).toEqual([
      [scene, it, "roar"],
      [scene, it, "roar"],
    ]);
    isPending.mockReturnValue(false);
    step();
    expect(logged).toEqual(["on@3"]);
  });

  it("carries on for work that never started, a missing binding and an entity that dies", async () => {
    expect((await awaiting({ isPending: () => false })).logged).toEqual(["on@1"]);
    const { play, step, logged, name, it } = await awaiting({ isPending: () => true });
    play([sequence.await(name, bind("nobody")), log("unbound")]);
    it.destroy();
    step();
    expect(logged).toEqual(["on@3", "unbound@3"]);
  });

  it("asks a replacement at the next step", async () => {
    const { step, logged, name } = await awaiting({ isPending: () => true });
    sequence.registerAwaitable(name, { isPending: () => false });
    step();
    expect(logged).toEqual(["on@3"]);
  });

  it("holds the work with the playback, once for all holders, and lets go on a cancel", async () => {
    const setPaused = vi.fn();
    const { scene, it, handle } = await awaiting({ isPending: () => true, setPaused });
    for (const change of [sequence.pause, sequence.resume]) {
      for (const holder of ["menu", "dialog"]) change(scene, handle, holder);
    }
    sequence.pause(scene, handle);
    sequence.cancel(scene, handle);
    expect(setPaused.mock.calls).toEqual(
      [true, false, true, false].map((paused) => [scene, it, "roar", paused]),
    );
  });

  it("goes on after a pause during which the work ended", async () => {
    let pending = true;
    const { scene, step, logged, handle } = await awaiting({ isPending: () => pending });
    sequence.pause(scene, handle);
    pending = false;
    step(3);
    sequence.resume(scene, handle);
    step();
    expect(logged).toEqual(["on@6"]);
  });

  it("faults for an unknown provider before it looks at the binding, and for one that throws", async () => {
    let asked = 0;
    const { play, step, status, handle } = await awaiting({ isPending: () => ++asked < 2 || asked.no.such });
    expect(status(handle).fault).toBe("actionError");
    const unknown = play([sequence.await("unknown", bind("nobody"))]);
    step();
    expect(status(unknown).fault).toBe("unregisteredAwaitable");
    expect(() => sequence.registerAwaitable("", { isPending: () => false })).toThrow(/name must be/);
    expect(() => sequence.registerAwaitable("p", {})).toThrow(/provider.isPending must be a function/);
  });
});

describe("eval", () => {
  it("steps from the tick that reaches it, with state for each playback and data resolved once", async () => {
    const { play, scene, step, logged } = await stage();
    const resolve = vi.fn(({ ticks }) => ticks);
    sequence.registerEvaluator("count", {
      resolve,
      newState: (_, data) => ({ left: data }),
      step: (_, cursor) => --cursor.state.left === 0,
    });
    const handle = play([sequence.eval("count", { ticks: 3 }), log("done")]);
    step();
    sequence.play(scene, sequence.programOf(scene, handle));
    expect(sequence.status(scene, handle).wakeAt).toBeUndefined();
    step(4);
    expect(logged).toEqual(["done@3", "done@4"]);
    expect(resolve).toHaveBeenCalledTimes(1);
  });

  it("passes the fixed timestep, or the frame's own time", async () => {
    const { play, step } = await stage();
    const seen = {};
    sequence.registerEvaluator("dt", { step: (_, cursor, dt) => ((seen[cursor.data] = dt), true) });
    for (const clock of ["fixed", "frame", "presentation"]) play([sequence.eval("dt", clock)], {}, clock);
    step(1, 25);
    expect(seen).toEqual({ fixed: 1 / 60, frame: 0.025, presentation: 0.025 });
  });

  it("takes a replacement at the next tick, and resolves again for it", async () => {
    const { play, step, logged } = await stage();
    sequence.registerEvaluator("swap", { resolve: () => "old", step: () => false });
    play([sequence.eval("swap"), log("done")]);
    step(2);
    sequence.registerEvaluator("swap", { resolve: () => "new", step: (_, cursor) => cursor.data === "new" });
    step();
    expect(logged).toEqual(["done@3"]);
  });

  it("faults for an unknown evaluator and for one that throws, and refuses a bad registration", async () => {
    const { play, step, status } = await stage();
    sequence.registerEvaluator("throws", { step: (_, cursor) => cursor.state.missing });
    const handles = [play([sequence.eval("unknown")]), play([sequence.eval("throws")])];
    step();
    expect(handles.map((handle) => status(handle).fault)).toEqual(["unregisteredEvaluator", "actionError"]);
    expect(() => sequence.registerEvaluator("", { step: () => true })).toThrow(/name must be/);
    expect(() => sequence.registerEvaluator("e", {})).toThrow(/evaluator.step must be a function/);
  });
});
