import { describe, expect, it } from "vitest";
import { Vec2Buffer } from "../../core/index.js";
import { Level, startGame, when } from "./input.fixture.js";

describe("levels", () => {
  it("follow a synthetic key from the next frame on", async () => {
    const { input, run } = await startGame();
    input.fireKeyDown("Space");
    expect(input.isPressed("jump")).toBe(false);
    run();
    expect(input.isPressed("jump")).toBe(true);
    expect(input.isPressed("undeclared")).toBe(false);
  });

  it("make axes, and vectors that are not normalised", async () => {
    const { input, run } = await startGame();
    input.fireKeyDown("KeyD");
    input.fireKeyDown("Space");
    run();
    expect(input.getVector("left", "right", "jump", "confirm")).toMatchObject({ x: 1, y: -1 });
    input.fireKeyDown("KeyA");
    run();
    expect(input.getVectorInto(new Vec2Buffer(), "left", "right", "jump", "confirm")).toMatchObject({
      x: 0,
      y: -1,
    });
  });

  it("are not held after a key is released in another scene", async () => {
    const { engine, input, run } = await startGame();
    input.fireKeyDown("KeyD");
    run();
    await engine.scenes.push(new Level());
    input.fireKeyUp("KeyD");
    run();
    await engine.scenes.pop();
    run();
    expect(input.isPressed("right")).toBe(false);
  });
});

describe("edges", () => {
  it.each([20, 60, 144, 360])(
    "of a tap within a frame reach one update and one fixed step at %i Hz",
    async (hertz) => {
      const { input, run, probe } = await startGame();
      const pressed = probe(() => input.isJustPressed("jump"));
      const released = probe(() => input.isJustReleased("jump"));
      // Seven is prime to every ratio of frames to steps here, so the taps meet each phase.
      for (let tap = 0; tap < 6; tap++) {
        input.fireKeyDown("Space");
        input.fireKeyUp("Space");
        run(7, hertz);
      }
      for (const seen of [pressed, released]) {
        expect(when(seen.frames)).toEqual([0, 7, 14, 21, 28, 35]);
        expect(when(seen.steps)).toHaveLength(6);
      }
      expect(input.isPressed("jump")).toBe(false);
    },
  );

  it("are seen for a tap on each of several frames running", async () => {
    const { input, run, probe } = await startGame();
    const pressed = probe(() => input.isJustPressed("jump"));
    for (let frame = 0; frame < 3; frame++) {
      input.fireKeyDown("Space");
      input.fireKeyUp("Space");
      run();
    }
    run(2);
    expect(when(pressed.frames)).toEqual([0, 1, 2]);
  });

  it("come from the first binding down and the last binding up", async () => {
    const { input, run } = await startGame();
    const log = [];
    input.onAction("jump", (name) => log.push(`+${name}`));
    input.onActionReleased("jump", (name) => log.push(`-${name}`));
    input.fireKeyDown("Space");
    run();
    input.fireKeyDown("KeyW");
    input.fireKeyUp("Space");
    run();
    expect(log).toEqual(["+jump"]);
    input.fireKeyUp("KeyW");
    input.fireKeyDown("KeyW");
    run();
    expect(log).toEqual(["+jump", "-jump", "+jump"]);
  });

  it("tell a player's release from a forced one", async () => {
    const { input, run, probe } = await startGame();
    const any = probe(() => input.isJustReleased("jump"));
    const own = probe(() => input.isJustReleasedByPlayer("jump"));
    const source = input.createActionSource();
    for (const release of [
      () => source.setHeld("jump", false),
      () => source.releaseAll(),
      () => input.clearAll(),
    ]) {
      source.setHeld("jump", true);
      run();
      release();
      run();
    }
    expect(when(any.frames)).toEqual([1, 3, 5]);
    expect(when(own.frames)).toEqual([1]);
  });

  it("repeat after a delay, at an interval, at most once per frame or step", async () => {
    const { input, run, probe } = await startGame();
    const repeats = probe(() => input.isJustPressed("jump", { repeat: true }));
    input.fireKeyDown("Space");
    run(34);
    expect(when(repeats.frames)).toEqual([0, 21, 27, 33]);
    const fast = probe(() => input.isJustPressed("jump", { repeat: true, repeatInterval: 0.001 }));
    run(2, 20);
    expect(when(fast.frames)).toHaveLength(2);
    expect(when(fast.steps)).toHaveLength(2);
  });
});

