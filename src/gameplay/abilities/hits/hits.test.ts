import { EntityPool, Transform, Vec2 } from "reprise";
import { ColliderComponent, RigidBodyComponent } from "reprise/physics";
import { describe, expect, it } from "vitest";
import { arena, circle, Fighter, heard, span, wait } from "../abilities.fixture.js";
import {
  createHitDelivery,
  createHitTools,
  createReportingDelivery,
  defaultHitFilter,
  defaultHitSteps,
  Facing,
  Health,
  HealthDamaged,
  HealthDied,
  HealthHealed,
  HitDealt,
  HitGuarded,
  HitReceived,
  queryHitContact,
  resolveHitContact,
  TouchDamage,
} from "../index.js";

async function target(params = {}) {
  const world = await arena();
  const source = world.fighter({ x: -500, receiver: { team: "red" } });
  const victim = world.fighter(params);
  const strike = (data, more = {}) =>
    createReportingDelivery({ source, data, ...more }).deliver(victim, { x: -9, y: 0 });
  return { ...world, source, victim, strike };
}

it("names its six events", () => {
  expect(
    [HealthDamaged, HealthHealed, HealthDied, HitReceived, HitDealt, HitGuarded].map(({ name }) => name),
  ).toEqual(
    ["health:damaged", "health:healed", "health:died", "hit:received", "hit:dealt", "hit:guarded"].map(
      (id) => `abilities:${id}`,
    ),
  );
});

describe("HitReceiver", () => {
  it("ignores its own team, which a reporting delivery inherits unless it is given one", async () => {
    const { strike, source, victim } = await target({ receiver: { team: "red" } });
    const dealt = heard(source, HitDealt);
    const plain = createHitDelivery({ source, data: {} }).deliver(victim, Vec2.ZERO);
    expect([strike({}), strike({}, { team: "blue" }), plain, dealt.length]).toEqual([
      "ignored",
      "hit",
      "hit",
      1,
    ]);
  });

  it("has i-frames after a hit that lands, counted in fixed steps", async () => {
    const { strike, run } = await target({ receiver: { iframes: 0.15 } });
    expect([0, 8, 1].map((frames) => (run(frames), strike({ damage: 1 })))).toEqual([
      "hit",
      "ignored",
      "hit",
    ]);
  });

  it("runs a game's stage before the default ones, on a copy that HitDealt does not see", async () => {
    const armour = (hit) => void (hit.data.damage -= 4);
    const { source, victim } = await target({ receiver: { steps: [armour, ...defaultHitSteps] } });
    const dealt = heard(source, HitDealt);
    const delivery = createReportingDelivery({ source, data: { damage: 10, hitstop: 0.1 } });
    delivery.deliver(victim, Vec2.ZERO);
    delivery.deliver(victim, Vec2.ZERO);
    expect([victim.health.hp, dealt[1].data, dealt[1].result, "contact" in dealt[1]]).toEqual([
      88,
      { damage: 10, hitstop: 0.1 },
      "hit",
      false,
    ]);
  });

  it("stops at a stage that gives a result", async () => {
    const { strike, victim } = await target({
      receiver: { iframes: 1, steps: [() => "ignored", ...defaultHitSteps] },
    });
    expect([strike({ damage: 9 }), victim.health.hp, victim.receiver.isInvulnerable]).toEqual([
      "ignored",
      100,
      false,
    ]);
  });

  it("ignores hits from the moment of destroy, as does what is not hittable", async () => {
    const { strike, victim, source, scene } = await target();
    const received = heard(victim, HitReceived);
    victim.destroy();
    const delivery = createHitDelivery({ source });
    expect([
      strike({}),
      delivery.deliver(scene.spawn("rock"), Vec2.ZERO),
      delivery.deliver(source, Vec2.ZERO),
    ]).toEqual(["ignored", "ignored", "ignored"]);
    expect([victim.receiver.receive({ source, data: {} }), received]).toEqual(["ignored", []]);
  });

  it("leaves a corpse hittable and immovable, unless the filter says otherwise", async () => {
    const { strike, victim, run, fighter, source } = await target();
    victim.on(HealthDied, () => victim.body.setType("static"));
    const blow = { damage: 100, knockback: 300, stun: 0.5 };
    strike(blow);
    run(30);
    expect([strike(blow), victim.body.positionX]).toEqual(["hit", 0]);
    const filter = (hit, receiver) => !receiver.entity.health.isDead && defaultHitFilter(hit, receiver);
    const other = fighter({ x: 99, receiver: { filter } });
    const delivery = createHitDelivery({ source, data: blow });
    expect([0, 1].map(() => delivery.deliver(other, Vec2.ZERO))).toEqual(["hit", "ignored"]);
  });

  it("refuses bad numbers before anything changes", async () => {
    const { strike, victim } = await target();
    expect(() => strike({ damage: 5, stun: NaN })).toThrow("data.stun must be a finite number >= 0, got NaN");
    expect(victim.health.hp).toBe(100);
  });
});

