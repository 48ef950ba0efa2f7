import { describe, expect, it } from "vitest";
import { builtInEasings } from "./easing-names.js";
import { easeInQuad } from "./easing.js";
import { interpolate } from "./interpolate.js";
import { Vec2 } from "./vec2.js";

const names = Object.keys(builtInEasings);
const curve = (name) => Array.from({ length: 2001 }, (_, i) => builtInEasings[name](i / 2000));
const rises = (values) => values.every((value, i) => i === 0 || value >= values[i - 1]);

describe("easings", () => {
  it("are linear and three forms of ten families, and no other name finds one", () => {
    const families = "Sine Quad Cubic Quart Quint Expo Circ Back Elastic Bounce".split(" ");
    const forms = families.flatMap((family) => ["In", "Out", "InOut"].map((form) => `ease${form}${family}`));
    expect(names.toSorted()).toEqual(["easeLinear", ...forms].sort());
    expect(builtInEasings["constructor"]).toBeUndefined();
  });

  it.each(names)("%s is exactly 0 at 0 and 1 at 1, with no jump between", (name) => {
    const values = curve(name);
    expect([values[0], values.at(-1)]).toEqual([0, 1]);
    expect(Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])))).toBeLessThan(0.035);
  });

  it.each(names.filter((name) => !/Back|Elastic|Bounce/.test(name)))("%s never turns back", (name) => {
    expect(rises(curve(name))).toBe(true);
  });

  it.each([
    ["easeInBack", -0.1, 1],
    ["easeOutBack", 0, 1.1],
    ["easeInOutBack", -0.1, 1.1],
    ["easeInElastic", -0.37, 1],
    ["easeOutElastic", 0, 1.37],
    ["easeInOutElastic", -0.12, 1.12],
  ])("%s reaches from %d to %d", (name, lowest, highest) => {
    expect(Math.min(...curve(name))).toBeCloseTo(lowest, 2);
    expect(Math.max(...curve(name))).toBeCloseTo(highest, 2);
  });

  it.each(names.filter((name) => /Bounce/.test(name)))("%s stays in [0, 1] but is not monotonic", (name) => {
    const values = curve(name);
    expect([Math.min(...values), Math.max(...values), rises(values)]).toEqual([0, 1, false]);
  });

  it.each([
    ["easeInSine", 0.5, 1 - Math.SQRT1_2],
    ["easeOutQuad", 0.5, 0.75],
    ["easeInOutCubic", 0.25, 0.0625],
    ["easeInQuart", 0.5, 0.0625],
    ["easeOutQuint", 0.5, 0.96875],
    ["easeInExpo", 0.5, 1 / 32],
    ["easeInCirc", 0.6, 0.2],
    ["easeInBack", 0.5, -0.0876975],
    ["easeOutElastic", 0.5, 1.015625],
    ["easeOutBounce", 0.5, 0.765625],
    ["easeOutBounce", 0.9, 0.988125],
  ])("%s(%d) is the classic curve's %d", (name, t, value) => {
    expect(builtInEasings[name](t)).toBeCloseTo(value, 12);
  });
});

describe("interpolate", () => {
  it("blends numbers and vectors, through the easing", () => {
    expect([interpolate(10, 20, 0.5), interpolate(10, 20, 0.5, easeInQuad)]).toEqual([15, 12.5]);
    expect(interpolate({ x: 0, y: 4 }, new Vec2(8, 0), 0.5, easeInQuad)).toStrictEqual(new Vec2(2, 3));
  });

  it("ends exactly on the target", () => {
    expect(interpolate(0.7, 0.1, 1)).toBe(0.1);
    expect(interpolate({ x: 0.7, y: 0 }, { x: 0.1, y: 0 }, 1)).toStrictEqual(new Vec2(0.1, 0));
  });

  it("refuses values that it cannot blend", () => {
    expect(() => interpolate(1, Vec2.ONE, 0.5)).toThrow(/interpolate: .* got 1 and a vector/);
    expect(() => interpolate("red", null, 0.5)).toThrow(/got "red" and null/);
  });
});
