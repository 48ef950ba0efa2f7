// One scripted fight that passes through every kind of state that abilities have.
import { advanceFrames, Component, constant, Scene, SceneTimeKey } from "reprise";
import { InputManagerKey } from "reprise/input";
import { circle, Fighter, startEngine, swing } from "../src/gameplay/abilities/abilities.fixture.js";
import {
  AbilityPhaseChanged,
  AbilityStarted,
  block,
  defaultHitSteps,
  HitDealt,
  HitGuarded,
  invulnerable,
  parry,
  Projectile,
  slowmo,
  spawn,
  TouchDamage,
} from "reprise/abilities";
import { AbilityDriverComponent } from "reprise/abilities/input";

const whole = { from: 0, to: "end" };
const SWORD = [
  {
    id: "attack",
    cooldown: () => 0.3,
    phases: {
      jab: {
        duration: 0.15,
        timeline: [swing(0.03, 0.1, { damage: 3, stun: 0.05, knockback: 20, hitstop: 0.03 })],
        on: { attack: { to: "cross", from: "end", for: 0.2 } },
      },
      cross: {
        duration: 0.15,
        timeline: [
          swing(0, 0.1, (ctx) => ({ damage: ctx.entity.health.hp / 50 }), { every: 0.05, follow: true }),
        ],
        on: { attack: { to: "hook", from: 0.1 } },
      },
      hook: { duration: 0.1, timeline: [invulnerable(whole), swing(0.001, 0.002)] },
    },
  },
  {
    id: "charge",
    phases: {
      wind: { hold: true, timeline: [slowmo({ ...whole, scale: 0.5 }), block(whole)], on: { loose: "blow" } },
      blow: { timeline: [swing(0, 0.05, ({ activation }) => ({ damage: activation.payload * 10 }))] },
    },
  },
  { id: "parry", timeline: [parry({ from: 0, to: 0.2, punish: { damage: 1, stun: 0.1 } })] },
];
const BOLT = { speed: 120, lifetime: 1, shape: circle(4), consume: (result) => result === "hit" };

/** It is first installed in play, so a save needs a name for it. */
export const STAFF = constant(
  {
    defs: [
      {
        id: "staff/bolt",
        duration: 0.1,
        timeline: [true, false].map((sensor) =>
          spawn({
            at: sensor ? 0 : 0.08,
            entity: Projectile,
            params: { ...BOLT, sensor },
            hit: () => ({ damage: 2 }),
          }),
        ),
      },
    ],
    input: { bindings: { attack: { press: { send: "staff/bolt", data: ({ action }) => action } } } },
  },
  "loadout:staff",
);

class Swapper extends Component {
  update() {
    if (!this.use(InputManagerKey).isJustPressed("swap")) return;
    this.entity.abilities.replaceDefinitions(STAFF.defs);
    this.entity.get(AbilityDriverComponent).replace(STAFF.input);
  }
}

class Brain extends Component {
  fixedUpdate() {
    if (this.entity.scene.hero.abilities.active()?.isStepActive("parry")) this.entity.abilities.send("bite");
  }
}

class Hero extends Fighter {
  setup() {
    super.setup({ defs: SWORD, receiver: { team: "hero" } });
    const release = { send: "loose", data: ({ heldFor }) => heldFor };
    const attack = { tap: { send: "attack", buffer: 0.25 }, hold: { send: "charge", at: 0.15, release } };
    this.add(
      new AbilityDriverComponent({
        bindings: { attack, guard: { press: { send: "parry" }, gate: () => !this.health.isDead } },
      }),
    );
    this.add(new Swapper());
    this.on(HitDealt, ({ data }) => this.scene.use(SceneTimeKey).freezeFor(data.hitstop ?? 0));
  }
}

class Wolf extends Fighter {
  setup() {
    const hide = (hit) => void (hit.data.damage *= 0.5);
    const defs = [
      {
        id: "bite",
        cooldown: 1,
        timeline: [swing(0.05, 0.15, { damage: 5 }, { aim: () => ({ x: -1, y: 0 }) })],
      },
    ];
    super.setup({ x: 45, defs, receiver: { iframes: 0.03, steps: [hide, ...defaultHitSteps] } });
    this.add(new Brain());
  }
}

class Thorn extends Fighter {
  setup() {
    super.setup({
      x: -20,
      type: "static",
      collider: { sensor: true },
      runner: false,
      receiver: { team: "hero" },
    });
    this.add(new TouchDamage({ hit: { damage: 1 }, interval: 0.4, team: "thorn" }));
  }
}

export class Fight extends Scene {
  name = "fight";
  story = [];
  landed = [];

  onEnter() {
    this.hero = this.spawn(Hero);
    this.wolf = this.spawn(Wolf);
    this.spawn(Thorn);
    this.on(AbilityStarted, ({ activation }) => this.story.push(`${activation.def.id}.${activation.phase}`));
    this.on(AbilityPhaseChanged, ({ to }) => this.story.push(to));
    this.on(HitDealt, ({ result, ability }) => result === "hit" && this.landed.push(ability?.id ?? "touch"));
    this.on(HitGuarded, ({ outcome }) => this.story.push(outcome));
  }
}

export const types = { Fight, Hero, Wolf, Thorn, Swapper, Brain };
export const FRAMES = 135;

/** Each action, with the first frame that it is down and the first that it is up. */
const KEYS = [
  ["attack", 1, 2],
  ["attack", 5, 6],
  ["attack", 15, 16],
  ["attack", 32, 58],
  ["guard", 66, 67],
  ["swap", 85, 86],
  ["attack", 88, 89],
];

/** Runs one frame of the script. The keys are set afresh, since no checkpoint or save holds a device. */
export function playFrame(engine, frame) {
  const input = engine.context.resolve(InputManagerKey);
  for (const action of ["attack", "guard", "swap"]) {
    input.setActionHeld(
      action,
      KEYS.some(([key, from, to]) => key === action && frame >= from && frame < to),
    );
  }
  advanceFrames(engine, 1);
}

export async function startFight() {
  const engine = await startEngine();
  const scene = new Fight();
  await engine.scenes.push(scene);
  return { engine, scene };
}
