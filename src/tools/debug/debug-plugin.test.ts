import { advanceFrames, Engine, InspectorKey, InspectorPlugin, RandomKey } from "reprise";
import { DebugPlugin, DebugRegistryKey, StatsStore } from "reprise/debug";
import { RewindKey, RewindPlugin } from "reprise/rewind";
import { describe, expect, it, vi } from "vitest";
import { play, startGame } from "../../history/rewind/game.fixture.js";

const start = (options = {}, config = { seed: 7 }) =>
  startGame({ plugins: [new DebugPlugin(options)], config });

describe("DebugPlugin", () => {
  it("leaves every frame's checksum as it is without the plugin", async () => {
    const plain = play(await startGame(), 90);
    expect(play(await start({ startEnabled: true }), 90)).toEqual(plain);
  });

  it("keeps ten seconds of history when the game keeps none", async () => {
    const { engine } = await start();
    advanceFrames(engine, 900);
    const { frame, oldestFrame } = engine.context.resolve(RewindKey);
    expect(frame - oldestFrame).toBeGreaterThanOrEqual(600);
    expect(frame - oldestFrame).toBeLessThan(640);
  });

  it("uses the game's own history and inspector, whichever plugin was added first", async () => {
    const plugins = [new DebugPlugin(), new RewindPlugin({ seconds: 1 }), new InspectorPlugin()];
    const { engine } = await startGame({ plugins });
    advanceFrames(engine, 200);
    expect(engine.context.resolve(RewindKey).oldestFrame).toBeGreaterThan(100);
    engine.destroy();
  });

  it("seeds scenes with deterministicSeed, unless the game pins a seed", async () => {
    const draw = async (options, config) => (await start(options, config)).scene.use(RandomKey).float();
    expect(await draw({ deterministicSeed: 3 }, {})).toBe(await draw({}, { seed: 3 }));
    expect(await draw({ deterministicSeed: 3 }, { seed: 4 })).toBe(await draw({}, { seed: 4 }));
  });

  it("runs no frame before the first step with startFrozen", async () => {
    const engine = new Engine().use(new DebugPlugin({ startFrozen: true }));
    let tick;
    engine.loop.attachTicker((each) => ((tick = each), () => {}));
    await engine.start();
    tick(16);
    expect(engine.loop.frameCount).toBe(0);
    engine.context.resolve(InspectorKey).time.step(3);
    expect(engine.loop.frameCount).toBe(3);
  });

  it("keeps no events with eventLog: false", async () => {
    const game = await start({ eventLog: false });
    play(game, 5);
    expect(game.engine.context.resolve(InspectorKey).events.getLog()).toEqual([]);
  });

  it("names a bad option", () => {
    expect(() => new DebugPlugin({ maxGraphics: -1 })).toThrow(/maxGraphics.*-1/);
    expect(() => new DebugPlugin({ flags: { shapes: false } })).toThrow(/"shapes" names no contributor/);
  });
});

describe("DebugRegistry", () => {
  it("asks a contributor only while it is enabled, with that contributor's flags", async () => {
    const { engine } = await start({ flags: { "ai.paths": false } });
    const registry = engine.context.resolve(DebugRegistryKey);
    const seen = [];
    registry.register({ name: "ai", drawHud: (api) => seen.push(["paths", "goals"].map(api.isFlagEnabled)) });
    advanceFrames(engine, 1);
    expect(seen).toEqual([]);
    registry.toggle();
    advanceFrames(engine, 1);
    expect(seen.at(-1)).toEqual([false, true]);
    registry.setFlag("ai", "paths", true);
    expect(seen.at(-1)).toEqual([true, true]);
  });

  it("shows the frame rate and the entity count, and stops at maxHudLines", async () => {
    const { engine } = await start({ startEnabled: true, maxHudLines: 2 });
    advanceFrames(engine, 3);
    const system = engine.context.resolve({ id: "kernel" }).scheduler.getSystems("render").at(-1);
    expect(system.lines).toEqual([expect.stringMatching(/^FPS: \d+$/), "Entities: 1"]);
  });

  it("disposes of a contributor once: when it is replaced, removed or the engine ends", async () => {
    const { engine } = await start();
    const registry = engine.context.resolve(DebugRegistryKey);
    const all = ["a", "a", "b"].map((name) => ({ name, dispose: vi.fn() }));
    const removers = all.map((each) => registry.register(each));
    removers[0]();
    removers[2]();
    expect(all.map(({ dispose }) => dispose.mock.calls.length)).toEqual([1, 0, 1]);
    engine.destroy();
    expect(all.map(({ dispose }) => dispose.mock.calls.length)).toEqual([1, 1, 1]);
  });
});

describe("StatsStore", () => {
  it("averages its latest 120 samples", () => {
    const stats = new StatsStore();
    expect([stats.average("x"), stats.latest("x")]).toEqual([0, 0]);
    for (let i = 1; i <= 200; i++) stats.push("x", i);
    expect([stats.average("x"), stats.latest("x")]).toEqual([140.5, 200]);
  });
});
