import { describe, expect, it, vi } from "vitest";
import * as reprise from "reprise";
import { createTestEngine, Engine, EngineContext, Phase, RandomKey, ServiceKey, System } from "reprise";
import { fail, Level, probe, startWorld } from "../world/world.fixture.js";

const plugin = (name, members = {}) => ({ name, version: "1", ...members });

describe("plugins", () => {
  it("install without dependencies first, then add systems, then start with the loop running", async () => {
    const log = [];
    const engine = new Engine();
    for (const [name, dependencies] of [["c", ["a"]], ["a"], ["b"]]) {
      engine.use(
        plugin(name, {
          dependencies,
          install: async () => void log.push(`install ${name}`),
          registerSystems: () => log.push(`systems ${name}`),
          onStart: () => void log.push(`start ${name} ${engine.loop.isRunning}`),
          onDestroy: () => log.push(`destroy ${name}`),
        }),
      );
    }
    for (const event of ["engine:started", "engine:stopped"]) engine.events.on(event, () => log.push(event));
    await engine.start();
    engine.destroy();
    expect(log.join()).toBe(
      "install a,install b,install c,systems a,systems b,systems c,start a true,start b true,start c true,engine:started,engine:stopped,destroy c,destroy b,destroy a",
    );
  });

  it("are refused twice, after start, with a missing dependency and in a cycle", async () => {
    expect(() => new Engine().use(plugin("a")).use(plugin("a"))).toThrow(/"a" is already registered/);
    const started = await createTestEngine();
    expect(() => started.use(plugin("a"))).toThrow(/after start/);
    await expect(createTestEngine({}, [plugin("a", { dependencies: ["b"] })])).rejects.toThrow(
      /"a" depends on "b"/,
    );
    const cycle = [plugin("a", { dependencies: ["b"] }), plugin("b", { dependencies: ["a"] })];
    await expect(createTestEngine({}, cycle)).rejects.toThrow(/circular/);
  });
});

describe("an engine is used once", () => {
  it("is finished by a failed start, and destroy still releases what installed", async () => {
    const onDestroy = vi.fn();
    const engine = new Engine().use(plugin("a", { onDestroy })).use(plugin("b", { install: () => fail() }));
    await expect(engine.start()).rejects.toThrow("boom");
    await expect(engine.start()).rejects.toThrow(/failed to start/);
    expect(() => engine.use(plugin("c"))).toThrow(/failed to start/);
    engine.destroy();
    engine.destroy();
    expect(onDestroy).toHaveBeenCalledOnce();
  });

  it("never starts its loop when destroyed during start", async () => {
    const [onDestroy, later] = [vi.fn(), vi.fn()];
    const engine = new Engine()
      .use(plugin("a", { install: async () => {}, onDestroy }))
      .use(plugin("b", { install: later }));
    const starting = engine.start();
    engine.destroy();
    await starting;
    expect([engine.loop.isRunning, onDestroy.mock.calls.length, later.mock.calls.length]).toEqual([
      false,
      1,
      0,
    ]);
    await expect(engine.start()).rejects.toThrow(/destroyed/);
  });

  it.each([false, true])(
    "lets the running phase finish when destroyed inside it (which throws: %s)",
    async (throws) => {
      const log = [];
      const step = (phase, update) => Object.assign(new (class extends System {})(), { phase, update });
      const { engine } = await startWorld({}, [
        plugin("steps", {
          registerSystems(scheduler) {
            scheduler.add(step(Phase.Update, () => engine.destroy()));
            scheduler.add(step(Phase.Update, () => log.push("same phase") && throws && fail()));
            scheduler.add(step(Phase.LateUpdate, () => log.push("next phase")));
          },
          onDestroy: () => log.push("plugin"),
        }),
      ]);
      if (throws) expect(() => engine.loop.tick(16)).toThrow("boom");
      else engine.loop.tick(16);
      expect([log, engine.scenes.all]).toEqual([["same phase", "plugin"], []]);
    },
  );

  it("runs every stage of destroy, and then rethrows the first error", async () => {
    const ended = [];
    class Faulty extends System {
      phase = Phase.Update;
      update() {}
      onUnregister() {
        ended.push("system");
        fail("second");
      }
    }
    const members = {
      registerSystems: (scheduler) => scheduler.add(new Faulty()),
      onDestroy: () => ended.push("plugin"),
    };
    const { engine, scene } = await startWorld({}, [plugin("a", members)]);
    scene.spawn("e").add(probe({ onDestroy: () => fail("first") }));
    expect(() => engine.destroy()).toThrow("first");
    expect(ended).toEqual(["system", "plugin"]);
  });

  it("publishes itself in debug mode, and warns once that there is no inspector", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const engine = await createTestEngine({ debug: true });
    expect([globalThis.__reprise__.engine === engine, warn.mock.calls.length]).toEqual([true, 1]);
    engine.destroy();
    expect(globalThis.__reprise__).toBeUndefined();
    warn.mockRestore();
  });

  it.each([{ fixedTimestep: 0 }, { maxFixedStepsPerFrame: 1.5 }, { seed: NaN }])("refuses %o", (config) => {
    expect(() => new Engine(config)).toThrow(
      new RegExp(`${Object.keys(config)[0]} must be.*got ${Object.values(config)[0]}`),
    );
  });
});

describe("services", () => {
  it("are identified by id, registered once, and missing with a hint", () => {
    const context = new EngineContext();
    const key = new ServiceKey("haptics", { missingHint: "Install HapticsPlugin." });
    expect(context.tryResolve(key)).toBeUndefined();
    expect(() => context.resolve(key)).toThrow(/"haptics" is not registered. Install HapticsPlugin.$/);
    context.register(key, 0);
    expect(context.resolve(new ServiceKey("haptics"))).toBe(0);
    expect(() => context.register(key, 1)).toThrow(/already registered/);
  });

  it.each([
    "Engine",
    "EventBus",
    "SceneManager",
    "Logger",
    "QueryCache",
    "ErrorBoundary",
    "GameLoop",
    "SceneRandomSource",
    "SystemScheduler",
    "ProcessSystem",
    "AssetManager",
  ])("include the %s from the start", (name) =>
    expect(new Engine().context.resolve(reprise[`${name}Key`])).toBeInstanceOf(reprise[name]),
  );
});

describe("scene random streams", () => {
  const rollIn = async (engine) => {
    const scene = new Level();
    await engine.scenes.push(scene);
    return scene.use(RandomKey).float();
  };

  it("all start from a pinned seed, those on the stack too", async () => {
    const { engine, scene } = await startWorld({ seed: undefined });
    engine.sceneRandom.setSeed(42);
    expect([scene.use(RandomKey).getSeed(), scene.use(RandomKey).float()]).toEqual([
      42,
      await rollIn(engine),
    ]);
  });

  it("go on after clearSeed, while later scenes get seeds of their own", async () => {
    const [a, b] = [await startWorld(), await startWorld()];
    a.engine.sceneRandom.clearSeed();
    const pinned = b.scene.use(RandomKey).float();
    expect(a.scene.use(RandomKey).float()).toBe(pinned);
    expect(new Set([pinned, await rollIn(a.engine), await rollIn(a.engine)]).size).toBe(3);
  });
});
