import { Component } from "../../../core/index.js";
import { finite } from "../arguments.js";
import type { CameraComponent } from "./camera-component.js";

/** A rectangle of the world, by its edges. */
export interface CameraBounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** Keeps what its entity's camera shows inside a rectangle, after following and zooming. A smaller one is centred. */
export class CameraBoundsComponent extends Component {
  static transient = true;

  /** @internal */
  readonly _cameraOrder = 2;
  private limits: CameraBounds | undefined = undefined;

  get bounds(): CameraBounds | undefined {
    return this.limits;
  }

  set bounds(bounds: CameraBounds | null | undefined) {
    if (bounds) {
      for (const edge of ["minX", "minY", "maxX", "maxY"] as const)
        finite(`camera: bounds.${edge}`, bounds[edge]);
      if (bounds.minX > bounds.maxX || bounds.minY > bounds.maxY) {
        throw new RangeError(
          `camera: bounds must have each min at or below its max, got ${JSON.stringify(bounds)}.`,
        );
      }
    }
    this.limits = bounds ? { ...bounds } : undefined;
  }

  /** @internal */
  _moveCamera(camera: CameraComponent): void {
    if (!this.limits) return;
    const { minX, minY, maxX, maxY } = this.limits;
    const { width, height } = camera.viewportSize;
    const confine = (at: number, min: number, max: number, side: number): number => {
      const half = side / 2 / Math.abs(camera.zoom);
      return max - min <= 2 * half ? (min + max) / 2 : Math.min(max - half, Math.max(min + half, at));
    };
    const { x, y } = camera.position;
    camera.position = { x: confine(x, minX, maxX, width), y: confine(y, minY, maxY, height) };
  }
}
