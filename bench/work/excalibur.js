import { FRAME_MS } from "./reprise.js";

/** A scene's update pass with no canvas. Its pointer and drawing systems are left out, which favours Excalibur. */
export async function startExcalibur() {
  const ex = await import("excalibur");
  const scene = new ex.Scene();
  scene.engine = {
    currentScene: scene,
    stats: { currFrame: { physics: { contacts: new Map() }, systemDuration: {} } },
    physics: scene.physics.config,
  };
  const { systemManager } = scene.world;
  for (const system of [...systemManager.systems]) {
    if (![ex.MotionSystem, ex.ActionsSystem, ex.CollisionSystem].includes(system.constructor))
      systemManager.removeSystem(system);
  }
  systemManager.initialize();
  return { ex, scene, frame: () => scene.world.update(ex.SystemType.Update, FRAME_MS) };
}
