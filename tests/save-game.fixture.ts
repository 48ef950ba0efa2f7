// A small fight that uses every feature which holds simulation state. The save in tests/fixtures is of this game,
// so after the first release it may change only in ways that a later build of a real game could.
import {
  Component,
  createStore,
  createTestEngine,
  defineEvent,
  easeOutQuad,
  Entity,
  EntityPool,
  KeyframeAnimator,
  Process,
  ProcessComponent,
  RandomKey,
  Scene,
  SceneTimeKey,
  Sequence,
  ServiceKey,
  trait,
  Transform,
  Tween,
  Vec2,
  Vec2Buffer,
} from "reprise";
import * as combat from "reprise/abilities";
import { AbilityDriverComponent } from "reprise/abilities/input";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { GraphicsComponent } from "reprise/renderer";
import { checksum } from "reprise/rewind";
import * as sequence from "reprise/sequence";

const Hit = defineEvent<number>("fight:hit");
const Died = defineEvent("fight:died");
const ProgressKey = new ServiceKey("fight:progress");

const bob = sequence.timeline("fight.bob", [sequence.tweenAdjust(0.7, "sineInOut", "transform.y", -12)], {
  clock: "fixed",
});
const waves = sequence.define("fight.waves", [
  sequence.loop(undefined, [sequence.call("wave"), sequence.wait(1.5)]),
]);

class Health extends Component {
  constructor(public hp: number) {
    super();
  }
}

/** Added in play. */
class Burn extends Component {
  ticks = 0;
  private readonly health = this.sibling(Health);

  constructor(private readonly options: { damage: number }) {
    super();
  }

  onAdd() {
    this.listen(this.entity, Hit, () => this.ticks--);
  }

  fixedUpdate() {
    this.health.hp -= this.options.damage;
    if (++this.ticks > 40) this.destroy();
  }
}

class Brain extends Component {
  readonly scratch = new Vec2Buffer();
  readonly trail = new Float32Array(4);
  readonly grudges = new Map<Entity, number>();
  act = this.wander;
  readonly mode = this.stateMachine(
    {
      roam: { to: ["aim"], for: () => this.use(RandomKey).range(0.2, 0.8), next: "aim" },
      aim: { to: ["roam"], for: 0.3, next: "roam", exit: () => this.shoot() },
    },
    "roam",
  );

  onAdd() {
    this.mode.start();
    this.listen(this.entity, Hit, () => (this.act = this.flee));
  }

  fixedUpdate(dt) {
    this.mode.tick(dt);
    this.act();
    if (this.entity.get(Health).hp > 0) return;
    this.entity.emit(Died);
    // Put together in play, so that no hook makes its components.
    const skull = this.scene.spawn("skull");
    skull.add(new Transform({ position: this.entity.get(Transform).position }));
    skull.add(new RigidBodyComponent({ type: "dynamic" }));
    skull.add(new ColliderComponent({ shape: { type: "box", width: 6, height: 6 } }));
    skull.add(new GraphicsComponent()).draw((g) => g.circle(0, 0, 3).fill(0xffffff));
    this.entity.destroy();
  }

  wander() {
    const { x, y } = this.entity.get(Transform).position;
    this.scratch.set(x, y);
    this.trail[this.use(RandomKey).int(0, 3)] = x;
  }

  flee() {
    this.entity.get(RigidBodyComponent).setVelocityX(60);
  }

  shoot() {
    const hero = this.scene.findByKey("hero");
    this.grudges.set(hero, (this.grudges.get(hero) ?? 0) + 1);
    this.scene.spawn(Curse, { caster: this.entity, tally: this.scene.tally });
  }
}

