import { expect, onTestFinished } from "vitest";
import { advanceFrames, Component, createTestEngine, Scene, Transform } from "../../core/index.js";
import { checkpoint, checksum, restore } from "../../history/rewind/index.js";
import { ColliderComponent, PhysicsPlugin, PhysicsWorldKey, RigidBodyComponent } from "./index.js";

export const box = (width, height = width) => ({ type: "box", width, height });
export const circle = (radius) => ({ type: "circle", radius });
export const points = (...flat) => flat.flatMap((x, i) => (i % 2 ? [] : [{ x, y: flat[i + 1] }]));
export const chain = (...flat) => ({ type: "polyline", vertices: points(...flat) });
export const polygon = (...flat) => ({ type: "polygon", vertices: points(...flat) });
export const WEIGHTLESS = { gravity: { x: 0, y: 0 } };

class Lab extends Scene {
  name = "lab";
}

/** A component made of the given hooks. */
export function script(hooks) {
  return Object.assign(new (class Script extends Component {})(), hooks);
}

/** An engine with one empty scene on the real Rapier, and short ways to fill it. */
export async function lab(config?) {
  const engine = await createTestEngine({ seed: 1 }, [new PhysicsPlugin(config)]);
  onTestFinished(() => engine.destroy());
  const scene = new Lab();
  await engine.scenes.push(scene);
  const run = (frames = 1, hz = 60) => advanceFrames(engine, frames, 1000 / hz);

  function add(type, x, y, shape, colliderOptions = {}, bodyOptions = {}) {
    const entity = scene.spawn(type);
    const transform = entity.add(new Transform({ position: { x, y } }));
    const body = entity.add(new RigidBodyComponent({ type, ...bodyOptions }));
    const collider = entity.add(new ColliderComponent({ shape, ...colliderOptions }));
    return { entity, transform, body, collider };
  }

  /** Runs on, goes back, and expects the same checksum on every frame of the second run. */
  function expectRewinds(frames, eachFrame = (_frame) => {}) {
    const play = () =>
      Array.from({ length: frames }, (_, frame) => {
        eachFrame(frame);
        run();
        return checksum(engine);
      });
    const before = checksum(engine);
    const saved = checkpoint(engine);
    const first = play();
    restore(engine, saved);
    expect(checksum(engine)).toBe(before);
    expect(play()).toEqual(first);
  }

  /** A floor whose top is at y = 0. */
  const floor = (options?) => add("static", 0, 50, box(8000, 100), options);
  return { engine, scene, world: scene.use(PhysicsWorldKey), run, add, floor, expectRewinds };
}
