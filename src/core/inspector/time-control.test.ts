import { describe, expect, it } from "vitest";
import { inspected, Level, script } from "./inspector.fixture.js";

const CHANGES = [(t) => t.freeze(), (t) => t.thaw(), (t) => t.step(), (t) => t.setDelta(5)];

async function expectRefuses(control, why) {
  for (const change of CHANGES) expect(() => change(control)).toThrow(why);
  await expect(control.stepAsync()).rejects.toThrow(why);
  await expect(control.stepUntil(() => true)).rejects.toThrow(why);
}

/** A frozen engine whose `seen` gets each frame's milliseconds, and whose `drawn` gets each drawn frame. */
async function frozen() {
  const game = await inspected();
  const [seen, drawn] = [[], []];
  const display = { drawingEnabled: true, render: () => drawn.push(game.time.getFrame()) };
  game.inspector._connect("display", display);
  game.kernel.frames.onEnd.add(({ dtMs }) => (seen.push(dtMs), display.drawingEnabled && display.render()));
  game.time.freeze();
  return { ...game, seen, drawn, display };
}

describe("inspector.time", () => {
  it("needs a controller for changes, and none for queries", async () => {
    const { time, run, inspector } = await inspected({ clock: false });
    await expectRefuses(time, /needs DebugPlugin/);
    expect(() => time.acquire()).toThrow(/needs DebugPlugin/);
    await expect(inspector.drive(() => {})).rejects.toThrow(/needs DebugPlugin/);
    run(2);
    expect([time.getFrame(), time.isFrozen(), time.isOwned()]).toEqual([2, false, false]);
  });

  it("ignores the display while frozen, and counts its frames and stepped ones alike", async () => {
    const { time, displayTick, engine, inspector } = await inspected();
    displayTick();
    time.freeze();
    displayTick();
    time.step();
    time.step(2);
    time.thaw();
    displayTick();
    engine.logger.info("test", "now");
    const frames = [time.getFrame(), engine.loop.frameCount, inspector.snapshot().frame];
    expect([...frames, engine.logger.getRecent(1)[0].frame]).toEqual([5, 5, 5, 5]);
  });

  it("thaws and ends the lease when the controller goes", async () => {
    const { time, detach } = await frozen();
    time.acquire();
    detach();
    expect([time.isFrozen(), time.isOwned()]).toEqual([false, false]);
  });

  it("steps only a frozen clock, in a running loop, from outside a frame", async () => {
    const { time, scene, engine } = await inspected();
    expect(() => time.step()).toThrow(/Call freeze\(\) first/);
    await expect(time.stepAsync()).rejects.toThrow(/Call freeze\(\) first/);
    time.freeze();
    scene
      .spawn("a")
      .add(script({ update: () => void expect(() => time.step()).toThrow(/a frame is running/) }));
    time.step();
    engine.loop.stop();
    expect(() => time.step()).toThrow(/the loop is stopped/);
  });

  it("steps by setDelta, and by dtMs for that call alone", async () => {
    const { time, seen } = await frozen();
    time.step();
    time.setDelta(10);
    await time.stepAsync(2, { dtMs: 5 });
    await time.stepUntil(() => seen.length === 4, { dtMs: 7 });
    await time.stepAsync();
    expect(seen).toEqual([expect.closeTo(1000 / 60), 5, 5, 7, 10]);
  });

  it("refuses bad values before any frame runs", async () => {
    const { time, inspector } = await frozen();
    for (const bad of [NaN, -1, Infinity]) {
      expect(() => time.step(bad)).toThrow(`step: frames must be an integer >= 0, got ${bad}`);
      expect(() => time.setDelta(bad)).toThrow(/setDelta: ms must be/);
      await expect(time.stepAsync(1, { dtMs: bad })).rejects.toThrow(/stepAsync: dtMs must be/);
      await expect(time.stepUntil(() => false, { maxFrames: bad })).rejects.toThrow(/maxFrames must be/);
    }
    await expect(time.stepAsync(1, { render: true })).rejects.toThrow(/render must be/);
    await expect(time.stepUntil(async () => false)).rejects.toThrow(/gave a promise/);
    await expect(inspector.drive(() => {}, { maxFrames: NaN })).rejects.toThrow(/maxFrames must be/);
    expect([time.getFrame(), time.isOwned()]).toEqual([0, false]);
  });

  it("is advancing for a while after a frame", async () => {
    const { time } = await frozen();
    expect(time.isAdvancing()).toBe(false);
    time.step();
    expect(time.isAdvancing(60_000)).toBe(true);
    await new Promise((resolve) => setTimeout(resolve, 10));
    expect(time.isAdvancing(1)).toBe(false);
  });

  it("yields between frames, so that a scene can load", async () => {
    const { time, engine } = await frozen();
    const next = Object.assign(new Level("next"), { load: () => new Promise((done) => setTimeout(done, 1)) });
    void engine.scenes.replace(next);
    expect(await time.stepUntil(() => engine.scenes.active === next, { maxFrames: 5000 })).toBeGreaterThan(0);
  });

  it("checks stepUntil before the first frame and after each, and gives up after 600", async () => {
    const { time } = await frozen();
    expect(await time.stepUntil(() => true)).toBe(0);
    expect(await time.stepUntil(() => time.getFrame() === 3, { maxFrames: 3 })).toBe(3);
    await expect(time.stepUntil(() => false)).rejects.toThrow(/still false after 600 frames/);
    expect(time.getFrame()).toBe(603);
  });

  it.each([
    [undefined, true, [1, 2, 3]],
    [undefined, false, []],
    ["all", false, [1, 2, 3]],
    ["last", true, [3]],
    ["none", true, []],
  ])(
    "with render %s and drawing %s draws frames %j, and leaves the setting",
    async (render, setting, frames) => {
      const { time, drawn, display } = await frozen();
      display.drawingEnabled = setting;
      await time.stepAsync(3, { render });
      expect([drawn, display.drawingEnabled]).toEqual([frames, setting]);
    },
  );

  it("does not draw the last frame of a batch that fails", async () => {
    const { time, drawn, display } = await frozen();
    await expect(time.stepUntil(() => false, { maxFrames: 2, render: "last" })).rejects.toThrow();
    expect([drawn, display.drawingEnabled]).toEqual([[], true]);
  });
});

