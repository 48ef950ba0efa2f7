import { describe, expect, it } from "vitest";
import { Entity, EntityPool } from "reprise";
import * as sequence from "../index.js";
import { Gauge, Guard, log, stage } from "../sequence.fixture.js";

const { bind, call, fork, parallel, pause, playTween, resume, wait, waitSignal, waitSteps, waitTween } =
  sequence;

const fill = [sequence.tweenTo(10 / 60, "linear", sequence.targetField(Gauge, "value"), 10)];
sequence.timeline("fill", fill, { clock: "fixed" });

describe("owners", () => {
  it("cancels a playback and its branches when the owner is destroyed", async () => {
    const { scene, play, step, logged, actor, state } = await stage();
    const owner = actor();
    const handle = play([parallel([[waitSteps(1), log("never")]])], { owner });
    step();
    owner.destroy();
    expect([state(handle), sequence.activeCount(scene)]).toEqual(["canceled", 0]);
    step(3);
    expect(logged).toEqual([]);
  });

  it("stops at the step that destroys the owner, or its parent", async () => {
    const { play, step, logged, actor, action } = await stage();
    const parent = actor();
    action("die", () => parent.destroy());
    play([call("die"), log("never")], { owner: parent.spawnChild("arm") });
    step(2);
    expect(logged).toEqual([]);
  });

  it("binds to one life of a pooled entity", async () => {
    class Spark extends Entity {
      onAcquire() {}
    }
    const { scene, play, step, action, state } = await stage();
    const pool = new EntityPool(scene, Spark);
    const [spark, seen] = [pool.acquire(), []];
    action("see", (_, ctx) => seen.push(ctx.entity("spark")));
    const owned = play([wait(9)], { owner: spark });
    play([call("see")], { bindings: { spark } });
    pool.release(spark);
    expect([pool.acquire(), state(owned)]).toEqual([spark, "canceled"]);
    const second = play([wait(9)], { owner: spark });
    step();
    expect([seen, state(second)]).toEqual([[undefined], "running"]);
    spark.destroy();
    expect(state(second)).toBe("canceled");
  });

  it("goes on while the owner is dormant, and never begins for one that is dead", async () => {
    const { play, step, logged, actor, state } = await stage();
    const [dormant, dead] = [actor(), actor()];
    dead.destroy();
    play([waitSteps(1), log("dormant")], { owner: dormant });
    expect(state(play([log("dead")], { owner: dead }))).toBe("canceled");
    dormant.setActive(false);
    step(2);
    expect(logged).toEqual(["dormant@2"]);
  });

  it("cancels by owner, counting each playback and branch once", async () => {
    const { scene, play, step, actor } = await stage();
    const owner = actor();
    play([parallel([[wait(9)], [parallel([[wait(9)]])]])], { owner });
    play([wait(9)], { owner });
    const others = [play([wait(9)]), play([wait(9)], { owner: actor() })];
    step();
    expect([owner, owner, undefined].map((each) => sequence.cancelOwnedBy(scene, each))).toEqual([5, 0, 0]);
    expect(sequence.playbacks(scene)).toEqual(others);
  });

  it("replaces only the playback on the same channel of the same owner", async () => {
    const { play, actor, state } = await stage();
    const [a, b] = [actor(), actor()];
    const slots = [
      [a, "move"],
      [a, "fade"],
      [b, "move"],
      [a],
      [undefined, "music"],
      [a, "move"],
      [a],
      [undefined, "music"],
    ];
    const handles = slots.map(([owner, channel]) => play([wait(9)], { owner, channel }));
    const replaced = handles.flatMap((handle, index) => (state(handle) === "running" ? [] : [index]));
    expect(replaced).toEqual([0, 4]);
  });
});

describe("pause", () => {
  it("keeps holders as a set, and resumes when the last lets go", async () => {
    const { scene, play, state } = await stage();
    const handle = play([wait(9)]);
    expect([undefined, "user", "menu"].map((holder) => pause(scene, handle, holder))).toEqual([
      true,
      false,
      false,
    ]);
    expect(["stranger", "user"].map((holder) => resume(scene, handle, holder))).toEqual([false, false]);
    expect(state(handle)).toBe("paused");
    expect([resume(scene, handle, "menu"), resume(scene, handle, "menu")]).toEqual([true, false]);
    sequence.cancel(scene, handle);
    expect([pause(scene, handle), resume(scene, handle)]).toEqual([false, false]);
  });

  it("resumes a wait from where it paused", async () => {
    const { scene, play, step, logged, status } = await stage();
    const handle = play([waitSteps(10), log("up")]);
    step(4);
    pause(scene, handle);
    step(100);
    resume(scene, handle);
    expect(status(handle).wakeAt).toBe(111);
    step(20);
    expect(logged).toEqual(["up@111"]);
  });

  it("runs what came due during the hold on the next tick, not inside resume", async () => {
    const { scene, play, step, logged } = await stage();
    const handles = [play([waitSteps(1), log("time")]), play([waitSignal("go"), log("signal")])];
    step();
    for (const handle of handles) pause(scene, handle);
    sequence.signal(scene, "go");
    step(5);
    for (const handle of handles) resume(scene, handle);
    expect(logged).toEqual([]);
    step();
    expect(logged).toEqual(["time@7", "signal@7"]);
  });

  it("tests a query afresh after the hold", async () => {
    const { scene, play, step, logged, actor } = await stage();
    sequence.registerQuery(scene, "guards", { include: [Guard] });
    const handle = play([sequence.waitQuery("guards", "any"), log("never")]);
    step();
    pause(scene, handle);
    const guard = actor().add(new Guard());
    step(2);
    guard.destroy();
    resume(scene, handle);
    step(2);
    expect(logged).toEqual([]);
  });

  it("stops a playback that pauses itself, and the branches that it has just forked", async () => {
    const { scene, play, step, logged, action, state } = await stage();
    action("hold", (_, ctx) => pause(scene, ctx.handle));
    const handle = play([fork([log("branch")]), call("hold"), log("parent")]);
    step(3);
    expect(sequence.playbacks(scene).map(state)).toEqual(["paused", "paused"]);
    resume(scene, handle);
    step();
    expect(logged).toEqual(["parent@4", "branch@4"]);
  });

  it("reaches branches and tweens, even one whose branch has ended, and keeps their own holds", async () => {
    const { scene, play, step, actor, state } = await stage();
    const it = actor();
    const handle = play([parallel([[wait(9)], [playTween("fill", bind("it"))]])], { bindings: { it } });
    step(3);
    const [, branch] = sequence.playbacks(scene);
    pause(scene, branch, "own");
    pause(scene, handle);
    step(5);
    expect(it.get(Gauge).value).toBeCloseTo(2);
    resume(scene, handle);
    step();
    expect(it.get(Gauge).value).toBeCloseTo(3);
    expect(state(branch)).toBe("paused");
  });

  it("frees a tween when the paused playback that started it is canceled", async () => {
    const { scene, play, step, actor } = await stage();
    const it = actor();
    const handle = play([playTween("fill", bind("it")), waitTween()], { bindings: { it } });
    step(3);
    pause(scene, handle);
    sequence.cancel(scene, handle);
    step(8);
    expect(it.get(Gauge).value).toBe(10);
  });
});

