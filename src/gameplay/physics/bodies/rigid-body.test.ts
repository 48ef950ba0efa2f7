import { describe, expect, it } from "vitest";
import { createMockEntity, Phase, SceneTimeKey, Scene, Transform, Vec2Buffer } from "../../../core/index.js";
import { kernelOf } from "../../../core/internal.js";
import { checksum } from "../../../history/rewind/index.js";
import { ColliderComponent, PhysicsWorldKey, PhysicsWorldManagerKey, RigidBodyComponent } from "../index.js";
import { box, circle, lab, script, WEIGHTLESS } from "../physics.fixture.js";

describe("a dynamic body", () => {
  it("falls in pixels per second squared, whatever a metre is", async () => {
    for (const pixelsPerMeter of [10, 50]) {
      const { add, run } = await lab({ pixelsPerMeter });
      const { body } = add("dynamic", 100, 0, circle(10));
      const half = add("dynamic", 200, 0, circle(10), {}, { gravityScale: 0.5 }).body;
      run(60);
      expect(body.velocityY).toBeCloseTo(980, 1);
      expect(half.getVelocityInto(new Vec2Buffer()).y).toBeCloseTo(490, 1);
      expect(Math.abs(body.positionY - 490)).toBeLessThan(3);
      expect(body.positionX).toBe(100);
    }
  });

  it("changes velocity by impulse over mass, at once", async () => {
    const { add } = await lab();
    const { body } = add("dynamic", 0, 0, box(100, 50), { density: 2 });
    body.applyImpulse({ x: 120, y: -160 });
    expect([body.getMass(), body.velocityX, body.velocityY, body.speed, body.speedSquared]).toEqual([
      4, 30, -40, 50, 2500,
    ]);
  });

  it.each([1, 0.25, 3])("feels a force for as long as it is applied, at time scale %d", async (scale) => {
    const { add, run, scene } = await lab(WEIGHTLESS);
    const { body } = add("dynamic", 0, 0, box(100, 50));
    scene.timeScale = scale;
    for (let i = 0; i < 60 / scale; i++) {
      body.applyForce({ x: 100, y: 0 });
      body.applyTorque(1);
      run();
    }
    run(30);
    expect(body.velocityX).toBeCloseTo(50, 1);
    expect(body.getAngularVelocity()).toBeCloseTo(1.2, 1);
  });

  it("obeys locks and damping set before it is added", async () => {
    const { scene, run } = await lab();
    const body = new RigidBodyComponent({ type: "static" });
    body.setType("dynamic");
    body.setEnabledTranslations(true, false);
    body.lockRotations(true);
    body.setLinearDamping(1);
    const entity = scene.spawn();
    for (const part of [new Transform(), body, new ColliderComponent({ shape: box(10) })]) entity.add(part);
    body.setVelocity({ x: 100, y: 100 });
    body.setAngularVelocity(3);
    run(60);
    expect([body.positionY, body.rotation]).toEqual([0, 0]);
    expect(body.velocityX).toBeCloseTo(37, 0);
  });

  it("never tunnels through a static, nor with ccd through a kinematic", async () => {
    for (const [type, ccd] of [
      ["static", false],
      ["kinematic", true],
    ]) {
      const { add, run } = await lab(WEIGHTLESS);
      add(type, 310, 0, box(2, 200));
      const { body } = add("dynamic", 0, 0, circle(3), {}, { ccd });
      body.setVelocityX(12000);
      run(10);
      expect(body.positionX).toBeLessThan(310);
    }
  });

  it("leaves the rotation alone without syncRotation", async () => {
    const { add, run } = await lab();
    const { body, transform } = add("dynamic", 0, 0, box(10), {}, { syncRotation: false });
    transform.rotation = 2;
    body.setAngularVelocity(1);
    run(30);
    expect(transform.rotation).toBe(2);
    expect(body.rotation).toBeCloseTo(0.5, 2);
  });

  it("keeps its world pose under a moving parent", async () => {
    const { add, run } = await lab(WEIGHTLESS);
    const child = add("dynamic", 100, 0, box(10));
    const parent = add("dynamic", 0, 0, box(10));
    parent.entity.addChild("child", child.entity);
    parent.body.setVelocityY(300);
    run(10, 144);
    expect(child.transform.worldPosition.y).toBeCloseTo(0, 6);
  });
});

