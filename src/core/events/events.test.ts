import { describe, expect, it, vi } from "vitest";
import { defineEvent, EventBus, EventToken } from "reprise";
import { fail, startWorld } from "../world/world.fixture.js";

const Hit = defineEvent("events-test:hit");

describe("EventBus", () => {
  it("calls a function once per registration, and each unsubscribe removes its own, once", () => {
    const [bus, heard] = [new EventBus(), vi.fn()];
    const stop = bus.on("x", heard);
    bus.on("x", heard);
    bus.emit("x", 1);
    stop();
    stop();
    bus.emit("x", 2);
    expect(heard.mock.calls).toEqual([[1], [1], [2]]);
  });

  it("fires a once listener once, even if it emits again", () => {
    const bus = new EventBus();
    const heard = vi.fn(() => bus.emit("x", 0));
    bus.once("x", heard);
    bus.emit("x", 0);
    expect(heard).toHaveBeenCalledOnce();
  });

  it("skips a listener removed during an emit, and holds one added during it for the next", () => {
    const [bus, log] = [new EventBus(), []];
    bus.once("x", () => (stop(), bus.on("x", () => log.push("added"))));
    const stop = bus.on("x", () => log.push("removed"));
    bus.on("x", () => log.push("kept"));
    bus.emit("x", 0);
    bus.emit("x", 0);
    expect(log).toEqual(["kept", "kept", "added"]);
  });

  it("clears one event or all", () => {
    const [bus, heard] = [new EventBus(), vi.fn()];
    for (const name of "abc") bus.on(name, heard);
    bus.clear("a");
    for (const name of "ab") bus.emit(name, name);
    bus.clear();
    bus.emit("c", "c");
    expect(heard.mock.calls).toEqual([["b"]]);
  });

  it("runs taps first, and a throwing tap is recorded and stops the handlers", async () => {
    const { engine, errors } = await startWorld();
    const log = [];
    engine.events.on("x", () => log.push("handler"));
    engine.events.tap((event, data) => log.push([event, data]));
    engine.events.emit("x", 1);
    const stop = engine.events.tap(() => fail());
    expect(() => engine.events.emit("x", 2)).toThrow("boom");
    stop();
    expect([log, errors().length]).toEqual([[["x", 1], "handler", ["x", 2]], 1]);
  });

  it("refuses a handler that is not a function", () => {
    expect(() => new EventBus().on("x", undefined)).toThrow(
      /on\("x"\): handler must be a function, got undefined/,
    );
  });
});

describe("entity and scene events", () => {
  it("bubble to the scene with their source; the scene's own have none", async () => {
    const { scene } = await startWorld();
    const log = [];
    const goblin = scene.spawn("goblin");
    scene.on(Hit, (data, entity) => log.push(["scene", data, entity]));
    goblin.on(Hit, (data) => log.push(["entity", data]));
    goblin.emit(Hit, 1);
    scene.emit(Hit, 2);
    expect(log).toEqual([
      ["entity", 1],
      ["scene", 1, goblin],
      ["scene", 2, undefined],
    ]);
  });

  it("dispatch by name, and a second definition of a name warns", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const { scene } = await startWorld();
    const [twin, heard] = [defineEvent("events-test:hit"), vi.fn()];
    scene.on(twin, heard);
    scene.emit(Hit, 1);
    expect([twin instanceof EventToken, heard.mock.calls.length, warn.mock.calls.length]).toEqual([
      true,
      1,
      1,
    ]);
    warn.mockRestore();
  });

  it.each(["", undefined, 3])("refuse the name %j", (name) => {
    expect(() => defineEvent(name)).toThrow(/defineEvent: name must be a non-empty string/);
  });

  it("start afresh when a scene is pushed again", async () => {
    const { engine, scene } = await startWorld();
    const heard = vi.fn();
    scene.on(Hit, heard);
    await engine.scenes.pop();
    await engine.scenes.push(scene);
    scene.emit(Hit, 1);
    expect(heard).not.toHaveBeenCalled();
  });
});
