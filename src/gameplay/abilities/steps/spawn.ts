import { defineTrait, Entity, entityClassHasTrait, type Vec2, type Vec2Like } from "../../../core/index.js";
import { describeValue, requireFunction } from "../../../core/internal.js";
import { requireVector } from "../../physics/internal.js";
import type { HitDelivery } from "../hits/delivery.js";
import { HitReceiver } from "../hits/hit-receiver.js";
import type { StandardHitData } from "../hits/hit.js";
import type { AbilityActivation } from "../runner/activation.js";
import { defineStep, type PointStep, type PointTiming, type StepContext } from "../runner/step.js";
import {
  aimOf,
  checkAttack,
  checkHitSpec,
  deliveryOf,
  originOf,
  type AttackOptions,
  type HitSpec,
} from "./attack.js";

/** What the `setup` or `onAcquire` of a spawned attack receives. */
export interface AbilitySpawnContext<Params = unknown> {
  /** Who is behind it. For an attack that another attack spawned, still the first caster. */
  readonly caster: Entity;
  /** A unit vector. */
  readonly aim: Vec2;
  /** In world pixels, with the offset applied. */
  readonly position: Vec2;
  /** The step's `team`, else that of the actor's `HitReceiver`, else that of the attack that spawned this one. */
  readonly team?: string | undefined;
  /** The step's own, shared by every attack that it spawns: read it only. */
  readonly params: Params;
  /** The run whose step spawned it, which may have ended since. */
  readonly activation?: AbilityActivation | undefined;
  /** Present when the step has a `hit`. It reports to the caster. */
  readonly delivery?: HitDelivery | undefined;
}

/** The trait of entities that the `spawn` step can make. Each keeps its context in `abilitySpawnContext`. */
export const AbilitySpawned = defineTrait<{ abilitySpawnContext?: AbilitySpawnContext | undefined }>(
  "abilities:spawned",
);

/** An entity class whose `setup` takes an {@link AbilitySpawnContext}. */
export type AbilitySpawnedClass = new () => Entity;

/** The type of the `params` that a class's `setup` expects. */
export type AbilitySpawnParams<Type extends AbilitySpawnedClass> =
  InstanceType<Type> extends { setup(context: AbilitySpawnContext<infer Params>): unknown }
    ? Params
    : unknown;

/** The options of {@link spawn}. */
export interface SpawnArgs<Type extends AbilitySpawnedClass, Data = StandardHitData>
  extends AttackOptions, PointTiming {
  /** A class with the `AbilitySpawned` trait. */
  entity: Type;
  /** Reaches the entity's `setup` as `context.params`. */
  params: AbilitySpawnParams<Type>;
  /** Gives the context a `delivery`. */
  hit?: HitSpec<Data>;
  /** A world point, or a function that gives one as the step fires. Default: where the entity is. */
  position?: Vec2Like | ((ctx: StepContext) => Vec2Like);
  /** Takes the attack from a pool in place of spawning it. `undefined` skips the attack. */
  acquire?(
    context: AbilitySpawnContext<AbilitySpawnParams<Type>>,
    ctx: StepContext,
  ): InstanceType<Type> | undefined;
}

type Params = Omit<SpawnArgs<AbilitySpawnedClass>, "at">;

const step = defineStep<Params>("spawn", {
  check(params, where) {
    const { entity, hit, position, acquire } = params;
    if (!(entity?.prototype instanceof Entity) || !entityClassHasTrait(entity, AbilitySpawned)) {
      throw new TypeError(
        `${where}: entity must be an Entity class with @trait(AbilitySpawned), got ${describeValue(entity)}.`,
      );
    }
    checkAttack(where, params);
    if (hit !== undefined) checkHitSpec(where, "hit", hit);
    if (position !== undefined && typeof position !== "function") requireVector(where, "position", position);
    if (acquire !== undefined) requireFunction(where, "acquire", acquire);
    (entity as { _checkParams?(call: string, params: unknown): void })._checkParams?.(where, params.params);
  },
  fire(params, ctx) {
    const { entity: actor, activation } = ctx;
    const { offset, hit } = params;
    const parent = actor.hasTrait(AbilitySpawned) ? actor.abilitySpawnContext : undefined;
    const caster = parent?.caster ?? actor;
    const team = params.team ?? actor.tryGet(HitReceiver)?.team ?? parent?.team;
    const aim = aimOf("spawn", params, ctx);
    const origin = originOf("spawn", ctx, params.position);
    const context: AbilitySpawnContext = {
      caster,
      aim,
      position: offset
        ? origin.add(aim.scale(offset.x)).add({ x: -aim.y * offset.y, y: aim.x * offset.y })
        : origin,
      team,
      params: params.params,
      activation,
      delivery: hit && deliveryOf("spawn", hit, { ...params, team }, ctx, caster),
    };
    const type = params.entity as new () => Entity & { setup(context: AbilitySpawnContext): void };
    const attack = params.acquire ? params.acquire(context, ctx) : actor.scene.spawn(type, context);
    if (attack?.hasTrait(AbilitySpawned)) attack.abilitySpawnContext ??= context;
  },
});

/** A point that makes an attack with a life of its own, such as a `Projectile`. */
export function spawn<Type extends AbilitySpawnedClass, Data = StandardHitData>(
  args: SpawnArgs<Type, NoInfer<Data>>,
): PointStep {
  return step(args as unknown as Params & PointTiming);
}
