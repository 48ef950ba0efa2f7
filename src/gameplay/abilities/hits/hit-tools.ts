import { Entity, Vec2 } from "../../../core/index.js";
import { requireFunction } from "../../../core/internal.js";
import type { PointStep } from "../runner/step.js";
import { block, guard, parry } from "../steps/guards.js";
import { hitbox } from "../steps/hitbox.js";
import { spawn, type AbilitySpawnedClass, type SpawnArgs } from "../steps/spawn.js";
import { createHitDelivery } from "./delivery.js";
import { createReportingDelivery, HitReceiver, type HitReceiverOptions } from "./hit-receiver.js";
import type { Hit, StandardHitData } from "./hit.js";
import type { HitStage } from "./stages.js";
import { TouchDamage, type TouchDamageOptions } from "./touch-damage.js";

/** The hit functions with their data type fixed. Each does what the export of its name does. */
export interface HitTools<Data extends StandardHitData> {
  /** Narrows the `data` of a `HitDealt` or a `HitReceived`. */
  isData(data: unknown): data is Data;
  /** Narrows a hit that came through the `Hittable` trait. */
  isHit(hit: unknown): hit is Hit<Data>;
  /** Makes a `HitReceiver` whose filter and stages see this data. */
  receiver(options?: HitReceiverOptions<Data>): HitReceiver<Data>;
  /** Makes a `TouchDamage` that deals this data. */
  touchDamage(options: TouchDamageOptions<Data>): TouchDamage<Data>;
  /** Returns the stage as it is, with its parameters typed. */
  stage(stage: HitStage<Data>): HitStage<Data>;
  /** The `spawn` step, with its `hit` typed. */
  spawn<Type extends AbilitySpawnedClass>(args: SpawnArgs<Type, Data>): PointStep;
  /** The `hitbox` step, with its `hit` typed. */
  readonly hitbox: typeof hitbox<Data>;
  /** The `guard` step, with its policy and `punish` typed. */
  readonly guard: typeof guard<Data>;
  /** The `parry` step, with its `punish` typed. */
  readonly parry: typeof parry<Data>;
  /** The `block` step as it is: it scales the standard numbers only. */
  readonly block: typeof block;
  /** `createHitDelivery` for this data. */
  readonly delivery: typeof createHitDelivery<Data>;
  /** `createReportingDelivery` for this data. */
  readonly reportingDelivery: typeof createReportingDelivery<Data>;
}

/** For a game whose hits all carry one type of data. */
export function createHitTools<Data extends StandardHitData>(options: {
  isData(data: unknown): data is Data;
}): HitTools<Data> {
  requireFunction("createHitTools", "isData", options?.isData);
  return {
    isData: (data) => options.isData(data),
    isHit(value): value is Hit<Data> {
      const hit = value as Partial<Hit<unknown>> | null | undefined;
      return hit?.source instanceof Entity && hit.direction instanceof Vec2 && options.isData(hit.data);
    },
    receiver: (receiverOptions) => new HitReceiver(receiverOptions),
    touchDamage: (touchOptions) => new TouchDamage<Data>(touchOptions),
    stage: (stage) => stage,
    spawn,
    hitbox,
    guard: guard<Data>,
    parry,
    block,
    delivery: createHitDelivery,
    reportingDelivery: createReportingDelivery,
  };
}
