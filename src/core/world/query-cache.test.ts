import { describe, expect, it, vi } from "vitest";
import { advanceFrames, Component, Entity, QueryCache, Transform } from "reprise";
import { QueryIndex } from "./query-index.js";
import { Level, probe, startWorld } from "./world.fixture.js";

class Visual extends Component {}
class Sprite extends Visual {}

function spawnBoth(scene) {
  const entity = scene.spawn("e");
  entity.add(new Transform());
  entity.add(new Sprite());
  return entity;
}

describe("QueryCache", () => {
  it("starts with what matches, subclasses included, and follows every change", async () => {
    const { scene, queries } = await startWorld();
    const [a, b, c] = [1, 2, 3].map(() => spawnBoth(scene));
    const query = queries.register([Transform, Visual]);
    expect([query.size, query.first]).toEqual([3, a]);
    a.remove(Sprite);
    b.destroy();
    const d = spawnBoth(scene);
    expect(query.toArray()).toEqual([c, d]);
    a.add(new Visual());
    expect([...query]).toEqual([a, c, d]);
  });

  it("keeps an entity while another of its components still matches", async () => {
    const { scene, queries } = await startWorld();
    const entity = spawnBoth(scene);
    const query = queries.register([Visual]);
    entity.add(new Visual());
    entity.remove(Sprite);
    expect(query.has(entity)).toBe(true);
  });

  it.each([true, false])("leaves out a component that is in its onAdd (read before: %s)", async (wasRead) => {
    const { scene, queries } = await startWorld();
    let seen;
    const component = probe({ onAdd: () => (seen = query.size) });
    const query = queries.register([component.constructor]);
    if (wasRead) expect(query.size).toBe(0);
    scene.spawn().add(component);
    expect([seen, query.size]).toEqual([0, 1]);
  });

  it("never updates a one-off or an unregistered result, and leaves its twin live", async () => {
    const { scene, queries } = await startWorld();
    spawnBoth(scene);
    const [once, dropped, live] = [
      queries.queryOnce([Sprite]),
      queries.register([Sprite]),
      queries.register([Sprite]),
    ];
    queries.unregister(dropped);
    spawnBoth(scene);
    expect([once.size, dropped.size, live.size]).toEqual([1, 1, 2]);
  });

  it("skips an entity that is destroyed during the walk", async () => {
    const { scene, queries } = await startWorld();
    const [a, b, c] = [1, 2, 3].map(() => spawnBoth(scene));
    const seen = [];
    for (const entity of queries.register([Sprite])) {
      seen.push(entity);
      b.destroy();
    }
    expect(seen).toEqual([a, c]);
  });

  it("works on its own, for the entities that it is told of", () => {
    const cache = new QueryCache();
    const entity = new Entity();
    entity.add(new Sprite());
    cache.onComponentAdded(entity);
    const query = cache.register([Sprite]);
    expect(query.size).toBe(1);
    cache.onEntityDestroyed(entity);
    expect(query.size).toBe(0);
  });

  it("visits an entity that is spawned during the walk's last step", async () => {
    const { scene, queries } = await startWorld();
    const spawned = [spawnBoth(scene)];
    const seen = [];
    for (const entity of queries.register([Transform, Sprite])) {
      if (seen.push(entity) < 3) spawned.push(spawnBoth(scene));
    }
    expect(seen).toHaveLength(3);
    expect(seen).toEqual(spawned);
  });

  it("visits an entity that is spawned during the walk, though the scenes then change", async () => {
    const { engine, scene, queries } = await startWorld();
    const spawned = [spawnBoth(scene)];
    const seen = [];
    for (const entity of queries.register([Transform, Sprite])) {
      if (seen.push(entity) > 1) continue;
      spawned.push(spawnBoth(scene));
      await engine.scenes.push(new Level());
    }
    expect(seen.map(({ id }) => id)).toEqual(spawned.map(({ id }) => id));
  });

  it("shows a half-built entity as it stands to a hook that reads the query", async () => {
    const { scene, queries } = await startWorld();
    const query = queries.register([Transform, Visual]);
    const sizes = [query.size];
    const read = () => void sizes.push(query.size);
    const entity = scene.spawn("e");
    entity.add(new Transform());
    entity.add(Object.assign(new Sprite(), { onAdd: read, onEnable: read, onDisable: read }));
    entity.setActive(false);
    expect(sizes).toEqual([0, 0, 1, 0]);
  });

  it.each([1000, 10_000])("tests each of %i new entities against a query once", async (count) => {
    const { engine, scene, queries } = await startWorld();
    const query = queries.register([Transform, Visual]);
    expect(query.size).toBe(0);
    const matches = vi.spyOn(QueryIndex.prototype, "matches");
    const entities = Array.from({ length: count }, () => spawnBoth(scene));
    expect(query.size).toBe(count);
    for (const entity of entities) entity.destroy();
    advanceFrames(engine, 1);
    expect([query.size, matches.mock.calls.length]).toEqual([0, count]);
    matches.mockRestore();
  });
});