class Goblin extends Entity {
  setup({ x }) {
    this.add(new Transform({ position: { x, y: 100 } }));
    this.add(new RigidBodyComponent({ type: "dynamic" }));
    this.add(new ColliderComponent({ shape: { type: "circle", radius: 12 }, restitution: 0.4 }));
    this.add(new GraphicsComponent()).draw((g) => g.circle(0, 0, 12).fill(0x44aa44));
    const health = this.add(new Health(30));
    this.add(new Brain());
    // Captured and kept in no field.
    const armour = this.scene.use(RandomKey).int(0, 3);
    this.on(Hit, (damage) => (health.hp -= damage - armour));
    const hat = this.spawnChild("hat");
    hat.add(new Transform({ position: { x: 0, y: -14 } }));
    sequence.play(this.scene, bob, { owner: hat, params: { mode: "pingPong" } });
  }
}

/** Outlives the goblin that casts it, and shares a plain object with the scene. */
class Curse extends Entity {
  setup({ caster, tally }) {
    this.add(new Transform({ position: caster.get(Transform).position }));
    const steps = new Sequence()
      .wait(0.9)
      .call(() => tally.curses++)
      .then(Tween.to(this.get(Transform), "rotation", 3, 0.4, easeOutQuad))
      .call(() => this.destroy());
    this.add(new ProcessComponent()).run(steps.build());
  }
}

class Flight extends Component {
  left = 0;
  target = undefined;

  onEnable() {
    this.stop = this.scene.on(Died, () => (this.left += 2));
  }

  onDisable() {
    this.stop();
  }

  fixedUpdate() {
    if (--this.left > 0) return;
    const goblin = this.target.current;
    goblin?.emit(Hit, 12);
    if (goblin && !goblin.has(Burn)) goblin.add(new Burn({ damage: 0.125 }));
    this.entity.destroy();
  }
}

class Arrow extends Entity {
  setup() {
    this.add(new Flight());
  }

  onAcquire(target) {
    Object.assign(this.get(Flight), { left: 25, target: target.handle() });
  }
}

class Hero extends Entity {
  combo = 0;
  glow = { size: 1, aim: Vec2.RIGHT };

  setup() {
    this.add(new Transform({ position: { x: 0, y: 150 } }));
    const body = this.add(new RigidBodyComponent({ type: "dynamic", fixedRotation: true }));
    this.add(new ColliderComponent({ shape: { type: "box", width: 20, height: 40 } })).onCollision(
      () => this.scene.tally.bumps++,
    );
    const processes = this.add(new ProcessComponent());
    const { glow } = this;
    const animator = this.add(
      new KeyframeAnimator({
        pulse: {
          keyframes: [
            { time: 0, data: 1 },
            { time: 0.5, data: 2 },
          ],
          setter: (size) => (glow.size = size),
        },
      }),
    );
    const swing = processes.slot({
      duration: 0.25,
      onComplete: () => {
        const { arrows } = this.scene;
        const goblins = this.scene.findEntities({ filter: (each) => each instanceof Goblin });
        if (goblins.length > 0) arrows.acquire(this.scene.use(RandomKey).pick(goblins));
        if (++this.combo % 3 === 0) this.scene.use(SceneTimeKey).freezeFor(0.08);
        processes.run(Tween.to(this.get(Health), "hp", 69, 0.5, easeOutQuad));
        animator.play("pulse");
      },
    });
    this.add(new Health(100));
    const input = this.scene.use(InputManagerKey);
    input.onAction("strike", () => swing.start());
    input.onAction("jump", () => body.setVelocityY(-200));
    processes.run(Process.delay(2, () => this.tags.add("warm")));
  }
}

const disc = (radius) => ({ type: "circle", radius });
const blow = (damage) =>
  combat.hitbox({ from: 0.05, to: 0.25, shape: disc(40), hit: { damage, knockback: 20, stun: 0.1 } });
const MOVES = [
  {
    id: "combo",
    phases: {
      jab: { duration: 0.45, timeline: [blow(1)], on: { combo: { to: "hook", until: 0.6 } } },
      hook: { duration: 0.3, timeline: [blow(2), combat.invulnerable({ from: 0, to: 0.1 })] },
    },
  },
  {
    id: "bolt",
    lane: "magic",
    cooldown: 0.5,
    timeline: [
      combat.spawn({
        at: 0.05,
        entity: combat.Projectile,
        params: { speed: 40, lifetime: 1.2, shape: disc(4) },
        aim: Vec2.UP,
        hit: { damage: 3 },
      }),
    ],
  },
];

