import { Component, Entity, trait, Transform, Vec2 } from "../../../core/index.js";
import {
  BoundMethod,
  engineClosure,
  engineClasses,
  isDue,
  requireFinite,
  requireFunction,
  requireNonNegative,
  requireObject,
} from "../../../core/internal.js";
import {
  ColliderComponent,
  RigidBodyComponent,
  type ColliderShape,
  type CollisionEvent,
  type TriggerEvent,
} from "../../physics/index.js";
import { checkSensor } from "../steps/hitbox-sensor.js";
import { AbilitySpawned, type AbilitySpawnContext } from "../steps/spawn.js";
import { resolveHitContact } from "./contact.js";
import { byRank, joinExchange, rankOfPlace, waitingAttack, type Attack, type Blow } from "./exchange.js";
import type { HitResult } from "./hit.js";

/** The `params` of a {@link Projectile}. */
export interface ProjectileConfig {
  /** Pixels per second along the aim. */
  speed: number;
  /** Seconds until it is destroyed. */
  lifetime: number;
  /** With +x along the aim. */
  shape: ColliderShape;
  /** `false` makes it solid to everything but its caster. */
  sensor?: boolean;
  /** Default 0. */
  gravityScale?: number;
  /** As for a collider. */
  layers?: number;
  /** As for a collider. */
  mask?: number;
  /** Whether a touch destroys it. Default: `shouldConsumeProjectile`. */
  consume?: (result: HitResult, otherIsSensor: boolean) => boolean;
}

/** The default rule: a projectile ends on any hit that is not ignored, and on anything solid. */
export function shouldConsumeProjectile(result: HitResult, otherIsSensor: boolean): boolean {
  return result !== "ignored" || !otherIsSensor;
}

/** What a projectile has touched in one physics step. */
class Touches implements Attack {
  readonly blows: (Blow & { rank: number[] })[] = [];

  constructor(readonly entity: Entity) {}

  get isOver(): boolean {
    return this.entity.isDestroyed;
  }

  collect(): Blow[] {
    return this.blows.sort(byRank);
  }
}

class Flight extends Component {
  private age = 0;

  override onAdd(): void {
    const collider = this.entity.get(ColliderComponent);
    const listener = new BoundMethod(this, "touch");
    this._follow(collider, "trigger", listener);
    this._follow(collider, "collision", listener);
  }

  override fixedUpdate(dt: number): void {
    if (isDue((this.age += dt), this.launch.params.lifetime)) this.entity.destroy();
  }

  touch(event: TriggerEvent | CollisionEvent): void {
    const { caster, delivery, params } = this.launch;
    if (!("entered" in event ? event.entered : event.started) || event.other === caster) return;
    const { consume = shouldConsumeProjectile } = params;
    const contact = resolveHitContact(this.entity.get(ColliderComponent), event);
    const { entity } = this;
    const { position: origin, _fromX, _fromY } = entity.get(RigidBodyComponent);
    const touches = (waitingAttack(entity.scene, this) as Touches | undefined) ?? new Touches(entity);
    touches.blows.push({
      target: event.other.handle(),
      delivery,
      origin,
      contact,
      rank: rankOfPlace(new Vec2(_fromX, _fromY), contact?.point ?? origin, event.other),
      answer(result) {
        if (consume(result, event.otherCollider.isSensor)) entity.destroy();
      },
    });
    joinExchange(entity.scene, this, touches);
  }

  private get launch(): AbilitySpawnContext<ProjectileConfig> {
    return (this.entity as Projectile).abilitySpawnContext!;
  }
}

const sparesCaster = engineClosure(
  "sparesCaster",
  ["projectile"],
  (projectile: Projectile) =>
    ({ other }: { other: Entity }) =>
      other !== projectile.abilitySpawnContext?.caster,
);

/** A shot for the `spawn` step. To give it a look, extend it and call `super.setup`. It cannot be pooled. */
export class Projectile extends Entity {
  /** What it was fired with. */
  abilitySpawnContext: AbilitySpawnContext<ProjectileConfig> | undefined = undefined;

  /** @internal Lets a `spawn` step refuse wrong params with its definition. */
  static _checkParams(call: string, params: ProjectileConfig): void {
    requireObject(call, "params", params);
    requireFinite(call, "speed", params.speed);
    requireNonNegative(call, "lifetime", params.lifetime);
    requireFinite(call, "gravityScale", params.gravityScale ?? 0);
    if (params.consume !== undefined) requireFunction(call, "consume", params.consume);
    checkSensor(call, params);
  }

  override setup(context: AbilitySpawnContext<ProjectileConfig>): void {
    Projectile._checkParams("Projectile", context?.params);
    const { position, aim, params } = (this.abilitySpawnContext = context);
    const { speed, shape, layers, mask, sensor = true, gravityScale = 0 } = params;
    this.add(new Transform({ position, rotation: aim.angle() }));
    const body = this.add(new RigidBodyComponent({ gravityScale, fixedRotation: true, ccd: !sensor }));
    const collider = this.add(new ColliderComponent({ shape, sensor, layers, mask }));
    if (!sensor) collider.setContactFilter(sparesCaster(this));
    body.setVelocity(aim.scale(speed));
    this.add(new Flight());
  }
}

trait(AbilitySpawned)(Projectile);
engineClasses({ Projectile, ProjectileFlight: Flight });
