import { describe, expect, it } from "vitest";
import { box, chain, circle, lab, polygon } from "../physics.fixture.js";

const SLICK = { friction: 0 };
const columns = Array.from({ length: 90 }, (_, i) => i * 32 - 64);
const rows = {
  "separate tiles": (add) => columns.forEach((x) => add("static", x, 16, box(32), SLICK)),
  "the parts of one collider": (add) =>
    add("static", 0, 16, undefined, {
      ...SLICK,
      parts: columns.map((x) => ({ shape: box(32), offset: { x, y: 0 } })),
    }),
  "one polyline": (add) => add("static", 0, 0, chain(...columns.flatMap((x) => [x, 0])), SLICK),
  "a polyline per tile": (add) => columns.forEach((x) => add("static", x, 0, chain(0, 0, 32, 0), SLICK)),
  "one-way tiles": (add) => columns.forEach((x) => add("static", x, 16, box(32), { ...SLICK, oneWay: {} })),
};
const movers = [
  [box(30), true],
  [box(30), false],
  [circle(15), false],
  [{ type: "capsule", halfHeight: 5, radius: 10 }, true],
];

describe.each(Object.keys(rows))("sliding along %s", (name) => {
  it("never catches, hops or loses the ground", async () => {
    const { add, run } = await lab();
    rows[name](add);
    for (const [shape, fixedRotation] of movers) {
      for (const [speed, drop] of [
        [25, 0],
        [130, 40],
        [333, 100],
        [900, 0],
      ]) {
        const { body, entity } = add("dynamic", 0, -15 - drop, shape, SLICK, { fixedRotation });
        for (let frame = 0; frame < 120; frame++) {
          body.setVelocityX(speed);
          run();
          const label = `${shape.type} ${fixedRotation} at ${speed}, frame ${frame}`;
          expect(body.velocityX, label).toBeGreaterThan(speed * 0.98);
          if (frame > 50) expect(Math.abs(body.positionY + 15), label).toBeLessThan(0.5);
        }
        entity.destroy();
      }
    }
  });
});

const hills = {
  polygons: (add) => {
    add("static", 0, 0, polygon(-200, 0, 100, 0, 100, 50, -200, 50), SLICK);
    add("static", 0, 0, polygon(100, 0, 300, -100, 300, 50, 100, 50), SLICK);
    add("static", 0, 0, polygon(300, -100, 900, -100, 900, 50, 300, 50), SLICK);
  },
  "a polyline": (add) => add("static", 0, 0, chain(-200, 0, 100, 0, 300, -100, 900, -100), SLICK),
};

describe.each(Object.keys(hills))("the joints of a slope and a flat, made of %s", (name) => {
  it.each([40, 100, 170])("are crossed both ways at %d px/s", async (speed) => {
    const { add, run } = await lab();
    hills[name](add);
    const { body } = add("dynamic", 0, -15, box(30), SLICK, { fixedRotation: true });
    const restingY = () => -15 - Math.min(Math.max(body.positionX + 15 - 100, 0), 200) / 2;
    for (const way of [1, -1]) {
      for (let frame = 0; frame < (400 / speed) * 60; frame++) {
        const before = body.positionX;
        body.setVelocityX(speed * way);
        run();
        expect((body.positionX - before) * way * 60, `at ${before}`).toBeGreaterThan(speed * 0.5);
        // Over a crest its own speed carries it a little way, as it should.
        expect(Math.abs(body.positionY - restingY()), `at ${before}`).toBeLessThan(
          1.5 + (speed * speed) / 7000,
        );
      }
    }
  });
});

it("slides off the end of a closed outline", async () => {
  const { add, run } = await lab();
  add("static", 0, 0, chain(-100, 0, 100, 0, 100, 64, -100, 64, -100, 0), SLICK);
  const { body } = add("dynamic", 0, -15, box(30), SLICK, { fixedRotation: true });
  body.setVelocityX(47);
  run(200);
  expect(body.velocityX).toBeCloseTo(47, 0);
  expect(body.positionY).toBeGreaterThan(64);
});

it("still stops at a wall that stands on a seam, at any speed", async () => {
  const { add, run } = await lab();
  rows["separate tiles"](add);
  add("static", 320, -16, box(32), SLICK);
  for (const speed of [60, 600, 6000]) {
    const { body, entity } = add("dynamic", 200, -10, box(20), SLICK);
    body.setVelocityX(speed);
    run(120);
    expect(body.positionX).toBeLessThan(295);
    entity.destroy();
  }
});

it("lets no fast body through the seams, from any angle", async () => {
  const { add, run } = await lab();
  rows["a polyline per tile"](add);
  const shots = Array.from({ length: 60 }, (_, i) => {
    const { body } = add("dynamic", 300 + i * 7.3, -6 - (i % 5) * 9, i % 2 ? circle(5) : box(10), {
      layers: 1,
      mask: 2,
    });
    body.setVelocity({ x: (i - 30) * 40, y: 100 + (i % 7) * 700 });
    return body;
  });
  run(12);
  expect(shots.filter((body) => body.positionY > 0)).toHaveLength(0);
});

it("reports one start and one end for a whole polyline", async () => {
  const { add, run } = await lab();
  add("static", 0, 0, chain(-50, 0, 50, 0, 150, -5, 250, -20), SLICK);
  const { body, collider } = add("dynamic", 0, -15, box(30), SLICK);
  const heard = [];
  collider.onCollision(({ started }) => heard.push(started));
  for (let frame = 0; frame < 300; frame++) {
    body.setVelocityX(80);
    run();
  }
  expect(heard).toEqual([true, false]);
});
