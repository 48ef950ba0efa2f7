import { describe, expect, it } from "vitest";
import { Vec2 } from "reprise";
import { markOf } from "../../../core/internal.js";
import * as sequence from "../index.js";
import { freshName, log, stage } from "../sequence.fixture.js";

const { bind, call, define, emit, fork, join, loop, parallel, wait, waitSteps } = sequence;

describe("node constructors", () => {
  it.each([
    [() => bind(""), /sequence.bind: name must be a non-empty string, got ""/],
    [() => call(""), /sequence.call: action/],
    [() => emit(""), /sequence.emit: event/],
    [() => wait(-1), /sequence.wait: duration .* got -1/],
    [() => wait(NaN), /got NaN/],
    [() => wait(Infinity), /got Infinity/],
    [() => waitSteps(-1), /sequence.waitSteps: steps/],
    [() => waitSteps(1.5), /got 1.5/],
    [() => sequence.waitSignal(""), /signal must be/],
    [() => sequence.waitQuery("", "any"), /query must be/],
    [() => sequence.waitQuery("q", "all"), /"any", "empty", got "all"/],
    [() => sequence.await("", bind("a")), /provider must be/],
    [() => sequence.await("p", "a"), /target must be a reference, got "a". Pass sequence.bind/],
    [() => sequence.eval("", 1), /evaluator must be/],
    [() => sequence.playTween("", bind("a")), /timeline must be/],
    [() => sequence.playTween("t", { bindName: "a" }), /target must be a reference/],
    [() => loop(0, [join()]), /count must be a whole number of 1 or more, got 0/],
    [() => loop(1.5, [join()]), /got 1.5/],
    [() => loop(2, []), /block must be an array of at least one step/],
    [() => fork([]), /sequence.fork: block/],
    [() => parallel([]), /blocks must be/],
    [() => parallel([[join()], []]), /block 2 must be/],
  ])("refuses %s", (build, message) => expect(build).toThrow(message));

  it("exposes what was written", () => {
    expect(bind("boss")).toEqual({ bindName: "boss", isBinding: true });
    expect(call("a", 1, 2)).toEqual({ kind: "call", text: "a", args: [1, 2] });
    expect(wait(2)).toEqual({ kind: "wait", number: 2 });
    expect(loop(3, [join()])).toEqual({ kind: "loop", count: 3, nodes: [{ kind: "join" }] });
    expect(parallel([[join()]]).blocks).toEqual([[{ kind: "join" }]]);
    expect(sequence.eval("e", { a: 1 }).args).toEqual({ a: 1 });
  });
});

