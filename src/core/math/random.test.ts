import { describe, expect, it } from "vitest";
import { isTransient } from "../capture/marks.js";
import { createRandomService, globalRandom, normalizeSeed, SeededRandom } from "./random.js";

const draw = (count, next) => Array.from({ length: count }, (_, i) => next(i));
const floats = (random) => draw(5, () => random.float());

/** Expects exactly these outcomes, each within 10% of an even share. */
function expectEven(outcomes, expected) {
  const counts = new Map();
  for (const outcome of outcomes) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  expect([...counts.keys()].sort()).toEqual(expected.toSorted());
  const share = outcomes.length / expected.length;
  for (const count of counts.values()) expect(Math.abs(count / share - 1)).toBeLessThan(0.1);
}

describe("a random stream", () => {
  it("repeats for the same seed, and only then", () => {
    expect(floats(createRandomService(0))).toEqual(floats(createRandomService(0)));
    expect(floats(createRandomService(0))).not.toEqual(floats(createRandomService(1)));
    expect(new Set(draw(5, () => createRandomService().getSeed())).size).toBeGreaterThan(1);
  });

  it("starts again in place when reseeded, and keeps its seed while drawing", () => {
    const random = new SeededRandom(1);
    floats(random);
    random.reseed(-1);
    expect(floats(random)).toEqual(floats(createRandomService(0xffffffff)));
    expect(random.getSeed()).toBe(0xffffffff);
  });

  it("spreads float over [0, 1), also across the first draws of neighbouring seeds", () => {
    const random = createRandomService(2);
    expectEven(
      draw(8000, () => Math.floor(random.float() * 4)),
      [0, 1, 2, 3],
    );
    expectEven(
      draw(8000, (seed) => Math.floor(createRandomService(seed).float() * 4)),
      [0, 1, 2, 3],
    );
  });

  it("leaves out the upper end of range, even where rounding would reach it", () => {
    const random = createRandomService(3);
    expectEven(
      draw(6000, () => Math.floor(random.range(-1, 2))),
      [-1, 0, 1],
    );
    expectEven(
      draw(50, () => random.range(1, 1 + Number.EPSILON)),
      [1],
    );
    expect(random.range(4, 4)).toBe(4);
  });

  it("includes both ends of int, and stays inside fractional bounds", () => {
    const random = createRandomService(4);
    expectEven(
      draw(8000, () => random.int(-1, 2)),
      [-1, 0, 1, 2],
    );
    expectEven(
      draw(4000, () => random.int(0.5, 2.5)),
      [1, 2],
    );
  });

  it("picks every element and shuffles in place to every order, evenly", () => {
    const random = createRandomService(5);
    const letters = ["a", "b", "c"];
    expectEven(
      draw(6000, () => random.pick(letters)),
      letters,
    );
    const orders = draw(12_000, () => random.shuffle([...letters]).join(""));
    expectEven(orders, ["abc", "acb", "bac", "bca", "cab", "cba"]);
    expect(random.shuffle(letters)).toBe(letters);
  });

  it.each([
    [(random) => random.pick([]), /pick: .*got an empty array/],
    [(random) => random.pick(undefined), /pick: .*got undefined/],
    [(random) => random.shuffle(null), /shuffle: .*got null/],
    [(random) => random.int(5, 1), /int: no whole number lies from 5 up to 1/],
    [(random) => random.int(6), /int: .*got 6 and undefined/],
    [(random) => random.range(0, NaN), /range: .*got 0 and NaN/],
    [(random) => random.reseed(Infinity), /seed must be a finite number, got Infinity/],
  ])("refuses bad arguments without drawing (%#)", (call, message) => {
    const random = new SeededRandom(6);
    expect(() => call(random)).toThrow(message);
    expect(random).toEqual(new SeededRandom(6));
  });

  it("normalizes a seed to 32 unsigned bits", () => {
    expect([7.9, -1, 2 ** 32 + 5, -0].map(normalizeSeed)).toEqual([7, 0xffffffff, 5, 0]);
  });

  it("keeps only globalRandom out of checkpoints", () => {
    expect([isTransient(globalRandom), isTransient(createRandomService(1))]).toEqual([true, false]);
  });
});
