import { describe, expect, it } from "vitest";
import * as sequence from "../index.js";
import { log, stage } from "../sequence.fixture.js";

const { bind, call, emit, fork, join, loop, parallel, wait, waitSignal, waitSteps } = sequence;

describe("play", () => {
  it("runs the first instruction on the next tick, and calls and emissions cost none", async () => {
    const { play, step, logged, status } = await stage();
    const handle = play([log("a"), emit("b"), log("c")]);
    expect(logged).toEqual([]);
    expect(status(handle)).toMatchObject({ state: "running", pc: 0, wakeAt: 1, branches: 0, joining: false });
    step();
    expect(logged).toEqual(["a@1", "!b@1", "c@1"]);
    expect(status(handle).state).toBe("completed");
  });

  it("waits for the next tick even when an action starts it", async () => {
    const { play, step, logged, action } = await stage();
    action("start", () => play([log("inner")]));
    play([call("start")]);
    step(2);
    expect(logged).toEqual(["inner@2"]);
  });

  it("completes an empty program on its first tick", async () => {
    const { play, step, state } = await stage();
    const handle = play([]);
    expect(state(handle)).toBe("running");
    step();
    expect(state(handle)).toBe("completed");
  });

  it("runs playbacks that are due together in the order in which they were started", async () => {
    const { play, step, logged } = await stage();
    play([waitSteps(2), waitSteps(1), log("first")]);
    play([waitSteps(3), log("second")]);
    step(4);
    expect(logged).toEqual(["first@4", "second@4"]);
  });

  it("refuses bad arguments before it cancels or starts anything", async () => {
    const { scene, play, actor, state } = await stage();
    const other = await stage();
    const owner = actor();
    const held = play([wait(1)], { owner, channel: "c" });
    expect(() => sequence.play(scene, "name")).toThrow(/sequence.program\(name\)/);
    expect(() => sequence.play({}, sequence.define("p", []))).toThrow(/scene must be a Scene/);
    expect(() => play([], { owner, channel: "c", budget: 0 })).toThrow(/budget must be/);
    expect(() => play([], { owner, channel: "c", bindings: { boss: 7 } })).toThrow(/bindings.boss .* got 7/);
    expect(() => play([], { owner: 7 })).toThrow(/owner must be an entity/);
    expect(() => play([], { owner: other.actor() })).toThrow(/another scene/);
    expect(() => play([], { onwer: owner })).toThrow(/got "onwer"/);
    expect([state(held), sequence.activeCount(scene)]).toEqual(["running", 1]);
  });
});

describe("actions", () => {
  it("receives the scene, handle, owner, resolved args and params", async () => {
    const { scene, play, step, action, actor } = await stage();
    const [owner, boss, params] = [actor(), actor(), { level: 3 }];
    const seen = [];
    action("look", (world, ctx) => seen.push([world, ctx.handle, ctx.owner, ctx.args, ctx.params]));
    const full = play([call("look", 1, bind("boss"), bind("nobody"))], { owner, bindings: { boss }, params });
    const bare = play([call("look")]);
    step();
    expect(seen).toEqual([
      [scene, full, owner, [1, boss, undefined], params],
      [scene, bare, undefined, [], undefined],
    ]);
  });

  it("resolves by name at each call, so it may be registered late or replaced", async () => {
    const { play, step, action, logged } = await stage();
    play([loop(2, [call("late"), waitSteps(1)])]);
    action("late", () => logged.push("old"));
    step();
    action("late", () => logged.push("new"));
    step();
    expect(logged).toEqual(["old", "new"]);
  });

  it("belongs to one scene", async () => {
    const [one, two] = [await stage(), await stage()];
    one.action("mine", () => {});
    expect([one, two].map(({ scene }) => sequence.hasAction(scene, "mine"))).toEqual([true, false]);
  });

  it("refuses an empty name, and a body that could suspend", async () => {
    const { action } = await stage();
    expect(() => action("", () => {})).toThrow(/name must be/);
    expect(() => action("a", undefined)).toThrow(/must be a function/);
    expect(() => action("a", async () => {})).toThrow(/cannot suspend/);
    expect(() => action("a", function* () {})).toThrow(/cannot suspend/);
  });

  it("faults with unregisteredAction at the step that names it", async () => {
    const { play, step, status } = await stage();
    const handle = play([log("a"), call("missing")]);
    step();
    expect(status(handle)).toMatchObject({ state: "faulted", fault: "unregisteredAction", pc: 1 });
    expect(status(handle).faultMessage).toContain('"missing"');
  });

  it("faults with actionError, keeps what was written, and lets the others run", async () => {
    const { engine, play, step, action, status, logged } = await stage();
    action("break", () => {
      logged.push("written");
      throw new Error("boom");
    });
    const handle = play([call("break"), log("never")]);
    play([log("other")]);
    step();
    expect(logged).toEqual(["written", "other@1"]);
    expect(status(handle)).toMatchObject({
      fault: "actionError",
      faultMessage: 'Action "break" threw: boom',
    });
    expect(engine.logger.getRecent().at(-1).message).toMatch(/v1 faulted with actionError.*boom/);
  });

  it("may cancel its own playback, even when the slot is taken again at once", async () => {
    const { scene, play, step, action, logged } = await stage();
    action("quit", (_, ctx) => {
      sequence.cancel(scene, ctx.handle);
      play([log("heir")]);
    });
    play([fork([log("never")]), call("quit"), log("never")]);
    step(3);
    expect(logged).toEqual(["heir@2"]);
  });
});

