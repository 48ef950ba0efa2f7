import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkpoint, checksum, restore } from "reprise/rewind";
import * as sequence from "reprise/sequence";
import { Gauge, Guard, stage } from "../../src/gameplay/sequence/sequence.fixture.js";

const { bind, call } = sequence;
const TICKS = 40;
const TWEEN_TICKS = 3;

sequence.timeline(
  "random.tween",
  [
    sequence.tweenAdjust(TWEEN_TICKS / 60, "quadIn", sequence.targetField(Gauge, "value"), 1),
    sequence.tweenEmit("tweened"),
  ],
  { clock: "fixed" },
);
sequence.registerEvaluator("random.count", {
  newState: (_, ticks) => ({ ticks }),
  step: (_, cursor) => --cursor.state.ticks <= 0,
});
sequence.registerAwaitable("random.guard", { isPending: (_, entity) => entity.has(Guard) });

const small = fc.integer({ min: 0, max: 3 });
const signalName = fc.constantFrom("red", "blue");
const label = fc.integer({ min: 0, max: 99 });
const { block } = fc.letrec((tie) => ({
  block: fc.array(tie("step"), { minLength: 1, maxLength: 5 }),
  step: fc.oneof(
    { maxDepth: 3 },
    { weight: 5, arbitrary: tie("leaf") },
    fc
      .tuple(small, tie("block"))
      .map(([count, body]) =>
        count > 0 ? sequence.loop(count, body) : sequence.loop(undefined, [...body, sequence.waitSteps(2)]),
      ),
    tie("block").map(sequence.fork),
    fc.array(tie("block"), { minLength: 1, maxLength: 3 }).map(sequence.parallel),
  ),
  leaf: fc.oneof(
    { weight: 12, arbitrary: label.map((text) => call("log", text)) },
    { weight: 4, arbitrary: label.map((text) => sequence.emit(`e${text}`)) },
    { weight: 4, arbitrary: small.map(sequence.waitSteps) },
    { weight: 2, arbitrary: small.map((n) => sequence.wait(n * 0.021)) },
    { weight: 2, arbitrary: signalName.map(sequence.waitSignal) },
    { weight: 3, arbitrary: signalName.map((name) => call("raise", name)) },
    { weight: 2, arbitrary: small.map((n) => sequence.eval("random.count", n)) },
    {
      weight: 2,
      arbitrary: fc.constantFrom("any", "empty").map((when) => sequence.waitQuery("guards", when)),
    },
    {
      weight: 9,
      arbitrary: fc.constantFrom(
        call("toggle"),
        sequence.join(),
        sequence.await("random.guard", bind("it")),
        sequence.playTween("random.tween", bind("it")),
        sequence.waitTween(),
      ),
    },
    { weight: 1, arbitrary: fc.constantFrom(call("unknown"), sequence.join(), sequence.join()) },
  ),
}));
const programs = fc.array(
  fc.array(block, { minLength: 1, maxLength: 3 }).map((blocks) => blocks.flat()),
  { minLength: 1, maxLength: 3 },
);
/** What the game does from outside, before the given tick. */
const meddling = fc.array(
  fc.record({
    tick: fc.integer({ min: 1, max: TICKS }),
    kind: fc.constantFrom(
      "pause",
      "resume",
      "resume",
      "red",
      "blue",
      "red",
      "blue",
      "toggle",
      "toggle",
      "cancel",
    ),
    root: small,
  }),
  { maxLength: 25, size: "max" },
);

