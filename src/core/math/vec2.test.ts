import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Vec2, Vec2Buffer } from "./vec2.js";

const v = (x, y) => new Vec2(x, y);

describe("Vec2", () => {
  it("has x and y as its only fields", () => {
    expect(Reflect.ownKeys(v(1, 2))).toEqual(["x", "y"]);
    expect(String(v(1, -2.5))).toBe("Vec2(1, -2.5)");
  });

  it("names its directions with y pointing down", () => {
    const { ZERO, ONE, UP, DOWN, LEFT, RIGHT } = Vec2;
    expect([ZERO, ONE, UP, DOWN, LEFT, RIGHT]).toEqual([
      v(0, 0),
      v(1, 1),
      v(0, -1),
      v(0, 1),
      v(-1, 0),
      v(1, 0),
    ]);
  });

  it("does arithmetic with any { x, y } and changes neither operand", () => {
    const a = Object.freeze(v(3, 4));
    const b = Object.freeze({ x: -1, y: 1 });
    expect([a.add(b), a.sub(b), a.scale(2), a.multiply(b)]).toStrictEqual([
      v(2, 5),
      v(4, 3),
      v(6, 8),
      v(-3, 4),
    ]);
    expect([a.dot(b), a.cross(b), a.length(), a.lengthSq()]).toEqual([1, 7, 5, 25]);
    expect([a.distance(b), a.distanceSq(b), Vec2.distance(b, a)]).toEqual([5, 25, 5]);
    expect([a.lerp(b, 0.5), Vec2.lerp(b, a, 2)]).toStrictEqual([v(1, 2.5), v(7, 7)]);
  });

  it("normalizes a vector with no direction to zero", () => {
    expect(v(3, -4).normalize()).toEqual(v(0.6, -0.8));
    expect([v(0, 0).normalize(), v(1e-9, 0).normalize()]).toEqual([Vec2.ZERO, Vec2.ZERO]);
  });

  it("measures angles from the x axis toward the y axis", () => {
    expect(Vec2.DOWN.angle()).toBe(Math.PI / 2);
    expect(
      v(2, 1)
        .rotate(Math.PI / 2)
        .equals(v(-1, 2), 1e-15),
    ).toBe(true);
    expect(Vec2.fromAngle(Math.PI / 2, 3).equals(v(0, 3), 1e-15)).toBe(true);
    expect(Vec2.fromAngle(0)).toEqual(Vec2.RIGHT);
  });

  it("compares within a tolerance", () => {
    expect([v(1, 1).equals(v(1, 1 + 1e-7)), v(1, 1).equals(v(1, 1), 0)]).toEqual([true, true]);
    expect([v(1, 1).equals(v(1.001, 1)), v(1, 1).equals(v(1, 1 + 1e-7), 0)]).toEqual([false, false]);
  });

  it("moves toward a target by at most the step, and lands exactly", () => {
    expect(Vec2.moveTowards(v(0, 0), v(6, 8), 5)).toEqual(v(3, 4));
    expect(Vec2.moveTowards(v(0.7, 0), { x: 0.1, y: 0.3 }, 5)).toStrictEqual(v(0.1, 0.3));
    for (const step of [0, -1]) {
      expect(Vec2.moveTowards(v(1, 1), v(6, 8), step)).toEqual(v(1, 1));
      expect(Vec2.moveTowards(v(1, 1), v(1, 1), step)).toEqual(v(1, 1));
    }
  });

  it("copies a buffer that is to be kept, and not a Vec2", () => {
    const buffer = new Vec2Buffer(1, 2);
    const kept = Vec2.from(buffer);
    buffer.set(9, 9);
    expect(kept).toStrictEqual(v(1, 2));
    expect(Vec2.from(kept)).toBe(kept);
  });
});

describe("the Into forms", () => {
  const forms = {
    copy: [(out, a) => Vec2.copyInto(out, a), (a) => a],
    add: [(out, a, b) => Vec2.addInto(out, a, b), (a, b) => a.add(b)],
    sub: [(out, a, b) => Vec2.subInto(out, a, b), (a, b) => a.sub(b)],
    scale: [(out, a, _, n) => Vec2.scaleInto(out, a, n), (a, _, n) => a.scale(n)],
    multiply: [(out, a, b) => Vec2.multiplyInto(out, a, b), (a, b) => a.multiply(b)],
    normalize: [(out, a) => Vec2.normalizeInto(out, a), (a) => a.normalize()],
    lerp: [Vec2.lerpInto, Vec2.lerp],
    rotate: [(out, a, _, n) => Vec2.rotateInto(out, a, n), (a, _, n) => a.rotate(n)],
    fromAngle: [(out, a, _, n) => Vec2.fromAngleInto(out, n, a.x), (a, _, n) => Vec2.fromAngle(n, a.x)],
    moveTowards: [Vec2.moveTowardsInto, Vec2.moveTowards],
  };
  const number = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: -1e3, max: 1e3, noNaN: true }));
  const vector = fc.tuple(number, number).map(([x, y]) => v(x, y));

  it.each(Object.keys(forms))("%s matches the immutable form, also when the output is an input", (name) => {
    const [into, immutable] = forms[name];
    const property = fc.property(vector, vector, number, fc.nat(2), (a, b, n, which) => {
      const buffers = [new Vec2Buffer(a.x, a.y), new Vec2Buffer(b.x, b.y), new Vec2Buffer()];
      expect(into(buffers[which], buffers[0], buffers[1], n)).toBe(buffers[which]);
      expect({ ...buffers[which] }).toEqual({ ...immutable(a, b, n) });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it.each(Object.keys(forms))("%s refuses a Vec2 as the output, and leaves it whole", (name) => {
    const out = v(1, 2);
    expect(() => forms[name][0](out, v(3, 4), v(5, 6), 1)).toThrow(TypeError);
    expect(out).toEqual(v(1, 2));
  });

  it("starts a buffer at zero, validates nothing, and defaults the length to 1", () => {
    expect({ ...new Vec2Buffer() }).toEqual({ x: 0, y: 0 });
    expect({ ...new Vec2Buffer().set(NaN, Infinity) }).toEqual({ x: NaN, y: Infinity });
    expect({ ...Vec2.fromAngleInto(new Vec2Buffer(), 0) }).toEqual({ x: 1, y: 0 });
  });
});
