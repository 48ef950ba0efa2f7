import { Entity, EntityPool, KeyframeAnimator, ProcessComponent, trait, Transform, Vec2 } from "reprise";
import { ColliderComponent, RigidBodyComponent } from "reprise/physics";
import { describe, expect, it, vi } from "vitest";
import { arena, circle, heard, solo, swing, wait } from "../abilities.fixture.js";
import {
  Abilities,
  AbilitySpawned,
  anim,
  block,
  createHitDelivery,
  Facing,
  guard,
  HitDealt,
  HitGuarded,
  HitReceived,
  invulnerable,
  parry,
  Projectile,
  slowmo,
  spawn,
} from "../index.js";

const near = (x, y) => ({ x: expect.closeTo(x, 1), y: expect.closeTo(y, 1) });

/** A hero who has begun an ability of these steps, and a foe within reach of a swing. */
async function duel(timeline, foeParams = {}, heroParams = {}) {
  const world = await solo([{ id: "a", timeline }], heroParams);
  const foe = world.fighter({ x: 50, ...foeParams });
  world.abilities.send("a");
  return { ...world, foe, dealt: heard(world.hero, HitDealt) };
}

describe("hitbox", () => {
  it("hits each target once in its window, never its owner, and leaves nothing", async () => {
    const { run, foe, hero, fighter, named, dealt } = await duel([
      swing(0.1, 0.3, { damage: 10 }, { shape: circle(30) }),
    ]);
    const second = fighter({ x: 30, y: 30 });
    run(5);
    expect([foe.health.hp, named("hitbox").length]).toEqual([100, 0]);
    run();
    expect([foe.health.hp, named("hitbox")[0].get(ColliderComponent).isSensor]).toEqual([90, true]);
    foe.body.setPosition(500, 0);
    run(2);
    foe.body.setPosition(50, 0);
    run(20);
    expect([foe, second, hero].map(({ health }) => health.hp)).toEqual([90, 90, 100]);
    expect([named("hitbox"), dealt.length, dealt[0].ability.id]).toEqual([[], 2, "a"]);
  });

  it.each([1, 0.05])(
    "opens, hits and closes in a window shorter than a step, at time scale %s",
    async (scale) => {
      const { run, foe, named, time, hero } = await duel([swing(0.101, 0.102)]);
      time.scaleBy(scale, { excludeUpdates: [hero] });
      run(7);
      expect([foe.health.hp, named("hitbox")]).toEqual([90, []]);
    },
  );

  it("hits what arrives in the last step of its window, and not in the next", async () => {
    const results = [];
    for (const frames of [5, 6]) {
      const { run, foe } = await duel([swing(0, 0.1)], { x: 500 });
      run(frames);
      foe.body.setPosition(50, 0);
      run(5);
      results.push(foe.health.hp);
    }
    expect(results).toEqual([90, 100]);
  });

  it.each([
    { type: "box", width: 30, height: 8 },
    { type: "capsule", halfHeight: 11, radius: 4, axis: "x" },
    {
      type: "polygon",
      vertices: [
        { x: 15, y: 0 },
        { x: -15, y: 4 },
        { x: -15, y: -4 },
      ],
    },
  ])("turns a $type and its offset with the facing", async (shape) => {
    const { run, foe, fighter } = await duel([swing(0, 0.1, undefined, { shape })], {}, { facing: Vec2.UP });
    const above = fighter({ y: -55 });
    run(10);
    expect([foe.health.hp, above.health.hp]).toEqual([100, 90]);
  });

  it.each([{ x: -5, y: 0 }, () => Vec2.LEFT])("prefers an aim to the facing: %o", async (aim) => {
    const { run, foe } = await duel([swing(0, 0.1, undefined, { aim })], { x: -50 });
    run();
    expect(foe.health.hp).toBe(90);
  });

  it("says what is missing when there is nothing to aim by", async () => {
    const { run, hero } = await duel([swing(0, 0.1)]);
    hero.remove(Facing);
    vi.spyOn(console, "error").mockImplementationOnce(() => {});
    expect(run).toThrow('hitbox in ability "a", phase "main", on "Fighter": there is nothing to aim by');
  });

  it.each([
    [true, 90],
    [false, 100],
  ])("with follow: %s, leaves a far target %s", async (follow, hp) => {
    const { run, foe, hero } = await duel([swing(0, 0.5, undefined, { follow })], { x: 200 });
    hero.body.setVelocityX(320);
    run(31);
    expect(foe.health.hp).toBe(hp);
  });

  it("with every, hits current overlaps again and measures again", async () => {
    const { run, foe, dealt } = await duel([swing(0, 0.45, undefined, { every: 0.1 })]);
    run(3);
    foe.body.setPosition(30, 20);
    run(10);
    foe.body.setPosition(500, 0);
    run(20);
    expect(dealt.map(({ contact }) => contact)).toEqual([
      { point: near(38, 0), normal: near(-1, 0) },
      { point: near(30, 8), normal: near(0, -1) },
      { point: near(30, 8), normal: near(0, -1) },
    ]);
  });

  it("meets only the layers of its mask, and measures on those", async () => {
    class Hurtbox extends ColliderComponent {}
    const { run, foe, fighter, dealt } = await duel([swing(0, 0.1, undefined, { mask: 2 })], {
      collider: { layers: 1 },
    });
    const other = fighter({ x: 30, y: 20, collider: { layers: 1 } });
    foe.add(new Hurtbox({ shape: circle(8), sensor: true, layers: 2 }));
    run();
    expect([other.health.hp, dealt.map(({ contact }) => contact.point)]).toEqual([100, [near(42, 0)]]);
  });

  it("builds its data as it fires, and carries tags and a team", async () => {
    const hit = ({ entity }) => ({ damage: entity.health.hp / 4 });
    const { run, foe, hero } = await duel(
      [swing(0.1, 0.2, hit, { tags: ["cut"], team: "wild" })],
      { receiver: { team: "red" } },
      { receiver: { team: "red" } },
    );
    const received = heard(foe, HitReceived);
    hero.health.hp = 80;
    run(6);
    expect(received[0].hit).toMatchObject({
      data: { damage: 20 },
      tags: ["cut"],
      team: "wild",
      direction: near(1, 0),
    });
    expect(received[0].hit.source).toBe(hero);
  });

  it("reports the contact of a blow that destroys its target", async () => {
    const { run, foe, dealt } = await duel([swing(0, 0.1)]);
    foe.on(HitReceived, () => foe.destroy());
    run();
    expect(dealt[0].contact.point).toEqual(near(38, 0));
  });

  it("is out of the world while its runner is dormant, and remembers whom it hit", async () => {
    const { run, foe, fighter, abilities, named } = await duel([swing(0, 0.5)]);
    run();
    abilities.enabled = false;
    const late = fighter({ x: 30, y: 20 });
    run(5);
    expect([late.health.hp, named("hitbox")]).toEqual([100, []]);
    abilities.enabled = true;
    run();
    expect([late.health.hp, foe.health.hp]).toEqual([90, 90]);
  });
});

