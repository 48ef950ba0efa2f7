import { Phase, System, type Scene } from "../../core/index.js";
import type { Kernel } from "../../core/internal.js";
import type { RigidBodyComponent } from "./bodies/rigid-body.js";
import { Lead, showBodies } from "./bodies/transform-sync.js";
import type { PhysicsWorld } from "./world/physics-world.js";
import { advance, alphaOf, takeWrites } from "./world/stepper.js";
import type { PhysicsWorldManager } from "./world/world-manager.js";

/** Visits the world of each scene that is running and not paused. */
abstract class WorldPass extends System {
  override readonly runs: System["runs"] = "always";

  constructor(
    protected readonly kernel: Kernel,
    private readonly manager: PhysicsWorldManager,
  ) {
    super();
  }

  update(dt: number): void {
    for (const scene of this.kernel.stage.running) {
      const world = this.manager.getWorld(scene);
      if (world && scene._isActive && !scene.isPaused && this.covers(scene))
        this.visit(world, scene._time!.effectiveScale, dt);
    }
  }

  protected covers(scene: Scene): boolean {
    return scene._isTransient ? this.kernel.presenting : this.kernel.simulating;
  }

  protected abstract visit(world: PhysicsWorld, scale: number, dt: number): void;
}

/** Notices the kinematic bodies that the last frame's `update` moved. */
export class PhysicsTargetSystem extends WorldPass {
  readonly phase = Phase.EarlyUpdate;
  override readonly priority = -1000;

  protected visit(world: PhysicsWorld): void {
    takeWrites(world, Lead.FrameWrites);
  }
}

/** Steps the worlds and delivers their events. */
export class PhysicsSystem extends WorldPass {
  readonly phase = Phase.FixedUpdate;

  protected visit(world: PhysicsWorld, scale: number, dt: number): void {
    advance(world, dt, scale, this.kernel);
  }
}

/** Puts each transform between its body's last two poses, by the loop's accumulator, which is state. */
export class PhysicsInterpolationSystem extends WorldPass {
  readonly phase = Phase.Update;
  override readonly priority = -100;

  protected visit(world: PhysicsWorld, scale: number): void {
    const { counters, frames } = this.kernel;
    takeWrites(world, Lead.FixedWrites);
    world._alpha = alphaOf(world, Math.min(counters.accumulator / frames.fixedTimestep, 1), scale);
    showBodies(world._bodies, world._alpha);
  }
}

type Borrowed = [
  body: RigidBodyComponent,
  x: number,
  y: number,
  rotation: number,
  seenX: number,
  seenY: number,
  seenRotation: number,
];

/**
 * When a driver such as netplay steps at its own pace, its fraction is not simulation state. The transforms are
 * lent to the view at that fraction, and `PhysicsViewEndSystem` takes them back before the frame ends.
 */
export class PhysicsViewSystem extends WorldPass {
  override readonly runs = "presentation";
  override readonly priority = -10000;

  /** In a frame that is only shown it runs in Update, so that cameras follow; else in Render, after the game. */
  constructor(
    kernel: Kernel,
    manager: PhysicsWorldManager,
    readonly phase: Phase,
    private readonly end: PhysicsViewEndSystem,
  ) {
    super(kernel, manager);
  }

  protected override covers(): boolean {
    const { frames, simulating } = this.kernel;
    return frames.viewAlpha !== undefined && simulating === (this.phase === Phase.Render);
  }

  protected visit(world: PhysicsWorld, scale: number): void {
    const bodies = world._bodies.filter((body) => body._type !== "static");
    for (const body of bodies) {
      const { _x, _y, _rotation } = body._transform;
      this.end.borrowed.push([body, _x, _y, _rotation, body._seenX, body._seenY, body._seenRotation]);
    }
    showBodies(bodies, alphaOf(world, this.kernel.frames.viewAlpha!, scale));
  }
}

/** Puts back exactly what `PhysicsViewSystem` changed. */
export class PhysicsViewEndSystem extends System {
  readonly phase = Phase.Render;
  override readonly priority = Number.MAX_SAFE_INTEGER;
  readonly borrowed: Borrowed[] = [];

  update(): void {
    for (let entry; (entry = this.borrowed.pop());) {
      const [body, x, y, rotation] = entry;
      body._transform.setPosition(x, y);
      body._transform.setRotation(rotation);
      [, , , , body._seenX, body._seenY, body._seenRotation] = entry;
    }
  }
}
