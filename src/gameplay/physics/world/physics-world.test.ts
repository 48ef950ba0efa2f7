import { describe, expect, it } from "vitest";
import { checksum } from "../../../history/rewind/index.js";
import { CollisionLayers } from "../index.js";
import { box, circle, lab, WEIGHTLESS } from "../physics.fixture.js";

const ORIGIN = { x: 0, y: 0 };
const RIGHT = { x: 7, y: 0 };

describe.each([0, 2])("a query %d frames after the colliders were added", (frames) => {
  async function range() {
    const made = await lab(WEIGHTLESS);
    const sensor = made.add("static", 50, 0, box(20), { sensor: true }).entity;
    const near = made.add("dynamic", 100, 0, box(40, 20), { layers: 1, rotation: Math.PI / 2 }).entity;
    const far = made.add("static", 200, 0, undefined, {
      layers: 2,
      parts: [{ shape: box(20) }, { shape: circle(5) }],
    }).entity;
    made.run(frames);
    return { ...made, sensor, near, far };
  }

  it("casts a ray", async () => {
    const { world, sensor, near, far } = await range();
    const { entity, point, normal, distance } = world.raycast(ORIGIN, RIGHT, 500);
    expect(entity).toBe(near);
    [90, -1, 90].forEach((value, i) => expect([point.x, normal.x, distance][i]).toBeCloseTo(value, 3));
    expect(world.raycast(ORIGIN, RIGHT, 89)).toBeNull();
    const first = (options) => world.raycast(ORIGIN, RIGHT, 500, options).entity;
    expect(first({ excludeEntity: near })).toBe(far);
    expect(first({ filterGroups: CollisionLayers.interactionGroups(0xffff, 2) })).toBe(far);
    expect(first({ sensors: "include" })).toBe(sensor);
    expect(() => world.raycast(ORIGIN, ORIGIN, 5)).toThrow(/direction/);
  });

  it("casts a shape", async () => {
    const { world, near, far } = await range();
    const { point, normal, distance } = world.castShape(circle(5), { x: 0, y: 12 }, RIGHT, 500);
    [90, 12, -1, 85].forEach((value, i) =>
      expect([point.x, point.y, normal.x, distance][i]).toBeCloseTo(value, 1),
    );
    expect(world.castShape(box(60, 2), ORIGIN, RIGHT, 500, { rotation: Math.PI / 2 }).distance).toBeCloseTo(
      89,
      1,
    );
    const leaving = (options) => world.castShape(circle(5), { x: 112, y: 0 }, RIGHT, 500, options);
    expect([leaving().entity.id, leaving().distance]).toEqual([near.id, 0]);
    expect(leaving({ stopAtPenetration: false }).entity).toBe(far);
  });

  it("lists overlaps, each entity once", async () => {
    const { world, sensor, near, far } = await range();
    expect(world.queryRadius(ORIGIN, 300)).toEqual([near, far]);
    expect(world.queryShape(box(600, 2), ORIGIN, { sensors: "only" })).toEqual([sensor]);
    expect(world.queryShape(box(600, 2), ORIGIN, { rotation: 1 })).toEqual([]);
  });
});

it("is changed by no query, in its checksum or in Rapier's bytes", async () => {
  const play = async (asks) => {
    const { add, floor, run, world, engine } = await lab();
    const ground = floor().collider;
    for (let frame = 0; frame < 60; frame++) {
      const { collider } = add("dynamic", (frame % 5) * 13, -100 - frame, box(20));
      if (asks) {
        world.raycast({ x: 0, y: -500 }, { x: 0, y: 1 }, 900);
        world.castShape(circle(9), { x: -99, y: -9 }, RIGHT, 900);
        world.queryRadius(ORIGIN, 200);
        world.getColliderOutlines();
        collider.getOverlapping({ tags: ["any"] });
        collider.contactWith(ground, { prediction: 500 });
      }
      run();
    }
    return [checksum(engine), Buffer.from(world._backend.world.takeSnapshot()).toString("base64")];
  };
  expect(await play(true)).toEqual(await play(false));
});

it("wakes sleeping bodies when gravity changes", async () => {
  const { add, floor, run, world } = await lab();
  floor();
  const { body } = add("dynamic", 0, -10, box(20));
  run(120);
  expect(body.isSleeping).toBe(true);
  world.setGravity(0, -100);
  run(60);
  expect(body.velocityY).toBeCloseTo(-100, 0);
});

describe("joints", () => {
  async function hung(config, x = 0, y = 0, physics?) {
    const made = await lab(physics);
    const post = made.add("static", 0, 0, circle(1)).body;
    const weight = made.add("dynamic", x, y, box(50));
    return {
      ...made,
      ...weight,
      post,
      joint: made.world.addJoint(post, weight.body, { collide: false, ...config }),
    };
  }

  it.each([
    [{ type: "rope", length: 120 }, 120],
    [{ type: "spring", restLength: 100, stiffness: 49, damping: 10 }, 120],
    [{ type: "fixed", anchorA: { x: 0, y: 60 } }, 60],
    [{ type: "revolute", anchorB: { x: 0, y: -60 } }, 60],
    [{ type: "prismatic", axis: { x: 0, y: 2 }, limits: { min: 0, max: 90 } }, 90],
    [{ type: "prismatic", axis: { x: 0, y: 1 }, motor: { position: 30, stiffness: 98, damping: 20 } }, 40],
  ])("%j holds its weight at %d px, and rewinds", async (config, rest) => {
    const { run, body, expectRewinds } = await hung(config, 0, 60);
    run(5);
    expectRewinds(20);
    run(200);
    expect(Math.abs(body.positionY - rest)).toBeLessThan(1);
  });

  it("turn by a motor as far as their limit", async () => {
    const config = { type: "revolute", motor: { velocity: 1 }, limits: { min: -0.5, max: 2 } };
    const { run, body, joint } = await hung(config, 0, 0, WEIGHTLESS);
    run(60);
    expect(body.getAngularVelocity()).toBeCloseTo(1, 1);
    joint.setMotor({ velocity: -3 });
    run(120);
    expect(body.rotation).toBeCloseTo(-0.5, 1);
  });

  it("detach for good with a body, and come back with a restore", async () => {
    const { run, entity, body, joint, expectRewinds } = await hung({ type: "rope", length: 50 }, 40, 0);
    run(5);
    expectRewinds(60, (frame) => {
      expect(joint.attached).toBe(frame <= 10);
      if (frame === 10) for (const active of [false, true]) entity.setActive(active);
    });
    joint.remove();
    expect(body.positionY).toBeGreaterThan(200);
  });

  it("refuse what cannot work", async () => {
    const { world, post, body, joint } = await hung({ type: "fixed" });
    expect(() => joint.setMotor({ velocity: 1 })).toThrow(/no motor/);
    expect(() => world.addJoint(post, post, { type: "fixed" })).toThrow(/two different/);
    expect(() => world.addJoint(post, body, { type: "rope", length: NaN })).toThrow(/length/);
    expect(() => world.addJoint(post, body, { type: "revolute", limits: { min: 1, max: 0 } })).toThrow(
      /limits.min/,
    );
    body.enabled = false;
    expect(() => world.addJoint(post, body, { type: "fixed" })).toThrow(/not in this world/);
  });
});