describe("reactions", () => {
  it.each([true, false])("knocks back along the hit and fades to rest (runner: %s)", async (runner) => {
    const { strike, victim, run } = await target({ runner });
    strike({ knockback: 300, stun: 0.5 });
    expect([victim.stagger.active, victim.body.velocityX, victim.abilities?.activeId()]).toEqual([
      true,
      300,
      runner ? "stagger" : undefined,
    ]);
    run(15);
    expect(victim.body.velocityX).toBeCloseTo(150);
    run(15);
    expect([victim.stagger.active, victim.body.speed, !!victim.abilities?.isActive()]).toEqual([
      false,
      0,
      false,
    ]);
    expect(victim.body.positionX).toBeCloseTo(77.5, 1);
  });

  it("starts none without stun, or against super armour", async () => {
    const { strike, victim } = await target({ defs: [wait("smash", 1, { priority: 110 })] });
    strike({ knockback: 300 });
    victim.abilities.send("smash");
    strike({ damage: 5, knockback: 300, stun: 1 });
    expect([victim.abilities.activeId(), victim.stagger.active, victim.body.speed, victim.health.hp]).toEqual(
      ["smash", false, 0, 95],
    );
  });

  it("restarts on a second hit, and waits while the runner is dormant", async () => {
    const { strike, victim, run } = await target();
    strike({ knockback: 100, stun: 0.2 });
    run(6);
    strike({ knockback: 300, stun: 0.5 });
    run(15);
    victim.abilities.enabled = false;
    run(60);
    expect([victim.body.speed, victim.stagger.enabled]).toEqual([0, true]);
    victim.abilities.enabled = true;
    expect(victim.body.velocityX).toBeCloseTo(150);
  });

  it("gives a pooled fighter a clean next life", async () => {
    class Pooled extends Fighter {
      onAcquire() {}
    }
    const { scene, source, run } = await target();
    const potion = { id: "p", lane: "item", cooldown: 9, timeline: [span({ name: "w", from: 0, to: 9 })] };
    const pool = new EntityPool(scene, Pooled, {
      setup: { x: 99, defs: [potion], receiver: { iframes: 9 } },
    });
    const member = pool.acquire();
    member.abilities.send("p");
    run();
    createHitDelivery({ source, data: { stun: 9 } }).deliver(member, Vec2.ZERO);
    member.destroy();
    expect(pool.acquire()).toBe(member);
    expect([
      member.log.at(-1),
      member.abilities.isActive(),
      member.stagger.active,
      member.receiver.isInvulnerable,
    ]).toEqual(["w cancel", false, false, false]);
    member.abilities.send("p");
    run();
    expect(member.log.at(-1)).toBe("w enter");
  });
});

describe("Health", () => {
  it("keeps within its limits, and dies once", async () => {
    const { victim } = await target();
    const events = [HealthDamaged, HealthHealed, HealthDied].map((token) => heard(victim, token));
    const { health } = victim;
    expect([
      health.takeDamage(30),
      health.takeDamage(-5),
      health.heal(50),
      health.takeDamage(500),
      health.takeDamage(1),
      health.heal(5),
    ]).toEqual([30, 0, 30, 100, 0, 0]);
    expect(events).toEqual([
      [
        { amount: 30, hp: 70 },
        { amount: 100, hp: 0 },
      ],
      [{ amount: 30, hp: 100 }],
      [undefined],
    ]);
  });

  it("is built from stored numbers in silence", async () => {
    const entity = (await arena()).scene.spawn("ghost");
    const died = heard(entity, HealthDied);
    expect([entity.add(new Health({ max: 5, initial: 0 })).isDead, died]).toEqual([true, []]);
    expect(() => new Health({ max: NaN })).toThrow("new Health: max must be");
  });
});

