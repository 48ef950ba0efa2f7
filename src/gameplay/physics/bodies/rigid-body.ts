import type { RigidBody } from "@dimforge/rapier2d-deterministic-compat";
import { Component, Transform, Vec2, type Vec2Buffer, type Vec2Like } from "../../../core/index.js";
import {
  engineClasses,
  requireNonNegative,
  requireOneOf,
  type FieldRules,
  TRANSIENT,
} from "../../../core/internal.js";
import type { CharacterController } from "../character/character-controller.js";
import { callOn, fits, requireFits } from "../checks.js";
import { PhysicsWorldKey } from "../keys.js";
import type { PhysicsWorld } from "../world/physics-world.js";
import type { ColliderComponent } from "./collider.js";
import { massOf } from "./collider-pieces.js";
import {
  enterWorld,
  leaveWorld,
  moveRapierBody,
  sendSettings,
  sendType,
  sendVelocity,
} from "./rapier-body.js";
import { PACKED_BODY, relocateBody, retuneBody } from "./retuning.js";
import { Lead, notePose, showPose, takeTransformPose } from "./transform-sync.js";

/** Forces move a dynamic body, the game moves a kinematic one, and a static one stays. */
export type BodyType = "dynamic" | "static" | "kinematic";

/** The options of a {@link RigidBodyComponent}. */
export interface RigidBodyConfig {
  /** Default `"dynamic"`. */
  type?: BodyType;
  /** Keeps the body from turning. */
  fixedRotation?: boolean;
  /** Multiplies the world's gravity. Default 1. */
  gravityScale?: number;
  /** Drag on the velocity, per second. Default 0. */
  linearDamping?: number;
  /** Drag on the spin, per second. Default 0. */
  angularDamping?: number;
  /** Also keeps a fast body from passing through moving bodies. Static ones stop it in any case. */
  ccd?: boolean;
  /** Keeps the body from moving along x. */
  lockTranslationX?: boolean;
  /** Keeps the body from moving along y. */
  lockTranslationY?: boolean;
  /** Set to false to leave the `Transform`'s rotation to the game. */
  syncRotation?: boolean;
}

const TYPES = ["dynamic", "static", "kinematic"];

/**
 * Puts an entity in its scene's physics world. Add it after the `Transform` and before the collider.
 * Lengths are pixels and angles radians.
 */
export class RigidBodyComponent extends Component {
  // These fields mirror Rapier's body in full. They are what a checksum covers, what a contact filter reads in
  // the middle of a step, and what a save falls back on under another version of Rapier.
  /** @internal Added by a later build, it takes its place in the loaded world by `onAdd`. */
  static readonly _rejoinsWorld = true;
  /** @internal */
  static readonly _packed = PACKED_BODY;
  /** @internal The fields that `_retune` takes. */
  static readonly _retunable = [
    "syncRotation",
    "_type",
    "_gravityScale",
    "_linearDamping",
    "_angularDamping",
    "_ccd",
    "_lockX",
    "_lockY",
    "_lockRotation",
  ];
  /** @internal */
  static override readonly _fields: FieldRules = { held: ["_handle", "_fresh"], owned: ["_colliders"] };

  /** Whether physics writes the `Transform`'s rotation. */
  syncRotation: boolean;
  /** @internal */ _world: PhysicsWorld = undefined as never;
  /** @internal */ _transform: Transform = undefined as never;
  /** @internal */ _colliders: readonly ColliderComponent[] = [];
  /** @internal */ _controller: CharacterController | undefined = undefined;
  /** @internal Its place in the world's list, or -1 outside the world. */ _index = -1;
  /** @internal */ _handle = -1;
  /** @internal Made, moved or reshaped since the last step, so Rapier's search tree has it wrong. */ _fresh = false;
  /** @internal */ _type: BodyType;
  /** @internal */ _gravityScale: number;
  /** @internal */ _linearDamping: number;
  /** @internal */ _angularDamping: number;
  /** @internal */ _ccd: boolean;
  /** @internal */ _lockX: boolean;
  /** @internal */ _lockY: boolean;
  /** @internal */ _lockRotation: boolean;
  /** @internal */ _x = 0;
  /** @internal */ _y = 0;
  /** @internal */ _rotation = 0;
  /** @internal */ _vx = 0;
  /** @internal */ _vy = 0;
  /** @internal */ _spin = 0;
  /** @internal */ _asleep = false;
  /** @internal Summed since the last step. */ _forceX = 0;
  /** @internal */ _forceY = 0;
  /** @internal */ _torque = 0;
  /** @internal The pose that interpolation starts from. */ _fromX = 0;
  /** @internal */ _fromY = 0;
  /** @internal */ _fromRotation = 0;
  /** @internal The local values last seen in the transform. Any others are the game's writing. */ _seenX = 0;
  /** @internal */ _seenY = 0;
  /** @internal */ _seenRotation = 0;
  /** @internal What moves a kinematic body. */ _lead: Lead = Lead.FixedWrites;
  /** @internal Where its next step takes it. */ _target:
    { x: number; y: number; rotation: number } | undefined = undefined;
  /** @internal How far it was sunk in a one-way platform that holds it, on the last step. */ _sunk = 0;
  /** @internal The same, on the step under way. */ _sinking = 0;