describe("guards", () => {
  async function guarded(timeline, receiver = {}) {
    const world = await duel(timeline, {}, { receiver });
    world.run();
    const strike = (data = { damage: 20, knockback: 100, stun: 0.5 }) =>
      createHitDelivery({ source: world.foe, data }).deliver(world.hero, { x: 50, y: 0 });
    return {
      ...world,
      strike,
      guards: heard(world.hero, HitGuarded),
      received: heard(world.hero, HitReceived),
    };
  }

  it("block scales the numbers, and the hit still lands", async () => {
    const { strike, hero, guards, received, abilities, run } = await guarded([
      block({ from: 0, to: 0.1, damageScale: 0.25, knockbackScale: 0.5 }),
    ]);
    expect(strike()).toBe("hit");
    expect([hero.health.hp, guards[0].outcome, abilities.activeId()]).toEqual([95, "blocked", "a"]);
    expect([received[0].hit.data, received[0].guardOutcomes]).toEqual([
      { damage: 5, knockback: 50, stun: 0 },
      ["blocked"],
    ]);
    expect(["block", "guard", "parry"].map((kind) => abilities.active().isStepActive(kind))).toEqual([
      true,
      true,
      false,
    ]);
    run(5);
    strike();
    expect(hero.health.hp).toBe(75);
  });

  it("parry negates, arms no i-frames, and punishes the attacker out of its swing", async () => {
    const world = await guarded([parry({ from: 0, to: 1, punish: { damage: 7, stun: 0.5 } })], {
      iframes: 1,
    });
    const { foe, hero, run, received, named, fighter } = world;
    const bystander = fighter({ x: 20, y: 22 });
    const dealt = heard(foe, HitDealt);
    foe.abilities.addDefinitions([{ id: "cut", timeline: [swing(0, 0.5, undefined, { aim: Vec2.LEFT })] }]);
    foe.abilities.send("cut");
    run();
    expect([dealt[0].result, hero.health.hp, received, hero.receiver.isInvulnerable]).toEqual([
      "parried",
      100,
      [],
      false,
    ]);
    expect([foe.health.hp, foe.abilities.activeId(), named("hitbox"), bystander.health.hp]).toEqual([
      93,
      "stagger",
      [],
      100,
    ]);
  });

  it("two parries do not answer each other for ever", async () => {
    const timeline = [parry({ from: 0, to: 1, punish: { damage: 7 } })];
    const { foe, run, strike } = await guarded(timeline);
    foe.abilities.addDefinitions([{ id: "p", timeline }]);
    foe.abilities.send("p");
    run();
    expect(strike()).toBe("parried");
  });

  it("asks policies in the order of their opening, until one negates", async () => {
    const halve = (hit) => ((hit.data.damage /= 2), "modified");
    const stopSmall = (hit) => (hit.data.damage < 5 ? "negate" : "pass");
    const { strike, hero, guards } = await guarded(
      [halve, stopSmall].map((policy) => guard({ from: 0, to: 1, policy })),
    );
    expect([strike({ damage: 20 }), strike({ damage: 8 }), hero.health.hp, guards.length]).toEqual([
      "hit",
      "blocked",
      90,
      3,
    ]);
  });

  it("invulnerable windows overlap each other and the i-frames", async () => {
    const { strike, run } = await guarded(
      [invulnerable({ from: 0.05, to: 0.3 }), invulnerable({ from: 0.05, to: 0.1 })],
      { iframes: 0.15 },
    );
    const results = [0, 1, 12, 4].map((frames) => (run(frames), strike({ damage: 1 })));
    expect(results).toEqual(["hit", "ignored", "ignored", "hit"]);
  });

  it.each([parry, invulnerable])("protects nothing while the runner is dormant", async (step) => {
    const { strike, abilities, hero } = await guarded([step({ from: 0, to: 1 })]);
    for (const enabled of [false, true]) {
      abilities.enabled = enabled;
      strike({ damage: 10 });
    }
    expect(hero.health.hp).toBe(90);
  });
});

