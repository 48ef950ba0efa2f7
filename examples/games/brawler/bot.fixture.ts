// A player made of rules. It sees what a person would, and acts only through the input actions.
import { fileURLToPath } from "node:url";
import { createTestEngine } from "reprise";
import { Abilities, Health } from "reprise/abilities";
import { InputManagerKey } from "reprise/input";
import { actions, simulationPlugins } from "./arena.js";

export function boot(seed = 1, options = {}) {
  const assetBase = fileURLToPath(new URL("public/assets", import.meta.url));
  return createTestEngine({ seed, assetBase }, simulationPlugins(options));
}

/** Holds these actions, and lets go of all others. */
export function press(engine, held, seat = 0) {
  const player = engine.context.resolve(InputManagerKey).localPlayer(seat);
  for (const action of Object.keys(actions)) player.setActionHeld(action, Boolean(held[action]));
}

/** Chooses one frame's actions. It keeps no memory, so it plays a loaded game as it would the original. */
export function decide(engine, seat = 0) {
  const frame = engine.loop.frameCount;
  const hero = engine.scenes.active.match.heroes[seat];
  const rivals = hero.rivals();
  const chores = { swap: frame % 400 === 150, potion: hero.get(Health).hp <= 60 && frame % 2 === 0 };
  if (rivals.length === 0) return { ...chores, attack: true };

  const isAboutToHit = (foe) => {
    const move = foe.get(Abilities).active();
    const blow = move?.def.phases?.[move.phase].timeline.find(({ kind }) => kind === "hitbox");
    if (!blow || foe.position.distance(hero.position) > 170) return false;
    return move.phaseElapsed > blow.from - 0.15 && move.phaseElapsed < blow.to;
  };
  if (rivals.some(isAboutToHit)) return { guard: true };

  const gap = rivals[0].position.sub(hero.position);
  const distance = gap.length() - rivals[0].radius;
  const isTapping = frame % 8 < 4;
  return {
    ...chores,
    ...(distance > 45 && { left: gap.x < -12, right: gap.x > 12, up: gap.y < -12, down: gap.y > 12 }),
    attack: distance < 70 && isTapping,
    throw: distance > 150 && isTapping,
    dash: distance > 220 && !isTapping,
  };
}