  constructor(config: RigidBodyConfig = {}) {
    super();
    const { type = "dynamic", gravityScale = 1, linearDamping = 0, angularDamping = 0 } = config;
    const call = "new RigidBodyComponent";
    requireOneOf(call, "type", type, TYPES);
    requireFits(call, "gravityScale", gravityScale);
    requireNonNegative(call, "linearDamping", linearDamping);
    requireNonNegative(call, "angularDamping", angularDamping);
    this._type = type;
    this._gravityScale = gravityScale;
    this._linearDamping = linearDamping;
    this._angularDamping = angularDamping;
    this._ccd = config.ccd ?? false;
    this._lockX = config.lockTranslationX ?? false;
    this._lockY = config.lockTranslationY ?? false;
    this._lockRotation = config.fixedRotation ?? false;
    this.syncRotation = config.syncRotation ?? true;
  }

  /** What moves it. */
  get type(): BodyType {
    return this._type;
  }

  /** Its share of the world's gravity. */
  get gravityScale(): number {
    return this._gravityScale;
  }

  /** Whether it has come to rest and is skipped until something disturbs it. */
  get isSleeping(): boolean {
    return this._asleep;
  }

  /** The exact world position after the last step. The `Transform` may be interpolated. */
  get position(): Vec2 {
    return new Vec2(this._x, this._y);
  }

  /** `position.x` without a `Vec2`. */
  get positionX(): number {
    return this._x;
  }

  /** `position.y` without a `Vec2`. */
  get positionY(): number {
    return this._y;
  }

  /** The exact world rotation after the last step. */
  get rotation(): number {
    return this._rotation;
  }

  /** Pixels per second, rightward. */
  get velocityX(): number {
    return this._vx;
  }

  /** Pixels per second, downward. */
  get velocityY(): number {
    return this._vy;
  }

  /** The length of the velocity. */
  get speed(): number {
    return Math.sqrt(this.speedSquared);
  }

  /** For comparing speeds without a square root. */
  get speedSquared(): number {
    return this._vx * this._vx + this._vy * this._vy;
  }

  /** Reads the exact position without allocating. */
  getPositionInto(out: Vec2Buffer): Vec2Buffer {
    return out.set(this._x, this._y);
  }

  /** Pixels per second. */
  getVelocity(): Vec2 {
    return new Vec2(this._vx, this._vy);
  }

  /** Reads the velocity without allocating. */
  getVelocityInto(out: Vec2Buffer): Vec2Buffer {
    return out.set(this._vx, this._vy);
  }

  /** Radians per second, clockwise on screen. */
  getAngularVelocity(): number {
    return this._spin;
  }

  /** The sum of its enabled colliders' masses: density times area in square metres. */
  getMass(): number {
    return this._colliders.reduce((sum, collider) => sum + (collider.enabled ? massOf(collider) : 0), 0);
  }

  /** Sets pixels per second. A kinematic body keeps that velocity; a static one ignores it. */
  setVelocity(velocity: Vec2Like): void {
    this.drive("setVelocity", velocity?.x, velocity?.y, this._spin);
  }

  /** Sets one axis of the velocity and keeps the other. */
  setVelocityX(x: number): void {
    this.drive("setVelocityX", x, this._vy, this._spin);
  }

  /** Sets one axis of the velocity and keeps the other. */
  setVelocityY(y: number): void {
    this.drive("setVelocityY", this._vx, y, this._spin);
  }

  /** Sets radians per second. */
  setAngularVelocity(radiansPerSecond: number): void {
    this.drive("setAngularVelocity", this._vx, this._vy, radiansPerSecond);
  }

  /** Changes a dynamic body's velocity at once, by `impulse / getMass()`. */
  applyImpulse(impulse: Vec2Like): void {
    this.check("applyImpulse", "impulse.x", impulse?.x);
    this.check("applyImpulse", "impulse.y", impulse.y);
    const mass = this.getMass();
    if (this._type !== "dynamic" || mass === 0) return;
    this.drive("applyImpulse", this._vx + impulse.x / mass, this._vy + impulse.y / mass, this._spin);
  }

  /** Pushes a dynamic body for one fixed step. Call it from each `fixedUpdate` for a lasting push. */
  applyForce(force: Vec2Like): void {
    this.check("applyForce", "force.x", force?.x);
    this.check("applyForce", "force.y", force.y);
    if (this._type !== "dynamic") return;
    this._forceX += force.x;
    this._forceY += force.y;
  }

  /** Twists a dynamic body for one fixed step, in newton metres. */
  applyTorque(torque: number): void {
    this.check("applyTorque", "torque", torque);
    if (this._type === "dynamic") this._torque += torque;
  }

