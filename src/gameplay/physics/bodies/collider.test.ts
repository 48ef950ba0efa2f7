import { describe, expect, it } from "vitest";
import { Entity, EntityPool, Transform } from "../../../core/index.js";
import { kernelOf } from "../../../core/internal.js";
import { ColliderComponent, CollisionLayers, RigidBodyComponent } from "../index.js";
import { box, chain, circle, lab, polygon, WEIGHTLESS } from "../physics.fixture.js";

const RIGHT = { x: 1, y: 0 };

describe("shapes", () => {
  it.each([
    [box(40, 20), 10],
    [{ ...box(40, 20), borderRadius: 5 }, 10],
    [circle(12), 12],
    [{ type: "capsule", halfHeight: 10, radius: 6 }, 16],
    [{ type: "capsule", halfHeight: 10, radius: 6, axis: "x" }, 6],
    [polygon(-10, 7, 0, -9, 0, 0, 10, 7, 10, 7), 7],
  ])("%j rests at its own height", async (shape, height) => {
    const { add, floor, run } = await lab();
    floor();
    const { body } = add("dynamic", 0, -50, shape, {}, { fixedRotation: true });
    run(120);
    expect(body.positionY).toBeCloseTo(-height, 0);
  });

  it.each([box(20), circle(10), polygon(-10, -10, 10, -10, 10, 10, -10, 10)])(
    "%j follows the world scale",
    async (shape) => {
      const { add, run, world } = await lab();
      const { transform } = add("static", 0, 0, shape, { offset: { x: 30, y: 0 } });
      const leftEdge = (x, y) => (
        transform.setScale(x, y),
        run(),
        world.raycast({ x: -500, y: 0 }, RIGHT, 1000)?.point.x
      );
      expect(leftEdge(2, 2)).toBeCloseTo(40, 2);
      expect(leftEdge(-3, 1)).toBeCloseTo(-120, 2);
      expect(leftEdge(0, 0)).toBeUndefined();
      expect(leftEdge(1, 1)).toBeCloseTo(20, 2);
    },
  );

  it.each([
    [box(0, 5), /width .*above 0/],
    [circle(NaN), /radius/],
    [polygon(0, 0, 5, 5), /at least 3/],
    [polygon(0, 0, 5, 5, 9, 9), /one line/],
    [polygon(0, 0, 5, NaN, 9, 0), /vertices\[1\].y/],
    [chain(0, 0, 5, 5), /static body/],
    [undefined, /shape.type/],
  ])("refuses %j, naming the entity", async (shape, message) => {
    const { scene } = await lab();
    const entity = scene.spawn("crate");
    entity.add(new Transform());
    entity.add(new RigidBodyComponent());
    expect(() => entity.add(new ColliderComponent({ shape }))).toThrow(
      new RegExp(`"crate".*${message.source}`),
    );
    const collider = entity.add(new ColliderComponent({ shape: box(50) }));
    expect(() => collider.setShape(shape)).toThrow(message);
    expect(entity.get(RigidBodyComponent).getMass()).toBe(1);
  });

  it("needs a body", async () => {
    const { scene } = await lab();
    expect(() => scene.spawn("bare").add(new ColliderComponent({ shape: box(5) }))).toThrow(
      /"bare".*RigidBodyComponent/,
    );
  });

  it("keeps mass and contacts through setShape, unless told to recompute", async () => {
    const { add, floor, run } = await lab();
    floor();
    const { body, collider } = add("dynamic", 0, -50, box(50, 100));
    const heard = [];
    collider.onCollision(({ started }) => heard.push(started));
    run(120);
    collider.setShape(box(50), { offset: { x: 0, y: 25 } });
    run(20);
    expect([body.getMass(), heard]).toEqual([2, [true]]);
    expect(body.positionY).toBeCloseTo(-50, 0);
    collider.setShape(box(50), { recomputeMass: true });
    expect(body.getMass()).toBe(1);
  });

  it("replaces a map's outlines in play, waking only what loses its ground", async () => {
    const { add, run, world } = await lab();
    const map = add("static", 0, 0, undefined, {
      parts: [{ shape: chain(-90, 0, -10, 0) }, { shape: chain(10, 0, 90, 0) }],
    }).collider;
    const [left, right] = [-50, 50].map((x) => add("dynamic", x, -10, box(20)).body);
    const heard = [];
    run(120);
    map.onCollision(({ other, started }) => heard.push([other.id, started]));
    map.setParts([{ shape: chain(-90, 0, -10, 0) }]);
    run(30);
    expect([map.colliderCount, left.isSleeping, right.positionY > 50]).toEqual([1, true, true]);
    expect(heard).toEqual([[right.entity.id, false]]);
    expect(world.getColliderOutlines()[0]).toMatchObject({ closed: false, points: [{ x: -90 }, { x: -10 }] });
  });
});