describe("a Transform write", () => {
  it("is lost on a dynamic body, ignored by a static one and a kinematic one's next target", async () => {
    const { add, run } = await lab(WEIGHTLESS);
    const all = ["dynamic", "static", "kinematic"].map((type, i) => add(type, 0, i * 100, box(10)));
    for (const { transform } of all) transform.translate(30, 0);
    run();
    expect(all.map(({ body }) => body.positionX)).toEqual([0, 0, 30]);
    expect(all.map(({ transform }) => transform.position.x)).toEqual([0, 30, 30]);
    expect(all[2].body.velocityX).toBeCloseTo(1800);
  });

  it.each(["update", "fixedUpdate"])(
    "from %s moves a kinematic body at full speed at any display rate",
    async (hook) => {
      for (const hz of [20, 60, 144]) {
        const { add, run } = await lab();
        const { entity, transform, body } = add("kinematic", 0, 0, box(200, 10));
        const rider = add("dynamic", 0, -10, box(10), { friction: 2 }).body;
        entity.add(script({ [hook]: (dt) => transform.translate(60 * dt, 0) }));
        run(hz * 2, hz);
        expect(Math.abs(body.positionX - 120)).toBeLessThan(3.1);
        expect(rider.positionX).toBeGreaterThan(hook === "update" && hz === 20 ? 0 : 100);
      }
    },
  );

  it("teleports on activation, with velocity and forces gone", async () => {
    const { add, run, world } = await lab(WEIGHTLESS);
    const { entity, transform, body } = add("dynamic", 0, 0, box(10));
    body.setVelocityX(50);
    body.applyForce({ x: 50, y: 0 });
    entity.setActive(false);
    expect([world.bodyCount, world.queryRadius({ x: 0, y: 0 }, 50)]).toEqual([0, []]);
    transform.setPosition(70, 80);
    entity.setActive(true);
    run(3);
    expect([body.positionX, body.positionY, body.speed]).toEqual([70, 80, 0]);
  });

  it("on a parent carries a kinematic child along", async () => {
    const { add, run } = await lab();
    const parent = add("dynamic", 0, 0, box(10));
    const child = add("kinematic", 30, 0, box(10), { sensor: true });
    parent.entity.addChild("blade", child.entity);
    run(29);
    const before = parent.body.positionY;
    run();
    expect([child.body.positionX, child.body.positionY, child.transform.position.y]).toEqual([30, before, 0]);
  });
});

it.each(["dynamic", "static", "kinematic"])("teleports a %s body, for queries too", async (type) => {
  const { add, run, world } = await lab(WEIGHTLESS);
  const { entity, body, transform } = add(type, 0, 0, box(100, 10));
  run(2);
  body.setPosition(300, 200);
  body.setRotation(Math.PI / 2);
  for (let i = 0; i < 2; i++, run()) {
    expect([body.positionX, transform.position.y, transform.rotation]).toEqual([300, 200, Math.PI / 2]);
    expect(world.queryRadius({ x: 300, y: 245 }, 1)).toEqual([entity]);
    expect(world.queryRadius({ x: 0, y: 0 }, 1)).toEqual([]);
  }
});

it("changes type with zero velocity and everything else kept", async () => {
  const { add, run, floor } = await lab();
  floor();
  const { body } = add("dynamic", 0, -200, box(20), {}, { gravityScale: 2 });
  run(10);
  const { position } = body;
  for (const type of ["static", "kinematic"]) {
    body.setType(type);
    run(10);
    expect([body.position, body.speed, body.type]).toEqual([position, 0, type]);
  }
  body.setType("dynamic");
  run(120);
  expect(body.gravityScale).toBe(2);
  expect(body.positionY).toBeCloseTo(-10, 0);
});

