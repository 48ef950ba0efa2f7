import { expect, it } from "vitest";
import { createMockEntity, createMockScene, EventBusKey, RandomKey, SceneTimeKey } from "reprise";

it("gives a mock scene a name, a context and the scene's own services", () => {
  const { scene, context } = createMockScene("arena");
  expect([scene.name, scene.context, context.has(EventBusKey)]).toEqual(["arena", context, true]);
  expect([scene.use(SceneTimeKey).elapsed, scene.use(RandomKey).int(3, 3)]).toEqual([0, 3]);
});

it("spawns each mock entity in a scene of its own", () => {
  const [a, b] = [createMockEntity("a"), createMockEntity()];
  expect(a.scene.findEntity("a")).toBe(a.entity);
  expect([a.entity.id, b.entity.id, a.scene === b.scene]).toEqual([1, 1, false]);
});
