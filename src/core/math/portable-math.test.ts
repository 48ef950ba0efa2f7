import { describe, expect, it } from "vitest";
import { PortableMath } from "./portable-math.js";
import { createRandomService } from "./random.js";

const binary = ["atan2", "pow", "hypot"];
const unary = Object.keys(PortableMath).filter((name) => !binary.includes(name));
const special = [0, -0, Infinity, -Infinity, NaN];
const edges = [1, 2, 3, 0.5, 1.5, 65, 66, 709.7, 710.4, 745, 1e-20, 1e20, 1e300, 5e-324, Number.MAX_VALUE];
const landmarks = [...special, ...edges, ...edges.map((x) => -x)];

/** The calls on which the platform's result is special and ours is not the same, or is over 1e-13 away. */
function disagreements(name, inputs) {
  return inputs.flatMap((args) => {
    const ours = PortableMath[name](...args);
    const theirs = Math[name](...args);
    const agrees = special.includes(theirs)
      ? Object.is(ours, theirs)
      : Math.abs(ours - theirs) <= Math.max(1e-13 * Math.abs(theirs), 5e-324);
    return agrees ? [] : [{ args, ours, theirs }];
  });
}

function samples(seed, count) {
  const random = createRandomService(seed);
  const anySize = () => random.pick([-1, 1]) * 10 ** random.range(-320, 308);
  const nearOne = () => 1 + random.pick([-1, 1]) * 10 ** random.range(-16, -1);
  const kinds = [1, 10, 750, 3e6].map((size) => () => random.range(-size, size));
  kinds.push(anySize, nearOne, () => random.int(-70, 70));
  return Array.from({ length: count }, () => random.pick(kinds)());
}

describe("PortableMath", () => {
  it.each(unary)("%s is within 1e-13 of the platform's, relatively, at every magnitude", (name) => {
    expect(
      disagreements(
        name,
        samples(1, 10_000).map((x) => [x]),
      ),
    ).toEqual([]);
  });

  it.each(binary)("%s is within 1e-13 of the platform's, relatively, at every magnitude", (name) => {
    const second = samples(3, 20_000);
    expect(
      disagreements(
        name,
        samples(2, 20_000).map((x, i) => [x, second[i]]),
      ),
    ).toEqual([]);
  });

  it.each(unary)("%s gives signed zeros, infinities and NaN as Math does", (name) => {
    expect(
      disagreements(
        name,
        landmarks.map((x) => [x]),
      ),
    ).toEqual([]);
  });

  it.each(binary)("%s gives signed zeros, infinities and NaN as Math does", (name) => {
    expect(
      disagreements(
        name,
        landmarks.flatMap((x) => landmarks.map((y) => [x, y])),
      ),
    ).toEqual([]);
  });

  it.each(["sin", "cos", "tan"])("%s keeps its digits beside multiples of a quarter turn", (name) => {
    const angles = Array.from({ length: 4000 }, (_, i) => [((i - 2000) * (i % 2 ? 1 : 499) * Math.PI) / 2]);
    expect(disagreements(name, angles)).toEqual([]);
  });

  it("takes any number of values in hypot", () => {
    expect(disagreements("hypot", [[], [-3], [1, 2, 2], [1, NaN, Infinity], [1e200, 1e200, 1e200]])).toEqual(
      [],
    );
  });

  it("is exact where a game would compare or round the result", () => {
    const { pow, log2, log10, cbrt, hypot, sin, cos, atan2, acos, exp, log } = PortableMath;
    for (let n = -1074, power = 5e-324; n < 1024; n++, power *= 2) {
      expect([pow(2, n), log2(power)]).toEqual([power, n]);
    }
    for (let n = -22; n <= 22; n++)
      expect([pow(10, n), log10(Number(`1e${n}`))]).toEqual([Number(`1e${n}`), n]);
    for (let n = -300; n <= 300; n++) expect(cbrt(n * n * n)).toBe(n);
    expect([hypot(3, 4), pow(-3, 3), pow(49, 0.5), exp(0), log(1)]).toEqual([5, -27, 7, 1, 0]);
    expect([sin(Math.PI / 2), cos(Math.PI), cos(0)]).toEqual([1, -1, 1]);
    expect([atan2(1, 0), atan2(2, 2), acos(-1)]).toEqual([Math.PI / 2, Math.PI / 4, Math.PI]);
  });
});
