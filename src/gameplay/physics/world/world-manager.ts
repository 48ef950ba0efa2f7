import type { Scene, Vec2 } from "../../../core/index.js";
import { PhysicsWorldKey } from "../keys.js";
import { Backend, type RapierApi } from "./backend.js";
import { PhysicsWorld } from "./physics-world.js";

/** The physics worlds of an engine's scenes, for tools that span them. Games use `PhysicsWorldKey`. */
export class PhysicsWorldManager {
  private readonly worlds = new Map<Scene, PhysicsWorld>();

  /** @internal */
  constructor(
    private readonly api: RapierApi,
    private readonly gravity: Vec2,
    private readonly pixelsPerMeter: number,
  ) {}

  /** A scene's world, from before the scene loads until it has exited. */
  getWorld(scene: Scene): PhysicsWorld | undefined {
    return this.worlds.get(scene);
  }

  /** Every scene that has a world, with that world. */
  getAllWorlds(): [Scene, PhysicsWorld][] {
    return [...this.worlds];
  }

  /** @internal */
  _open(scene: Scene): void {
    this._close(scene);
    const world = new PhysicsWorld(scene, new Backend(this.api), this.gravity, this.pixelsPerMeter);
    this.worlds.set(scene, world);
    scene.registerScoped(PhysicsWorldKey, world);
  }

  /** @internal */
  _close(scene: Scene): void {
    this.worlds.get(scene)?._backend.free();
    this.worlds.delete(scene);
  }
}