describe("time", () => {
  it("gives the same jump on the same step at 20, 60, 144 and 360 Hz, smooth on each", async () => {
    const runs = [];
    for (const hz of [20, 60, 144, 360]) {
      const { add, run, floor } = await lab();
      floor();
      const { entity, body, transform } = add("dynamic", 0, -10, box(20));
      const steps = [];
      const shown = [];
      entity.add(
        script({
          fixedUpdate: () => steps.push(transform.position.y),
          update: () => shown.push(transform.position.x),
        }),
      );
      body.setVelocity({ x: 120, y: -600 });
      run(hz * 2, hz);
      runs.push(steps.slice(0, 119));
      for (let i = Math.ceil(hz / 20); i < hz; i++) expect(shown[i + 1] - shown[i]).toBeCloseTo(120 / hz, 2);
    }
    for (const steps of runs) expect(steps).toEqual(runs[0]);
  });

  it.each([0.1, 0.5, 4])("follows one trajectory at time scale %d", async (scale) => {
    const fall = async (timeScale) => {
      const { add, run, scene, world } = await lab();
      const { body } = add("dynamic", 0, 0, box(20));
      scene.timeScale = timeScale;
      run(40 / timeScale);
      return [body.positionY, world.elapsed];
    };
    expect(await fall(scale)).toEqual(await fall(1));
  });

  it("stands still in a freeze and under another scene, which has a world of its own", async () => {
    const { add, run, scene, engine, world } = await lab();
    const { body, transform } = add("dynamic", 0, 0, box(20));
    run(25, 144);
    const before = [body.positionY, transform.position.y];
    const freeze = scene.use(SceneTimeKey).freezeFor(10);
    run(20, 144);
    expect([body.positionY, transform.position.y]).toEqual(before);
    freeze.release();
    const menu = new (class extends Scene {
      name = "menu";
    })();
    await engine.scenes.push(menu);
    run(20);
    expect([body.positionY, transform.position.y]).toEqual(before);
    expect(menu.use(PhysicsWorldKey)).not.toBe(world);
    await engine.scenes.pop();
    expect(
      engine.context
        .resolve(PhysicsWorldManagerKey)
        .getAllWorlds()
        .map(([each]) => each),
    ).toEqual([scene]);
  });

  it("draws at a driver's own fraction without changing the checksum", async () => {
    const { add, run, engine } = await lab(WEIGHTLESS);
    const { body, transform } = add("dynamic", 0, 0, box(20));
    const { frames, scheduler } = kernelOf(engine);
    let drawn;
    scheduler.add({
      phase: Phase.Render,
      priority: 0,
      enabled: true,
      _register() {},
      update: () => (drawn = transform.position.x),
    });
    body.setVelocityX(600);
    run(2);
    const before = checksum(engine);
    frames.viewAlpha = 0.25;
    frames.present(4);
    expect(drawn).toBeCloseTo(12.5, 3);
    expect(checksum(engine)).toBe(before);
    run();
    expect(drawn).toBeCloseTo(22.5, 3);
    expect(transform.position.x).toBeCloseTo(20, 3);
  });
});

it("refuses bad numbers before they reach Rapier, naming the entity", async () => {
  const { add, run } = await lab(WEIGHTLESS);
  const { body } = add("dynamic", 5, 6, box(20));
  expect(() => body.setPosition(1, NaN)).toThrow(/setPosition on "dynamic": y .*NaN/);
  expect(() => body.setPosition(1e30, 0)).toThrow(/"dynamic": x must be between/);
  expect(() => body.setVelocity({ x: 9, y: Infinity })).toThrow(/"dynamic": velocity.y/);
  expect(() => body.applyImpulse(undefined)).toThrow(/impulse.x/);
  expect(() => body.setType("fixed")).toThrow(/"static"/);
  expect(() => new RigidBodyComponent({ linearDamping: -1 })).toThrow(/linearDamping/);
  run();
  expect([body.positionX, body.positionY]).toEqual([5, 6]);
});

it("says what a body is missing", async () => {
  const { scene } = await lab();
  expect(() => scene.spawn("ghost").add(new RigidBodyComponent())).toThrow(/"ghost".*no Transform/);
  const { entity } = createMockEntity();
  entity.add(new Transform());
  expect(() => entity.add(new RigidBodyComponent())).toThrow(/PhysicsPlugin/);
});

it.each([
  ["static", "is teleported", ({ body }) => body.setPosition(500, 5)],
  ["kinematic", "is teleported", ({ body }) => body.setPosition(500, 5)],
  ["kinematic", "sinks", ({ body }) => body.setVelocityY(200)],
  ["static", "is destroyed", ({ entity }) => entity.destroy()],
  ["static", "becomes dynamic", ({ body }) => body.setType("dynamic")],
  ["static", "stops being solid", ({ collider }) => collider.setContactFilter(() => false)],
])("wakes a sleeping stack when the %s body under it %s", async (type, _, change) => {
  const { add, run } = await lab();
  const shelf = add(type, 0, 5, box(100, 10));
  const top = [-10, -30].map((y) => add("dynamic", 0, y, box(20)).body)[1];
  run(150);
  expect(top.isSleeping).toBe(true);
  change(shelf);
  run(40);
  expect(top.positionY).toBeGreaterThan(50);
});