describe("events", () => {
  it("tell both solids, with the contact and the transforms synced", async () => {
    const { add, floor, run } = await lab();
    const ground = floor();
    const ball = add("dynamic", 30, -100, undefined, {
      parts: [{ shape: circle(2) }, { shape: circle(10) }],
    });
    const heard = [];
    for (const { collider } of [ball, ground]) {
      collider.onCollision((event) => {
        expect(ball.transform.position).toEqual(ball.body.position);
        heard.push(event);
      });
    }
    run(60);
    ball.body.setVelocityY(-300);
    run(5);
    const [start, end] = heard.filter((event) => event.other === ground.entity);
    expect([heard.length, start.started, start.selfShapeIndex, end.started, end.contactNormal]).toEqual([
      4,
      true,
      1,
      false,
      undefined,
    ]);
    expect(start.contactNormal.y).toBeCloseTo(1);
    expect(heard.find((event) => event.other === ball.entity).contactNormal.y).toBeCloseTo(-1);
    expect(start.contactPoint.distance({ x: 30, y: 0 })).toBeLessThan(3);
    expect(Math.abs(start.contactImpulseVector.y / ball.body.getMass() - 430)).toBeLessThan(50);
  });

  it("tell only the sensor, of any pair but two statics", async () => {
    const { add, run } = await lab(WEIGHTLESS);
    const zone = add("static", 0, 0, box(500), { sensor: true }).collider;
    const heard = [];
    zone.onTrigger(({ other, entered }) => heard.push(`${other.name} ${entered}`));
    const visitors = ["dynamic", "kinematic", "static"].map((type, i) => add(type, i * 50, 0, box(10)));
    for (const { collider } of visitors) collider.onTrigger(() => heard.push("solid"));
    visitors[1].entity.tags.add("lift");
    expect(zone.getOverlapping().map(({ name }) => name)).toEqual(["dynamic", "kinematic"]);
    expect(zone.getOverlapping({ tags: ["lift"] })).toEqual([visitors[1].entity]);
    expect(visitors[0].collider.getOverlappingComponents(ColliderComponent)).toEqual([zone]);
    run(2);
    visitors[0].entity.destroy();
    visitors[1].body.setPosition(900, 0);
    run(2);
    expect(heard.toSorted()).toEqual(["dynamic false", "dynamic true", "kinematic false", "kinematic true"]);
  });

  it("end and form again when a solid becomes a sensor", async () => {
    const { add, floor, run } = await lab();
    const ground = floor().collider;
    add("dynamic", 0, -10, box(20));
    const heard = [];
    ground.onCollision(({ started }) => heard.push(`collision ${started}`));
    ground.onTrigger(({ entered }) => heard.push(`trigger ${entered}`));
    run(120);
    ground.setSensor(true);
    run(60);
    expect(heard).toEqual(["collision true", "collision false", "trigger true", "trigger false"]);
  });

  it.each(["self", "other", "both"])("let a handler destroy %s", async (whom) => {
    const { add, run, world } = await lab(WEIGHTLESS);
    const all = [0, 5, 10].map((x) => add("dynamic", x, 0, circle(10)));
    for (const { entity, collider } of all) {
      collider.onCollision(({ other, started }) => {
        if (!started) return;
        expect([entity.isDestroyed, other.isDestroyed]).toEqual([false, false]);
        if (whom !== "other") entity.destroy();
        if (whom !== "self") other.destroy();
      });
    }
    run(3);
    expect(world.bodyCount).toBe(1);
  });

  it("never reach the next life of an entity that a handler released", async () => {
    const { add, run, scene } = await lab(WEIGHTLESS);
    const heard = [];
    class Shot extends Entity {
      setup() {
        this.add(new Transform());
        this.add(new RigidBodyComponent());
        this.add(new ColliderComponent({ shape: circle(5), sensor: true })).onTrigger(() => {
          heard.push("shot");
          pool.release(this);
          pool.acquire(500);
        });
      }
      onAcquire(x) {
        this.get(RigidBodyComponent).setPosition(x, 0);
      }
    }
    const pool = new EntityPool(scene, Shot);
    for (const x of [-3, 3]) add("static", x, 0, box(10));
    pool.acquire(0);
    run(5);
    expect([heard, pool.size]).toEqual([["shot"], 1]);
  });

  it("need each side's layers in the other's mask", async () => {
    const { add, floor, run } = await lab();
    const layers = new CollisionLayers();
    const [walls, solid, ghost] = ["walls", "solid", "ghost"].map((name) => layers.define(name));
    floor({ layers: walls, mask: ~ghost });
    const filters = [{ layers: solid }, { layers: ghost }, { layers: solid, mask: ghost }];
    const bodies = filters.map((options, i) => add("dynamic", i * 50, -20, box(10), options).body);
    run(60);
    expect(bodies.map((body) => body.positionY < 0)).toEqual([true, false, false]);
    expect(CollisionLayers.interactionGroups(0x8000, 2)).toBe(0x80000002);
    for (let i = 3; i < 16; i++) layers.define(`layer ${i}`);
    expect(() => layers.define("extra")).toThrow(/16/);
  });
});

