import { Engine } from "../engine/engine.js";
import { Scene } from "../scenes/scene.js";
import type { EngineContext } from "../services/engine-context.js";
import type { Entity } from "../world/entity.js";

class MockScene extends Scene {
  constructor(readonly name: string) {
    super();
  }
}

/** An entered scene in an engine of its own that has no plugins and is not started. For unit tests. */
export function createMockScene(name = "mock-scene"): { scene: Scene; context: EngineContext } {
  const engine = new Engine({ autoRun: false });
  const scene = new MockScene(name);
  engine.scenes._mount(scene);
  return { scene, context: engine.context };
}

/** A plain entity in a mock scene. */
export function createMockEntity(name = "mock-entity"): {
  entity: Entity;
  scene: Scene;
  context: EngineContext;
} {
  const { scene, context } = createMockScene();
  return { entity: scene.spawn(name), scene, context };
}
