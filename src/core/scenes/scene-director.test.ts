import { describe, expect, it, vi } from "vitest";
import {
  AmbiguousSceneInstanceError,
  Component,
  ConcurrentSceneNavigationError,
  defineEvent,
  Engine,
  Process,
  ProcessComponent,
  ProcessSystemKey,
  QueryCacheKey,
  RetainedSceneConflictError,
  RetainedSceneNotFoundError,
  SceneInstanceNotFoundError,
  SceneState,
  Tween,
  UnregisteredSceneError,
} from "../index.js";
import { deferred, fail, file, settle, stageRig, Ticks } from "./scenes.fixture.js";

const rig = (a = {}, b = {}) => stageRig({ scenes: (make) => ({ a: make("a", a), b: make("b", b) }) });

describe("change", () => {
  it("prepares the new scene with its data before the old one leaves", async () => {
    const seen: unknown[] = [];
    const note = (data) => void seen.push(data);
    const { director, classes, drain } = await rig({}, { load: note, init: note });
    expect([director.currentScene, director.state, director.paused]).toEqual([null, null, false]);
    expect(await director.change(classes.a)).toBe(director);
    drain();
    await director.change("b", { data: 7 });
    expect(drain()).toBe("b.load b.init a.onExit a.unload b.onEnter b.onActivate");
    expect([seen, director.currentScene.name, director.state]).toEqual([[7, 7], "b", SceneState.Active]);
  });

  it("fires its signals in order, with every edge of the state graph", async () => {
    const { director } = await rig();
    await director.change("a");
    const heard: string[] = [];
    for (const name of ["onChangeScene", "onStartScene", "onStopScene"]) {
      director[name].add((scene) => heard.push(`${name}:${scene?.name}`));
    }
    director.onStateChange.add((from, to, scene) => heard.push(`${scene.name}:${from}>${to}`));
    await director.change("b");
    expect(heard.splice(0).join(" ")).toBe(
      "b:preparing>ready onStopScene:a a:active>destroying a:destroying>destroyed b:ready>active onChangeScene:b onStartScene:b",
    );
    await director.unload("b");
    expect(heard.at(-1)).toBe("onChangeScene:undefined");
  });

  it("rejects a second navigation, and takes one again after a failure", async () => {
    const slow = deferred();
    const { director } = await rig({}, { load: () => slow.promise });
    const first = director.change("b");
    await expect(director.change("a")).rejects.toThrow(ConcurrentSceneNavigationError);
    await expect(director.restore("a")).rejects.toThrow(ConcurrentSceneNavigationError);
    slow.reject(new Error("offline"));
    await expect(first).rejects.toThrow("offline");
    await director.change("a");
  });

  it("rejects what is not registered, and a registry that holds no class", async () => {
    const { director, sceneClass, scene } = await rig();
    await expect(director.change("toString")).rejects.toThrow(/"toString" is not a registered.*a, b/);
    await expect(director.change(sceneClass("c"))).rejects.toThrow(UnregisteredSceneError);
    await expect(director.preload(sceneClass("c"))).rejects.toThrow(UnregisteredSceneError);
    expect(() => new Engine({ scenes: { c: scene("c") } })).toThrow(/scenes.c must be a Scene class/);
  });

  it("ends the overlays when it commits, and loses its scene to the stack", async () => {
    const { director, scenes, scene, names, drain } = await rig();
    await director.change("a");
    await scenes.push(scene("menu"));
    expect(director.currentScene.name).toBe("a");
    drain();
    await director.change("b");
    expect(drain()).toMatch(/menu.onExit menu.unload a.onExit/);
    expect(names()).toEqual(["b"]);
    await scenes.pop();
    expect(director.currentScene).toBe(null);
  });

  it("sends throws past the commit to engine.onError, and stops nothing", async () => {
    const { engine, director, errors } = await rig({
      onExit: fail("exit"),
      unload: async () => fail("unload")(),
    });
    await director.change("a");
    const later = vi.fn();
    engine.onError.add(fail("a listener of onError"));
    director.onChangeScene.add(fail("listener")).add(later);
    await director.change("b");
    expect(errors.map((error) => error.message).sort()).toEqual(["exit", "listener", "unload"]);
    expect([later.mock.calls.length, director.currentScene.name]).toEqual([1, "b"]);
  });

  it.each(["onDisable", "cleanup", "onDestroy", "component:removed", "onCancel"])(
    "leaves no entity, listener or asset when every %s throws in a teardown",
    async (where) => {
      const { engine, director, errors, files } = await rig({ preload: [file("x")] });
      await director.change("a");
      const a = director.currentScene;
      const heard = vi.fn();
      class Stubborn extends Component {
        onAdd() {
          if (where === "cleanup") this.addCleanup(fail(where));
          else this[where] = fail(where);
          this.listenBus("screen:fullscreen", heard);
        }
      }
      for (let i = 0; i < 3; i++) {
        a.spawn().add(new Stubborn());
        if (where === "onCancel")
          a.use(ProcessSystemKey).addForScene(a, new Process({ onCancel: fail(where) }));
      }
      if (where === "component:removed") engine.events.on(where, fail(where));
      const entities = [...a.entities];
      await director.change("b");
      engine.events.emit("screen:fullscreen", { active: true });
      expect(entities.filter((entity) => entity.tryScene)).toEqual([]);
      expect([a.state, engine.scenes.all.length, files.loaded.size]).toEqual([SceneState.Destroyed, 1, 0]);
      expect([heard.mock.calls.length, errors.length >= 3]).toEqual([0, true]);
    },
  );

  it("resolves only once an async unload has settled, and keeps the assets until then", async () => {
    const slow = deferred();
    const { director, files } = await rig({ preload: [file("x")], unload: () => slow.promise });
    await director.change("a");
    const a = director.currentScene;
    const done = vi.fn();
    const change = director.change("b").then(done);
    await settle();
    expect([director.currentScene.name, a.state, files.loaded.size]).toEqual(["b", SceneState.Destroying, 1]);
    expect(done).not.toHaveBeenCalled();
    slow.resolve();
    await change;
    expect([a.state, files.loaded.size]).toEqual([SceneState.Destroyed, 0]);
  });
});

