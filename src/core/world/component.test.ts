import { describe, expect, it, vi } from "vitest";
import { advanceFrames, Component, createMockEntity, defineEvent, ServiceKey, Transform } from "reprise";
import { fail, probe, spy, startWorld } from "./world.fixture.js";

const Ping = defineEvent("component-test:ping");

describe("component hooks", () => {
  it("runs onAdd, then joins queries, then runs onEnable", async () => {
    const { scene, queries } = await startWorld();
    const sizes = [];
    const component = probe({ onAdd: () => sizes.push(query.size), onEnable: () => sizes.push(query.size) });
    const query = queries.register([component.constructor]);
    expect(query.size).toBe(0);
    scene.spawn("e").add(component);
    expect(sizes).toEqual([0, 1]);
  });

  it.each(["remove", "destroy"])("runs onDisable, the cleanups in order, then onDestroy, on %s", (how) => {
    const { entity } = createMockEntity();
    const log = [];
    const component = entity.add(spy(log));
    component.addCleanup(() => log.push(1));
    component.addCleanup(() => log.push(2));
    if (how === "remove") entity.remove(component.constructor);
    component.destroy();
    component.destroy();
    expect([log, entity.getAll()]).toEqual([["onAdd", "onEnable", "onDisable", 1, 2, "onDestroy"], []]);
  });

  it("fires the enable hooks only when the effective state changes", () => {
    const { entity } = createMockEntity();
    const log = [];
    const component = entity.add(spy(log));
    component.enabled = true;
    component.enabled = false;
    entity.setActive(false);
    component.enabled = true;
    expect(component.effectiveEnabled).toBe(false);
    entity.setActive(true);
    expect(log).toEqual(["onAdd", "onEnable", "onDisable", "onEnable"]);
  });

  it("attributes a throwing onAdd, and rethrows it to the caller of add", async () => {
    const { scene, errors } = await startWorld();
    expect(() => scene.spawn("door").add(probe({ onAdd: () => fail() }))).toThrow("boom");
    expect(errors()).toEqual([{ kind: "Component Probe", entity: "door", scene: "level", error: "boom" }]);
  });

  it("announces once a component that a sibling removes as their entity ends", async () => {
    const { engine, scene } = await startWorld();
    const entity = scene.spawn();
    entity.add(probe({ onDestroy: () => entity.remove(Transform) }));
    entity.add(new Transform());
    const removed = [];
    engine.events.on("component:removed", ({ componentClass }) => removed.push(componentClass.name));
    entity.destroy();
    advanceFrames(engine, 1);
    expect(removed).toEqual(["Transform", "Probe"]);
  });

  it("announces additions and removals on the bus", async () => {
    const { engine, scene } = await startWorld();
    const seen = [];
    for (const name of ["entity:created", "component:added", "component:removed"])
      engine.events.on(name, (data) => seen.push(data));
    const entity = scene.spawn("e");
    const component = entity.add(new Transform());
    entity.remove(Transform);
    expect(seen).toEqual([{ entity }, { entity, component }, { entity, componentClass: Transform }]);
  });
});

describe("subscriptions", () => {
  it("end with the component, before its onDestroy", async () => {
    const { engine, scene } = await startWorld();
    const heard = vi.fn();
    const other = scene.spawn("other");
    const emitAll = () => (other.emit(Ping), engine.events.emit("screen:fullscreen", { active: true }));
    const component = scene.spawn("e").add(probe({ onDestroy: emitAll }));
    component.listen(other, Ping, heard);
    component.listenScene(Ping, heard);
    component.listenBus("screen:fullscreen", heard);
    emitAll();
    component.destroy();
    expect(heard.mock.calls).toEqual([[undefined], [undefined, other], [{ active: true }]]);
  });

  it("need a scene", () => {
    expect(() => probe().listenScene(Ping, () => {})).toThrow(/not on an entity in a scene.*onAdd/);
    expect(() => probe().listenBus("engine:started", () => {})).toThrow(/not on an entity in a scene/);
  });
});

