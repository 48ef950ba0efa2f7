import { describe, expect, it } from "vitest";
import { Process, Sequence } from "reprise";
import { timeWorld } from "./time.fixture.js";

describe("Sequence", () => {
  it("runs steps in order, handing on the time that each did not need", async () => {
    const { pc, tick, log } = await timeWorld();
    const last = Process.delay(1);
    const sequence = pc.run(
      new Sequence()
        .call(() => log.push(1))
        .wait(0.25)
        .call(() => log.push(2))
        .then(last)
        .build(),
    );
    tick(0.75);
    expect([log, last.elapsed, sequence.completed]).toEqual([[1, 2], 0.5, false]);
    tick(0.5);
    expect(sequence.completed).toBe(true);
  });

  it("waits for the last of a parallel step", async () => {
    const { pc, tick, log } = await timeWorld();
    pc.run(
      new Sequence()
        .parallel(Process.delay(2), () => Process.delay(1))
        .call(() => log.push("on"))
        .build(),
    );
    tick(1);
    expect(log).toEqual([]);
    tick(1);
    expect(log).toEqual(["on"]);
  });

  it("loops without drift", async () => {
    const { pc, frames, log } = await timeWorld();
    pc.run(
      new Sequence()
        .wait(0.04)
        .call(() => log.push(0))
        .loop()
        .build(),
    );
    frames(600);
    expect(log).toHaveLength(250);
  });

  it("repeats a set number of times, resetting instances and calling factories anew", async () => {
    const { pc, tick, log } = await timeWorld();
    const step = new Process({ duration: 1, onReset: () => log.push("reset") });
    const sequence = pc.run(
      new Sequence()
        .then(step)
        .then(() => (log.push("made"), Process.delay(1)))
        .repeat(2)
        .build(),
    );
    tick(1, 4);
    expect([log, sequence.completed]).toEqual([["made", "reset", "made"], true]);
  });

  it("makes one pass per tick of a loop that takes no time, and survives tiny waits", async () => {
    const { pc, tick, log } = await timeWorld();
    pc.run(
      new Sequence()
        .call(() => log.push(0))
        .loop()
        .build(),
    );
    pc.run(new Sequence().loop().build());
    pc.run(new Sequence().wait(1e-15).loop().build());
    tick(1, 3);
    expect(log).toHaveLength(3);
  });

  it("cancels the steps that it has started, and no others", async () => {
    const { pc, tick } = await timeWorld();
    const steps = [Process.delay(9), Process.delay(9), Process.delay(9)];
    const inner = new Sequence().then(steps[1]).build();
    const sequence = pc.run(new Sequence().parallel(steps[0], inner).then(steps[2]).build());
    tick(1);
    sequence.cancel();
    expect(steps.map((step) => step.completed)).toEqual([true, true, false]);
  });

  it("stops at a call that cancels it", async () => {
    const { pc, tick, log } = await timeWorld();
    const sequence = pc.run(
      new Sequence()
        .call(() => sequence.cancel())
        .call(() => log.push("late"))
        .build(),
    );
    tick(1);
    expect(log).toEqual([]);
  });

  it("goes on past a step that was cancelled", async () => {
    const { pc, tick } = await timeWorld();
    const step = Process.delay(9);
    const sequence = pc.run(new Sequence().then(step).build());
    tick(1);
    step.cancel();
    tick(1);
    expect(sequence.completed).toBe(true);
  });

  it("reuses a built sequence as a step", async () => {
    const { pc, tick, log } = await timeWorld();
    const inner = new Sequence()
      .wait(0.75)
      .call(() => log.push(0))
      .build();
    const outer = pc.run(new Sequence().then(inner).then(inner).repeat(2).build());
    tick(1, 3);
    expect([log.length, outer.completed]).toEqual([4, true]);
  });

  it("only waits for a step that something else already runs", async () => {
    const { pc, tick } = await timeWorld();
    const step = Process.delay(2);
    const sequence = pc.run(new Sequence().then(() => pc.run(step)).build());
    tick(1, 2);
    expect([step.elapsed, sequence.completed]).toEqual([1, false]);
    tick(1, 2);
    expect(sequence.completed).toBe(true);
  });

  it("refuses bad steps", () => {
    expect(() => new Sequence().then(5)).toThrow(/Sequence.then: expected a Process, got 5/);
    expect(() => new Sequence().call()).toThrow(/Sequence.call: .* must be a function/);
    expect(() => new Sequence().repeat(1.5)).toThrow(/Sequence.repeat: times .* got 1.5/);
  });
});