describe("a lease", () => {
  it("is the only way to change the clock until it is released", async () => {
    const { time, inspector } = await frozen();
    const lease = time.acquire();
    await expectRefuses(time, /already owned/);
    expect(() => time.acquire()).toThrow(/already owned/);
    await expect(inspector.drive(() => {})).rejects.toThrow(/already owned/);
    lease.step(2);
    lease.release();
    await expectRefuses(lease, /was released/);
    time.step();
    expect([lease.getFrame(), lease.isFrozen(), time.isOwned()]).toEqual([3, true, false]);
  });

  it("changes nothing by coming and going, and a second release leaves the next owner alone", async () => {
    const { time } = await inspected();
    const lease = time.acquire();
    lease.release();
    time.acquire();
    lease.release();
    expect([time.isOwned(), time.isFrozen(), time.getFrame()]).toEqual([true, false, 0]);
  });

  it("is held by a raw asynchronous step for its whole await", async () => {
    const { time } = await frozen();
    const stepping = time.stepAsync(3);
    await expectRefuses(time, /already owned/);
    await stepping;
    expect([time.isOwned(), time.getFrame()]).toEqual([false, 3]);
  });

  it("takes one operation at a time, and ends it when released", async () => {
    const { time } = await frozen();
    const lease = time.acquire();
    const stepping = lease.stepAsync(5);
    await expectRefuses(lease, /Await it first/);
    lease.release();
    await expect(stepping).rejects.toThrow(/was released/);
    expect(time.getFrame()).toBe(1);
  });
});

