import type { ImpulseJoint, JointData, UnitImpulseJoint } from "@dimforge/rapier2d-deterministic-compat";
import type { Vec2Like } from "../../../core/index.js";
import {
  engineClasses,
  requireNonNegative,
  requireOneOf,
  requirePositive,
  type FieldRules,
} from "../../../core/internal.js";
import { wake } from "../bodies/rapier-body.js";
import type { RigidBodyComponent } from "../bodies/rigid-body.js";
import { requireDirection, requireFits, requireVector } from "../checks.js";

/** How far a joint may turn (radians) or slide (pixels). */
export interface JointLimits {
  /** The lowest angle or distance that the joint allows. */
  min: number;
  /** The highest angle or distance that the joint allows. */
  max: number;
}

/** Drives a joint like a damped spring: `stiffness` toward `position`, and `damping` toward `velocity`. */
export interface JointMotor {
  /** The angle or distance to reach, in radians or pixels. */
  position?: number;
  /** The speed to reach, in radians or pixels a second. */
  velocity?: number;
  /** Default 1000 with a `position`, else 0. */
  stiffness?: number;
  /** Default 60. */
  damping?: number;
}

/** What every kind of joint takes. */
export interface JointOptions {
  /** In the first body's space. Default (0, 0). */
  anchorA?: Vec2Like;
  /** In the second body's space. Default (0, 0). */
  anchorB?: Vec2Like;
  /** Whether the two bodies collide. Default true, but false for a fixed joint. */
  collide?: boolean;
}

/** A joint between two bodies. Lengths are pixels. */
export type JointConfig = JointOptions &
  (
    | { type: "rope"; length: number }
    | { type: "spring"; restLength: number; stiffness: number; damping: number }
    | { type: "fixed" }
    | { type: "revolute"; limits?: JointLimits | undefined; motor?: JointMotor | undefined }
    | { type: "prismatic"; axis: Vec2Like; limits?: JointLimits | undefined; motor?: JointMotor | undefined }
  );

function readMotor(call: string, motor: JointMotor): Required<JointMotor> {
  const {
    position = 0,
    velocity = 0,
    damping = 60,
    stiffness = motor.position === undefined ? 0 : 1000,
  } = motor;
  requireFits(call, "motor.position", position);
  requireFits(call, "motor.velocity", velocity);
  requireNonNegative(call, "motor.stiffness", stiffness);
  requireNonNegative(call, "motor.damping", damping);
  return { position, velocity, stiffness, damping };
}

function readLimits(call: string, { min, max }: JointLimits): JointLimits {
  requireFits(call, "limits.min", min);
  requireFits(call, "limits.max", max);
  if (min > max)
    throw new RangeError(`${call}: limits.min (${min}) is above limits.max (${max}). Swap them.`);
  return { min, max };
}

/** Checks a joint's options and returns a copy with the defaults filled in. */
export function readJoint(call: string, config: JointConfig): JointConfig {
  requireOneOf(call, "type", config?.type, ["rope", "spring", "fixed", "revolute", "prismatic"]);
  const anchor = (name: "anchorA" | "anchorB"): Vec2Like => {
    const point = config[name] ?? { x: 0, y: 0 };
    requireVector(call, name, point);
    return { x: point.x, y: point.y };
  };
  const shared = {
    anchorA: anchor("anchorA"),
    anchorB: anchor("anchorB"),
    collide: config.collide ?? config.type !== "fixed",
  };
  if (config.type === "fixed") return { ...shared, type: "fixed" };
  if (config.type === "rope") {
    requirePositive(call, "length", config.length);
    return { ...shared, type: "rope", length: config.length };
  }
  if (config.type === "spring") {
    const { restLength, stiffness, damping } = config;
    requireNonNegative(call, "restLength", restLength);
    requireNonNegative(call, "stiffness", stiffness);
    requireNonNegative(call, "damping", damping);
    return { ...shared, type: "spring", restLength, stiffness, damping };
  }
  const drive = {
    limits: config.limits && readLimits(call, config.limits),
    motor: config.motor && readMotor(call, config.motor),
  };
  if (config.type === "revolute") return { ...shared, ...drive, type: "revolute" };
  return { ...shared, ...drive, type: "prismatic", axis: requireDirection(call, "axis", config.axis) };
}