describe("services and siblings", () => {
  const Key = new ServiceKey("component-test", { missingHint: "Install HapticsPlugin." });

  it("prefers the scene's service to the engine's, and caches the answer", () => {
    const { entity, scene, context } = createMockEntity();
    context.register(Key, "engine");
    const early = entity.add(probe());
    expect(early.use(Key)).toBe("engine");
    scene.registerScoped(Key, "scene");
    expect([early.use(Key), entity.add(probe()).use(Key), scene.use(Key)]).toEqual([
      "engine",
      "scene",
      "scene",
    ]);
  });

  it("resolves a service field on first access, and reads, writes and calls through it", () => {
    class User extends Component {
      counts = this.service(Key);
    }
    const { entity, context } = createMockEntity();
    const user = entity.add(new User());
    expect(() => user.counts.size).toThrow(/"component-test" is not registered. Install HapticsPlugin./);
    const counts = new Map();
    context.register(Key, counts);
    user.counts.set("a", 1);
    user.counts.extra = 2;
    expect([counts.get("a"), counts.extra, user.counts instanceof Map]).toEqual([1, 2, true]);
  });

  it("follows a sibling that is added later or replaced", () => {
    class User extends Component {
      transform = this.sibling(Transform);
    }
    const { entity } = createMockEntity();
    const user = entity.add(new User());
    entity.add(new Transform({ rotation: 1 }));
    expect(user.transform.rotation).toBe(1);
    entity.remove(Transform);
    expect(() => user.transform.rotation).toThrow(/does not have a Transform/);
    entity.add(new Transform({ rotation: 2 }));
    expect(user.transform.rotation).toBe(2);
  });
});

describe("update order", () => {
  const noting = (log, label, members = {}) => probe({ update: () => void log.push(label), ...members });

  it("is by priority, then by add order, while getAll stays in add order", async () => {
    const { engine, scene } = await startWorld();
    const log = [];
    class Late extends Component {
      static updatePriority = 10;
      update() {
        log.push("late");
      }
    }
    const entity = scene.spawn("e");
    const added = [
      new (class extends Late {})(),
      noting(log, "a"),
      noting(log, "b"),
      noting(log, "early"),
    ].map((each) => entity.add(each));
    added[3].updatePriority = -1;
    advanceFrames(engine, 1);
    expect([log, entity.getAll()]).toEqual([["early", "a", "b", "late"], added]);
    expect(() => (added[1].updatePriority = NaN)).toThrow(/updatePriority.*NaN/);
  });

  it.each([
    [0, ["added"]],
    [1, []],
  ])("with priority %i, a component added in the pass gives %j in it", async (updatePriority, expected) => {
    const { engine, scene } = await startWorld();
    const log = [];
    const entity = scene.spawn("e");
    entity.add(probe({ updatePriority, update: () => entity.add(noting(log, "added")) }));
    advanceFrames(engine, 1);
    expect(log).toEqual(expected);
  });

  it("takes a priority that is written in onAdd", async () => {
    const { engine, scene } = await startWorld();
    const log = [];
    const entity = scene.spawn();
    entity.add(probe({ update: () => log.push("mover") }));
    entity.add(
      probe({
        onAdd() {
          this.updatePriority = -1;
        },
        update: () => log.push("brain"),
      }),
    );
    advanceFrames(engine, 1);
    expect(log).toEqual(["brain", "mover"]);
  });

  it("runs a per-frame method that is assigned after add", async () => {
    const { engine, scene } = await startWorld();
    const component = scene.spawn("e").add(probe());
    advanceFrames(engine, 1);
    Object.assign(component, { update: vi.fn(), fixedUpdate: vi.fn() });
    advanceFrames(engine, 1);
    expect([component.update.mock.calls.length, component.fixedUpdate.mock.calls.length]).toEqual([1, 1]);
  });

  it("skips a component that an earlier one removed, or whose entity it destroyed", async () => {
    const { engine, scene } = await startWorld();
    const log = [];
    const [a, b] = [scene.spawn("a"), scene.spawn("b")];
    a.add(probe({ update: () => removed.destroy() }));
    const removed = a.add(noting(log, "removed"));
    b.add(probe({ update: () => b.destroy() }));
    b.add(noting(log, "destroyed"));
    advanceFrames(engine, 1);
    expect(log).toEqual([]);
  });

  it("visits an entity spawned in the pass, and a woken one only if it sits later", async () => {
    const { engine, scene } = await startWorld();
    const log = [];
    const sleeper = (label) => scene.spawn(label, { active: false }).add(noting(log, label)).entity;
    const before = sleeper("before");
    scene.spawn("waker").add(
      probe({
        update() {
          before.setActive(true);
          after.setActive(true);
          scene.spawn("new").add(noting(log, "new"));
        },
      }),
    );
    const after = sleeper("after");
    advanceFrames(engine, 1);
    expect(log).toEqual(["after", "new"]);
  });

  it("scales both kinds of dt by the scene and the entity, and stops with the scene", async () => {
    const { engine, scene } = await startWorld({ fixedTimestep: 0.1 });
    const component = scene.spawn("e").add(probe({ update: vi.fn(), fixedUpdate: vi.fn() }));
    scene.timeScale = 0.5;
    component.entity.timeScale = 0.5;
    advanceFrames(engine, 1, 200);
    scene.paused = true;
    advanceFrames(engine, 1, 200);
    expect([component.update.mock.calls, component.fixedUpdate.mock.calls]).toEqual([
      [[0.05]],
      [[0.025], [0.025]],
    ]);
  });
});