describe("retention", () => {
  it("keeps a scene whole, unticked and out of queries, and gives it back as it was", async () => {
    const { engine, director, frames, drain } = await rig();
    const query = engine.context.resolve(QueryCacheKey).register([Ticks]);
    await director.change("a");
    const a = director.currentScene;
    await frames(2);
    await director.change("b", { suspendCurrent: true });
    await frames(3);
    expect([a.state, a.ticks.count, query.size]).toEqual([SceneState.Suspended, 2, 1]);
    drain();
    await director.restore("a", { suspendCurrent: true });
    await frames(1);
    expect([drain(), director.currentScene, a.ticks.count]).toEqual(["b.onSuspend a.onActivate", a, 3]);
    director.pause();
    await director.restore("b", { suspendCurrent: true });
    await director.restore("a");
    expect(director.paused).toBe(true);
  });

  it("holds one instance of a class, and restores only what it holds", async () => {
    const { director } = await rig();
    await expect(director.restore("a")).rejects.toThrow(RetainedSceneNotFoundError);
    await director.change("a");
    await director.change("a", { suspendCurrent: true });
    await expect(director.change("a")).rejects.toThrow(RetainedSceneConflictError);
    await expect(director.change("b", { suspendCurrent: true })).rejects.toThrow(RetainedSceneConflictError);
  });
});

describe("preload and unload", () => {
  it("readies a scene that does not tick, for a change with the same data", async () => {
    const { director, drain, frames } = await rig();
    await Promise.all([director.preload("a", { data: 1 }), director.preload("a", { data: 1 })]);
    await frames(2);
    expect(drain()).toBe("a.load a.init");
    await director.change("a", { data: 2 });
    expect(drain()).toBe("a.load a.init a.onEnter a.onActivate");
    await director.change("a", { data: 1 });
    expect([drain(), director.currentScene.ticks.count]).toEqual([
      "a.onExit a.unload a.onEnter a.onActivate",
      0,
    ]);
  });

  it("lets a change join a preload that is still loading", async () => {
    const slow = deferred();
    const { director, drain } = await rig({ load: () => slow.promise });
    const both = Promise.all([director.preload("a"), director.change("a")]);
    slow.resolve();
    await both;
    expect(drain()).toBe("a.load a.init a.onEnter a.onActivate");
  });

  it("lets the newest data win", async () => {
    const { director, log } = await rig({
      init(data) {
        this.given = data;
      },
    });
    await Promise.all([director.preload("a", { data: 1 }), director.preload("a", { data: 2 })]);
    expect(log.splice(0).filter((line) => line === "a.unload")).toHaveLength(1);
    await director.change("a", { data: 2 });
    expect([director.currentScene.given, log]).toEqual([2, ["a.onEnter", "a.onActivate"]]);
  });

  it("unloads the instance that it is told to, and never guesses", async () => {
    const { director, drain } = await rig();
    expect(await director.unload("a")).toBe(false);
    await director.change("a");
    await director.change("a", { suspendCurrent: true });
    await director.preload("a");
    drain();
    await expect(director.unload("a")).rejects.toThrow(AmbiguousSceneInstanceError);
    expect(await director.unload("a", { instance: "preloaded" })).toBe(true);
    await expect(director.unload("a", { instance: "preloaded" })).rejects.toThrow(SceneInstanceNotFoundError);
    await director.unload("a", { instance: "retained", transition: { duration: 9, tick() {} } });
    expect([drain(), director.state]).toEqual(["a.unload a.onExit a.unload", SceneState.Active]);
    await director.unload("a");
    expect(director.currentScene).toBe(null);
  });

  it("destroys the active, the retained and the preloaded scene, and then its signals", async () => {
    const { director, drain } = await rig();
    await director.change("a");
    await director.change("b", { suspendCurrent: true });
    await director.preload("b");
    director.onPause.add(() => {});
    drain();
    director.destroy();
    expect([drain(), director.onPause.count]).toEqual(["b.onExit b.unload a.onExit a.unload b.unload", 0]);
  });
});

