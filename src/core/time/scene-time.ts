import { engineClasses } from "../capture/engine-classes.js";
import type { Scene } from "../scenes/scene.js";
import type { Entity } from "../world/entity.js";

/** One scene's clocks and time scale. */
export class SceneTime {
  /** Simulation seconds since the scene entered, added once per frame. */
  elapsed = 0;
  /** Simulation seconds since the scene entered, added once per fixed step. */
  fixedElapsed = 0;

  /** @internal */
  constructor(private readonly scene: Scene) {}

  /** The scale that physics and the scene's processes run at. */
  get effectiveScale(): number {
    return this.scene.timeScale;
  }

  /** The scale of one entity's updates, before its own `timeScale`. */
  effectiveScaleForUpdates(_entity: Entity): number {
    return this.effectiveScale;
  }

  /** @internal Whether `effectiveScaleForUpdates` can differ from `effectiveScale`. */
  get _hasEntityEffects(): boolean {
    return false;
  }

  /** @internal */
  _tickFrame(dt: number): void {
    this.elapsed += dt * this.effectiveScale;
  }

  /** @internal */
  _tickFixed(dt: number): void {
    this.fixedElapsed += dt * this.effectiveScale;
  }

  /** @internal The scene is exiting. */
  _end(): void {}
}

engineClasses({ SceneTime });
