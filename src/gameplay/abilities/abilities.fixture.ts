import { advanceFrames, createTestEngine, Entity, Scene, SceneTimeKey, trait, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { onTestFinished } from "vitest";
import {
  Abilities,
  AbilityEnded,
  AbilityPhaseChanged,
  AbilityStarted,
  defineStep,
  Facing,
  Health,
  hitbox,
  HitReceiver,
  Hittable,
  Stagger,
} from "./index.js";

export const STEP = 1 / 60;
export const circle = (radius) => ({ type: "circle", radius });

/** A hitbox that reaches from 15 to 45 pixels ahead. */
export const swing = (from, to, hit = { damage: 10 }, more = {}) =>
  hitbox({ from, to, hit, shape: circle(15), offset: { x: 30, y: 0 }, ...more });

/** An ability that only lasts. */
export const wait = (id, duration, more = {}) => ({ id, duration, timeline: [], ...more });

/** A point that logs its name, and then calls `then`. */
export const mark = defineStep("mark", {
  fire({ name, then }, ctx) {
    ctx.entity.log.push(name);
    then?.(ctx);
  },
});

function logged(hook, word = hook) {
  return (params, ctx, cancelled) => {
    ctx.entity.log.push(`${params.name} ${cancelled ? "cancel" : word}`);
    params[hook]?.(ctx);
  };
}

/** A window that logs each hook, and then calls its param of that hook's name. */
export const span = defineStep("span", {
  enter: logged("enter"),
  tick: logged("tick"),
  exit: logged("exit"),
  onDisable: logged("onDisable", "off"),
  onEnable: logged("onEnable", "on"),
});

/** A round body of radius 12 with 100 health. */
export class Fighter extends Entity {
  log = [];

  receiveHit(hit) {
    return this.get(HitReceiver).receive(hit);
  }

  setup({ x = 0, y = 0, facing = 0, defs = [], clock, receiver, collider, type = "dynamic", runner = true }) {
    this.add(new Transform({ position: { x, y } }));
    this.body = this.add(new RigidBodyComponent({ type, fixedRotation: true }));
    this.collider = this.add(new ColliderComponent({ shape: circle(12), ...collider }));
    this.facing = this.add(new Facing(facing));
    this.health = this.add(new Health({ max: 100 }));
    this.stagger = this.add(new Stagger());
    this.receiver = this.add(new HitReceiver(receiver));
    if (runner) this.abilities = this.add(new Abilities(defs, { clock }));
  }
}
trait(Hittable)(Fighter);

export class Arena extends Scene {
  name = "arena";
}

/** A started engine with the real physics and input, and no scene yet. */
export async function startEngine(gravity = 0) {
  const actions = { attack: ["KeyJ"], dash: ["KeyK"], guard: ["KeyL"], swap: ["KeyE"] };
  const engine = await createTestEngine({ seed: 1 }, [
    new PhysicsPlugin({ gravity: { x: 0, y: gravity } }),
    new InputPlugin({
      actions,
      players: [
        { devices: { keyboard: true } },
        { actions: { attack: ["KeyP"] }, devices: { keyboard: true } },
      ],
    }),
  ]);
  onTestFinished(() => engine.destroy());
  return engine;
}

/** An empty arena. `run` counts frames of one fixed step each. */
export async function arena(gravity = 0) {
  const engine = await startEngine(gravity);
  const scene = new Arena();
  await engine.scenes.push(scene);
  return {
    engine,
    scene,
    time: scene.use(SceneTimeKey),
    input: engine.context.resolve(InputManagerKey),
    run: (frames = 1, hertz = 60) => advanceFrames(engine, frames, 1000 / hertz),
    fighter: (params = {}) => scene.spawn(Fighter, params),
    named: (name) => [...scene.getEntities()].filter((entity) => entity.name === name && entity.isActive),
  };
}

/** An arena with a hero who has these abilities. `events` lists what the runner emits. */
export async function solo(defs, params = {}) {
  const world = await arena();
  const hero = world.fighter({ defs, ...params });
  const events = [];
  hero.on(AbilityStarted, ({ activation }) => events.push(`start ${activation.def.id}`));
  hero.on(AbilityPhaseChanged, ({ from, to }) => events.push(`${from} > ${to}`));
  hero.on(AbilityEnded, ({ activation, cancelled }) =>
    events.push(`${cancelled ? "cancel" : "end"} ${activation.def.id}`),
  );
  return { ...world, hero, abilities: hero.abilities, log: hero.log, events };
}

/** The payloads of an event from now on. */
export function heard(entity, token) {
  const payloads = [];
  entity.on(token, (payload) => payloads.push(payload));
  return payloads;
}
