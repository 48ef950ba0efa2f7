import { describe, expect, it, vi } from "vitest";
import { advanceFrames, defineEvent, Logger, LogLevel } from "reprise";
import { fail, probe, startWorld } from "../world/world.fixture.js";

const Hit = defineEvent("diagnostics-test:hit");

describe("Logger", () => {
  const quiet = (config) => new Logger({ output() {}, ...config });

  it("drops what is below its level or outside its categories", () => {
    const logger = quiet({ level: LogLevel.Warn, categories: ["a"] });
    logger.info("a", "low");
    logger.error("b", "other");
    logger.warn("a", "kept", { n: 1 });
    expect(logger.getRecent()).toMatchObject([{ level: 2, category: "a", message: "kept", data: { n: 1 } }]);
  });

  it("keeps the latest 500 by default, oldest first, until cleared", () => {
    const logger = quiet({});
    for (let i = 0; i < 503; i++) logger.info("a", `${i}`);
    expect([
      logger.getRecent().length,
      logger.getRecent(2).map((entry) => entry.message),
      logger.getRecent(0),
    ]).toEqual([500, ["501", "502"], []]);
    logger.clear();
    expect(logger.formatRecentLogs()).toBe("");
  });

  it("stamps each entry with its frame, and formats data that JSON cannot", async () => {
    const { engine } = await startWorld();
    advanceFrames(engine, 3);
    engine.logger.warn("game", "low", { hp: 1 });
    engine.logger.error("game", "odd", 1n);
    expect(engine.logger.formatRecentLogs(2)).toBe(
      '[WARN][game] f3 low {"hp":1}\n[ERROR][game] f3 odd [not serializable]',
    );
  });

  it("writes to the console unless given an output", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    new Logger().warn("game", "100%d");
    quiet({}).warn("game", "unheard");
    expect(warn.mock.calls).toEqual([["%s", "[game] 100%d"]]);
    warn.mockRestore();
  });
});

describe("ErrorBoundary", () => {
  it("records a throw once, against the innermost culprit, and stops the loop", async () => {
    const { engine, scene, errors, logged } = await startWorld();
    const door = scene.spawn("door");
    door.on(Hit, () => fail());
    scene.spawn("hero").add(probe({ update: () => door.emit(Hit) }));
    expect(() => advanceFrames(engine, 1)).toThrow("boom");
    expect(errors()).toEqual([
      { kind: "Entity event handler", entity: "door", scene: "level", event: Hit.name, error: "boom" },
    ]);
    expect([logged.length, engine.loop.isRunning]).toEqual([1, false]);
  });

  it("disables nothing, and leaves the loop running when the caller catches", async () => {
    const { engine, scene, errors } = await startWorld();
    const error = new Error("again");
    const later = vi.fn();
    scene.on(Hit, () => {
      throw error;
    });
    scene.on(Hit, later);
    scene.spawn("e").add(probe({ update: () => expect(() => scene.emit(Hit)).toThrow(error) }));
    advanceFrames(engine, 205);
    expect([engine.loop.isRunning, errors().length, later.mock.calls.length]).toEqual([true, 200, 0]);
  });

  it("records a rejected async update, and raises it as an unhandled rejection", async () => {
    const { engine, scene, errors } = await startWorld();
    const runners = process.listeners("unhandledRejection");
    process.removeAllListeners("unhandledRejection");
    const raised = new Promise((resolve) => process.once("unhandledRejection", resolve));
    scene.spawn("e").add(probe({ update: async () => fail("late") }));
    advanceFrames(engine, 1);
    const error = await raised;
    for (const listener of runners) process.on("unhandledRejection", listener);
    expect([error.message, errors()[0].kind]).toEqual(["late", "Component Probe"]);
  });

  it("rethrows a lifecycle hook's throw, and only records its rejection", async () => {
    const { boundary, errors } = await startWorld();
    expect(() => boundary.wrapLifecycleHook(() => fail("now"), { kind: "Hook" })).toThrow("now");
    boundary.wrapLifecycleHook(async () => fail("late"), { kind: "Hook" });
    await Promise.resolve();
    expect(errors().map((each) => each.error)).toEqual(["now", "late"]);
  });
});
