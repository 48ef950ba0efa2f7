import { describe, expect, it } from "vitest";
import { RendererAdapterKey } from "../../core/index.js";
import { applyRadialDeadzone } from "./index.js";
import { startGame, when } from "./input.fixture.js";

/** A renderer whose UI covers everything left of x = 100. */
const uiOnTheLeft = {
  name: "renderer",
  version: "1",
  install: (context) => context.register(RendererAdapterKey, { hitTestUI: (x) => x < 100 }),
};

describe("key listeners", () => {
  it("hear unbound codes in order, inside the frame, until removed", async () => {
    const { input, run } = await startGame();
    const log = [];
    const stop = input.onKeyDown("*", (code) => log.push(`+${code}`));
    input.onKeyUp("KeyZ", (code) => log.push(`-${code}`));
    input.fireKeyDown("KeyZ");
    input.fireKeyUp("KeyZ");
    input.fireKeyDown("KeyB");
    expect(log).toEqual([]);
    run();
    stop();
    input.fireKeyDown("KeyC");
    run();
    expect(log).toEqual(["+KeyZ", "-KeyZ", "+KeyB"]);
  });

  it("hear the keys that go down within one frame once each, in the order of pressing", async () => {
    const { input, run } = await startGame();
    const log = [];
    input.onKeyDown("*", (code) => log.push(code));
    input.fireKeyDown("KeyM");
    run();
    input.fireKeyDown("KeyZ");
    input.fireKeyDown("KeyB");
    run(3);
    expect(log).toEqual(["KeyM", "KeyZ", "KeyB"]);
  });
});

describe("pointers", () => {
  it("have a world position from the camera at sampling, even while they stand still", async () => {
    const { input, run } = await startGame();
    let scroll = 1000;
    input.setCamera({ screenToWorld: (x, y) => ({ x: x + scroll, y }) });
    input.firePointerMove(10.5, 20);
    run();
    scroll = 2000;
    expect(input.getPointerPosition()).toMatchObject({ x: 1010.5, y: 20 });
    run();
    expect(input.getPointerPosition().x).toBe(2010.5);
    expect(input.getPointerScreenPosition().x).toBe(10.5);
    input.clearCamera();
    run();
    expect(input.getPointerPosition().x).toBe(10.5);
  });

  it("list a click shorter than a frame once, where it went down", async () => {
    const { input, run, probe } = await startGame();
    const presses = probe(() => input.getPointerPresses({ button: 0 }).map(({ worldPos }) => worldPos.x));
    const fired = probe(() => input.isJustPressed("fire"));
    input.firePointerMove(5, 5);
    input.firePointerDown(0);
    input.firePointerDown(2);
    input.firePointerMove(50, 5);
    input.firePointerUp(0);
    run(12, 360);
    expect([presses.frames.flat(), presses.steps.flat()]).toEqual([[5], [5]]);
    expect(when(fired.frames)).toEqual([0]);
    expect([...input.getPointer(1).buttons]).toEqual([2]);
  });

  it("hold an action until the last finger lifts, and give a reused id a new generation", async () => {
    const { input, run } = await startGame();
    const finger = (id) => ({ id, type: "touch", isPrimary: id === 7 });
    input.firePointerDown(0, finger(7));
    input.firePointerDown(0, finger(8));
    run();
    const { generation } = input.getPointer(7);
    input.firePointerUp(0, finger(7));
    run();
    expect(input.getPointers().map(({ id }) => id)).toEqual([8]);
    expect([input.isPressed("fire"), input.isPointerDown()]).toEqual([true, false]);
    input.firePointerDown(0, finger(7));
    run();
    expect(input.getPointer(7).generation).not.toBe(generation);
  });

  it("press no action once consumed, until released, and still reach listeners", async () => {
    const { input, run, probe } = await startGame();
    const fired = probe(() => input.isJustPressed("fire"));
    const taken = probe(() => [
      input.getPointerPresses().length,
      input.getPointerPresses({ consumed: "only" }).length,
    ]);
    const ups = [];
    const stop = input.onPointerDown(({ id }) => input.consumePointer(id));
    input.onPointerUp(({ button }) => ups.push(button));
    input.firePointerDown();
    run(2);
    expect([input.isPointerConsumed(1), input.isPressed("fire"), taken.frames[0]]).toEqual([
      true,
      false,
      [0, 1],
    ]);
    stop();
    input.firePointerUp();
    input.firePointerDown();
    run();
    expect([when(fired.frames), ups]).toEqual([[2], [0]]);
    expect(() => input.consumePointer(9)).toThrow(/pointer 9 is not down/);
  });

  it("press no action on the UI, and still reach listeners", async () => {
    const { input, run } = await startGame({}, [uiOnTheLeft]);
    const log = [];
    input.onPointerDown(() => log.push("down"));
    input.onWheel(() => log.push("wheel"));
    for (const action of ["fire", "zoom"]) input.onAction(action, () => log.push(action));
    for (const x of [50, 150]) {
      input.firePointerMove(x, 0);
      input.firePointerDown();
      input.fireWheel(0, -1);
      run();
      input.firePointerUp();
    }
    expect(log).toEqual(["down", "wheel", "down", "fire", "wheel", "zoom"]);
  });
});

