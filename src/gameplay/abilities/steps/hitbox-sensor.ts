import { Component, Entity, Transform, type EntityHandle, type Vec2Like } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";
import { ColliderComponent, RigidBodyComponent, type ColliderShape } from "../../physics/index.js";
import { readShape, requireBits } from "../../physics/internal.js";
import { contactWithEntity, positionOf } from "../hits/contact.js";
import type { HitDelivery } from "../hits/delivery.js";
import { Hittable } from "../hits/hit.js";
import type { StepContext } from "../runner/step.js";

interface SensorShape {
  shape: ColliderShape;
  layers?: number | undefined;
  mask?: number | undefined;
}

/** Throws unless an attack can have this collider. Returns a copy of the shape. */
export function checkSensor(call: string, { shape, layers = 0, mask = 0 }: SensorShape): ColliderShape {
  const copy = readShape(call, "shape", shape);
  if (copy.type === "polyline") {
    throw new TypeError(`${call}: a polyline encloses nothing. Use a circle, a box, a capsule or a polygon.`);
  }
  requireBits(call, "layers", layers);
  requireBits(call, "mask", mask);
  return copy;
}

/** An attack's state while its sensor is out. */
interface Swing {
  readonly ctx: StepContext;
  readonly delivery: HitDelivery;
  readonly follows: boolean;
}

/**
 * Hits what a sensor overlaps. It asks the world and does not wait for triggers, which come only after a physics
 * step: a short window, or one in slow motion, may never see one.
 */
export class Striker extends Component {
  swing: Swing | undefined = undefined;
  private readonly struck: EntityHandle[] = [];

  override fixedUpdate(): void {
    this.sweep(false);
  }

  sweep(again: boolean): void {
    if (!this.isArmed) return;
    const { ctx, delivery, follows } = this.swing!;
    const body = this.entity.get(RigidBodyComponent);
    const sensor = this.entity.get(ColliderComponent);
    const lead = follows ? positionOf(ctx.entity) : undefined;
    if (lead && (lead.x !== body.positionX || lead.y !== body.positionY)) body.setPosition(lead.x, lead.y);
    const targets = sensor
      .getOverlapping()
      .filter((other) => other !== ctx.entity && other.hasTrait(Hittable));
    for (const handle of targets.map((target) => target.handle())) {
      // An earlier hit may have been parried, or have ended this target's life.
      const target = handle.current;
      if (!target || !this.isArmed) continue;
      if (!this.struck.some(({ current }) => current === target)) this.struck.push(handle);
      else if (!again) continue;
      delivery.deliver(target, body.position, contactWithEntity(sensor, target));
    }
  }

  private get isArmed(): boolean {
    const ctx = this.swing?.ctx;
    return this.effectiveEnabled && !!ctx?.abilities.effectiveEnabled && ctx.activation.state !== "cancelled";
  }
}

/** The sensor of an open `hitbox` window. It is no child of the attacker, whose scale and turning it ignores. */
export class HitboxSensor extends Entity {
  constructor() {
    super("hitbox");
  }

  override setup(params: SensorShape & { position: Vec2Like; rotation: number; offset: Vec2Like }): void {
    const { position, rotation, shape, offset, layers, mask } = params;
    this.add(new Transform({ position, rotation }));
    this.add(new RigidBodyComponent({ type: "kinematic" }));
    this.add(new ColliderComponent({ shape, offset, layers, mask, sensor: true }));
    this.add(new Striker());
  }
}

engineClasses({ HitboxSensor, HitboxStriker: Striker });
