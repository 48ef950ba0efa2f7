import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Color, Component, Transform, easeInCirc, easeLinear, easeOutBounce } from "reprise";
import * as sequence from "../index.js";
import { Gauge, stage } from "../sequence.fixture.js";

const { timeline, tweenAdjust, tweenEmit, tweenParallel, tweenRun, tweenTo, tweenTrack, tweenWait } =
  sequence;
const value = sequence.targetField(Gauge, "value");
const other = sequence.targetField(Gauge, "other");
const T = 1 / 60;
const to = (ticks, end, target = value) => tweenTo(ticks * T, "linear", target, end);
const round = (number) => Math.round(number * 1e6) / 1e6 + 0;

/** Plays a timeline on a fresh actor. `values` has its gauge after each tick until the playback ended. */
async function trace(spec, params = undefined, limit = 30) {
  const world = await stage();
  const gauge = world.actor().get(Gauge);
  const handle = world.animate(gauge.entity, spec, params);
  const values = [];
  while (world.state(handle) === "running" && values.length < limit) {
    world.step();
    values.push(round(gauge.value));
  }
  return { ...world, gauge, handle, values };
}

describe("easing", () => {
  const families = ["quad", "cubic", "quart", "quint", "sine", "expo", "back", "elastic", "bounce"];
  const names = [
    "linear",
    ...families.flatMap((name) => ["In", "Out", "InOut", "OutIn"].map((form) => name + form)),
  ];

  it("has 37 distinct curves from 0 to 1, each usable by name and by value", () => {
    expect(new Set(names.map((name) => [0.3, 0.8].map(sequence.easing(name)).join())).size).toBe(37);
    for (const name of names) {
      const curve = sequence.easing(name);
      expect([round(curve(0)), round(curve(1))]).toEqual([0, 1]);
      expect(tweenTo(1, curve, value, 1).easingName).toBe(name);
    }
  });

  it("shares the core's curves, and builds OutIn from their halves", () => {
    expect([sequence.easing("linear"), sequence.easing("bounceOut")]).toEqual([easeLinear, easeOutBounce]);
    expect([0.25, 0.5, 0.75].map(sequence.easing("quadOutIn"))).toEqual([0.375, 0.5, 0.625]);
  });

  it("knows no other name or function", () => {
    for (const name of ["circIn", "constructor", ""]) expect(sequence.easing(name)).toBeUndefined();
    for (const curve of ["nope", (t) => t, easeInCirc]) {
      expect(() => tweenTo(1, curve, value, 1)).toThrow(/sequence.tweenTo: curve must be a built-in easing/);
      expect(() => tweenAdjust(1, curve, value, 1)).toThrow(/built-in easing/);
      expect(() => tweenTrack(1, curve, value, sequence.sourceOwn(Gauge, ["other"]))).toThrow(
        /built-in easing/,
      );
    }
  });
});