it("Facing starts at +x, is a unit vector, and keeps its way when given zero", () => {
  const facing = new Facing();
  expect(facing.unit).toEqual({ x: 1, y: 0 });
  facing.set(0, -7);
  facing.set(Vec2.ZERO);
  expect([facing.unit, facing.angle]).toEqual([{ x: 0, y: -1 }, -Math.PI / 2]);
});

describe("TouchDamage", () => {
  async function spikes(sensor, params = {}) {
    const world = await arena();
    const spike = world.fighter({ type: "static", collider: { sensor }, receiver: { team: "trap" } });
    const touch = spike.add(new TouchDamage({ hit: { damage: 10 }, interval: 0.5 }));
    return { ...world, touch, dealt: heard(spike, HitDealt), victim: world.fighter({ x: 23.9, ...params }) };
  }

  it.each([true, false])(
    "hits on contact and at each interval, with a contact (sensor: %s)",
    async (sensor) => {
      const { run, victim, dealt } = await spikes(sensor);
      expect([1, 29, 1, 30].map((frames) => (run(frames), victim.health.hp))).toEqual([90, 90, 80, 70]);
      for (const { contact } of dealt)
        expect([contact.point.x, contact.normal.x]).toEqual([expect.closeTo(12, 0), expect.closeTo(-1)]);
    },
  );

  it("stops when the target leaves, and is not hurried by its coming back", async () => {
    const { run, victim } = await spikes(true);
    for (const x of [20, 99, 20, 99]) {
      victim.body.setPosition(x, 0);
      run(2);
    }
    run(90);
    expect(victim.health.hp).toBe(90);
  });

  it("spares its team, and hits nothing while it is disabled", async () => {
    const { run, victim, touch } = await spikes(true, { receiver: { team: "trap" } });
    run(5);
    victim.receiver.team = "other";
    touch.enabled = false;
    run(60);
    expect(victim.health.hp).toBe(100);
    touch.enabled = true;
    run(30);
    expect(victim.health.hp).toBe(90);
  });
});

it("lets an overlap source of the game deliver with a contact, and measure again", async () => {
  const { scene, source, victim, run } = await target();
  const pool = scene.spawn("lava");
  pool.add(new Transform({ position: { x: 0, y: 20 } }));
  pool.add(new RigidBodyComponent({ type: "static" }));
  const collider = pool.add(new ColliderComponent({ shape: circle(10), sensor: true }));
  const received = heard(victim, HitReceived);
  let pair;
  collider.onTrigger((event) => {
    pair = event;
    createHitDelivery({ source }).deliver(event.other, { x: 0, y: 20 }, resolveHitContact(collider, event));
  });
  run();
  expect([received[0].hit.contact.point.y, received[0].hit.direction.y]).toEqual([expect.closeTo(12), -1]);
  victim.body.setPosition(99, 0);
  expect(queryHitContact(collider, pair)).toBeUndefined();
});

it("createHitTools makes working parts and guards for one type of data", async () => {
  const tools = createHitTools({ isData: (data) => typeof data?.element === "string" });
  const { fighter, run } = await arena();
  const burn = tools.hitbox({ from: 0, to: 1, shape: circle(40), hit: { element: "fire", damage: 8 } });
  const seen = [];
  const victim = fighter({ x: 40 });
  victim.receiver.destroy();
  victim.add(tools.receiver({ steps: [tools.stage((hit) => void seen.push(hit))] }));
  fighter({ defs: [{ id: "burn", timeline: [burn] }] }).abilities.send("burn");
  run();
  expect([seen[0], { ...seen[0], data: {} }, { data: seen[0].data }, null].map(tools.isHit)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