it("measures the contact of two colliders, sensors too", async () => {
  const { add } = await lab();
  const a = add("kinematic", 0, 0, circle(10), { sensor: true }).collider;
  const { collider: b, body } = add("kinematic", 25, 0, box(20));
  expect(a.contactWith(b)).toBeUndefined();
  const { point, otherPoint, normal, distance } = a.contactWith(b, { prediction: 6 });
  [10, 15, 1, 5].forEach((value, i) =>
    expect([point.x, otherPoint.x, normal.x, distance][i]).toBeCloseTo(value, 3),
  );
  body.setPosition(17, 0);
  expect(a.contactWith(b).distance).toBeCloseTo(-3, 3);
  expect(a.contactWith(b, { solidOnly: true })).toBeUndefined();
  expect(() => a.contactWith(b, { otherShapeIndex: 1 })).toThrow(/otherShapeIndex/);
});

describe("a one-way platform", () => {
  it.each([box(20), box(100), circle(8)])("holds %j from any height", async (shape) => {
    const { add, run } = await lab();
    add("static", 0, 2, box(8000, 4), { oneWay: {} });
    const half = shape.radius ?? shape.height / 2;
    const bodies = Array.from(
      { length: 20 },
      (_, i) => add("dynamic", i * 150, -half - i * i * 4, shape).body,
    );
    run(170);
    for (const body of bodies) expect(body.positionY).toBeCloseTo(-half, 0);
  });

  it("lets a body up through it, and only the rider that asks back down", async () => {
    const { add, run, expectRewinds } = await lab();
    add("static", 0, 5, box(400, 10), { oneWay: {} });
    const [a, b] = [-50, 50].map((x) => add("dynamic", x, 50, box(20)));
    for (const { body } of [a, b]) body.setVelocityY(-450);
    run(180);
    expect(a.body.isSleeping).toBe(true);
    a.collider.dropThrough(0.2);
    run(2);
    expectRewinds(30);
    expect(a.body.positionY).toBeGreaterThan(50);
    expect(b.body.positionY).toBeCloseTo(-10, 0);
  });

  it("may slope, or face sideways", async () => {
    const { add, run } = await lab();
    add("static", 0, 0, chain(-100, 40, 100, -40), { oneWay: {}, friction: 1 });
    const crate = add("dynamic", -50, -40, box(20), {}, { fixedRotation: true }).body;
    add("static", 500, 0, box(10, 4000), { oneWay: { direction: { x: -1, y: 0 } } });
    const [stopped, passes] = [400, 600].map(
      (x, i) => add("dynamic", x, i * 100, box(20), {}, { gravityScale: 0 }).body,
    );
    stopped.setVelocityX(200);
    passes.setVelocityX(-200);
    run(90);
    expect([crate.positionY < 25, stopped.positionX < 490, passes.positionX < 400]).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe("a contact filter", () => {
  it("needs both sides to agree, and replaces oneWay", async () => {
    const { add, floor, run } = await lab();
    const ground = floor({ oneWay: { direction: { x: 0, y: 1 } } }).collider;
    const all = [-50, 50, 100].map((x) => add("dynamic", x, -20, box(10)));
    ground.setContactFilter(({ otherX, selfY, dt }) => otherX > 0 && selfY === 50 && dt === 1 / 60);
    all[2].collider.setContactFilter(() => false);
    run(120);
    expect(all.map(({ body }) => body.positionY < 0)).toEqual([false, true, false]);
  });

  it("that throws, or tries to change the world, is reported once and counts as solid", async () => {
    const { add, floor, run, engine } = await lab();
    const { body } = add("dynamic", 0, -20, box(10));
    floor().collider.setContactFilter(() => body.setPosition(0, 500));
    run(60);
    expect(body.positionY).toBeCloseTo(-5, 0);
    expect(kernelOf(engine).boundary.getCallbackErrors()).toMatchObject([
      { kind: "Contact filter", entity: "static" },
    ]);
  });
});