class Duelist extends Entity {
  receiveHit(hit) {
    return this.get(combat.HitReceiver).receive(hit);
  }

  setup({ x, action }) {
    this.add(new Transform({ position: { x, y: 178 } }));
    this.add(new RigidBodyComponent({ type: "dynamic", fixedRotation: true }));
    this.add(new ColliderComponent({ shape: disc(12) }));
    this.add(new combat.Facing());
    this.add(new combat.Health({ max: 500 }));
    this.add(new combat.Stagger());
    this.add(new combat.HitReceiver());
    const abilities = this.add(new combat.Abilities(MOVES));
    this.add(new AbilityDriverComponent({ bindings: { [action]: { press: { send: "combo" } } } }));
    this.on(combat.HitDealt, () => abilities.send("bolt"));
  }
}
trait(combat.Hittable)(Duelist);

export class Fight extends Scene {
  readonly name = "fight";
  tally = { curses: 0, bumps: 0, firstBlood: 0, steps: 0 };
  arrows: EntityPool<Arrow>;

  onEnter() {
    const floor = this.spawn("floor");
    floor.add(new Transform({ position: { x: 0, y: 200 } }));
    floor.add(new RigidBodyComponent({ type: "static" }));
    floor.add(new ColliderComponent({ shape: { type: "box", width: 4000, height: 20 } }));
    this.spawn(Hero, { key: "hero" });
    this.spawn(Duelist, { x: 500, action: "strike" }, { key: "duelist" });
    this.spawn(Duelist, { x: 530, action: "jump" });
    this.arrows = new EntityPool(this, Arrow, { prewarm: 1 });
    const random = this.use(RandomKey);
    for (let left = random.int(2, 4); left > 0; left--) this.spawn(Goblin, { x: random.range(-90, 90) });

    const progress = this.use(ProgressKey);
    this.on(Died, (_, goblin) => {
      progress.kills.increment();
      progress.fallen.add(goblin.id);
    });
    const stop = this.on(Died, () => {
      this.tally.firstBlood++;
      stop();
    });
    this.systems.add({ fixedUpdate: () => this.tally.steps++ });
    sequence.registerAction(this, "wave", () => void this.spawn(Goblin, { x: random.range(-60, 60) }));
    sequence.play(this, waves);
  }
}

export const types = { Fight, Duelist, Hero, Goblin, Curse, Arrow, Health, Burn, Brain, Flight };

/** A started engine with no scene. */
export async function boot(seed = 1) {
  const engine = await createTestEngine({ seed }, [
    new InputPlugin({ actions: { strike: ["Space"], jump: ["KeyW"] } }),
    new PhysicsPlugin({ gravity: { x: 0, y: 600 } }),
  ]);
  const progress = createStore((s) => ({ kills: s.counter(), spawned: s.counter(), fallen: s.set() }));
  engine.context.register(ProgressKey, progress);
  engine.events.on("entity:created", () => progress.spawned.increment());
  return engine;
}

export async function begin(seed = 1) {
  const engine = await boot(seed);
  await engine.scenes.push(new Fight());
  return engine;
}

/** Plays with input and frame times that depend on the frame number alone. Returns every `every`th checksum. */
export function play(engine, frames, every = Infinity) {
  const input = engine.context.resolve(InputManagerKey);
  const sums = [];
  for (let done = 1; done <= frames; done++) {
    const frame = engine.loop.frameCount;
    input.setActionHeld("strike", frame % 23 < 4);
    input.setActionHeld("jump", frame % 97 < 9);
    engine.loop.tick(frame % 7 === 0 ? 21 : 16);
    if (done % every === 0) sums.push(checksum(engine));
  }
  return sums;
}
