import { describe, expect, it, vi } from "vitest";
import {
  advanceFrames,
  Component,
  defineBlueprint,
  defineTrait,
  Entity,
  entityClassHasTrait,
  filterEntities,
  trait,
  Transform,
} from "reprise";
import { kernelOf } from "../internal.js";
import { fail, Level, probe, spy, startWorld } from "./world.fixture.js";

class Chest extends Entity {
  setup(params) {
    this.params = params;
    this.add(new Transform());
  }
}

describe("spawning", () => {
  it("runs setup with its params once the entity is in its scene", async () => {
    const { scene } = await startWorld();
    class Looks extends Entity {
      setup(params) {
        this.saw = [params, this.scene, scene.getEntities().has(this), this.requireKey()];
      }
    }
    const params = { gold: 3 };
    expect(scene.spawn(Looks, params, { key: "k" }).saw).toEqual([params, scene, true, "k"]);
  });

  it("gives params to a setup that is written as a field", async () => {
    const { scene } = await startWorld();
    class Chest extends Entity {
      setup = (params) => (this.given = params);
    }
    expect(scene.spawn(Chest, { gold: 3 }).given).toEqual({ gold: 3 });
  });

  it("counts ids per engine, and names an entity after its class unless told", async () => {
    for (const { scene } of [await startWorld(), await startWorld()]) {
      expect([scene.spawn(Chest, {}), scene.spawn("door")].map(({ id, name }) => [id, name])).toEqual([
        [1, "Chest"],
        [2, "door"],
      ]);
    }
  });

  it("takes a lone options-shaped argument as the options, and the three-argument form as it is", async () => {
    const { scene } = await startWorld();
    class Optional extends Entity {
      setup(params = { hp: 3 }) {
        this.params = params;
      }
    }
    expect(scene.spawn(class extends Entity {}, { key: "a" }).key).toBe("a");
    expect(scene.spawn(Optional, { key: "b" })).toMatchObject({ key: "b", params: { hp: 3 } });
    expect(scene.spawn(Optional, { key: "c", hp: 1 })).toMatchObject({
      key: undefined,
      params: { key: "c", hp: 1 },
    });
    expect(scene.spawn(Chest, { key: "inner" }, { key: "d" })).toMatchObject({
      key: "d",
      params: { key: "inner" },
    });
  });

  it("still builds a blueprint, with or without params", async () => {
    const { scene } = await startWorld();
    const coin = defineBlueprint("coin", (entity, { x }) =>
      entity.add(new Transform({ position: { x, y: 0 } })),
    );
    const child = scene.spawn("purse").spawnChild("one", coin, { x: 4 }, { key: "c" });
    expect([child.name, child.key, child.get(Transform).position.x]).toEqual(["coin", "c", 4]);
    expect(
      scene.spawn(
        defineBlueprint("bare", () => {}),
        { key: "b" },
      ).key,
    ).toBe("b");
  });

  it("leaves a half-built entity in the scene when setup throws, and passes the error on unchanged", async () => {
    const { scene } = await startWorld();
    const error = new Error("half");
    class Broken extends Entity {
      setup() {
        this.add(new Transform());
        this.spawnChild("limb");
        throw error;
      }
    }
    expect(() => scene.spawn(Broken, { key: "b" })).toThrow(error);
    expect([scene.findByKey("b").has(Transform), scene.findByKey("b").children.size]).toEqual([true, 1]);
  });

  it("refuses what is not an entity class, and a scene that has not entered", async () => {
    const { scene } = await startWorld();
    expect(() => scene.spawn(Transform)).toThrow(/Scene.spawn: expected an Entity subclass.*Transform/);
    expect(() => new Level().spawn("x")).toThrow(/"level" is not in an engine/);
  });
});