describe("drive", () => {
  it.each([true, false])("owns a frozen clock, and puts frozen = %s back", async (wasFrozen) => {
    const { time, inspector } = await inspected();
    if (wasFrozen) time.freeze();
    const result = await inspector.drive(async (game) => {
      await game.step(2);
      return [
        await game.until(() => time.getFrame() === 5),
        game.framesUsed,
        time.isFrozen(),
        time.isOwned(),
      ];
    });
    expect(result).toMatchObject({ ok: true, value: [3, 5, true, true], framesUsed: 5, timedOut: false });
    expect(result.state.scenes).toMatchObject([{ name: "level" }]);
    expect([time.isFrozen(), time.isOwned()]).toEqual([wasFrozen, false]);
  });

  it("resolves with the message of a throw", async () => {
    const { time, inspector } = await inspected();
    const result = await inspector.drive(({ until }) => until(() => false, { maxFrames: 2 }));
    expect(result).toMatchObject({
      ok: false,
      error: expect.stringMatching(/after 2 frames/),
      timedOut: false,
    });
    expect([time.isFrozen(), time.isOwned()]).toEqual([false, false]);
  });

  it("times out past maxFrames, even if the error is caught, and not at it", async () => {
    const { inspector } = await inspected();
    const play = (frames) => inspector.drive(({ step }) => step(frames).catch(() => {}), { maxFrames: 4 });
    expect(await play(4)).toMatchObject({ ok: true, timedOut: false });
    expect(await play(5)).toMatchObject({ ok: false, timedOut: true, framesUsed: 4 });
  });

  it("has 10,000 frames by default", async () => {
    const { inspector } = await inspected();
    expect(await inspector.drive(({ step }) => step(10_001))).toMatchObject({
      timedOut: true,
      framesUsed: 10_000,
    });
  }, 30_000);

  it("applies its drawing policy throughout, except to a step with its own", async () => {
    const { inspector, drawn, display } = await frozen();
    const play = async ({ step }) => {
      await step(2);
      await step(1, { render: "all" });
      await step(2);
    };
    await inspector.drive(play, { render: "last" });
    expect([drawn, display.drawingEnabled]).toEqual([[3, 5], true]);
  });

  it("stops a step that was not awaited, and its context is of no use afterwards", async () => {
    const { inspector, time, display } = await frozen();
    let kept;
    const forgetful = (game) => void (kept = game).step(50, { render: "none" });
    expect((await inspector.drive(forgetful, { render: "none" })).error).toMatch(/Await it/);
    await expect(kept.step()).rejects.toThrow(/released/);
    expect([time.getFrame(), display.drawingEnabled]).toEqual([1, true]);
  });
});

describe("a mistaken call", () => {
  it("is refused when a number stands in for its options, and runs no frame", async () => {
    const { inspector, time, events } = await inspected();
    time.freeze();
    const frame = time.getFrame();
    await expect(time.stepUntil(() => false, 5)).rejects.toThrow(/stepUntil: .* \{ maxFrames: 600 \}, got 5/);
    await expect(time.stepAsync(1, 16)).rejects.toThrow(/stepAsync: the options .* got 16/);
    await expect(inspector.drive(() => {}, 5)).rejects.toThrow(/drive: the options .* got 5/);
    await expect(events.waitFor("engine:started", 60)).rejects.toThrow(/\{ withinFrames: 60 \}, got 60/);
    expect([time.getFrame(), time.isOwned()]).toEqual([frame, false]);
  });

  it("is named in a drive's error as the function wrote it", async () => {
    const { inspector } = await inspected();
    expect((await inspector.drive(({ step }) => step(-1))).error).toMatch(/^drive\.step: frames/);
    const never = await inspector.drive(({ until }) => until(() => false, { maxFrames: 1 }));
    expect(never.error).toMatch(/^drive\.until: the predicate/);
  });

  it("resolves a drive that throws what has no text", async () => {
    const { inspector } = await inspected();
    const result = await inspector.drive(() => Promise.reject(Object.create(null)));
    expect(result).toMatchObject({ ok: false, error: expect.any(String) });
  });

  it("does not turn the log off, or publish an extension that is no object", async () => {
    const { inspector, events } = await inspected();
    expect(() => events.setEnabled()).toThrow(/setEnabled: .*true or false, got undefined/);
    expect(events.isEnabled()).toBe(true);
    expect(() => inspector.addExtension("mine")).toThrow(/addExtension: api must be an object/);
  });

  it("to a spent remover leaves a later registration alone", async () => {
    const { inspector } = await inspected();
    const api = {};
    const remove = inspector.addExtension("mine", api);
    remove();
    inspector.addExtension("mine", api);
    remove();
    expect(inspector.getExtension("mine")).toBe(api);
  });
});