describe("playTween and waitTween", () => {
  async function waiting(params = undefined) {
    const world = await stage();
    const it = world.actor();
    const nodes = [playTween("fill", bind("it"), params), log("started"), waitTween(), log("on"), wait(9)];
    const handle = world.play(nodes, { bindings: { it } });
    world.step(2);
    return { ...world, it, handle, tween: world.status(handle).waitingTween };
  }

  it("starts a playback of its own at no cost, and resumes in the tick in which that completes", async () => {
    const { scene, step, logged, status, handle, tween, it } = await waiting();
    expect([status(tween).program, sequence.activeCount(scene)]).toEqual(["fill", 2]);
    step(12);
    expect(logged).toEqual(["started@1", "on@11"]);
    expect([status(handle).tweenOutcome, status(handle).waitingTween]).toEqual(["completed", undefined]);
    expect(it.get(Gauge).value).toBe(10);
  });

  it.each([
    ["canceled", ({ scene, tween }) => sequence.cancel(scene, tween)],
    ["canceled", ({ scene, it }) => sequence.cancelOwnedBy(scene, it)],
    ["replaced", ({ scene, it }) => sequence.cancelOwnedBy(scene, it, "replaced")],
    ["replaced", ({ play, it }) => play([], { owner: it, channel: "move" })],
    ["targetLost", ({ it }) => it.destroy()],
    ["canceled", ({ it }) => it.remove(Gauge)],
  ])("is told %s after %s", async (outcome, end) => {
    const world = await waiting({ channel: "move" });
    end(world);
    world.step();
    expect([world.status(world.handle).tweenOutcome, world.logged[1]]).toEqual([outcome, "on@3"]);
  });

  it("does not cancel the tween with the playback that started it", async () => {
    const { scene, state, handle, tween } = await waiting();
    sequence.cancel(scene, handle);
    expect(state(tween)).toBe("running");
  });

  it("passes its params on", async () => {
    const { step, logged } = await waiting({ mode: "pingPong", count: 2, speed: 2, delay: 3 / 60 });
    step(20);
    expect(logged[1]).toBe("on@14");
  });

  it("reports targetLost at once for a missing binding, and falls through with no playTween", async () => {
    const { play, step, logged, status } = await stage();
    const lost = play([playTween("fill", bind("nobody")), waitTween(), log("lost")]);
    const none = play([waitTween(), log("none")]);
    step();
    expect(logged).toEqual(["lost@1", "none@1"]);
    expect([status(lost).tweenOutcome, status(none).tweenOutcome]).toEqual(["targetLost", undefined]);
  });

  it("waits for the latest tween only, and knows how one that is already over ended", async () => {
    const { play, step, logged, status, actor } = await stage();
    const bindings = { it: actor() };
    play(
      [playTween("fill", bind("it"), { speed: 5 }), playTween("fill", bind("it")), waitTween(), log("a")],
      { bindings },
    );
    const late = play([playTween("fill", bind("it")), waitSteps(20), waitTween(), log("b")], { bindings });
    step(21);
    expect([logged, status(late).tweenOutcome]).toEqual([["a@11", "b@21"], "completed"]);
  });

  it("plays the newest version, on that program's clock, with the starter's budget", async () => {
    const { scene, play, step, logged, status, actor } = await stage();
    sequence.define("helper", [log("old")]);
    const handle = play([playTween("helper", bind("it")), waitTween()], {
      bindings: { it: actor() },
      budget: 2,
    });
    sequence.define("helper", [waitSteps(5), log("a"), log("b"), log("c")], { clock: "frame" });
    step();
    const tween = status(handle).waitingTween;
    step(5, 1);
    expect([logged, status(tween).fault]).toEqual([["a@6", "b@6"], "budgetExceeded"]);
    expect(sequence.currentStep(scene)).toBe(1);
  });

  it("faults with unregisteredTween", async () => {
    const { play, step, status } = await stage();
    const handle = play([playTween("undefined name", bind("nobody"))]);
    step();
    expect(status(handle).fault).toBe("unregisteredTween");
  });
});
