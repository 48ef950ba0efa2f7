import { describe, expect, it } from "vitest";
import { createKeyframeTrack, easeInQuad, easeLinear, KeyframeAnimator, Vec2 } from "reprise";
import { timeWorld } from "./time.fixture.js";

const keys = (...pairs) => pairs.map(([time, data, more]) => ({ time, data, ...more }));
const ramp = keys([0, 0], [1, 8]);

async function sample(options, dt, count) {
  const { pc, tick, log } = await timeWorld();
  pc.run(createKeyframeTrack({ setter: (value) => log.push(value), ...options }));
  tick(dt, count);
  return log;
}

describe("keyframe tracks", () => {
  it("blend between keyframes and end on the last", async () => {
    expect(await sample({ keyframes: keys([0, 0], [1, 8], [2, 4]) }, 0.75, 4)).toEqual([6, 6, 4]);
  });

  it("blend vectors", async () => {
    const keyframes = keys([0, { x: 0, y: 0 }], [1, { x: 2, y: 4 }]);
    expect(await sample({ keyframes }, 0.5, 2)).toStrictEqual([new Vec2(1, 2), new Vec2(2, 4)]);
  });

  it("use a keyframe's easing for the way out of it, and else the track's", async () => {
    const keyframes = keys([0, 0, { easing: easeLinear }], [1, 8], [2, 16]);
    expect(await sample({ keyframes, easing: easeInQuad }, 0.5, 3)).toEqual([4, 8, 10]);
  });

  it("hold the first value through a lead-in, jump at equal times, and hold the last to the duration", async () => {
    const keyframes = keys([1, 5], [2, 7], [2, 0]);
    expect(await sample({ keyframes, duration: 3 }, 0.5, 9)).toEqual([5, 5, 6, 0, 0, 0]);
  });

  it("play at their speed, and loop with the overshoot", async () => {
    expect(await sample({ keyframes: ramp, speed: 2, loop: true }, 0.375, 3)).toEqual([6, 4, 2]);
  });

  it("fire each event once per pass, in order, with no setter and across a wrap", async () => {
    const { pc, tick, log } = await timeWorld();
    const keyframes = [0, 0.5, 1].map((time) => ({ time, data: 0, event: () => log.push(time) }));
    pc.run(createKeyframeTrack({ keyframes, loop: true }));
    tick(0.25);
    expect(log).toEqual([0]);
    tick(1.25);
    expect(log).toEqual([0, 0.5, 1, 0, 0.5]);
  });

  it.each([
    [{ keyframes: keys([0, 0]) }, /at least 2 keyframes, got 1/],
    [{ keyframes: keys([0, 0], [NaN, 1]) }, /keyframes\[1\].time .* got NaN/],
    [{ keyframes: keys([1, 0], [0.5, 1]) }, /sorted by time, got 0.5 after 1/],
    [{ keyframes: keys([0, 0], [1, { x: 0, y: 0 }]) }, /keyframes\[1\].data must be a finite number/],
    [{ keyframes: keys([0, 0], [0, 1]) }, /duration .* got 0/],
    [{ keyframes: ramp, duration: Infinity }, /duration .* got Infinity/],
    [{ keyframes: ramp, speed: -1 }, /speed .* got -1/],
  ])("are refused when unsound, by play too (%#)", async (bad, message) => {
    const animator = (await timeWorld()).entity.add(new KeyframeAnimator({ bad }));
    expect(() => createKeyframeTrack(bad)).toThrow(message);
    expect(() => animator.play("bad")).toThrow(message);
  });
});

describe("KeyframeAnimator", () => {
  it("plays animations side by side, each on its own clock", async () => {
    const { entity, tick } = await timeWorld();
    const seen = {};
    const on = (clock) => ({ keyframes: ramp, clock, setter: (value) => (seen[clock] = value) });
    const animator = entity.add(new KeyframeAnimator({ a: on("frame"), b: on("fixed") }));
    animator.play("a");
    animator.play("b");
    tick(0.01);
    expect(seen).toEqual({ frame: 0.08 });
    tick(0.01);
    expect(seen.fixed).toBeCloseTo(8 / 60);
  });

  it("tells onExit whether the animation finished, however it ended", async () => {
    const { entity, pc, tick, log } = await timeWorld();
    const a = { keyframes: ramp, onEnter: () => log.push("enter"), onExit: (complete) => log.push(complete) };
    const animator = entity.add(new KeyframeAnimator({ a }));
    const ends = [
      () => tick(1),
      () => animator.stop("a"),
      () => animator.stopAll(),
      () => pc.cancel(),
      () => animator.destroy(),
    ];
    for (const end of ends) {
      animator.play("a");
      expect(animator.isPlaying("a")).toBe(true);
      end();
      expect(animator.isPlaying("a")).toBe(false);
    }
    expect(log).toEqual([true, false, false, false, false].flatMap((complete) => ["enter", complete]));
  });

  it("restarts an animation that is played again", async () => {
    const { entity, tick, log } = await timeWorld();
    const animator = entity.add(
      new KeyframeAnimator({ a: { keyframes: ramp, setter: (value) => log.push(value) } }),
    );
    for (let i = 0; i < 2; i++) {
      animator.play("a");
      tick(0.5);
    }
    expect(log).toEqual([4, 4]);
  });

  it("refuses an unknown name, and an entity with no ProcessComponent", async () => {
    const animator = (await timeWorld()).scene.spawn().add(new KeyframeAnimator({ a: { keyframes: ramp } }));
    expect(() => animator.play("toString")).toThrow(/no such animation. It has: a/);
    expect(() => animator.play("a")).toThrow(/needs a ProcessComponent/);
  });
});