describe("bindings", () => {
  it("resolves when the step runs: an action can bind and forget, and a dead entity is nothing", async () => {
    const { play, step, action, actor } = await stage();
    const [made, seen] = [actor(), []];
    action("make", (_, ctx) => ctx.bind("it", made));
    action("forget", (_, ctx) => ctx.bind("it", undefined));
    action("kill", () => made.destroy());
    action("see", (_, ctx) => seen.push([ctx.args[0], ctx.entity("it")]));
    const see = call("see", bind("it"));
    play([see, call("make"), see, call("forget"), see, call("make"), call("kill"), see]);
    step();
    const nothing = [undefined, undefined];
    expect(seen).toEqual([nothing, [made, made], nothing, nothing]);
  });

  it("leaves the caller's bindings object alone", async () => {
    const { play, step, action, actor } = await stage();
    const bindings = {};
    action("make", (_, ctx) => ctx.bind("it", actor()));
    play([call("make")], { bindings });
    step();
    expect(bindings).toEqual({});
  });
});

describe("emit", () => {
  it("gives each emission a list of its own, with bindings resolved", async () => {
    const { scene, play, step, actor } = await stage();
    const [boss, heard] = [actor(), []];
    scene.on(sequence.SequenceEmission, (emission) => heard.push(emission));
    const handle = play([loop(2, [emit("ready", 1, bind("boss"))])], { bindings: { boss } });
    step();
    heard[0].args.push("mine");
    expect(heard[1]).toEqual({ name: "ready", args: [1, boss], handle });
  });

  it("faults the playback when a listener throws", async () => {
    const { scene, play, step, status } = await stage();
    scene.on(sequence.SequenceEmission, () => {
      throw new Error("deaf");
    });
    const handle = play([emit("ready")]);
    step();
    expect(status(handle)).toMatchObject({
      fault: "actionError",
      faultMessage: expect.stringContaining("deaf"),
    });
  });
});

describe("loop", () => {
  it("repeats a counted block, and counts afresh on each entry", async () => {
    const { play, step, logged } = await stage();
    play([loop(2, [loop(2, [log("in")]), loop(1, [log("out")]), waitSteps(1)]), log("end")]);
    step(5);
    expect(logged).toEqual(["in@1", "in@1", "out@1", "in@2", "in@2", "out@2", "end@3"]);
  });

  it("repeats without a count until canceled, with a fresh budget after each waitSteps(0)", async () => {
    const { scene, play, step, logged } = await stage();
    const handle = play([loop(undefined, [log("a"), waitSteps(0)])], { budget: 3 });
    step(50);
    expect(sequence.cancel(scene, handle)).toBe(true);
    step(5);
    expect(logged).toHaveLength(50);
  });
});

