import { describe, expect, it } from "vitest";
import { easeInQuad, Sequence, Tween, Vec2 } from "reprise";
import { timeWorld } from "./time.fixture.js";

describe("Tween", () => {
  it("moves a property along its easing, and lands exactly on the end", async () => {
    const { pc, tick } = await timeWorld();
    const box = { x: 0.1, y: 0 };
    pc.run(Tween.to(box, "x", 0.3, 1));
    pc.run(Tween.to(box, "y", 16, 1, easeInQuad));
    tick(0.25, 3);
    expect([box.x, box.y]).toEqual([expect.closeTo(0.25), 9]);
    tick(0.4);
    expect([box, pc.count]).toEqual([{ x: 0.3, y: 16 }, 0]);
  });

  it("starts from the value at its first tick, and from that same value when it runs again", async () => {
    const { pc, tick, log } = await timeWorld();
    const box = { x: 0 };
    pc.run(
      new Sequence()
        .then(Tween.to(box, "x", 8, 1))
        .then(Tween.to(box, "x", 4, 1))
        .loop()
        .build(),
    );
    for (let i = 0; i < 6; i++) log.push((tick(0.5), box.x));
    expect(log).toEqual([4, 8, 6, 4, 4, 8]);
  });

  it("holds while paused, and stays where it is when cancelled", async () => {
    const { pc, tick } = await timeWorld();
    const box = { x: 0 };
    const tween = pc.run(Tween.to(box, "x", 4, 4));
    tick(1);
    tween.pause();
    tick(1);
    tween.cancel();
    tick(1);
    expect(box.x).toBe(1);
  });

  it("feeds a setter numbers, or vectors between copies of its ends", async () => {
    const { pc, tick, log } = await timeWorld();
    const to = { x: 4, y: -4 };
    pc.run(Tween.custom((value) => log.push(value), 10, 20, 1));
    pc.run(Tween.vec2((value) => log.push(value), { x: 0, y: 0 }, to, 1));
    to.x = 99;
    tick(0.5, 3);
    expect(log).toStrictEqual([15, new Vec2(2, -2), 20, new Vec2(4, -4)]);
  });

  it.each([
    [0.25, [0.5, 0.25, 0]],
    [0, [0.5, 0.5, 0.5]],
  ])("staggers starts by %s seconds", async (step, expected) => {
    const { pc, tick } = await timeWorld();
    const boxes = [{ x: 0 }, { x: 0 }, { x: 0 }];
    for (const each of Tween.stagger(boxes, (box) => Tween.to(box, "x", 1, 1), step)) pc.run(each);
    tick(0.5);
    expect(boxes.map((box) => box.x)).toEqual(expected);
  });

  it("lets a stagger be reused as a step", async () => {
    const { pc, tick, log } = await timeWorld();
    const steps = Tween.stagger(
      ["a", "b"],
      (name) =>
        new Sequence()
          .wait(1)
          .call(() => log.push(name))
          .build(),
      1,
    );
    pc.run(
      new Sequence()
        .parallel(...steps)
        .repeat(2)
        .build(),
    );
    tick(0.5, 12);
    expect(log).toEqual(["a", "b", "a", "b"]);
  });

  it.each([
    [() => Tween.to({ x: 0 }, "x", 1, -1), "Tween.to: duration must be a finite number above 0, got -1."],
    [() => Tween.to({ x: 0 }, "x", NaN, 1), /end value .* got NaN/],
    [() => Tween.to({ x: 0 }, "z", 1, 1), /"z" .* got undefined/],
    [() => Tween.to(null, "x", 1, 1), /target must be an object/],
    [() => Tween.to({ x: 0 }, "x", 1, 1, "linear"), /easing must be a function/],
    [() => Tween.custom(() => {}, Infinity, 1, 1), /Tween.custom: from .* got Infinity/],
    [() => Tween.custom(() => {}, 0, 1, 0), /Tween.custom: duration/],
    [() => Tween.vec2(() => {}, { x: 0, y: 0 }, { x: 0, y: NaN }, 1), /Tween.vec2: to.y .* got NaN/],
    [() => Tween.stagger([], () => {}, -1), /stepSeconds .* got -1/],
    [() => Tween.stagger([1], () => {}, 1), /Tween.stagger: expected a Process/],
  ])("refuses bad arguments (%#)", (call, message) => expect(call).toThrow(message));
});