describe("define", () => {
  it("counts versions from one, and defaults to the fixed clock", () => {
    const name = freshName();
    const first = define(name, []);
    const second = define(name, [], { clock: "frame" });
    expect(first).toMatchObject({ name, version: 1, clock: "fixed" });
    expect(second).toMatchObject({ version: 2, clock: "frame" });
    expect(sequence.program(name)).toBe(second);
    expect(sequence.program(name, 1)).toBe(first);
    expect(sequence.program(name, 3)).toBeUndefined();
    expect(sequence.program("never defined")).toBeUndefined();
  });

  it("shares its names and versions with timeline", () => {
    const name = freshName();
    define(name, []);
    expect(sequence.timeline(name, [])).toMatchObject({ version: 2, clock: "presentation" });
    expect(sequence.program(name).clock).toBe("presentation");
  });

  it("lists names sorted, in a list that the caller owns", () => {
    define("sorted.b", []);
    define("sorted.a", []);
    sequence.programNames().length = 0;
    expect(sequence.programNames().filter((name) => name.startsWith("sorted"))).toEqual([
      "sorted.a",
      "sorted.b",
    ]);
  });

  it("refuses a bad name, clock or list", () => {
    expect(() => define("", [])).toThrow(/name must be/);
    expect(() => define("x", [], { clock: "wall" })).toThrow(/define\("x"\): clock .* got "wall"/);
    expect(() => define("x", [], { clok: "frame" })).toThrow(/got "clok"/);
    expect(() => define("x", wait(1))).toThrow(/nodes must be an array/);
  });

  it.each([null, undefined, 3, "wait", {}, [wait(1)], { kind: "wait", number: -1 }, sequence.tweenWait(1)])(
    "refuses the entry %j with the program's name and the step's position, and publishes nothing",
    (entry) => {
      expect(() => define("bad.top", [wait(1), entry])).toThrow('define("bad.top"), step 2 at nodes[1]:');
      expect(() => define("bad.top", [loop(2, [parallel([[join()], [join(), join(), entry]])])])).toThrow(
        "step 3 at nodes[0].nodes[0].blocks[1][2]:",
      );
      expect(sequence.programNames()).not.toContain("bad.top");
    },
  );

  it("refuses a block or an argument that contains itself", () => {
    const body = [wait(1)];
    body.push(fork(body));
    expect(() => define("cycle", body)).toThrow(/define\("cycle"\): blocks nest more than 64 deep/);
    const ring = {};
    ring.next = ring;
    expect(() => define("cycle", [join(), call("a", ring)])).toThrow(/step 2 at nodes\[1\].*contain itself/);
  });

  it("makes a program that nothing can change", async () => {
    const { scene, step, action } = await stage();
    const line = { text: "Halt" };
    const nodes = [call("say", line)];
    const program = define(freshName(), nodes);
    line.text = "changed";
    nodes.length = 0;
    const heard = [];
    action("say", (_, ctx) => heard.push(ctx.args[0]));
    sequence.play(scene, program);
    step();
    expect(heard).toEqual([{ text: "Halt" }]);
    expect([program, program.code, program.consts, heard[0]].every(Object.isFrozen)).toBe(true);
  });

  it("marks a program as a constant named by its name and content, not its version", () => {
    const name = freshName();
    const mark = (...args) => markOf(define(name, [call("a", ...args)]));
    expect(mark({ x: 1, y: 2 })).toEqual(mark({ y: 2, x: 1 }));
    expect(mark(1).kind).toBe("constant");
    const values = [
      0,
      -0,
      "0",
      0n,
      null,
      undefined,
      NaN,
      [0],
      [[0]],
      { 0: 0 },
      new Vec2(1, 2),
      new Vec2(2, 1),
    ];
    expect(new Set(values.map((value) => mark(value).name)).size).toBe(values.length);
  });

  it("leaves a running playback on its version, and keeps that version reachable", async () => {
    const { scene, step, logged, status } = await stage();
    const name = freshName();
    const old = sequence.play(scene, define(name, [waitSteps(2), log("old")]));
    step();
    define(name, [log("new")]);
    const fresh = sequence.play(scene, sequence.program(name));
    await new Promise((resolve) => setTimeout(resolve));
    globalThis.gc();
    expect(sequence.program(name, 1)).toBe(sequence.programOf(scene, old));
    step(2);
    expect(logged).toEqual(["new@2", "old@3"]);
    expect([status(old).version, status(fresh).version]).toEqual([1, 2]);
  });

  it("plays one program in any number of engines", async () => {
    const program = define(freshName(), [waitSteps(1), log("a")]);
    const [one, two] = [await stage(), await stage()];
    expect(sequence.play(one.scene, program)).toBe(sequence.play(two.scene, program));
    one.step(2);
    expect([one.logged, two.logged]).toEqual([["a@2"], []]);
  });
});

describe("disassemble", () => {
  it("gives a header, one line for each instruction, and a mark at pc", () => {
    const program = define("listing", [
      call("say", bind("boss"), { text: "a\nb" }),
      loop(2, [wait(0.5), waitSteps(3)]),
      parallel([[sequence.waitSignal("go")], [sequence.waitQuery("guards", "empty")]]),
      sequence.playTween("drop", bind("boss")),
      sequence.waitTween(),
      sequence.await("clip", bind("boss"), "roar"),
      sequence.eval("shake", [1]),
      emit("done"),
    ]);
    expect(sequence.disassemble(program, 2).split("\n")).toEqual([
      "listing v1 (fixed clock)",
      '    0  call       "say" bind("boss") { text: "a\\nb" }',
      "    1  wait       0.5s",
      ">   2  waitSteps  3",
      "    3  loop       to 1, 2 passes",
      "    4  fork       parent to 7",
      '    5  waitSignal "go"',
      "    6  end",
      "    7  fork       parent to 10",
      '    8  waitQuery  "guards" "empty"',
      "    9  end",
      "   10  join",
      '   11  playTween  "drop" bind("boss")',
      "   12  waitTween",
      '   13  await      "clip" bind("boss") "roar"',
      '   14  eval       "shake" [1]',
      '   15  emit       "done"',
      "   16  end",
    ]);
    expect(sequence.disassemble(program)).not.toContain(">");
  });

  it("shows what a timeline moves, and when", () => {
    const spec = [sequence.tweenWait(1), sequence.tweenTo(0.5, "quadOut", "transform.xy", 1, 2)];
    expect(sequence.disassemble(sequence.timeline("slide", spec))).toContain(
      "to Transform.x+y quadOut 1s..1.5s",
    );
  });
});
