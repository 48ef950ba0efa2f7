// The game's own timeline steps, and the shape that every blow has.
import { defineEvent, type Vec2 } from "reprise";
import {
  defineStep,
  Facing,
  Health,
  hitbox,
  type PhaseDef,
  type StandardHitData,
  type StepContext,
} from "reprise/abilities";
import { RigidBodyComponent } from "reprise/physics";
import { type Fighter, Footwork, Stats } from "./fighter.js";
import { play, type SoundName } from "./stage.js";

/** A heavy blow has met the ground. */
export const Quaked = defineEvent<{ point: Vec2; radius: number }>("brawler:quaked");

export const cue = defineStep<{ name: SoundName; speed?: number }>("cue", {
  fire: ({ name, speed }, { entity }) => play(entity.scene, name, speed),
});

/** Turns to where the stick points, and then to a rival who is roughly there and within reach. */
export const takeAim = defineStep<{ reach: number }>("takeAim", {
  fire({ reach }, { entity }) {
    const self = entity as Fighter;
    const { wish } = self.get(Footwork);
    const gaps = self.rivals().map((rival) => rival.position.sub(self.position));
    const aim = gaps.find((gap) => gap.length() < reach && gap.dot(wish) >= 0);
    self.get(Facing).set(aim ?? wish);
  },
});

export const lunge = defineStep<{ speed: number }>("velocity", {
  enter({ speed }, { entity }) {
    entity.get(RigidBodyComponent).setVelocity(entity.get(Facing).unit.scale(speed));
  },
  exit(_params, { entity }) {
    const body = entity.get(RigidBodyComponent);
    body.setVelocity(body.getVelocity().scale(0.35));
  },
});

export const heal = defineStep<{ amount: number }>("heal", {
  fire: ({ amount }, { entity }) => void entity.get(Health).heal(amount),
});

const quake = defineStep<{ ahead: number; radius: number }>("quake", {
  fire({ ahead, radius }, { entity }) {
    const point = (entity as Fighter).position.add(entity.get(Facing).unit.scale(ahead));
    entity.emit(Quaked, { point, radius });
  },
});

/** A hit whose damage follows the attacker's power. */
export const powered = (hit: StandardHitData) => (ctx: StepContext) => ({
  ...hit,
  damage: Math.round((hit.damage ?? 0) * ctx.entity.get(Stats).power),
});

/** A cooldown that follows its owner's haste. */
export const hasted = (seconds: number) => (ctx: StepContext) => seconds / ctx.entity.get(Stats).haste;

interface Blow extends StandardHitData {
  /** How it is drawn. It travels as the hitbox's tag. */
  style: "slash" | "backhand" | "spin" | "slam";
  windUp: number;
  recovery: number;
  /** The circle that it hits. */
  ahead: number;
  radius: number;
  /** Pixels per second of the step into it. */
  stride?: number;
}

/** One phase: take aim, wind up, step in and hit, recover. */
export function blow({ style, windUp, recovery, ahead, radius, stride = 0, ...hit }: Blow): PhaseDef {
  const [from, to] = [windUp, windUp + (style === "spin" ? 0.2 : 0.08)];
  const shape = { type: "circle", radius } as const;
  return {
    duration: to + recovery,
    timeline: [
      takeAim({ at: 0, reach: ahead + radius + 90 }),
      cue({ at: from, name: "swing", speed: style === "backhand" ? 1.2 : 1 }),
      lunge({ from, to, speed: stride }),
      hitbox({ from, to, shape, offset: { x: ahead, y: 0 }, follow: true, tags: [style], hit: powered(hit) }),
      ...(style === "slam" ? [quake({ at: from, ahead, radius })] : []),
    ],
  };
}
