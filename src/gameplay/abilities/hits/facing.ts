import { Component, Vec2, type Vec2Like } from "../../../core/index.js";
import { engineClasses, requireFinite } from "../../../core/internal.js";

/** Which way an entity looks: the aim of steps that are given none. */
export class Facing extends Component {
  private direction = Vec2.RIGHT;

  /** Takes an angle in radians or a vector. Default: +x. */
  constructor(initial?: number | Vec2Like) {
    super();
    if (typeof initial === "number") this.angle = initial;
    else if (initial !== undefined) this.set(initial);
  }

  /** The direction, of length 1. */
  get unit(): Vec2 {
    return this.direction;
  }

  /** The direction in radians, clockwise on screen from +x. */
  get angle(): number {
    return this.direction.angle();
  }

  set angle(radians: number) {
    requireFinite("Facing.angle", "the angle", radians);
    this.direction = Vec2.fromAngle(radians);
  }

  /** Looks along a vector of any length. Zero changes nothing, so movement input can be passed as it is. */
  set(direction: Vec2Like): void;
  set(x: number, y: number): void;
  set(first: Vec2Like | number, second?: number): void {
    const x = typeof first === "number" ? first : first?.x;
    const y = typeof first === "number" ? second! : first?.y;
    requireFinite("Facing.set", "x", x);
    requireFinite("Facing.set", "y", y);
    const length = Math.sqrt(x * x + y * y);
    if (length > 0) this.direction = new Vec2(x / length + 0, y / length + 0);
  }
}

engineClasses({ Facing });
