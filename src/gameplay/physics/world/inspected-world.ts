import type { PhysicsSnapshot } from "../../../core/index.js";
import type { PhysicsWorld } from "./physics-world.js";

/** What an Inspector shows of a world. */
export function inspectedWorld(world: PhysicsWorld | undefined): PhysicsSnapshot | undefined {
  if (!world) return undefined;
  const bodies = world._bodies.map((body) => ({
    entityId: String(body.entity.id),
    type: body.type,
    position: { x: body.positionX, y: body.positionY },
    rotation: body.rotation,
    velocity: { x: body.velocityX, y: body.velocityY },
    angularVelocity: body.getAngularVelocity(),
    sleeping: body.isSleeping,
  }));
  return { elapsed: world.elapsed, bodyCount: world.bodyCount, bodies };
}
