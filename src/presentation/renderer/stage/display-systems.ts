import { Phase, System } from "../../../core/index.js";
import type { Stage } from "./stage.js";

/** Mirrors the simulation into Pixi objects, and moves the cameras. */
export class DisplaySystem extends System {
  readonly phase = Phase.Render;

  constructor(private readonly stage: Stage) {
    super();
  }

  update(dt: number): void {
    this.stage.sync(dt);
  }
}

/** Draws the frame, after every other system of the phase has had its say. */
export class DrawSystem extends System {
  readonly phase = Phase.Render;
  override readonly priority = 100_000;

  constructor(private readonly stage: Stage) {
    super();
  }

  update(): void {
    if (this.stage.drawingEnabled) this.stage.draw();
    else this.stage.updateTransforms();
  }
}