describe("keys", () => {
  it("refuses a duplicate with no entity and no event", async () => {
    const { engine, scene } = await startWorld();
    scene.spawn("a", { key: "k" });
    const created = vi.fn();
    engine.events.on("entity:created", created);
    expect(() => scene.spawn("b", { key: "k" })).toThrow(/already has an entity with the key "k"/);
    expect([scene.entities.size, created.mock.calls.length]).toEqual([1, 0]);
  });

  it("finds a dormant entity, hides a destroyed one, and lets its key be taken at once", async () => {
    const { engine, scene } = await startWorld();
    const first = scene.spawn("a", { key: "k", active: false });
    expect(scene.findByKey("k")).toBe(first);
    first.destroy();
    expect(scene.findByKey("k")).toBeUndefined();
    const second = scene.spawn("b", { key: "k" });
    advanceFrames(engine, 1);
    expect(scene.findByKey("k")).toBe(second);
  });

  it("says how to give a key when one is required", async () => {
    expect(() => new Entity("bare").requireKey()).toThrow(/"bare" has no key.*\{ key \}/);
  });
});

describe("component lookup", () => {
  class Visual extends Component {}
  class Sprite extends Visual {}
  class Text extends Visual {}

  it("matches subclasses, and throws or gives undefined when nothing matches", () => {
    const entity = new Entity("e");
    const sprite = entity.add(new Sprite());
    expect([entity.get(Visual), entity.has(Visual), entity.tryGet(Text), entity.has(Text)]).toEqual([
      sprite,
      true,
      undefined,
      false,
    ]);
    expect(() => entity.get(Text)).toThrow(/"e" does not have a Text/);
  });

  it("allows one per exact class, prefers an exact match, and throws between several subclasses", () => {
    const entity = new Entity("e");
    const all = [entity.add(new Sprite()), entity.add(new Text())];
    expect(() => entity.add(new Sprite())).toThrow(/already has a Sprite/);
    expect(() => entity.tryGet(Visual)).toThrow(/Sprite, Text.*getAll\(Visual\)/);
    const base = entity.add(new Visual());
    expect(entity.get(Visual)).toBe(base);
    expect(entity.getAll(Visual)).toEqual([...all, base]);
  });

  it("removes by exact class only, and leaves a list in hand whole", () => {
    const entity = new Entity();
    entity.add(new Sprite());
    entity.add(new Text());
    const list = entity.getAll();
    entity.remove(Visual);
    entity.remove(Sprite);
    expect([list.length, entity.getAll().length]).toEqual([2, 1]);
  });

  it("refuses a class, and an instance that is on another entity", () => {
    const sprite = new Entity("first").add(new Sprite());
    expect(() => new Entity().add(Sprite)).toThrow(/expected a component, got function Sprite/);
    expect(() => new Entity().add(sprite)).toThrow(/already on "first"/);
  });
});

describe("hierarchy", () => {
  it("gets, tries and removes children by name", async () => {
    const { scene } = await startWorld();
    const parent = scene.spawn("body");
    const arm = parent.spawnChild("arm");
    expect([arm.name, arm.parent, arm.scene, parent.getChild("arm"), parent.tryGetChild("leg")]).toEqual([
      "arm",
      parent,
      scene,
      arm,
      undefined,
    ]);
    expect(() => parent.getChild("leg")).toThrow(/no child named "leg".*arm/);
    expect([parent.removeChild("arm"), arm.parent, parent.children.size]).toEqual([arm, null, 0]);
  });

  it("links the parent only after the child's setup and onAdd hooks", async () => {
    const { scene } = await startWorld();
    const seen = [];
    class Barrel extends Entity {
      setup() {
        this.add(probe({ onAdd: () => seen.push(this.parent) }));
        seen.push(this.parent);
      }
    }
    const tank = scene.spawn("tank");
    seen.push(tank.spawnChild("barrel", Barrel).parent);
    expect(seen).toEqual([null, null, tank]);
  });

  it("brings a scene-less child and its subtree into the scene and its queries", async () => {
    const { scene, queries } = await startWorld();
    const query = queries.register([Transform]);
    const [child, grandchild] = [new Entity("child"), new Entity("grandchild")];
    grandchild.add(new Transform());
    child.addChild("g", grandchild);
    scene.spawn("root").addChild("c", child);
    expect([grandchild.scene, grandchild.id, query.toArray()]).toEqual([scene, 3, [grandchild]]);
  });

  it("refuses another scene's entity, itself, a cycle, a second parent and a taken name", async () => {
    const { engine, scene } = await startWorld();
    const other = new Level();
    await engine.scenes.push(other);
    const a = scene.spawn("a");
    const b = a.spawnChild("b");
    expect(() => a.addChild("x", other.spawn("x"))).toThrow(/different scene/);
    expect(() => a.addChild("x", a)).toThrow(/itself/);
    expect(() => b.addChild("x", a)).toThrow(/cycle/);
    expect(() => scene.spawn("c").addChild("x", b)).toThrow(/already has a parent/);
    const count = scene.entities.size;
    expect(() => a.spawnChild("b")).toThrow(/already has a child named "b"/);
    expect(scene.entities.size).toBe(count);
  });

  it("ends each life once when a scene holds a chain that was built leaf first", async () => {
    const { engine, scene } = await startWorld();
    let top = scene.spawn();
    for (let i = 1; i < 10_000; i++) {
      const child = top;
      (top = scene.spawn()).addChild("link", child);
    }
    let ended = 0;
    kernelOf(engine).onLifeEnded.add(() => ended++);
    await engine.scenes.pop();
    expect([ended, scene.entities.size]).toEqual([10_000, 0]);
  });

  it("moves, sleeps and destroys a chain 10,000 deep", async () => {
    const { engine, scene } = await startWorld();
    const root = scene.spawn("root");
    root.add(new Transform());
    let leaf = root;
    for (let i = 0; i < 10_000; i++)
      (leaf = leaf.spawnChild("next")).add(new Transform({ position: { x: 1, y: 0 } }));
    expect(leaf.get(Transform).worldPosition.x).toBe(10_000);
    root.get(Transform).translate(5, 0);
    expect(leaf.get(Transform).worldPosition.x).toBe(10_005);
    root.setActive(false);
    expect(leaf.isActive).toBe(false);
    root.destroy();
    advanceFrames(engine, 1);
    expect(scene.entities.size).toBe(0);
  });
});