/** The same language with no compiler and no wait lists: generators walk the tree, and every tick polls all. */
function reference(trees, events) {
  const trace = [];
  const threads = [];
  let now = 0;
  let guarded = false;
  const raise = (name) => threads.forEach((each) => each.wait.signal === name && (each.wait.raised = true));
  const branchesOf = (thread) => threads.filter((each) => each.parent === thread && !each.end);
  const isPaused = ({ root }) => root.held && !root.end;

  function spawn(body, parent, root, wait) {
    const thread = { parent, wait };
    thread.root = root ?? thread;
    thread.steps = body(thread);
    threads.push(thread);
    return thread;
  }

  function* tween() {
    for (let tick = 1; tick < TWEEN_TICKS; tick++) yield { ticks: 1 };
    trace.push(`!tweened@${now}`);
  }

  function* walk(thread, nodes) {
    const fork = (body) => spawn((branch) => walk(branch, body), thread, thread.root, { forked: true });
    for (const node of nodes) {
      const { kind, text, args } = node;
      if (kind === "call" && text === "log") trace.push(`${args[0]}@${now}`);
      else if (kind === "call" && text === "raise") raise(args[0]);
      else if (kind === "call" && text === "toggle") guarded = !guarded;
      else if (kind === "call") yield { fault: true };
      else if (kind === "emit") trace.push(`!${text}@${now}`);
      else if (kind === "waitSteps") yield { ticks: node.count };
      else if (kind === "wait") yield { ticks: Math.round(node.number * 60) };
      else if (kind === "waitSignal") yield { signal: text };
      else if (kind === "waitQuery") yield { until: () => guarded === (args[0] === "any") };
      else if (kind === "await" && guarded) yield { until: () => !guarded };
      else if (kind === "eval") for (let tick = 1; tick < args; tick++) yield { ticks: 1 };
      else if (kind === "playTween") thread.tween = spawn(tween, undefined, thread.root, { ticks: 1 });
      else if (kind === "waitTween" && thread.tween && !thread.tween.end) yield { tween: thread.tween };
      else if (kind === "loop")
        for (let pass = 0; pass !== node.count; pass++) yield* walk(thread, node.nodes);
      else if (kind === "fork") fork(node.nodes);
      else if (kind === "parallel" || kind === "join") {
        node.blocks?.forEach(fork);
        if (branchesOf(thread).length > 0) yield { join: true };
      }
    }
  }

  function end(thread, how) {
    thread.end ??= how;
    for (const branch of branchesOf(thread)) end(branch, "canceled");
  }

  function run(thread) {
    if (thread.end) return;
    const { value, done } = thread.steps.next();
    thread.wait = value ?? {};
    if (thread.wait.fault) {
      for (let at = thread; at; at = at.parent) at.end = "faulted";
      for (let at = thread; at; at = at.parent) end(at);
      return;
    }
    for (const branch of branchesOf(thread).filter((each) => each.wait.forked)) run(branch);
    if (!done || thread.end) return;
    end(thread, "completed");
    if (thread.parent?.wait.join && branchesOf(thread.parent).length === 0) run(thread.parent);
    for (const waiter of threads.filter((each) => each.wait.tween === thread)) run(waiter);
  }

  const roots = trees.map((tree) =>
    spawn((thread) => walk(thread, tree), undefined, undefined, { ticks: 1 }),
  );
  while (++now <= TICKS) {
    for (const { kind, root: index } of events.filter((event) => event.tick === now)) {
      const root = roots[index % roots.length];
      if (kind === "toggle") guarded = !guarded;
      else if (kind === "cancel") end(root, "canceled");
      else if (kind === "pause" || kind === "resume") root.held = kind === "pause";
      else raise(kind);
    }
    const awake = threads.filter((thread) => !thread.end && !isPaused(thread));
    awake.filter(({ wait }) => wait.raised || wait.until?.() || --wait.ticks <= 0).forEach(run);
    trace.push(`${threads.filter((thread) => !thread.end).length} alive`);
  }
  return trace;
}

async function machine(trees, events) {
  const world = await stage();
  const { scene, logged } = world;
  const it = world.actor();
  const toggle = () => (it.has(Guard) ? it.remove(Guard) : it.add(new Guard()));
  world.action("toggle", toggle);
  world.action("raise", (_, ctx) => sequence.signal(scene, ctx.args[0]));
  sequence.registerQuery(scene, "guards", { include: [Guard] });
  const roots = trees.map((tree) => world.play(tree, { bindings: { it } }));
  /** Runs up to and including a tick, and returns the trace of those ticks. */
  function runTo(last) {
    for (let tick = sequence.currentStep(scene) + 1; tick <= last; tick++) {
      for (const { kind, root } of events.filter((event) => event.tick === tick)) {
        if (kind === "toggle") toggle();
        else if (kind === "red" || kind === "blue") sequence.signal(scene, kind);
        else sequence[kind](scene, roots[root % roots.length]);
      }
      world.step();
      logged.push(`${sequence.activeCount(scene)} alive`);
    }
    return logged.splice(0);
  }
  return { engine: world.engine, runTo };
}

describe("random programs", () => {
  it("run as the reference interpreter does, and the same again after a restore on a random tick", async () => {
    let entries = 0;
    await fc.assert(
      fc.asyncProperty(
        programs,
        meddling,
        fc.integer({ min: 0, max: TICKS - 1 }),
        async (trees, events, cut) => {
          const { engine, runTo } = await machine(trees, events);
          const before = runTo(cut);
          const [saved, sumAtCut] = [checkpoint(engine), checksum(engine)];
          const after = runTo(TICKS);
          const sumAtEnd = checksum(engine);
          expect([...before, ...after]).toEqual(reference(trees, events));

          restore(engine, saved);
          expect(checksum(engine)).toBe(sumAtCut);
          expect(runTo(TICKS)).toEqual(after);
          expect(checksum(engine)).toBe(sumAtEnd);
          entries += before.length + after.length - TICKS;
        },
      ),
      { seed: 5, numRuns: 400 },
    );
    // Guards against a generator whose programs all stall or fault at once.
    expect(entries).toBeGreaterThan(400 * 10);
  });
});