describe("operations", () => {
  it("moves along its curve, and ends on the tick that reaches its duration", async () => {
    expect((await trace([tweenTo(4 * T, "quadIn", value, 16)])).values).toEqual([1, 4, 9, 16]);
    const long = await trace([tweenTo(1, "elasticOut", value, 0.3)], undefined, 99);
    expect([long.values.length, long.gauge.value]).toEqual([60, 0.3]);
  });

  it("starts each entity from where it is on the first tick", async () => {
    const { scene, step, actor } = await stage();
    const program = timeline("shared", [to(2, 10)]);
    const gauges = [actor().get(Gauge), actor().get(Gauge)];
    for (const gauge of gauges) sequence.play(scene, program, { owner: gauge.entity });
    gauges[1].value = 20;
    step();
    expect(gauges.map((gauge) => round(gauge.value))).toEqual([5, 15]);
  });

  it("runs a block in order, adjusts from where the last ended, and waits", async () => {
    const spec = [to(2, 10), tweenWait(2 * T), tweenWait(0), tweenAdjust(2 * T, "linear", value, -4)];
    expect((await trace(spec)).values).toEqual([5, 10, 10, 10, 8, 6]);
  });

  it("starts parallel blocks together, and goes on after the longest", async () => {
    const { values, gauge } = await trace([tweenParallel([[to(2, 2)], [to(4, 7, other)], []]), to(1, 9)]);
    expect([values, gauge.other]).toEqual([[1, 2, 2, 2, 9], 7]);
  });

  it("lets the later block win a shared field", async () => {
    expect((await trace([tweenParallel([[to(4, 400)], [to(4, 4)]])])).values).toEqual([1, 2, 3, 4]);
    expect((await trace([tweenParallel([[tweenWait(T), to(2, 400)], [to(3, 3)]])])).values).toEqual([
      1, 2, 3,
    ]);
  });

  it("emits at no cost in time, with the entity and the playback's handle", async () => {
    const { scene, step, actor, animate, logged } = await stage();
    const [owner, heard] = [actor(), []];
    scene.on(sequence.SequenceEmission, (emission) => heard.push([emission, owner.get(Gauge).value]));
    const handle = animate(owner, [tweenEmit("a"), to(1.5, 3), tweenEmit("b"), to(1.5, 9), tweenEmit("c")]);
    step(5);
    expect(logged).toEqual(["!a@1", "!b@2", "!c@3"]);
    expect(heard[1]).toEqual([{ name: "b", args: [owner], handle }, 3]);
  });

  it("stops writing when a listener ends the playback", async () => {
    const { scene, step, actor, animate, logged } = await stage();
    const gauge = actor().get(Gauge);
    scene.on(sequence.SequenceEmission, () => gauge.entity.destroy());
    animate(gauge.entity, [tweenEmit("a"), tweenEmit("b"), to(1, 3)]);
    step();
    expect([logged, gauge.value]).toEqual([["!a@1"], 0]);
  });

  it("gives a nested run its length times its passes, and state of its own at each use", async () => {
    const hop = [tweenAdjust(2 * T, "linear", value, 2)];
    const spec = [
      tweenRun(hop),
      tweenRun(hop, { mode: "pingPong", count: 3 }),
      tweenRun(hop, { mode: "loop", count: 2 }),
    ];
    expect((await trace(spec)).values).toEqual([1, 2, 3, 4, 3, 2, 3, 4, 5, 6, 5, 6]);
    expect(hop).toEqual([tweenAdjust(2 * T, "linear", value, 2)]);
  });

  it.each([
    [() => tweenTo(0, "linear", value, 1), /duration must be a finite number above 0, got 0/],
    [() => tweenTo(1, "linear", "transform.z", 1), /got "transform.z"/],
    [() => tweenTo(1, "linear", "transform.xy", 1, NaN), /t2 must be a finite number/],
    [() => tweenTrack(1, "linear", value, undefined), /from must be a source/],
    [() => tweenWait(-1), /got -1/],
    [() => tweenEmit(""), /name must be/],
    [() => tweenParallel([tweenWait(1)]), /block 1 must be an array/],
    [() => tweenRun([to(1, 1)], { mode: "loop" }), /count .* A nested run has to end/],
    [() => tweenRun([to(1, 1)], { mode: "pingPong", count: Infinity }), /got Infinity/],
    [() => sequence.targetField({}, "x"), /component must be a class/],
    [() => sequence.sourceKey("", Gauge, ["value"]), /key must be a non-empty string/],
    [() => timeline("t", [], { clock: "frame" }), /"fixed", "presentation", got "frame"/],
    [() => timeline("t", [to(1, 1), tweenRun([sequence.wait(1)])]), /"t"\), step 1 at spec\[1\].nested\[0\]/],
    [() => timeline("t", [tweenRun([], { mode: "loop", count: 2 })]), /takes no time/],
  ])("refuses %s", (build, message) => expect(build).toThrow(message));
});