describe("holds", () => {
  it.each([20, 60, 360])("cross a threshold in one frame and one step at %i Hz", async (hertz) => {
    const { input, run, probe } = await startGame();
    const crossed = probe(() => input.isJustHeldFor("jump", 0.5));
    input.fireKeyDown("Space");
    run(hertz + 1, hertz);
    expect(when(crossed.frames)).toEqual([hertz / 2]);
    expect(when(crossed.steps)).toHaveLength(1);
    expect(input.getHoldDuration("jump")).toBeCloseTo(1, 9);
    expect([input.isHeldFor("jump", 1), input.isHeldFor("jump", 1.01), input.isHeldFor("left", 0)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("are classed on release, with the threshold counting for both", async () => {
    const { input, run, probe } = await startGame();
    const seen = probe(() => [
      input.isJustTapped("jump", 0.2),
      input.isJustReleasedAfter("jump", 0.2),
      input.getReleaseDuration("jump"),
    ]);
    const holdFor = (frames) => {
      input.fireKeyDown("Space");
      run(frames);
      input.fireKeyUp("Space");
      run();
      return seen.frames.at(-1);
    };
    expect(holdFor(3)).toEqual([true, false, expect.closeTo(0.05)]);
    expect(holdFor(12)).toEqual([true, true, expect.closeTo(0.2)]);
    expect(holdFor(30)).toEqual([false, true, expect.closeTo(0.5)]);
    run();
    expect(seen.frames.at(-1)).toEqual([false, false, 0]);
  });

  it("follow time scale and pause on a scene's clock, and not on the default one", async () => {
    const { engine, scene, input, run, clock } = await startGame();
    scene.timeScale = 0.5;
    input.fireKeyDown("Space");
    run(61);
    await engine.scenes.push(new Level());
    run(60);
    expect(input.getHoldDuration("jump", { clock })).toBeCloseTo(0.5);
    expect(input.getHoldDuration("jump")).toBeCloseTo(2);
    expect(input.getClockTime()).toBeCloseTo(121 / 60);
  });

  it("refuse a clock that is not a live scene's", async () => {
    const { engine, input, run, clock } = await startGame();
    expect(() => input.getHoldDuration("jump", { clock: { elapsed: 0 } })).toThrow(/getHoldDuration.*clock/);
    await engine.scenes.replace(new Level());
    run();
    expect(() => input.consumeBufferedPress("jump", 1, { clock })).toThrow(/consumeBufferedPress.*clock/);
    expect(() => input.isHeldFor("jump", NaN)).toThrow(/isHeldFor: seconds.*NaN/);
  });
});

describe("a buffered press", () => {
  it("is claimed once, within its window", async () => {
    const { input, run } = await startGame();
    input.fireAction("jump");
    run(7);
    expect(input.consumeBufferedPress("jump", 0.05)).toBe(false);
    expect(input.consumeBufferedPress("jump", 0.1)).toBe(true);
    expect(input.consumeBufferedPress("jump", 0.1)).toBe(false);
  });

  it("outlasts a hitstop on the scene's clock", async () => {
    const { input, run, clock } = await startGame();
    clock.freezeFor(1);
    input.fireAction("jump");
    run(30);
    expect(input.consumeBufferedPress("jump", 0.1)).toBe(false);
    expect(input.consumeBufferedPress("jump", 0.1, { clock })).toBe(true);
  });

  it("is not claimed while its action is disabled", async () => {
    const { input, run } = await startGame({ groups: { play: ["jump"] } });
    input.fireAction("jump");
    run();
    input.disableGroup("play");
    expect(input.consumeBufferedPress("jump", 1)).toBe(false);
    input.enableGroup("play");
    expect(input.consumeBufferedPress("jump", 1)).toBe(true);
  });
});

describe("groups", () => {
  const groups = { play: ["jump", "left"], menu: ["jump", "confirm"] };

  it("silence an action only when it has groups and all are off", async () => {
    const { input, run } = await startGame({ groups });
    const names = ["jump", "left", "confirm", "right"];
    const heard = [];
    for (const name of names) {
      input.onAction(name, () => heard.push(name));
      input.setActionHeld(name, true);
    }
    input.setActiveGroups(["menu"]);
    run();
    expect(heard.sort()).toEqual(["confirm", "jump", "right"]);
    input.disableGroup("menu");
    expect(names.filter((name) => input.isPressed(name))).toEqual(["right"]);
    input.setGroups({ all: names });
    expect(names.filter((name) => input.isPressed(name))).toEqual(names);
  });

  it("refuse an unknown name and stay as they were", async () => {
    const { input } = await startGame({ groups });
    expect(() => input.setActiveGroups(["menu", "paly"])).toThrow(/no group "paly".*"play", "menu"/);
    expect(input.isGroupEnabled("play")).toBe(true);
  });
});
