import { afterEach, describe, expect, it, vi } from "vitest";
import { Component, defineEvent, RandomKey, SceneState, ServiceKey, transient } from "../index.js";
import { kernelOf } from "../internal.js";
import { deferred, fail, file, settle, stageRig } from "./scenes.fixture.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});
const warnings = () => vi.spyOn(console, "warn").mockImplementation(() => {});

describe("the stack", () => {
  it("prepares and tears down in the stated order", async () => {
    const { engine, scenes, scene, log, drain, files } = await stageRig();
    const Key = new ServiceKey("own", { scope: "scene" });
    class Mortal extends Component {
      onDestroy() {
        log.push("entity");
      }
    }
    engine.registerSceneHooks({
      beforeEnter(each) {
        each.registerScoped(Key, 1);
        log.push(`before(${files.loaded.size})`);
      },
      afterExit: (each) => void log.push(`after(${each.tryResolveScoped(Key)},${files.loaded.size})`),
    });
    const a = scene("a", {
      preload: [file("x")],
      onEnter() {
        this.spawn().add(new Mortal());
      },
    });
    expect(a.state).toBe(null);
    await scenes.push(a);
    expect(drain()).toBe("before(0) a.load a.init a.onEnter a.onActivate");
    expect(await scenes.pop()).toBe(a);
    expect(drain()).toBe("a.onExit a.unload entity after(1,1)");
    expect([a.state, a.tryResolveScoped(Key), files.loaded.size]).toEqual([
      SceneState.Destroyed,
      undefined,
      0,
    ]);
    expect(await scenes.pop()).toBeUndefined();
  });

  it("applies calls in the order that they were made, however slow their loads", async () => {
    const { engine, scenes, scene, names } = await stageRig();
    const events: string[] = [];
    engine.events.tap((name: string) => name.startsWith("scene:") && events.push(name));
    const slow = deferred();
    void scenes.push(scene("a", { load: () => slow.promise }));
    void scenes.push(scene("b"));
    const last = scenes.replace(scene("c"));
    await settle();
    expect(names()).toEqual([]);
    slow.resolve();
    await last;
    expect(names()).toEqual(["a", "c"]);
    expect(events).toEqual(["scene:pushed", "scene:pushed", "scene:replaced"]);
  });

  it("keeps the outgoing scene running while the next one loads", async () => {
    const { scenes, scene, frames } = await stageRig();
    const a = scene("a");
    await scenes.push(a);
    void scenes.replace(scene("b", { load: () => deferred().promise }));
    await frames(3);
    expect(a.ticks.count).toBe(3);
  });

  it.each(["beforeEnter", "preload", "load", "init"])(
    "leaves the old scene running, and releases all that the new one took, when %s fails",
    async (step) => {
      const { engine, scenes, scene, names, files, frames, log } = await stageRig();
      const a = scene("a");
      await scenes.push(a);
      const ended: string[] = [];
      engine.registerSceneHooks({
        beforeEnter: step === "beforeEnter" ? fail("damaged") : undefined,
        afterExit: (each) => void ended.push(each.name),
      });
      if (step === "preload") files.broken.add("y");
      const b = scene("b", {
        preload: [file("x"), file("y")],
        async load() {
          await this.assets.load(file("z"));
          if (step === "load") throw new Error("damaged");
        },
        init: fail("damaged"),
      });
      await expect(scenes.replace(b)).rejects.toThrow("damaged");
      await frames(1);
      expect([names(), a.ticks.count, ended]).toEqual([["a"], 1, ["b"]]);
      expect([files.loaded.size, b.entities.size, b.state]).toEqual([0, 0, SceneState.Destroyed]);
      expect(log).not.toContain("b.onExit");
    },
  );

  it("names the path and the scene of a broken asset, and takes the same instance again", async () => {
    const { scenes, scene, files, names } = await stageRig();
    const cave = scene("cave", { preload: [file("rock.png")] });
    files.broken.add("rock.png");
    await expect(scenes.push(cave)).rejects.toThrow('Cannot load "rock.png" for scene "cave": it is damaged');
    files.broken.clear();
    await scenes.push(cave);
    expect(names()).toEqual(["cave"]);
  });

  it("finishes a change whose hook throws, and then rejects", async () => {
    const { scenes, scene, names, files, errors } = await stageRig();
    const a = scene("a", {
      preload: [file("x")],
      onEnter() {
        for (let i = 0; i < 2; i++) this.spawn();
      },
      onExit: fail("exit"),
    });
    await scenes.push(a);
    await expect(scenes.replace(scene("b", { onEnter: fail("enter") }))).rejects.toThrow("exit");
    expect([names(), files.loaded.size, a.entities.size]).toEqual([["b"], 1, 3]);
    expect(errors.map((error) => error.message)).toEqual(["exit", "enter"]);
  });

  it.each(["onExit", "unload", "onDisable"])(
    "stops the remaining steps of a teardown at a throw in %s",
    async (hook) => {
      const { engine, scenes, scene, names, files, log } = await stageRig();
      const afterExit = vi.fn();
      engine.registerSceneHooks({ afterExit });
      const a = scene("a", { preload: [file("x")], ...(hook !== "onDisable" && { [hook]: fail("stop") }) });
      await scenes.push(a);
      if (hook === "onDisable") a.ticks.onDisable = fail("stop");
      const later = a.spawn("later");
      await expect(scenes.pop()).rejects.toThrow("stop");
      expect([names(), a.state, later.isDestroyed, files.loaded.size]).toEqual([
        [],
        SceneState.Destroying,
        false,
        1,
      ]);
      expect([log.includes("a.unload"), afterExit.mock.calls.length]).toEqual([hook !== "onExit", 0]);

      engine.destroy();
      expect([a.state, later.isDestroyed, afterExit.mock.calls.length]).toEqual([
        SceneState.Destroyed,
        true,
        1,
      ]);
      expect(log.filter((line) => /onExit|unload/.test(line))).toEqual(["a.onExit", "a.unload"]);
    },
  );

  it("finishes a stopped teardown before it pushes that instance again", async () => {
    const { scenes, scene } = await stageRig();
    const a = scene("a", { onExit: fail("stop") });
    await scenes.push(a);
    await expect(scenes.pop()).rejects.toThrow("stop");
    await scenes.push(a);
    expect([a.state, a.entities.size]).toEqual([SceneState.Active, 1]);
  });

  it("only reports an async hook that rejects", async () => {
    const { scenes, scene, errors } = await stageRig();
    await scenes.push(scene("a", { onEnter: async () => fail("late")() }));
    await settle();
    expect([scenes.active.name, errors.map((error) => error.message)]).toEqual(["a", ["late"]]);
  });

  it("announces a scene's entities as destroyed before it announces the change", async () => {
    const { engine, scenes, scene } = await stageRig();
    const heard = [];
    engine.events.tap((event) => /^scene:|destroyed/.test(event) && heard.push(event));
    await scenes.push(scene("a"));
    await scenes.replace(scene("b"));
    await scenes.pop();
    expect(heard.join(" ")).toBe(
      "scene:pushed entity:destroyed scene:replaced entity:destroyed scene:popped",
    );
  });

  it("resolves a scene's service field on first access, its own scope first, and use without a cache", async () => {
    const { engine, scenes, scene } = await stageRig();
    const Key = new ServiceKey("weather");
    const a = scene("a");
    const weather = a.service(Key);
    await scenes.push(a);
    engine.context.register(Key, { sky: "engine" });
    expect([a.use(Key).sky, a.tryResolveScoped(Key)]).toEqual(["engine", undefined]);
    a.registerScoped(Key, { sky: "scene" });
    expect([a.use(Key).sky, weather.sky]).toEqual(["scene", "scene"]);
  });

  it("runs every afterExit hook, even after one that throws", async () => {
    const { engine, scenes, scene, errors } = await stageRig();
    const second = vi.fn();
    engine.registerSceneHooks({ afterExit: fail("plugin") });
    engine.registerSceneHooks({ afterExit: second });
    await scenes.push(scene("a"));
    await scenes.pop();
    expect([second.mock.calls.length, errors.length]).toEqual([1, 1]);
  });

  it("queues a call made from a hook, with a warning", async () => {
    const { scenes, scene, names } = await stageRig();
    const warn = warnings();
    let inner;
    await scenes.push(scene("a", { onEnter: () => void (inner = scenes.replace(scene("b"))) }));
    await inner;
    expect(names()).toEqual(["b"]);
    expect(warn.mock.calls.join()).toMatch(/scenes.replace was called from/);
  });

  it("pops every scene top first, and resumes none on the way", async () => {
    const { scenes, scene, drain } = await stageRig();
    await scenes.push(scene("a"));
    await scenes.push(scene("b"));
    drain();
    await scenes.popAll();
    expect(drain()).toBe("b.onExit b.unload a.onExit a.unload");
  });

  it("refuses a class, an instance in use and an async init", async () => {
    const { scenes, scene, sceneClass, names } = await stageRig();
    const a = scene("a");
    await scenes.push(a);
    await expect(scenes.push(sceneClass("B"))).rejects.toThrow(/expected a scene.*function B/);
    await expect(scenes.replace(a)).rejects.toThrow(/already in use/);
    await expect(scenes.push(scene("c", { init: async () => {} }))).rejects.toThrow(/must not be async/);
    expect([names(), a.state]).toEqual([["a"], SceneState.Active]);
  });

  it("settles pending calls on destroy, and ignores later ones with a warning", async () => {
    const { engine, scenes, scene, files, log } = await stageRig();
    const slow = deferred();
    files.slow.set("x", slow.promise);
    const pending = [scenes.push(scene("a", { preload: [file("x")] })), scenes.pop()];
    await settle();
    engine.destroy();
    await Promise.all(pending);
    slow.resolve();
    const warn = warnings();
    await scenes.push(scene("b"));
    await settle();
    expect([log, files.loaded.size]).toEqual([[], 0]);
    expect(warn.mock.calls.join()).toMatch(/scenes.push was ignored/);
  });

  it("counts a preloaded manifest once", async () => {
    const { engine, scenes, scene, files } = await stageRig();
    const a = scene("a", { preload: [file("x"), file("y")] });
    const ratios: number[] = [];
    await scenes.preload(a);
    await scenes.preload(a, (ratio) => ratios.push(ratio));
    await scenes.push(a);
    expect([files.fetched, ratios]).toEqual([
      ["x", "y"],
      [0, 0.5, 1],
    ]);
    engine.assets.unload(file("x"));
    expect([...files.loaded]).toEqual(["y"]);
    await scenes.pop();
    expect(files.loaded.size).toBe(0);
  });

  it("starts an instance that is pushed again as it started the first time", async () => {
    const { scenes, scene, frames } = await stageRig({ seed: 3 });
    const Ping = defineEvent("scenes:ping");
    const heard = vi.fn();
    const a = scene("a");
    await scenes.push(a);
    const roll = a.use(RandomKey).float();
    a.on(Ping, heard);
    a.systems.add({ update: heard });
    Object.assign(a, { paused: true, timeScale: 2 });
    await scenes.pop();
    await scenes.push(a);
    a.emit(Ping);
    await frames(1);
    expect([a.isPaused, a.timeScale, a.use(RandomKey).float(), a.entities.size]).toEqual([false, 1, roll, 1]);
    expect(heard).not.toHaveBeenCalled();
  });
});