describe("slowmo", () => {
  it("as a window, spares its owner, sleeps with the runner and ends with a cancel", async () => {
    const { run, time, abilities, hero } = await duel([slowmo({ from: 0, to: 1, scale: 0.25 })]);
    run();
    expect([time.effectiveScale, time.effectiveScaleForUpdates(hero)]).toEqual([0.25, 1]);
    const acts = [
      () => (abilities.enabled = false),
      () => (abilities.enabled = true),
      () => abilities.cancel(),
    ];
    expect(acts.map((act) => (act(), time.effectiveScale))).toEqual([1, 0.25, 1]);
  });

  it("as a point, lasts real seconds and outlives a cancel", async () => {
    const { run, time, abilities, hero } = await duel([
      slowmo({ at: 0, for: 0.5, scale: 0.25, includeOwner: true }),
    ]);
    run();
    abilities.cancel();
    run(28);
    expect(time.effectiveScaleForUpdates(hero)).toBe(0.25);
    run(2);
    expect(time.effectiveScale).toBe(1);
  });
});

describe("anim", () => {
  it("plays the KeyframeAnimator's animation", async () => {
    const { run, hero } = await duel([anim({ at: 0.1, name: "swing" })]);
    hero.add(new ProcessComponent());
    const keyframes = [
      { time: 0, data: 0 },
      { time: 1, data: 1 },
    ];
    const animator = hero.add(new KeyframeAnimator({ swing: { keyframes, setter() {} } }));
    expect([5, 1].map((frames) => (run(frames), animator.isPlaying("swing")))).toEqual([false, true]);
  });

  it("names an animation that nobody has", async () => {
    const { run } = await duel([anim({ at: 0, name: "swing" })]);
    vi.spyOn(console, "error").mockImplementationOnce(() => {});
    expect(run).toThrow('anim in ability "a": "Fighter" has no animation "swing"');
  });
});

class Mine extends Entity {
  setup(context) {
    this.abilitySpawnContext = context;
    this.add(new Transform({ position: context?.position }));
  }

  onAcquire(context) {
    this.abilitySpawnContext = context;
  }
}
trait(AbilitySpawned)(Mine);

