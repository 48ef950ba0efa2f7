import { constant } from "../../../core/index.js";
import { Abilities } from "../runner/abilities.js";
import { Health } from "./health.js";
import type { HitReceiver } from "./hit-receiver.js";
import type { Hit, HitResult, StandardHitData } from "./hit.js";
import { staggerReaction } from "./reaction.js";
import { Stagger } from "./stagger.js";

/** One consequence of a hit. It may change `hit.data` for the later stages, or return a result to skip them. */
export type HitStage<Data = StandardHitData> = (
  hit: Hit<Data>,
  receiver: HitReceiver<Data>,
) => HitResult | void;

/** The stage that takes `damage` from the entity's `Health`. */
export function damageStep<Data extends StandardHitData>(hit: Hit<Data>, receiver: HitReceiver<Data>): void {
  receiver.entity.tryGet(Health)?.takeDamage(hit.data.damage ?? 0);
}

/** The stage that answers a positive `stun`: with a forced reaction, or where there is no runner with `Stagger`. */
export function reactionStep<Data extends StandardHitData>(
  hit: Hit<Data>,
  { entity }: HitReceiver<Data>,
): void {
  const { knockback = 0, stun = 0 } = hit.data;
  if (stun <= 0 || !entity.isActive) return;
  const motion = { direction: hit.direction, knockback, stun };
  const abilities = entity.tryGet(Abilities);
  if (abilities) abilities.force(staggerReaction(motion));
  else entity.tryGet(Stagger)?.begin(motion);
}

/** Damage, then the reaction. Spread it into `steps` to add stages of your own. */
export const defaultHitSteps: readonly (typeof damageStep)[] = Object.freeze([
  constant(damageStep, "abilities:damageStep"),
  constant(reactionStep, "abilities:reactionStep"),
]);