describe("params", () => {
  it("loops over the same ground, for a count or without end", async () => {
    expect((await trace([to(2, 2)], { mode: "loop", count: 3 })).values).toEqual([1, 2, 1, 2, 1, 2]);
    expect((await trace([to(2, 2)], { mode: "loop" })).values).toHaveLength(30);
    expect((await trace([to(2, 2)], { count: 3 })).values).toEqual([1, 2]);
  });

  it("plays a ping-pong backward through every operation, emitting on forward legs only", async () => {
    const spec = [tweenEmit("a"), to(2, 2), tweenEmit("b"), to(2, 10), tweenEmit("c")];
    const { values, logged } = await trace(spec, { mode: "pingPong", count: 3 });
    expect(values).toEqual([1, 2, 6, 10, 6, 2, 1, 0, 1, 2, 6, 10]);
    expect(logged).toEqual(["!a@1", "!b@2", "!c@4", "!a@9", "!b@10", "!c@12"]);
  });

  it("plays a nested repeat backward on a return leg, in silence", async () => {
    const spec = [tweenRun([to(2, 2), tweenEmit("top")], { mode: "pingPong", count: 2 })];
    const { values, logged } = await trace(spec, { mode: "pingPong", count: 2 });
    expect([values, logged]).toEqual([[1, 2, 1, 0, 1, 2, 1, 0], ["!top@2"]]);
  });

  it("multiplies time by speed, after a delay in plain seconds", async () => {
    expect((await trace([to(4, 4)], { speed: 2, delay: 2 * T })).values).toEqual([0, 0, 2, 4]);
  });

  it.each([{ speed: 0 }, { speed: -1 }, { delay: -1 }, { mode: "bounce" }, { mode: "loop", count: 0 }])(
    "faults with actionError for %j, and play does not throw",
    async (params) => {
      const { status, handle } = await trace([to(1, 1)], params);
      expect(status(handle)).toMatchObject({
        fault: "actionError",
        faultMessage: expect.stringContaining("params"),
      });
    },
  );

  it("plays a timeline of no length once, and faults on a repeat of it", async () => {
    expect((await trace([tweenEmit("a")])).logged).toEqual(["!a@1"]);
    const { status, handle } = await trace([tweenEmit("a")], { mode: "loop" });
    expect(status(handle).fault).toBe("actionError");
  });

  it("faults in place of hanging when one tick holds more passes than the budget", async () => {
    const { status, handle } = await trace([to(1, 1)], { mode: "loop", speed: 1e300 });
    expect(status(handle).fault).toBe("budgetExceeded");
  });

  it("completes on its first tick with no owner", async () => {
    const { step, animate, state, logged } = await stage();
    const handle = animate(undefined, [tweenEmit("never"), to(9, 1)]);
    step();
    expect([state(handle), logged]).toEqual(["completed", []]);
  });

  it("steps with the simulation on the fixed clock, and with each frame by default", async () => {
    const { step, animate, actor } = await stage();
    const gauge = actor().get(Gauge);
    animate(gauge.entity, [tweenTo(1, "linear", value, 60)], undefined, "fixed");
    animate(gauge.entity, [tweenTo(1, "linear", other, 60)]);
    step(1, 25);
    expect([round(gauge.value), round(gauge.other)]).toEqual([1, 1.5]);
  });

  it("ends in the same place, with the same emissions, however time is cut into frames", async () => {
    const { step, animate, actor, logged, state } = await stage();
    const seconds = fc.integer({ min: 1, max: 9 }).map((hundredths) => hundredths / 100);
    const repeat = fc.record({
      mode: fc.constantFrom("once", "loop", "pingPong"),
      count: fc.integer({ min: 1, max: 3 }),
    });
    function blockOf(target) {
      const move = fc
        .tuple(seconds, fc.integer({ min: -9, max: 9 }))
        .map(([length, by]) => tweenAdjust(length, "quadIn", target, by));
      return fc.letrec((tie) => ({
        block: fc.array(tie("operation"), { maxLength: 3 }).map((rest) => [...rest, tweenWait(0.01)]),
        operation: fc.oneof(
          { maxDepth: 2 },
          move,
          fc.constantFrom("a", "b").map(tweenEmit),
          fc.array(fc.array(move, { maxLength: 2 }), { maxLength: 2 }).map(tweenParallel),
          fc.tuple(tie("block"), repeat).map(([spec, options]) => tweenRun(spec, options)),
        ),
      })).block;
    }
    const block = fc.tuple(blockOf(value), blockOf(other)).map((blocks) => [tweenParallel(blocks)]);
    function outcome(spec, params, ms) {
      const gauge = actor().get(Gauge);
      const handle = animate(gauge.entity, spec, params);
      while (state(handle) === "running") step(1, ms);
      gauge.entity.destroy();
      const heard = logged.splice(0).map((entry) => entry.split("@")[0]);
      return [state(handle), round(gauge.value), round(gauge.other), heard.sort()];
    }
    fc.assert(
      fc.property(block, repeat, (spec, params) => {
        const fine = outcome(spec, params, 10);
        expect(fine[0]).toBe("completed");
        for (const ms of [7, 73]) expect(outcome(spec, params, ms)).toEqual(fine);
      }),
      { seed: 11, numRuns: 150 },
    );
  });
});

