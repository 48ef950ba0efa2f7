import { describe, expect, it } from "vitest";
import { MathUtils } from "./math-utils.js";

const { lerp, inverseLerp, lerpAngle, shortestAngleBetween, clamp, remap, wrap } = MathUtils;
const { pingPong, approach, smoothDamp, degToRad, radToDeg } = MathUtils;

describe("MathUtils", () => {
  it("clamps inverseLerp, and neither lerp nor remap", () => {
    expect([lerp(10, 20, 0.5), lerp(10, 20, 2), remap(15, 0, 10, 100, 200)]).toEqual([15, 30, 250]);
    expect([5, 15, 25].map((value) => inverseLerp(10, 20, value))).toEqual([0, 0.5, 1]);
    expect(inverseLerp(20, 10, 12)).toBe(0.8);
    expect([-1, 2, 9].map((value) => clamp(value, 0, 5))).toEqual([0, 2, 5]);
  });

  it("gives a number for an empty range", () => {
    expect([inverseLerp(3, 3, 3), remap(1, 3, 3, 7, 9), wrap(5, 2, 2), pingPong(5, 0)]).toEqual([0, 7, 2, 0]);
  });

  it("wraps from either side, and never returns max", () => {
    expect([-11, -1e-20, 0, 0.1, 10, 23].map((value) => wrap(value, 0, 10))).toEqual([9, 0, 0, 0.1, 0, 3]);
  });

  it("bounces pingPong within [0, length]", () => {
    expect([-1, 0, 1, 2, 3, 4, 5].map((t) => pingPong(t, 2))).toEqual([1, 0, 1, 2, 1, 0, 1]);
  });

  it("turns the short way round, across PI", () => {
    const degrees = (fn, a, b, t?) => radToDeg(fn(degToRad(a), degToRad(b), t));
    expect(degrees(shortestAngleBetween, 170, -170)).toBeCloseTo(20, 10);
    expect(degrees(shortestAngleBetween, -170, 170 + 720)).toBeCloseTo(-20, 10);
    expect([shortestAngleBetween(0, Math.PI), shortestAngleBetween(0, -Math.PI)]).toEqual([
      Math.PI,
      -Math.PI,
    ]);
    expect(degrees(lerpAngle, 170, -170, 0.25)).toBeCloseTo(175, 10);
    expect(degrees(lerpAngle, 170, -170, 1)).toBeCloseTo(-170, 10);
  });

  it("approaches without passing the target", () => {
    expect([approach(0, 5, 2), approach(4, 5, 2), approach(9, 5, 2), approach(5, 5, 2)]).toEqual([
      2, 5, 7, 5,
    ]);
  });
});

describe("smoothDamp", () => {
  function follow(target, rate, seconds, { velocity = 0, maxSpeed = Infinity } = {}) {
    const path = [{ value: 0, velocity }];
    for (let frame = 0; frame < rate * seconds; frame++) {
      const last = path.at(-1);
      path.push(smoothDamp(last.value, target, last.velocity, 0.3, 1 / rate, maxSpeed));
    }
    return path.map(({ value }) => value);
  }

  it.each([100, -100])("settles on %d and never passes it, even when thrown at it", (target) => {
    for (const velocity of [0, target * 50]) {
      const path = follow(target, 60, 3, { velocity });
      expect(Math.max(...path.map(Math.abs))).toBeLessThanOrEqual(100);
      expect(path.at(-1)).toBeCloseTo(target, 3);
    }
  });

  it("follows the same path at any frame rate", () => {
    expect(follow(100, 30, 0.5).at(-1)).toBeCloseTo(follow(100, 144, 0.5).at(-1), 9);
  });

  it("keeps under maxSpeed, in units per second", () => {
    const path = follow(1000, 60, 3, { maxSpeed: 50 });
    const fastest = Math.max(...path.slice(1).map((value, i) => (value - path[i]) * 60));
    expect(fastest).toBeLessThanOrEqual(50);
    expect(fastest).toBeGreaterThan(45);
  });

  it("holds still while no time passes, and arrives at once with no smoothing time", () => {
    expect(smoothDamp(1, 5, 3, 0.3, 0)).toEqual({ value: 1, velocity: 3 });
    expect(smoothDamp(1, 5, 0, 0, 1 / 60).value).toBeCloseTo(5, 10);
  });
});