describe("frames", () => {
  async function systemRig() {
    const parts = await rig();
    await parts.director.change("a");
    const calls: string[] = [];
    const phases = ["preFrame", "fixedUpdate", "update", "draw", "postFrame"];
    const system = Object.fromEntries(phases.map((phase) => [phase, () => calls.push(phase)]));
    parts.director.currentScene.systems.add(system);
    return { ...parts, calls, system };
  }

  it("runs a scene's systems in frame order, after its components", async () => {
    const { director, frames, calls } = await systemRig();
    class Walker extends Component {
      update() {
        calls.push("component");
      }
    }
    director.currentScene.spawn().add(new Walker());
    director.onUpdateScene.add(() => calls.push("signal"));
    await frames(1, 2000 / 60);
    expect(calls.join(" ")).toBe("preFrame fixedUpdate fixedUpdate component update signal draw postFrame");
  });

  it("only draws while paused, and says whether pause and resume did anything", async () => {
    const { director, frames, calls } = await systemRig();
    director.onPause.add(() => calls.push("paused"));
    director.onResume.add(() => calls.push("resumed"));
    director.onUpdateScene.add(() => calls.push("signal"));
    expect([director.resume(), director.pause(), director.pause()]).toEqual([false, true, false]);
    await frames(1);
    expect([director.state, director.resume()]).toEqual([SceneState.Active, true]);
    expect(calls.join(" ")).toBe("paused signal draw postFrame resumed");
  });

  it("draws under a transparent scene and not under an opaque one", async () => {
    const { scenes, scene, frames, calls } = await systemRig();
    await scenes.push(scene("glass", { transparentBelow: true }));
    await frames(1);
    await scenes.push(scene("wall"));
    await frames(1);
    expect(calls.join(" ")).toBe("draw postFrame postFrame");
  });

  it("scales dt, gives a budget that runs out, and stops a removed system", async () => {
    const { director, frames, calls, system } = await systemRig();
    const { systems } = Object.assign(director.currentScene, { timeScale: 0.5 });
    const seen: number[] = [];
    expect([systems.remove(system), systems.remove(system)]).toEqual([true, false]);
    systems.add({
      update: (dt) => seen.push(dt),
      postFrame(_, budget) {
        expect(budget.timeRemaining()).toBeLessThanOrEqual(0.01);
        while (budget.timeRemaining() > 0);
        seen.push(budget.timeRemaining());
      },
    });
    await frames(1, 10);
    expect([seen, calls]).toEqual([[0.005, 0], []]);
    expect(() => systems.add({ updat() {} })).toThrow(/one of preFrame/);
  });
});

it("restarts a level in mid-tween, and nothing of the old run fires", async () => {
  const Ping = defineEvent("scene-director:ping");
  const runs = [];
  const { engine, director, frames } = await rig({
    onEnter() {
      const run = { x: 0, timers: 0, pings: 0 };
      runs.push(run);
      const entity = this.spawn();
      const processes = entity.add(new ProcessComponent());
      processes.run(Tween.to(run, "x", 100, 1));
      processes.run(Process.delay(0.5, () => run.timers++));
      this.on(Ping, () => run.pings++);
      entity.add(new Component()).listenBus("graphics:context", () => run.pings++);
    },
  });
  await director.change("a");
  await frames(10);
  const [old, left] = [director.currentScene, { ...runs[0] }];
  await director.change("a");
  await frames(70);
  old.emit(Ping);
  engine.events.emit("graphics:context", { lost: false });
  expect(left.x).toBeGreaterThan(0);
  expect(runs).toEqual([left, { x: 100, timers: 1, pings: 1 }]);
});
