import type { Kernel } from "../../../core/internal.js";
import { HitboxSensor } from "../../../gameplay/abilities/internal.js";
import { PhysicsWorldKey, type ColliderOutline } from "../../../gameplay/physics/index.js";
import type { DebugContributor, WorldDebugApi } from "./contributor.js";

const BODY_COLORS = { dynamic: 0x00ff00, static: 0x888888, kinematic: 0x4488ff };
const SENSOR = 0xffff00;
const HITBOX = 0xff3355;

function colorOf({ entity, sensor, bodyType }: ColliderOutline): number {
  return entity instanceof HitboxSensor ? HITBOX : sensor ? SENSOR : BODY_COLORS[bodyType];
}

/** Outlines every collider. One `Graphics` serves a whole scene, so a large level does not use up the pool. */
export class Colliders implements DebugContributor {
  readonly name = "physics";
  readonly flags = ["shapes", "hitboxes"];

  constructor(private readonly kernel: Kernel) {}

  drawWorld(api: WorldDebugApi): void {
    const shapes = api.isFlagEnabled("shapes");
    const hitboxes = api.isFlagEnabled("hitboxes");
    if (!shapes && !hitboxes) return;
    for (const scene of this.kernel.stage.running) {
      const world = scene.tryResolveScoped(PhysicsWorldKey);
      const view = world && api.forScene(scene);
      const graphics = view?.acquireGraphics();
      if (!world || !view || !graphics) continue;
      for (const outline of world.getColliderOutlines()) {
        const color = colorOf(outline);
        if (!(color === HITBOX ? hitboxes : shapes)) continue;
        graphics.poly([...outline.points], outline.closed);
        if (outline.sensor && outline.closed) graphics.fill({ color, alpha: color === HITBOX ? 0.35 : 0.1 });
        graphics.stroke({ color, width: 2 * view.pixelSize, alpha: outline.sleeping ? 0.5 : 1 });
      }
    }
  }
}
