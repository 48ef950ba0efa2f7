import { Vec2 } from "../../../core/index.js";
import { requirePositive } from "../../../core/internal.js";
import type { AbilityDef } from "../runner/definition.js";
import { defineStep } from "../runner/step.js";
import { checkStagger, Stagger, type StaggerOptions } from "./stagger.js";

/** The priority of hit reactions. A phase with this much or more is not interrupted by them: super armour. */
export const REACTION_PRIORITY = 100;

/** A window that drives the entity's `Stagger`, if it has one. */
export const staggerMotion = defineStep<StaggerOptions>("staggerMotion", {
  check: (params, where) => checkStagger(where, params),
  enter: (params, { entity }) => entity.tryGet(Stagger)?.begin(params),
  exit: (_params, { entity }) => entity.tryGet(Stagger)?.end(),
  onDisable: (_params, { entity }) => entity.tryGet(Stagger)?._hold(true),
  onEnable: (_params, { entity }) => entity.tryGet(Stagger)?._hold(false),
});

/** The default reaction, for `Abilities.force`: `"stagger"` takes the main lane for `stun` seconds. */
export function staggerReaction(options: StaggerOptions): AbilityDef {
  checkStagger("staggerReaction", options);
  const { direction, knockback, stun } = options;
  requirePositive("staggerReaction", "stun", stun);
  return {
    id: "stagger",
    priority: REACTION_PRIORITY,
    timeline: [staggerMotion({ from: 0, to: stun, direction: Vec2.from(direction), knockback, stun })],
  };
}
