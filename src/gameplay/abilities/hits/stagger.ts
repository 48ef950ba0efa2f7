import { Component, Vec2, type Vec2Like } from "../../../core/index.js";
import { engineClasses, isDue, requireFinite, requireNonNegative } from "../../../core/internal.js";
import { RigidBodyComponent } from "../../physics/index.js";
import { requireVector } from "../../physics/internal.js";

/** One knockback. */
export interface StaggerOptions {
  /** Of any length. */
  direction: Vec2Like;
  /** Pixels per second at the start. */
  knockback: number;
  /** The seconds over which that falls to zero. */
  stun: number;
}

/** Throws unless the options make a knockback. */
export function checkStagger(call: string, options: StaggerOptions): void {
  requireVector(call, "direction", options?.direction);
  requireFinite(call, "knockback", options.knockback);
  requireNonNegative(call, "stun", options.stun);
}

/** Hit-stun. While it is `active` it owns the velocity of the entity's body, so movement code should stand back. */
export class Stagger extends Component {
  private velocity = Vec2.ZERO;
  private duration = 0;
  private elapsed = 0;
  private held = false;

  /** Whether a stun is running. */
  get active(): boolean {
    return this.duration > 0 && !this.held;
  }

  /** The seconds that are left of it. */
  get remaining(): number {
    return this.duration - this.elapsed;
  }

  /** Starts a stun in place of the running one. */
  begin(options: StaggerOptions): void {
    checkStagger("Stagger.begin", options);
    if (options.stun === 0) return this.end();
    this.velocity = Vec2.from(options.direction).normalize().scale(options.knockback);
    this.duration = options.stun;
    this.elapsed = 0;
    this.held = false;
    this.push();
  }

  /** Ends the stun, and stops the body. */
  end(): void {
    if (this.effectiveEnabled) this.halt();
    this.duration = this.elapsed = 0;
    this.held = false;
  }

  /** @internal */
  override fixedUpdate(dt: number): void {
    if (!this.active) return;
    if (isDue((this.elapsed += dt), this.duration)) this.end();
    else this.push();
  }

  /** @internal */
  override onEnable(): void {
    this.push();
  }

  /** @internal */
  override onDisable(): void {
    this.halt();
  }

  /** @internal */
  override _lifeEnded(): void {
    this.end();
  }

  /** @internal Pauses the stun, or resumes it, for a runner that goes dormant. */
  _hold(held: boolean): void {
    if (held && this.effectiveEnabled) this.halt();
    this.held = held;
    this.push();
  }

  private push(): void {
    if (!this.active || !this.effectiveEnabled) return;
    this.entity.tryGet(RigidBodyComponent)?.setVelocity(this.velocity.scale(this.remaining / this.duration));
  }

  private halt(): void {
    if (this.active) this.entity.tryGet(RigidBodyComponent)?.setVelocity(Vec2.ZERO);
  }
}

engineClasses({ Stagger });