describe("targets", () => {
  it.each([
    ["transform.x", { x: 2 }],
    ["transform.y", { y: 2 }],
    ["transform.xy", { x: 2, y: 3 }],
    ["transform.rotation", { rotation: 2 }],
    ["transform.rotationShortest", { rotation: 2 }],
    ["transform.scaleX", { scaleX: 2 }],
    ["transform.scaleY", { scaleY: 2 }],
    ["transform.scaleXY", { scaleX: 2, scaleY: 3 }],
    ["color.a", { a: 2 }],
    ["color.rgba", { r: 2, g: 3, b: 4, a: 0 }],
  ])(
    "%s writes its own fields; extra values are ignored and omitted ones are zero",
    async (name, changed) => {
      const { step, animate, actor } = await stage();
      const entity = actor(7, 8);
      const node = tweenTo(T, "linear", name, 2, 3, 4);
      animate(entity, [node]);
      step();
      const { position, rotation, scale } = entity.get(Transform);
      const { r, g, b, a } = entity.tryGet(Color) ?? new Color();
      expect({
        x: position.x,
        y: position.y,
        rotation,
        scaleX: scale.x,
        scaleY: scale.y,
        r,
        g,
        b,
        a,
      }).toEqual({
        ...{ x: 7, y: 8, rotation: 0, scaleX: 1, scaleY: 1, r: 1, g: 1, b: 1, a: 1 },
        ...changed,
      });
      expect(node.target.id).toBe(name);
    },
  );

  it("moves two fields together, and describes itself", async () => {
    const both = sequence.targetField2(Gauge, "other", "value");
    expect(both).toMatchObject({
      id: "Gauge.other.value",
      componentName: "Gauge",
      fields: ["other", "value"],
    });
    const { gauge } = await trace([tweenTo(T, "linear", both, 1, 2)]);
    expect([gauge.other, gauge.value]).toEqual([1, 2]);
  });

  it("turns an angle the short way, and a plain rotation the whole way", async () => {
    const { step, animate, actor } = await stage();
    const [short, long] = [actor(), actor()];
    animate(short, [to(2, 1.5 * Math.PI, "transform.rotationShortest"), to(1, 0)]);
    animate(long, [to(2, 1.5 * Math.PI, "transform.rotation")]);
    animate(long, [to(2, 1.5 * Math.PI, sequence.targetAngle(Gauge, "value"))]);
    step();
    const turns = [short.get(Transform).rotation, long.get(Transform).rotation, long.get(Gauge).value];
    expect(turns.map((radians) => round(radians / Math.PI))).toEqual([-0.25, 0.75, -0.25]);
  });

  it("names the component or field that the entity lacks", async () => {
    class Absent extends Component {}
    for (const [target, words] of [
      [sequence.targetField(Absent, "x"), /Absent, which "actor" lacks/],
      [sequence.targetField(Gauge, "label"), /number in Gauge.label, got "gauge"/],
    ]) {
      const { status, handle } = await trace([to(1, 1, target)]);
      expect(status(handle).faultMessage).toMatch(words);
    }
  });
});

describe("tracking", () => {
  class Follows extends Component {
    target = undefined;
  }

  /** `read()` plays one tick of tracking, and gives the destination that it found. */
  async function tracker(source) {
    const world = await stage();
    const entity = world.actor();
    function read() {
      entity.get(Gauge).value = -1;
      world.animate(entity, [tweenTrack(T, "linear", value, source)]);
      world.step();
      return entity.get(Gauge).value;
    }
    return { ...world, entity, read };
  }

  it("fixes the start, reads the destination on each tick, and holds the last after its window", async () => {
    const { step, animate, actor } = await stage();
    const gauge = actor().get(Gauge);
    animate(gauge.entity, [
      tweenTrack(4 * T, "linear", value, sequence.sourceOwn(Gauge, ["other"])),
      tweenWait(1),
    ]);
    const values = [4, 8, 4, 20, 99].map(
      (destination) => ((gauge.other = destination), step(), round(gauge.value)),
    );
    expect(values).toEqual([1, 4, 3, 20, 20]);
  });

  it("follows a key from one entity to the next, reading zero in between", async () => {
    const { actor, read } = await tracker(sequence.sourceKey("hero", Transform, ["y"]));
    expect(read()).toBe(0);
    const first = actor(0, 5, { key: "hero" });
    expect(read()).toBe(5);
    first.destroy();
    expect(read()).toBe(0);
    const second = actor(0, 6, { key: "hero" });
    expect(read()).toBe(6);
    second.remove(Transform);
    expect(read()).toBe(0);
  });

  it("follows a relationship's target, be it an entity or a handle", async () => {
    const { actor, entity, read } = await tracker(sequence.sourceRelated(Follows, Transform, ["x"]));
    expect(read()).toBe(0);
    const [follows, leader] = [entity.add(new Follows()), actor(5)];
    for (const target of [leader.handle(), leader]) {
      follows.target = target;
      expect(read()).toBe(5);
    }
    leader.destroy();
    expect(read()).toBe(0);
  });

  it("prefers a TrackingTarget's entity to its key, and does not fall back when that is stale", async () => {
    const { actor, entity, read } = await tracker(sequence.sourceTracking(Transform, ["x"]));
    expect(read()).toBe(0);
    actor(5, 0, { key: "hero" });
    const tracking = entity.add(new sequence.TrackingTarget({ key: "hero" }));
    expect(read()).toBe(5);
    tracking.target = actor(6);
    expect(read()).toBe(6);
    tracking.target.destroy();
    expect(read()).toBe(0);
    tracking.target = undefined;
    expect(read()).toBe(5);
  });
});