describe("the wheel", () => {
  it("presses its code for one frame, anew on each frame that it turns", async () => {
    const { input, run, probe } = await startGame();
    const seen = probe(() => `${+input.isPressed("zoom")}${+input.isJustPressed("zoom")}`);
    for (let frame = 0; frame < 2; frame++) {
      input.fireWheel(0, -3);
      run();
    }
    run();
    expect(seen.frames).toEqual(["11", "11", "00"]);
  });

  it("can be consumed from its listener alone", async () => {
    const { input, run } = await startGame();
    const turns = [];
    input.onWheel((dx, dy) => {
      turns.push([dx, dy]);
      input.consumeWheel();
    });
    input.fireWheel(1, -3);
    input.fireWheel(1, -3);
    run();
    expect([turns, input.isPressed("zoom")]).toEqual([[[2, -6]], false]);
    expect(() => input.consumeWheel()).toThrow(/onWheel/);
  });
});

describe("gamepads", () => {
  it("have a radial dead zone, rescaled to reach 1", () => {
    expect(applyRadialDeadzone(0.1, 0.1, 0.15)).toMatchObject({ x: 0, y: 0 });
    expect(applyRadialDeadzone(0.6, 0, 0.2).x).toBeCloseTo(0.5);
    expect(applyRadialDeadzone(1, 1, 0.2).length()).toBeCloseTo(1);
  });

  it("give a stick no longer than 1 in any direction", async () => {
    const { input, run } = await startGame();
    for (let y = 0; y <= 1; y += 0.01) {
      input.fireGamepadAxis("rightX", 1);
      input.fireGamepadAxis("rightY", y);
      run();
      expect(input.getStick("right").length()).toBeLessThanOrEqual(1);
      expect(input.getStick("right").length()).toBeGreaterThan(0.999);
    }
    expect(input.getStick("left")).toMatchObject({ x: 0, y: 0 });
  });

  it("press a stick's code at 0.5 and release it under 0.375", async () => {
    const { input, run } = await startGame();
    const held = [0.49, 0.5, 0.375, 0.37, 0.45].map((push) => {
      input.fireGamepadAxis("leftX", -push);
      run();
      return input.isPressed("left");
    });
    expect(held).toEqual([false, true, true, false, false]);
  });

  it("press a trigger's code at the threshold", async () => {
    const { input, run } = await startGame({ triggerThreshold: 0.75, deadzones: { trigger: 0.5 } });
    const seen = [0.5, 0.75].map((pull) => {
      input.fireGamepadAxis("rightTrigger", pull);
      run();
      return [input.getTrigger("right"), input.isPressed("fire")];
    });
    expect(seen).toEqual([
      [0, false],
      [0.5, true],
    ]);
  });

  it("make the pad last used the active one, and replay on subscribe", async () => {
    const { input, run } = await startGame();
    input.fireGamepadButton("GamepadB", false, 0);
    run();
    const [active, connected] = [[], []];
    input.onActivePadChanged((pad) => active.push(pad?.index));
    input.onGamepadConnected((pad) => connected.push(pad.index));
    input.fireGamepadAxis("leftX", 1, 2);
    run();
    expect([input.getStick("left").x, input.getStick("left", { pad: 0 }).x]).toEqual([1, 0]);
    input.setActivePad(null);
    run();
    expect([active, connected]).toEqual([
      [0, 2, undefined],
      [0, 2],
    ]);
    expect(() => input.setActivePad(5)).toThrow(/no pad 5/);
  });
});

describe("commands", () => {
  it("arrive once, in order, as copies", async () => {
    const { input, run, probe } = await startGame();
    const seen = probe(() => input.getCommands().map(({ name }) => name));
    const bought = [];
    input.onCommand("buy", (data) => bought.push(data));
    const order = { item: "bow" };
    input.command("buy", order);
    input.command("ready");
    order.item = "axe";
    run(12, 360);
    expect(bought).toEqual([{ item: "bow" }]);
    expect([seen.frames.flat(), seen.steps.flat()]).toEqual([
      ["buy", "ready"],
      ["buy", "ready"],
    ]);
  });

  it("refuse data that JSON would change", async () => {
    const { input } = await startGame();
    const loop = {};
    loop.self = loop;
    expect(() => input.command("buy", { at: [NaN] })).toThrow(/data.at\[0\] is NaN/);
    expect(() => input.command("buy", { when: new Map() })).toThrow(/data.when is an instance of Map/);
    expect(() => input.command("buy", loop)).toThrow(/circular/);
    expect(() => input.command("buy", "x".repeat(70000))).toThrow(/at most 65536/);
    expect(() => input.command("")).toThrow(/name/);
  });
});
