import { describe, expect, it } from "vitest";
import { createRandomService } from "../../../core/index.js";
import { CharacterController } from "../index.js";
import { box, chain, lab, polygon, script, WEIGHTLESS } from "../physics.fixture.js";

const SHAPES = { box: box(20, 40), capsule: { type: "capsule", halfHeight: 10, radius: 10 } };

describe.each(Object.keys(SHAPES))("a %s character", (kind) => {
  /** A level, and a character whose feet are at (x, y). */
  async function level(options = {}, x = 0, y = 0, config?) {
    const made = await lab(config);
    const hero = made.add("kinematic", x, y - 20, SHAPES[kind]);
    const walker = hero.entity.add(new CharacterController(options));
    return { ...made, ...hero, walker, feet: () => hero.body.positionY + 20 };
  }

  it("falls, lands once and then stands still", async () => {
    const { floor, run, walker, feet, body } = await level({}, 0, -100);
    const ground = floor().entity;
    const landings = [];
    walker.onLand((event) => landings.push(event));
    run(60);
    const rest = body.position;
    run(60);
    expect(body.position).toEqual(rest);
    expect(feet()).toBeCloseTo(-0.5, 1);
    expect(walker.ground).toBe(ground);
    expect(landings).toHaveLength(1);
    expect(Math.abs(landings[0].speed - Math.sqrt(2 * 980 * 100))).toBeLessThan(20);
  });

  it.each([20, 137, 600])("walks a row of tiles at %d px/s without a catch or a hop", async (speed) => {
    const { add, run, walker, body, feet } = await level({ stepHeight: 8 });
    for (let x = -32; x < 2200; x += 32) add("static", x, 16, box(32));
    run(2);
    walker.move(speed);
    for (let frame = 1; frame <= 200; frame++) {
      run();
      expect(body.positionX).toBeCloseTo((speed * frame) / 60, 0);
      expect(feet()).toBeCloseTo(-0.5, 0.8);
      expect([walker.grounded, walker.wallSide]).toEqual([true, 0]);
    }
  });

  it.each([
    ["a polyline", 60],
    ["a polyline", 300],
    ["polygons", 60],
    ["polygons", 300],
  ])("keeps the ground over a hill of %s at %d px/s", async (made, speed) => {
    const { add, floor, run, walker, body } = await level();
    if (made === "polygons") {
      floor();
      add("static", 0, 0, polygon(50, 0, 150, -100, 150, 0));
      add("static", 200, -50, box(100));
      add("static", 0, 0, polygon(250, 0, 250, -100, 450, 0));
    } else add("static", 0, 0, chain(-200, 0, 50, 0, 150, -100, 250, -100, 450, 0, 900, 0));
    run(2);
    for (const way of [1, -1]) {
      walker.move(speed * way);
      for (let frame = 0; frame < (520 / speed) * 60; frame++) {
        const before = body.positionX;
        run();
        expect(walker.grounded, `at ${before}`).toBe(true);
        expect((body.positionX - before) * way * 60, `at ${before}`).toBeGreaterThan(speed * 0.45);
      }
    }
  });

  it("stands still on a walkable slope, and slides down a steeper one that it cannot climb", async () => {
    const { add, floor, run, walker, body, feet } = await level({ stepHeight: 8 }, -200, -120);
    floor();
    add("static", 0, 0, polygon(-300, 0, -300, -150, -100, 0));
    add("static", 0, 0, polygon(100, 0, 200, -200, 200, 0));
    run(40);
    const rest = body.position;
    run(30);
    expect(body.position).toEqual(rest);
    expect(walker.groundNormal.x).toBeCloseTo(0.6, 1);
    walker.move(200);
    run(180);
    expect(feet()).toBeGreaterThan(-3);
    expect([walker.wallSide, walker.grounded]).toEqual([1, true]);
    walker.move(0);
    body.setPosition(160, -190);
    run(120);
    expect(feet()).toBeGreaterThan(-3);
  });

  it.each([30, 200])("climbs stairs up to stepHeight at %d px/s, and no taller ledge", async (speed) => {
    const { add, floor, run, walker, body, feet } = await level({ stepHeight: 8 });
    floor();
    for (let i = 1; i <= 3; i++) add("static", 200 + i * 30, -i * 8 + 4, box(400, 8));
    add("static", 250, -24 - 6, box(200, 12));
    walker.move(speed);
    run(400);
    expect(feet()).toBeCloseTo(-24.5, 0);
    expect(body.positionX).toBeCloseTo(139.5, 0);
    walker.move(-speed);
    for (let frame = 0; frame < 300; frame++) {
      run();
      expect(walker.grounded, `at ${body.positionX}`).toBe(true);
    }
    expect(feet()).toBeCloseTo(-0.5, 0);
  });

  it("jumps as high as its speed says, lower when cut, and stops at a ceiling", async () => {
    const { add, floor, run, walker, feet } = await level({ jumpSpeed: 490 });
    floor();
    const peak = (during = (_frame) => {}) => {
      run(5);
      walker.jump();
      return -Math.min(...Array.from({ length: 70 }, (_, frame) => (run(), during(frame), feet()))) - 0.5;
    };
    expect(peak()).toBeCloseTo((490 * 490) / (2 * 980), 0);
    expect(peak((frame) => frame === 3 && walker.cutJump())).toBeLessThan(60);
    add("static", 0, -100, box(200, 20));
    let bumps = 0;
    expect(peak(() => (bumps += walker.onCeiling ? 1 : 0))).toBeCloseTo(49, 0);
    expect(bumps).toBe(1);
  });

  it("jumps its full height while pressed against a wall of tiles", async () => {
    const { add, floor, run, walker, feet } = await level({ jumpSpeed: 490 });
    floor();
    for (let y = -16; y > -300; y -= 32) add("static", 40, y, box(32));
    walker.move(200);
    run(20);
    walker.jump();
    const heights = Array.from({ length: 62 }, () => (run(), -feet()));
    expect(Math.max(...heights)).toBeCloseTo(123, 0);
    expect(walker.grounded).toBe(true);
  });

  it.each([
    [0, 1, false],
    [0.1, 5, true],
    [0.1, 7, false],
  ])("with coyoteTime %d, a jump %d steps past the edge works: %s", async (coyoteTime, steps, works) => {
    const { add, run, walker } = await level({ coyoteTime });
    add("static", 0, 10, box(40, 20));
    let jumps = 0;
    walker.onJump(() => jumps++);
    run(2);
    walker.move(300);
    while (walker.grounded) run();
    run(steps);
    for (let i = 0; i < 2; i++) {
      walker.jump();
      run();
    }
    expect(jumps).toBe(works ? 1 : 0);
  });

  it.each([
    [0, 3, 0],
    [0.1, 3, 1],
    [0.1, 12, 0],
  ])(
    "with jumpBuffer %d, a jump %d steps before landing happens %d times",
    async (jumpBuffer, early, times) => {
      const { floor, run, walker } = await level({ jumpBuffer }, 0, -122);
      floor();
      let jumps = 0;
      walker.onJump(() => jumps++);
      run(30 - early);
      walker.jump();
      run(120);
      expect(jumps).toBe(times);
    },
  );

  it.each([
    [120, 0, false],
    [0, -200, false],
    [-60, 300, false],
    [80, -400, true],
  ])("rides a platform that moves at (%d, %d), one-way: %s", async (x, y, oneWay) => {
    const { add, run, walker, body, feet } = await level();
    const platform = add("kinematic", 0, 10, box(100, 20), { oneWay }).body;
    run(3);
    platform.setVelocity({ x, y });
    for (let frame = 0; frame < 90; frame++) {
      run();
      expect(walker.grounded).toBe(true);
      expect(body.positionX - platform.positionX).toBeCloseTo(0, 0);
      expect(platform.positionY - feet()).toBeCloseTo(10.5, 0);
    }
  });

  it("is pushed along by a moving wall", async () => {
    const { add, floor, run, body } = await level();
    floor();
    const wall = add("kinematic", -40, -30, box(20, 58)).body;
    wall.setVelocityX(100);
    run(90);
    expect(body.positionX - wall.positionX).toBeCloseTo(20.5, 0);
  });

  it("jumps up through a one-way platform, stands on it and drops through", async () => {
    const { add, floor, run, walker, feet } = await level();
    floor();
    add("static", 0, -75, box(200, 10), { oneWay: {} });
    run(2);
    walker.jump();
    run(70);
    expect(feet()).toBeCloseTo(-80.5, 0);
    walker.dropThrough();
    run(60);
    expect(feet()).toBeCloseTo(-0.5, 0);
  });

  it("pushes a light crate, and not one too heavy for its pushForce", async () => {
    for (const [density, moves] of [
      [1, true],
      [100, false],
    ]) {
      const { add, floor, run, walker, body } = await level();
      floor();
      const crate = add("dynamic", 50, -20, box(40), { density }).body;
      walker.move(100);
      run(120);
      if (moves) expect(crate.positionX).toBeGreaterThan(190);
      else expect(crate.positionX).toBeLessThan(55);
      expect(crate.positionX - body.positionX).toBeGreaterThan(29);
    }
  });

  it("sets off sensors and hears the solids that it runs into", async () => {
    const { add, floor, run, walker, collider } = await level();
    floor();
    const heard = [];
    add("static", 50, -20, box(10), { sensor: true }).collider.onTrigger(({ entered }) =>
      heard.push(entered),
    );
    const wall = add("static", 150, -50, box(20, 100)).entity;
    collider.onCollision(({ other, started }) => other === wall && started && heard.push("wall"));
    walker.move(200);
    run(60);
    expect(heard).toEqual([true, false, "wall"]);
  });

  it("keeps its footing when the ground's shapes are replaced", async () => {
    const { add, run, walker } = await level();
    const map = add("static", 0, 0, chain(-100, 0, 100, 0)).collider;
    run(3);
    map.setParts([{ shape: chain(-100, 0, 200, 0) }]);
    run();
    expect(walker.grounded).toBe(true);
  });

  it("slides along walls in a game seen from above", async () => {
    const { floor, run, walker, body, feet } = await level({}, 0, -20, WEIGHTLESS);
    floor();
    walker.setVelocity({ x: 100, y: 100 });
    run(60);
    expect(body.positionX).toBeCloseTo(100, 0);
    expect(feet()).toBeCloseTo(-0.5, 0);
    expect(walker.velocity).toMatchObject({ x: 100, y: 100 });
  });

  it("stops at another character that walks toward it", async () => {
    const { add, floor, run, walker, body } = await level();
    floor();
    const rival = add("kinematic", 100, -20, SHAPES[kind]);
    rival.entity.add(new CharacterController()).move(-300);
    walker.move(300);
    run(60);
    expect(rival.body.positionX - body.positionX).toBeCloseTo(20.5, 0);
    expect(Math.abs(body.positionX - 40)).toBeLessThan(6);
  });

  it("never leaves a jagged cave or sticks in it, under random input", async () => {
    const { add, run, walker, body, collider } = await level({ stepHeight: 8, jumpSpeed: 600 }, 0, -60);
    const random = createRandomService(5);
    const ridge = (y, way) =>
      Array.from({ length: 17 }, (_, i) => [(i * 25 - 200) * way, y + random.range(-18, 18)]).flat();
    const outline = [...ridge(0, 1), ...ridge(-150, -1)];
    const cave = add("static", 0, 0, chain(...outline, outline[0], outline[1])).collider;
    let airborne = 0;
    for (let frame = 0; frame < 1200; frame++) {
      if (frame % 20 === 0) walker.move(random.range(-500, 500));
      if (frame % 37 === 0) walker.jump();
      run();
      airborne = walker.grounded ? 0 : airborne + 1;
      expect(airborne, `at ${body.positionX}, ${body.positionY}`).toBeLessThan(120);
      expect(collider.contactWith(cave)?.distance ?? 0).toBeGreaterThan(-0.5);
      expect(Math.max(Math.abs(body.positionX) - 200, Math.abs(body.positionY + 75) - 75)).toBeLessThan(0);
    }
  });

  it("can stand and jump in a notch between two steep slopes", async () => {
    const { add, run, walker } = await level({}, 7, -90);
    add("static", 0, 0, chain(-50, -100, 0, 0, 50, -100));
    run(60);
    expect([walker.grounded, walker.velocity.y]).toEqual([true, 0]);
    walker.jump();
    run();
    expect(walker.velocity.y).toBeLessThan(-400);
  });

  it("keeps the ground when it runs over a crest faster than snapDistance a step", async () => {
    const { add, run, walker } = await level();
    add("static", 0, 0, chain(-100, 0, 50, 0, 350, 300, 2000, 300));
    run(2);
    walker.move(900);
    for (let frame = 0; frame < 35; frame++) expect((run(), walker.grounded)).toBe(true);
  });

  it("does not snap down a ledge taller than snapDistance, however fast it runs", async () => {
    const { add, floor, run, walker } = await level({}, 0, -14);
    floor();
    add("static", 0, -7, box(100, 14));
    run(2);
    walker.move(900);
    run(6);
    expect(walker.grounded).toBe(false);
  });

  it("walks the floor of a map 1,000 tiles wide", async () => {
    const { add, run, walker, body, feet } = await level();
    add("static", 0, 0, chain(-16000, 0, 16000, 0));
    run(2);
    walker.move(100);
    for (let frame = 0; frame < 300; frame++) expect((run(), feet())).toBeCloseTo(-0.5, 1);
    expect(body.positionX).toBeCloseTo(500, 0);
  });

  it("climbs a step at the top of a slope", async () => {
    const { add, run, walker, feet } = await level({ stepHeight: 8 });
    add("static", 0, 0, chain(-100, 0, 20, 0, 120, -50, 120, -56, 500, -56));
    walker.move(100);
    run(120);
    expect(feet()).toBeCloseTo(-56.5, 0);
  });

  it("walks over floors that were drawn a fraction of a pixel apart", async () => {
    const { add, floor, run, walker, body } = await level();
    floor();
    add("static", 250, -0.2, box(400, 0.4));
    walker.move(100);
    run(60);
    expect(body.positionX).toBeGreaterThan(98);
  });

  it("is never stopped by the end of a one-way platform", async () => {
    const { add, floor, run, walker, body } = await level();
    floor();
    for (const top of [1, 3, 4, 7]) add("static", top * 100, 1 - top, box(30, 2), { oneWay: {} });
    walker.move(300);
    for (let frame = 0; frame < 160; frame++) expect((run(), walker.wallSide)).toBe(0);
    expect(body.positionX).toBeGreaterThan(795);
  });

  it("drops through a one-way lift on its way down, and has no coyote time then", async () => {
    const { add, run, walker, feet } = await level({ coyoteTime: 0.1 });
    const lift = add("kinematic", 0, 2, box(200, 4), { oneWay: {} }).body;
    run(3);
    lift.setVelocityY(150);
    run(5);
    walker.dropThrough();
    run(2);
    expect(walker.canJump).toBe(false);
    run(40);
    expect(feet() - lift.positionY).toBeGreaterThan(100);
  });

  it("stays on solid ground, able to jump, when asked to drop through it", async () => {
    const { floor, run, walker } = await level();
    floor();
    run(3);
    walker.dropThrough();
    expect([walker.grounded, walker.canJump]).toEqual([true, true]);
  });

  it("jumps as high above a rising lift as above a floor", async () => {
    const { add, run, walker, feet } = await level({ jumpSpeed: 490 });
    const lift = add("kinematic", 0, 10, box(100, 20)).body;
    run(3);
    lift.setVelocityY(-400);
    run(5);
    walker.jump();
    const gaps = Array.from({ length: 50 }, () => (run(), lift.positionY - 10 - feet()));
    expect(Math.abs(Math.max(...gaps) - 123)).toBeLessThan(8);
  });

  it("does not cut a spring's launch that came in the middle of a jump", async () => {
    const { floor, run, walker, body } = await level();
    floor();
    run(2);
    walker.jump();
    run(3);
    body.setVelocityY(-900);
    walker.cutJump();
    expect(walker.velocity.y).toBe(-900);
  });

  it("rewinds on a moving platform, with a jump buffered and a crate ahead", async () => {
    const { add, floor, run, walker, entity, expectRewinds } = await level(
      { jumpBuffer: 0.3, coyoteTime: 0.1 },
      0,
      -80,
    );
    floor();
    add("kinematic", 0, -50, box(100, 10), { oneWay: {} }).body.setVelocityX(30);
    add("dynamic", 190, -20, box(40));
    entity.add(script({ fixedUpdate: () => walker.move(90) }));
    run(6);
    walker.jump(250);
    expectRewinds(150);
  });
});

it("refuses a body that is not kinematic, and bad options", async () => {
  const { add } = await lab();
  const { entity } = add("dynamic", 0, 0, box(10));
  expect(() => entity.add(new CharacterController())).toThrow(/"dynamic".*kinematic body/);
  expect(entity.has(CharacterController)).toBe(false);
  expect(() => new CharacterController({ maxSlope: 45 })).toThrow(/radians/);
  expect(() => new CharacterController({ coyoteTime: NaN })).toThrow(/coyoteTime/);
});

it.each([
  ["skin", NaN],
  ["skin", 0],
  ["snapDistance", undefined],
  ["maxFallSpeed", -1],
  ["maxSlope", 45],
])("refuses %s = %s set in play before it reaches Rapier, naming the entity", async (name, value) => {
  const { add, floor, run } = await lab();
  floor();
  const { entity, body } = add("kinematic", 0, -20, box(20, 40));
  const walker = entity.add(new CharacterController());
  walker.move(60);
  walker[name] = value;
  expect(() => run()).toThrow(new RegExp(`"kinematic": ${name} must`));
  expect(body.positionX).toBe(0);
});