describe("branches", () => {
  it("starts a branch once the parent waits, in the same tick", async () => {
    const { play, step, logged } = await stage();
    play([fork([log("branch")]), log("parent"), waitSteps(1)]);
    step();
    expect(logged).toEqual(["parent@1", "branch@1"]);
  });

  it("starts a branch when the parent ends, but does not let it outlive the parent", async () => {
    const { scene, play, step, logged, state } = await stage();
    const handle = play([fork([log("begun"), waitSteps(1), log("never")]), log("parent")]);
    step();
    expect([state(handle), sequence.activeCount(scene)]).toEqual(["completed", 0]);
    step(3);
    expect(logged).toEqual(["parent@1", "begun@1"]);
  });

  it("starts parallel blocks in order, and goes on in the tick in which the last ends", async () => {
    const { scene, play, step, logged, status } = await stage();
    const handle = play([
      parallel([
        [log("a"), waitSteps(3)],
        [log("b"), waitSteps(1)],
      ]),
      log("joined"),
    ]);
    step();
    expect(status(handle)).toMatchObject({ joining: true, branches: 2 });
    expect([status(handle).wakeAt, sequence.activeCount(scene)]).toEqual([undefined, 3]);
    step();
    expect(status(handle).branches).toBe(1);
    step(3);
    expect(logged).toEqual(["a@1", "b@1", "joined@4"]);
  });

  it("joins at once when there is no branch, and waits for every one not yet joined", async () => {
    const { play, step, logged } = await stage();
    play([join(), log("a"), fork([waitSteps(4)]), parallel([[waitSteps(1)]]), log("b")]);
    step(6);
    expect(logged).toEqual(["a@1", "b@5"]);
  });

  it("gives a branch its own handle, and the parent's owner, params and very bindings", async () => {
    const { play, step, action, actor } = await stage();
    const [owner, params, seen] = [actor(), { a: 1 }, []];
    action("make", (_, ctx) => ctx.bind("it", owner));
    action("see", (_, ctx) => seen.push([ctx.handle === handle, ctx.owner, ctx.params, ctx.entity("it")]));
    const handle = play([parallel([[call("make")], [call("see")]]), call("see")], { owner, params });
    step();
    expect(seen).toEqual([
      [false, owner, params, owner],
      [true, owner, params, owner],
    ]);
  });

  it("faults every parent of a faulted branch, and cancels its siblings", async () => {
    const { scene, play, step, status } = await stage();
    const handle = play([parallel([[wait(9)], [parallel([[waitSteps(1), call("missing")]])]])]);
    step(2);
    expect(status(handle)).toMatchObject({ state: "faulted", fault: "branchFaulted", branches: 0 });
    expect(status(handle).faultMessage).toMatch(/unregisteredAction.*"missing"/);
    expect(sequence.activeCount(scene)).toBe(0);
  });

  it("lets a join go on when its last branch is canceled", async () => {
    const { scene, play, step, logged } = await stage();
    play([parallel([[wait(9)]]), log("joined")]);
    step();
    sequence.cancel(scene, sequence.playbacks(scene)[1]);
    step();
    expect(logged).toEqual(["joined@2"]);
  });
});

describe("budget", () => {
  it("faults an endless loop with budgetExceeded at the default budget", async () => {
    const { play, step, status, logged } = await stage();
    const handle = play([loop(undefined, [log("a")])]);
    step(2);
    expect(status(handle)).toMatchObject({ state: "faulted", fault: "budgetExceeded" });
    expect(logged).toHaveLength(sequence.DEFAULT_BUDGET / 2);
  });

  it("allows exactly the budget, and branches inherit it", async () => {
    const { play, step, status } = await stage();
    const steps = [log("a"), log("b"), log("c")];
    const handles = [
      play(steps, { budget: 3 }),
      play(steps, { budget: 2 }),
      play([parallel([steps])], { budget: 2 }),
    ];
    step();
    expect(handles.map((handle) => status(handle).fault)).toEqual([
      undefined,
      "budgetExceeded",
      "branchFaulted",
    ]);
  });

  it("applies the scene's budget to playbacks started afterwards", async () => {
    const { scene, play, step, state } = await stage();
    const before = play([log("a"), log("b")]);
    sequence.setInstructionBudget(scene, 1);
    const after = play([log("a"), log("b")]);
    step();
    expect([state(before), state(after)]).toEqual(["completed", "faulted"]);
    expect(() => sequence.setInstructionBudget(scene, 0)).toThrow(/1 or more, got 0/);
  });

  it("is not renewed by a join that resumes in the same tick", async () => {
    const { play, step, status, logged } = await stage();
    const handle = play([loop(undefined, [parallel([[log("a")]])])], { budget: 30 });
    step();
    expect([status(handle).fault, logged.length]).toEqual(["budgetExceeded", 10]);
  });

  it("stops a program that forks on every tick at MAX_BRANCHES", async () => {
    const { scene, play, step, status } = await stage();
    const handle = play([loop(undefined, [fork([waitSignal("never")]), waitSteps(1)])]);
    step(sequence.MAX_BRANCHES);
    expect(status(handle).branches).toBe(sequence.MAX_BRANCHES);
    step();
    expect(status(handle)).toMatchObject({
      fault: "budgetExceeded",
      faultMessage: expect.stringContaining("1024"),
    });
    expect(sequence.activeCount(scene)).toBe(0);
  });

  it("stops nested forks that each stay within their own budget", async () => {
    const { play, step, status, logged } = await stage();
    let nodes = [log("leaf")];
    for (let depth = 0; depth < 10; depth++) nodes = [loop(100, [parallel([nodes])])];
    const handle = play(nodes);
    step();
    expect(status(handle).faultMessage).toContain("budgetExceeded");
    expect(logged.length).toBeLessThan(sequence.MAX_BRANCHES);
  });

  it("stops playbacks that multiply through an action at MAX_PLAYBACKS", async () => {
    const { scene, play, step, action, status } = await stage();
    const idle = sequence.define("idle", []);
    action("flood", () => {
      for (;;) sequence.play(scene, idle);
    });
    const handle = play([call("flood")]);
    step();
    expect(status(handle).faultMessage).toContain(`${sequence.MAX_PLAYBACKS} playbacks`);
  });
});