/** A joint that `addJoint` made. It ends for good when either body is disabled or destroyed. */
export class JointHandle {
  /** @internal */
  static readonly _fields: FieldRules = { held: ["_handle"] };
  /** @internal */ _handle = -1;
  /** @internal */ readonly _a: RigidBodyComponent;
  /** @internal */ readonly _b: RigidBodyComponent;
  /** @internal */ readonly _config: JointConfig;
  /** The angle between the bodies that a fixed joint keeps. */
  private readonly twist: number;
  private live = true;

  /** @internal */
  constructor(a: RigidBodyComponent, b: RigidBodyComponent, config: JointConfig) {
    this._a = a;
    this._b = b;
    this._config = config;
    this.twist = b._rotation - a._rotation;
  }

  /** Whether it still holds the two bodies. */
  get attached(): boolean {
    return this.live;
  }

  /** Frees the bodies. Safe to call twice. */
  remove(): void {
    if (!this.live) return;
    const world = this._a._world;
    world._backend.world.removeImpulseJoint(this.raw, true);
    world._joints.splice(world._joints.indexOf(this), 1);
    this.live = false;
  }

  /** Replaces the motor of a revolute or prismatic joint. `null` lets it run free. */
  setMotor(motor: JointMotor | null): void {
    const call = "JointHandle.setMotor";
    const config = this._config;
    if (config.type !== "revolute" && config.type !== "prismatic") {
      throw new Error(`${call}: a ${config.type} joint has no motor. Use a revolute or a prismatic one.`);
    }
    if (!this.live)
      throw new Error(`${call}: the joint is detached. Check "attached" first, or add a new joint.`);
    config.motor = readMotor(call, motor ?? { damping: 0 });
    this.sendDrive();
    wake(this._a);
    wake(this._b);
  }

  /** @internal Makes Rapier's joint. */
  _create(): void {
    const raw = this._a._world._backend.world.createImpulseJoint(
      this.describe(),
      this._a._raw,
      this._b._raw,
      true,
    );
    raw.setContactsEnabled(this._config.collide!);
    this._handle = raw.handle;
    this.sendDrive();
  }

  private get raw(): ImpulseJoint {
    return this._a._world._backend.world.getImpulseJoint(this._handle);
  }

  private describe(): JointData {
    const { pixelsPerMeter: meter, _backend } = this._a._world;
    const { JointData } = _backend.api;
    const config = this._config;
    const a = { x: config.anchorA!.x / meter, y: config.anchorA!.y / meter };
    const b = { x: config.anchorB!.x / meter, y: config.anchorB!.y / meter };
    switch (config.type) {
      case "rope":
        return JointData.rope(config.length / meter, a, b);
      case "spring":
        return JointData.spring(config.restLength / meter, config.stiffness, config.damping, a, b);
      case "fixed":
        return JointData.fixed(a, this.twist, b, 0);
      case "revolute":
        return JointData.revolute(a, b);
      case "prismatic":
        return JointData.prismatic(a, b, config.axis);
    }
  }

  private sendDrive(): void {
    const config = this._config;
    if (config.type !== "revolute" && config.type !== "prismatic") return;
    const unit = config.type === "prismatic" ? this._a._world.pixelsPerMeter : 1;
    const raw = this.raw as UnitImpulseJoint;
    const { limits } = config;
    const motor = config.motor as Required<JointMotor> | undefined;
    if (limits) raw.setLimits(limits.min / unit, limits.max / unit);
    if (motor)
      raw.configureMotor(motor.position / unit, motor.velocity / unit, motor.stiffness, motor.damping);
  }
}

engineClasses({ JointHandle });