  /** Teleports a body of any type, with its `Transform`, and keeps its velocity. */
  setPosition(x: number, y: number): void {
    this.check("setPosition", "x", x);
    this.check("setPosition", "y", y);
    this.requireAdded("setPosition");
    moveRapierBody(this, x, y, this._rotation);
    this._fromX = x;
    this._fromY = y;
    this._sunk = 0;
    if (this._target) this._target = { x, y, rotation: this._target.rotation };
    this._controller?._leaveGround();
    this._transform.setWorldPosition(x, y);
    this._seenX = this._transform._x;
    this._seenY = this._transform._y;
  }

  /** Turns a body of any type at once. */
  setRotation(radians: number): void {
    this.check("setRotation", "rotation", radians);
    this.requireAdded("setRotation");
    moveRapierBody(this, this._x, this._y, radians);
    this._fromRotation = radians;
    if (this._target) this._target.rotation = radians;
    if (!this.syncRotation) return;
    this._transform.worldRotation = radians;
    this._seenRotation = this._transform._rotation;
  }

  /** Changes what moves it. The velocity becomes zero; the pose, colliders and joints stay. */
  setType(type: BodyType): void {
    const call = callOn(this, "RigidBodyComponent.setType");
    requireOneOf(call, "type", type, TYPES);
    if (type === this._type) return;
    for (const collider of this._colliders) collider._checkBodyType(call, type);
    this.halt();
    this._type = type;
    if (this._index < 0) return;
    showPose(this, this._x, this._y, this._rotation);
    sendType(this);
  }

  /** Sets its share of the world's gravity. */
  setGravityScale(scale: number): void {
    this.check("setGravityScale", "scale", scale);
    this._gravityScale = scale;
    sendSettings(this);
  }

  /** Sets the drag on its velocity. */
  setLinearDamping(damping: number): void {
    requireNonNegative(callOn(this, "RigidBodyComponent.setLinearDamping"), "damping", damping);
    this._linearDamping = damping;
    sendSettings(this);
  }

  /** Sets the drag on its spin. */
  setAngularDamping(damping: number): void {
    requireNonNegative(callOn(this, "RigidBodyComponent.setAngularDamping"), "damping", damping);
    this._angularDamping = damping;
    sendSettings(this);
  }

  /** Says along which axes a dynamic body may move. */
  setEnabledTranslations(x: boolean, y: boolean): void {
    this._lockX = !x;
    this._lockY = !y;
    sendSettings(this);
  }

  /** Stops a dynamic body from turning, or lets it turn again. */
  lockRotations(locked: boolean): void {
    this._lockRotation = locked;
    sendSettings(this);
  }

  /** @internal */
  override onAdd(): void {
    try {
      this.join(callOn(this, "RigidBodyComponent"));
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  override onEnable(): void {
    takeTransformPose(this, this.syncRotation);
    enterWorld(this);
  }

  /** @internal */
  override onDisable(): void {
    if (this._index < 0) return;
    notePose(this);
    leaveWorld(this);
    this.halt();
  }

  /** @internal */
  override _retune(fields: Readonly<Record<string, unknown>>): void {
    retuneBody(this, fields);
  }

  /** @internal */
  override _relocated(): void {
    relocateBody(this);
  }

  /** @internal Rapier's body. Only valid in the world, and never kept. */
  get _raw(): RigidBody {
    return this._world._backend.world.getRigidBody(this._handle);
  }

  private join(call: string): void {
    const transform = this.entity.tryGet(Transform);
    if (!transform) throw new Error(`${call}: the entity has no Transform. Add one before the body.`);
    if (this._state & TRANSIENT && !this.scene._isTransient) {
      throw new Error(
        `${call}: a transient body would push the simulated ones. Put it on a simulated entity.`,
      );
    }
    this._world = this.scene.use(PhysicsWorldKey);
    this._transform = transform;
    takeTransformPose(this, true);
    // Colliders that outlived an earlier body of this entity.
    for (const sibling of this.entity._attached as readonly Partial<ColliderComponent>[]) {
      if (sibling._body) sibling._joinBody!(this);
    }
  }

  private halt(): void {
    this._vx = this._vy = this._spin = this._forceX = this._forceY = this._torque = this._sunk = 0;
    this._fromX = this._x;
    this._fromY = this._y;
    this._fromRotation = this._rotation;
    this._target = undefined;
    this._lead = Lead.FixedWrites;
    this._asleep = false;
  }

  private drive(method: string, x: number, y: number, spin: number): void {
    this.check(method, "velocity.x", x);
    this.check(method, "velocity.y", y);
    this.check(method, "the angular velocity", spin);
    if (this._type === "static") return;
    if (this._type === "kinematic") this._lead = Lead.Velocity;
    if (y < this._vy) this._controller?._launched();
    const knownSpin = this._spin;
    this._vx = x;
    this._vy = y;
    this._spin = spin;
    sendVelocity(this, knownSpin);
  }

  private check(method: string, name: string, value: number): void {
    if (!fits(value)) requireFits(callOn(this, `RigidBodyComponent.${method}`), name, value);
  }

  private requireAdded(method: string): void {
    if (this._transform) return;
    throw new Error(
      `RigidBodyComponent.${method}: the body is on no entity yet. Add it first, or place the Transform.`,
    );
  }
}

engineClasses({ RigidBodyComponent });