describe("handles and reports", () => {
  it("answers for a finished playback until its slot is taken, and never for the newcomer", async () => {
    const { scene, play, step, status, state } = await stage();
    const first = play([waitSignal("a")]);
    step();
    expect([sequence.cancel(scene, first), sequence.cancel(scene, first)]).toEqual([true, false]);
    expect(status(first)).toEqual({
      state: "canceled",
      program: expect.any(String),
      version: 1,
      pc: 1,
      branches: 0,
      joining: false,
    });
    const second = play([wait(1)]);
    expect([status(first), sequence.cancel(scene, first), state(second)]).toEqual([
      undefined,
      false,
      "running",
    ]);
    for (const handle of [0, -1, 0.5, NaN, second + 1, undefined]) expect(status(handle)).toBeUndefined();
  });

  it("lists live playbacks by slot, in a list that the caller owns", async () => {
    const { scene, play } = await stage();
    const [a, b] = [play([wait(1)]), play([wait(1)])];
    sequence.cancel(scene, a);
    const c = play([wait(1)]);
    sequence.playbacks(scene).pop();
    expect(sequence.playbacks(scene)).toEqual([c, b]);
  });

  it("predicts the straight run ahead, with unresolved args", async () => {
    const { scene, play, step, logged } = await stage();
    const handle = play([
      log("a"),
      waitSteps(3),
      emit("b", bind("x")),
      waitSteps(0),
      log("c"),
      wait(1),
      log("d"),
    ]);
    expect(sequence.upcoming(scene, handle)).toEqual([
      { ticks: 1, kind: "call", name: "log", args: ["a"] },
      { ticks: 4, kind: "emit", name: "b", args: [bind("x")] },
      { ticks: 5, kind: "call", name: "log", args: ["c"] },
    ]);
    step(2);
    expect(sequence.upcoming(scene, handle, 2).map((each) => each.name)).toEqual(["b"]);
    step(3);
    expect(logged).toEqual(["a@1", "!b@4", "c@5"]);
    expect(sequence.upcoming(scene, handle)).toMatchObject([{ ticks: 60, args: ["d"] }]);
  });

  it("stops predicting at a branch or a repeat, and predicts nothing for a parked or finished playback", async () => {
    const { scene, play, step, actor } = await stage();
    sequence.registerQuery(scene, "none", { include: [sequence.TrackingTarget] });
    sequence.registerEvaluator("endless", { step: () => false });
    sequence.timeline("long", [sequence.tweenWait(9)]);
    expect(sequence.upcoming(scene, play([log("a"), fork([log("b")]), log("c")]))).toHaveLength(1);
    expect(sequence.upcoming(scene, play([loop(2, [log("a")]), log("c")]))).toHaveLength(1);
    const parked = [
      [waitSignal("s")],
      [sequence.waitQuery("none", "any")],
      [parallel([[wait(9)]])],
      [sequence.playTween("long", bind("it")), sequence.waitTween()],
      [sequence.eval("endless")],
      [],
    ].map((nodes) => play([...nodes, log("after")], { bindings: { it: actor() } }));
    step();
    for (const handle of parked) expect(sequence.upcoming(scene, handle)).toEqual([]);
  });
});