describe("pause", () => {
  it.each([false, true])("follows pauseBelow, one hook for each flip (transient: %s)", async (isView) => {
    const { scenes, scene, log, frames } = await stageRig();
    const overlay = (name, extra?) => (isView ? transient(scene(name, extra)) : scene(name, extra));
    const a = scene("a");
    await scenes.push(a);
    await scenes.push(overlay("hud", { pauseBelow: false }));
    await frames(1);
    await scenes.push(overlay("menu"));
    expect(scenes.activeScenes.map((each) => each.name)).toEqual(["menu"]);
    a.paused = true;
    a.paused = false;
    await frames(5);
    await scenes.pop();
    await frames(1);
    expect(a.ticks.count).toBe(2);
    expect(log.filter((line) => /^a.on(Pause|Resume)/.test(line))).toEqual(["a.onPause", "a.onResume"]);
  });

  it("fires onPause on entry for a scene that starts paused", async () => {
    const { scenes, scene, drain } = await stageRig();
    const a = scene("a");
    a.paused = true;
    await scenes.push(a);
    expect(drain()).toBe("a.load a.init a.onEnter a.onActivate a.onPause");
  });

  it("warns of a write to paused in a hook, and still pairs the hooks", async () => {
    const { scenes, scene, log } = await stageRig();
    const warn = warnings();
    await scenes.push(
      scene("a", {
        onEnter() {
          this.paused = true;
        },
      }),
    );
    expect(log.filter((line) => line === "a.onPause")).toHaveLength(1);
    expect(warn.mock.calls.join()).toMatch(/paused was set from a lifecycle hook/);
  });

  it("pauses in a hidden tab, and resumes only what it paused", async () => {
    const page = Object.assign(new EventTarget(), { hidden: false });
    vi.stubGlobal("document", page);
    const setHidden = (hidden) =>
      Object.assign(page, { hidden }).dispatchEvent(new Event("visibilitychange"));
    const { scenes, scene, drain, frames } = await stageRig();
    const [a, b] = [scene("a"), scene("b", { pauseBelow: false })];
    await scenes.push(a);
    await scenes.push(b);
    a.paused = true;
    drain();
    setHidden(true);
    setHidden(false);
    expect(drain()).toBe("");
    scenes.autoPauseOnBlur = true;
    setHidden(true);
    await frames(2);
    setHidden(false);
    expect([drain(), a.isPaused, b.ticks.count]).toEqual(["b.onPause b.onResume", true, 0]);
    setHidden(true);
    scenes.autoPauseOnBlur = false;
    expect(b.isPaused).toBe(false);
  });

  it("sets paused in a hidden tab on the scenes that were running, and on no others", async () => {
    const page = Object.assign(new EventTarget(), { hidden: false });
    vi.stubGlobal("document", page);
    const setHidden = (hidden) =>
      Object.assign(page, { hidden }).dispatchEvent(new Event("visibilitychange"));
    const { scenes, scene, frames } = await stageRig();
    for (const each of [scene("a"), scene("b"), transient(scene("c", { pauseBelow: false }))])
      await scenes.push(each);
    const switches = () => scenes.all.map((each) => each.paused);
    scenes.autoPauseOnBlur = true;
    setHidden(true);
    expect(switches()).toEqual([false, true, true]);
    await frames(1);
    expect(switches()).toEqual([false, true, true]);
    setHidden(false);
    expect(switches()).toEqual([false, false, false]);
  });

  it("gives paused the same value when a hidden tab's frame runs again", async () => {
    const page = Object.assign(new EventTarget(), { hidden: true });
    vi.stubGlobal("document", page);
    const { engine, scenes, scene } = await stageRig();
    await scenes.push(scene("a"));
    scenes.autoPauseOnBlur = true;
    const { frames } = kernelOf(engine);
    const record = { ...frames.sample(16) };
    scenes.autoPauseOnBlur = false;
    engine.loop.tick(16);
    expect(scenes.active.paused).toBe(false);
    frames.simulate(record, false);
    expect(scenes.active.paused).toBe(true);
  });

  it("keeps a pause that the game asks for while the tab is hidden", async () => {
    vi.stubGlobal("document", Object.assign(new EventTarget(), { hidden: true }));
    const { director, scenes, scene } = await stageRig();
    await scenes.push(scene("a"));
    scenes.autoPauseOnBlur = true;
    expect(director.pause()).toBe(true);
    scenes.autoPauseOnBlur = false;
    expect(scenes.active.paused).toBe(true);
  });
});
