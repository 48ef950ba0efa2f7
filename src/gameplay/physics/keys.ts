import { ServiceKey } from "../../core/index.js";
import type { PhysicsWorld } from "./world/physics-world.js";
import type { PhysicsWorldManager } from "./world/world-manager.js";

const missingHint = "Add engine.use(new PhysicsPlugin()) before the engine starts.";

/** The physics world of a scene. */
export const PhysicsWorldKey = new ServiceKey<PhysicsWorld>("physicsWorld", { scope: "scene", missingHint });

/** The physics worlds of all the scenes. */
export const PhysicsWorldManagerKey = new ServiceKey<PhysicsWorldManager>("physicsWorldManager", {
  missingHint,
});