describe("activeness", () => {
  it("puts a subtree to sleep, and keeps each descendant's own bit", async () => {
    const { scene } = await startWorld();
    const parent = scene.spawn("parent");
    const [on, off] = [parent.spawnChild("on"), parent.spawnChild("off", { active: false })];
    parent.setActive(false);
    expect([on.isActive, on.activeSelf]).toEqual([false, true]);
    parent.setActive(true);
    expect([on.isActive, off.isActive]).toEqual([true, false]);
  });

  it("hides a dormant entity from searches and queries, but not from getEntities", async () => {
    const { scene, queries } = await startWorld();
    const chest = scene.spawn(Chest, {});
    chest.tags.add("loot");
    const found = () => [
      scene.findEntity("Chest"),
      ...scene.findEntitiesByTag("loot"),
      ...scene.findEntities(),
      ...filterEntities([chest], {}),
      ...queries.register([Transform]),
    ];
    expect(found()).toEqual(Array(5).fill(chest));
    chest.setActive(false);
    expect([found(), [...scene.getEntities()]]).toEqual([[undefined], [chest]]);
  });

  it("starts dormant with onAdd but no onEnable, children included", async () => {
    const { scene } = await startWorld();
    const log = [];
    class Part extends Entity {
      setup() {
        this.add(spy(log, "part"));
      }
    }
    class Room extends Entity {
      setup() {
        this.add(spy(log, "room"));
        this.spawnChild("part", Part);
      }
    }
    const room = scene.spawn(Room, { active: false });
    expect(log.splice(0)).toEqual(["room.onAdd", "part.onAdd"]);
    room.setActive(true);
    expect(log).toEqual(["room.onEnable", "part.onEnable"]);
  });

  it("skips updates while dormant, resets nothing, and keeps a disabled component disabled", async () => {
    const { engine, scene } = await startWorld();
    const entity = scene.spawn("e");
    const [running, disabled] = [entity.add(probe({ update: vi.fn() })), entity.add(probe())];
    disabled.enabled = false;
    entity.timeScale = 0.5;
    entity.setActive(false);
    advanceFrames(engine, 2);
    entity.setActive(true);
    advanceFrames(engine, 1, 100);
    expect([running.update.mock.calls, disabled.effectiveEnabled]).toEqual([[[0.05]], false]);
  });

  it.each([NaN, -1, Infinity])("refuses a timeScale of %d", (value) => {
    expect(() => (new Entity().timeScale = value)).toThrow(
      `Entity.timeScale: the scale must be a finite number >= 0, got ${value}`,
    );
  });
});