describe("spawn", () => {
  it.each([
    [undefined, 3, 10],
    [{ x: 100, y: 100 }, 103, 110],
    [() => ({ x: 7, y: 0 }), 10, 10],
  ])("hands over its context, with the offset applied after the position %o", async (position, x, y) => {
    const step = spawn({ at: 0, entity: Mine, params: { fuse: 2 }, position, offset: { x: 10, y: -3 } });
    const { run, named, hero, abilities } = await duel(
      [step],
      {},
      { facing: Vec2.DOWN, receiver: { team: "red" } },
    );
    const activation = abilities.active();
    run();
    const context = named("Mine")[0].abilitySpawnContext;
    expect(context).toMatchObject({
      position: { x, y },
      aim: { x: 0, y: 1 },
      team: "red",
      params: { fuse: 2 },
      delivery: undefined,
    });
    expect([context.caster === hero, context.activation === activation]).toEqual([true, true]);
  });

  it("credits the first caster with what a spawned attack spawns", async () => {
    const drop = spawn({ at: 0, entity: Mine, params: {}, aim: Vec2.RIGHT, hit: { damage: 5 } });
    const { run, named, foe, dealt } = await duel([drop], {}, { receiver: { team: "red" } });
    run();
    named("Mine")[0]
      .add(new Abilities([{ id: "split", timeline: [drop] }]))
      .send("split");
    run();
    const { delivery, team } = named("Mine")[1].abilitySpawnContext;
    expect([delivery.deliver(foe, Vec2.ZERO), dealt.length, team]).toEqual(["hit", 1, "red"]);
  });

  it("takes from a pool, and skips the attack when that is full", async () => {
    const asked = [];
    const acquire = (context, ctx) => (asked.push(ctx.def.id), pool.acquire(context));
    const { run, scene, named } = await duel(
      [0, 0.01, 0.02].map((at) => spawn({ at, entity: Mine, params: at, acquire })),
    );
    const pool = new EntityPool(scene, Mine, { prewarm: 2, maxSize: 2 });
    run(3);
    expect([asked, pool.size, named("Mine").map((mine) => mine.abilitySpawnContext.params)]).toEqual([
      ["a", "a", "a"],
      2,
      [0, 0.01],
    ]);
  });
});

describe("Projectile", () => {
  const shoot = (params = {}) =>
    spawn({
      at: 0,
      entity: Projectile,
      hit: { damage: 12 },
      params: { speed: 600, lifetime: 1, shape: circle(5), ...params },
    });

  it.each([true, false])(
    "leaves its caster, hits on the surface and is used up (sensor: %s)",
    async (sensor) => {
      const { run, foe, hero, named, dealt } = await duel([shoot({ sensor })], { x: 200, type: "static" });
      run(30);
      expect([foe.health.hp, hero.health.hp, hero.body.positionX, named("Projectile")]).toEqual([
        88,
        100,
        0,
        [],
      ]);
      expect(Math.abs(dealt[0].contact.point.x - 188)).toBeLessThan(sensor ? 0.1 : 4);
      expect(dealt[0].contact.normal).toEqual(near(-1, 0));
    },
  );

  it("still hits after its caster is gone", async () => {
    const { run, foe, hero } = await duel([shoot()], { x: 200 });
    run();
    hero.destroy();
    run(30);
    expect(foe.health.hp).toBe(88);
  });

  it.each([
    [true, 1],
    [false, 0],
  ])("meets an ally with sensor: %s, and %s is left", async (sensor, left) => {
    const red = { receiver: { team: "red" } };
    const { run, foe, named } = await duel([shoot()], { x: 100, collider: { sensor }, ...red }, red);
    run(20);
    expect([foe.health.hp, named("Projectile").length]).toEqual([100, left]);
  });

  it("ignores gravity by default, and ends with its lifetime", async () => {
    const { run, fighter, named } = await arena(980);
    fighter({ type: "static", defs: [{ id: "a", timeline: [shoot()] }] }).abilities.send("a");
    run(59);
    expect(named("Projectile")[0].get(RigidBodyComponent).position).toEqual(near(580, 0));
    run();
    expect(named("Projectile")).toEqual([]);
  });

  it("rises through a one-way platform and lands on it, when solid and kept by its rule", async () => {
    const { run, fighter, named, scene } = await arena(980);
    const platform = scene.spawn("platform");
    platform.add(new Transform({ position: { x: 0, y: -100 } }));
    platform.add(new RigidBodyComponent({ type: "static" }));
    platform.add(new ColliderComponent({ shape: { type: "box", width: 200, height: 10 }, oneWay: true }));
    const grenade = shoot({
      sensor: false,
      gravityScale: 1,
      lifetime: 9,
      consume: (result) => result !== "ignored",
    });
    fighter({
      type: "static",
      facing: Vec2.UP,
      defs: [wait("a", 1, { timeline: [grenade] })],
    }).abilities.send("a");
    run(150);
    expect(named("Projectile")[0].get(RigidBodyComponent).positionY).toBeCloseTo(-110, 0);
  });
});
