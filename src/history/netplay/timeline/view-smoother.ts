import { Phase, System, Transform } from "../../../core/index.js";
import type { Kernel } from "../../../core/internal.js";

// A longer move is a jump, and sliding across it would look worse than the cut.
const JUMP_PIXELS = 128;
const SETTLED_PIXELS = 0.05;

interface Track {
  generation: number;
  seenIn: number;
  /** The simulated position now, and before the latest step. */
  x: number;
  y: number;
  previousX: number;
  previousY: number;
  /** What is left of the corrections. */
  offsetX: number;
  offsetY: number;
}

class ViewPass extends System {
  readonly phase = Phase.Render;

  constructor(
    override readonly priority: number,
    readonly update: (dt: number) => void,
  ) {
    super();
  }
}

const isJump = (dx: number, dy: number): boolean => dx * dx + dy * dy > JUMP_PIXELS * JUMP_PIXELS;

/**
 * Draws things between their last two steps, and eases them from where a wrong prediction had put them. Positions
 * are changed for the length of the Render phase and put back, so the simulation never sees them.
 */
export class ViewSmoother {
  private readonly tracks = new Map<Transform, Track>();
  private readonly lent: [transform: Transform, x: number, y: number][] = [];
  private scans = 0;
  private stepped = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly smoothingMs: number,
  ) {}

  /** Returns the function that detaches it. */
  attach(): () => void {
    const { scheduler, onSceneCommit } = this.kernel;
    // Physics lends its bodies' transforms between the first two, and takes them back after the third.
    const systems = [
      new ViewPass(-20_000, () => this.followStep()),
      new ViewPass(-9000, (dt) => this.lend(dt)),
      new ViewPass(Number.MAX_SAFE_INTEGER - 1, () => this.takeBack()),
    ];
    for (const system of systems) scheduler.add(system);
    const stopWatching = onSceneCommit.add(() => this.tracks.clear());
    return () => {
      this.takeBack();
      stopWatching();
      for (const system of systems) scheduler.remove(system);
    };
  }

  /** Call it before each shown step. */
  beforeStep(): void {
    this.followStep();
    this.stepped = true;
  }

  /** Whatever has moved since it was last drawn was moved by the rollback. */
  afterRollback(): void {
    this.scan((track, dx, dy) => {
      track.previousX += dx;
      track.previousY += dy;
      const eases = this.smoothingMs > 0 && !isJump(track.offsetX - dx, track.offsetY - dy);
      track.offsetX = eases ? track.offsetX - dx : 0;
      track.offsetY = eases ? track.offsetY - dy : 0;
    });
  }

  /** The game is somewhere else altogether. */
  forget(): void {
    this.tracks.clear();
  }

  private followStep(): void {
    if (!this.stepped && this.tracks.size > 0) return;
    this.stepped = false;
    this.scan((track, dx, dy) => {
      const jumped = isJump(dx, dy);
      track.previousX = track.x + (jumped ? dx : 0);
      track.previousY = track.y + (jumped ? dy : 0);
    });
  }

  private scan(moved: (track: Track, dx: number, dy: number) => void): void {
    const seenIn = ++this.scans;
    for (const scene of this.kernel.stage.running) {
      for (const entity of scene._isTransient ? [] : scene._entities.items) {
        const transform = entity?.tryGet(Transform);
        if (!entity || !transform) continue;
        const { _x: x, _y: y } = transform;
        const generation = entity._generation;
        const track = this.tracks.get(transform);
        if (track?.generation === generation) {
          moved(track, x - track.x, y - track.y);
          track.x = x;
          track.y = y;
          track.seenIn = seenIn;
        } else {
          this.tracks.set(transform, {
            generation,
            seenIn,
            x,
            y,
            previousX: x,
            previousY: y,
            offsetX: 0,
            offsetY: 0,
          });
        }
      }
    }
    for (const [transform, track] of this.tracks) if (track.seenIn !== seenIn) this.tracks.delete(transform);
  }

  private lend(dt: number): void {
    const behind = 1 - (this.kernel.frames.viewAlpha ?? 1);
    // About a twentieth of a correction is left after `smoothingMs`.
    const kept = 1 / (1 + (4000 * dt) / (this.smoothingMs || 1));
    for (const [transform, track] of this.tracks) {
      const isSettled = Math.abs(track.offsetX) + Math.abs(track.offsetY) < SETTLED_PIXELS;
      track.offsetX *= isSettled ? 0 : kept;
      track.offsetY *= isSettled ? 0 : kept;
      const { _x: x, _y: y } = transform;
      // One that is not where the step left it has been interpolated already.
      const share = x === track.x && y === track.y ? behind : 0;
      const dx = track.offsetX + (track.previousX - x) * share;
      const dy = track.offsetY + (track.previousY - y) * share;
      if (dx === 0 && dy === 0) continue;
      this.lent.push([transform, x, y]);
      transform.setPosition(x + dx, y + dy);
    }
  }

  private takeBack(): void {
    for (let entry; (entry = this.lent.pop());) entry[0].setPosition(entry[1], entry[2]);
  }
}