describe("destruction", () => {
  it("deactivates at once, and tears down at the end of the frame, children first", async () => {
    const { engine, scene } = await startWorld();
    const log = [];
    const parent = scene.spawn("parent");
    parent.add(spy(log, "parent"));
    parent.spawnChild("child").add(spy(log, "child"));
    log.length = 0;
    parent.destroy();
    parent.destroy();
    expect([parent.isDestroyed, parent.isActive, parent.activeSelf, parent.scene]).toEqual([
      true,
      false,
      true,
      scene,
    ]);
    expect(log.splice(0)).toEqual(["parent.onDisable", "child.onDisable"]);
    advanceFrames(engine, 1);
    expect([log, parent.tryScene, parent.getAll()]).toEqual([
      ["child.onDestroy", "parent.onDestroy"],
      null,
      [],
    ]);
    expect(() => parent.scene).toThrow(/"parent" is not attached to a scene: it was destroyed/);
  });

  it("announces each destruction once, with a live entity and its scene, also on scene exit", async () => {
    const { engine, scene } = await startWorld();
    const seen = [];
    engine.events.on("entity:destroyed", (event) =>
      seen.push([event.entity.id, event.entity.has(Transform), event.scene === scene]),
    );
    engine.events.on("scene:popped", () => seen.push("popped"));
    const [a, b, c] = [1, 2, 3].map(() => scene.spawn(Chest, {}));
    a.destroy();
    advanceFrames(engine, 1);
    b.destroy();
    await engine.scenes.pop();
    expect(seen).toEqual([[1, true, true], [2, true, true], [3, true, true], "popped"]);
    expect([c.isDestroyed, c.tryScene]).toEqual([true, null]);
  });

  it("tears down in the same flush what an onDestroy destroys", async () => {
    const { engine, scene } = await startWorld();
    const victim = scene.spawn("victim");
    scene
      .spawn("bomb")
      .add(probe({ onDestroy: () => victim.destroy() }))
      .entity.destroy();
    advanceFrames(engine, 1);
    expect(scene.entities.size).toBe(0);
  });

  it("stops a scene's teardown at an entity whose onDisable throws", async () => {
    const { engine, scene } = await startWorld();
    scene.spawn("bad").add(probe({ onDisable: () => fail() }));
    const later = scene.spawn("later");
    await expect(engine.scenes.pop()).rejects.toThrow("boom");
    expect(later.isDestroyed).toBe(false);
  });

  it("expires a handle on destroy and on scene exit, but not on sleep", async () => {
    const { engine, scene } = await startWorld();
    const [a, b] = [scene.spawn("a"), scene.spawn("b")];
    const [first, second] = [a.handle(), b.handle()];
    a.setActive(false);
    expect([first.current, a.generation]).toEqual([a, 0]);
    a.destroy();
    expect([first.current, a.handle().current, a.generation > 0]).toEqual([undefined, undefined, true]);
    await engine.scenes.pop();
    expect(second.current).toBeUndefined();
  });
});

describe("traits", () => {
  const Usable = defineTrait("Usable");

  it("works as a decorator of either kind and as a call, and is inherited", async () => {
    const { scene } = await startWorld();
    const Legacy = trait(Usable)(class extends Entity {});
    const Standard = trait(Usable)(class extends Entity {}, { kind: "class" });
    class Heir extends Legacy {}
    expect([Legacy, Standard, Heir, Entity].map((type) => entityClassHasTrait(type, Usable))).toEqual([
      true,
      true,
      true,
      false,
    ]);
    const heir = scene.spawn(Heir);
    scene.spawn("plain");
    expect([heir.hasTrait(Usable), scene.findEntities({ trait: Usable })]).toEqual([true, [heir]]);
  });

  it("filters by every condition together", async () => {
    const { scene } = await startWorld();
    const [a, b] = [scene.spawn(Chest, {}), scene.spawn(Chest, {})];
    for (const each of [a, b, scene.spawn("Chest")]) each.tags.add("loot");
    expect(
      scene.findEntities({
        name: "Chest",
        tag: "loot",
        component: Transform,
        filter: (entity) => entity !== a,
      }),
    ).toEqual([b]);
  });
});
