import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  Component,
  Entity,
  EntityPool,
  makeEntityScopedQueue,
  makeGlobalScopedQueue,
  makeSceneScopedQueue,
  Phase,
  Process,
  ProcessComponent,
  Sequence,
  System,
  SystemSchedulerKey,
  TimerEntity,
  Tween,
} from "reprise";
import { Meter, Stage, timeWorld } from "./time.fixture.js";

const noting = (log, name) => new Process({ update: () => void log.push(name) });
class Member extends TimerEntity {
  onAcquire() {}
}

describe("the process systems", () => {
  it("run at priority 500, before the components of their phase", async () => {
    const { scene } = await timeWorld();
    const names = (phase) =>
      scene
        .use(SystemSchedulerKey)
        .getSystems(phase)
        .map((each) => `${each.constructor.name} ${each.priority}`);
    expect(names(Phase.Update)).toEqual(
      expect.arrayContaining(["ProcessSystem 500", "ComponentUpdateSystem 1000"]),
    );
    expect(names(Phase.FixedUpdate)).toContain("ProcessFixedUpdateSystem 500");
  });

  it("advance what a component schedules one pass later, and what an earlier system schedules at once", async () => {
    const { scene, entity, pc, tick } = await timeWorld();
    const [late, early] = [new Process(), new Process()];
    entity.add(
      new (class extends Component {
        update() {
          pc.run(late);
        }
      })(),
    );
    scene.use(SystemSchedulerKey).add(
      new (class extends System {
        phase = Phase.Update;
        update() {
          pc.run(early);
        }
      })(),
    );
    tick(1);
    expect([late.elapsed, early.elapsed]).toEqual([0, 1]);
  });

  it.each(["frame", "fixed"])("scale the %s clock by the system, the scene and the entity", async (clock) => {
    const { scene, entity, pc, system, time, frames } = await timeWorld();
    const meter = entity.add(new Meter());
    const all = [
      system.add(new Process(), { clock }),
      system.addForScene(scene, new Process(), { clock }),
      pc.run(new Process(), { clock }),
    ];
    system.timeScale = 2;
    time.scaleBy(3);
    entity.timeScale = 5;
    frames();
    expect([...all.map((each) => each.elapsed), meter[clock]].map((each) => Math.round(each * 60))).toEqual([
      2, 6, 30, 15,
    ]);
    expect(() => (system.timeScale = -1)).toThrow(/ProcessSystem.timeScale.* got -1/);
  });

  it.each(["frame", "fixed"])(
    "drain the global %s pool once per pass, whatever the scenes do",
    async (clock) => {
      const { engine, scene, system, frames, log } = await timeWorld();
      for (let i = 0; i < 2; i++) await engine.scenes.push(Object.assign(new Stage(), { pauseBelow: false }));
      scene.paused = true;
      system.add(noting(log, "global"), { clock });
      system.addForScene(scene, noting(log, "scene"), { clock });
      frames();
      expect(log).toEqual(["global"]);
    },
  );

  it("cancel a pool by tag on both clocks, and leave the other pools alone", async () => {
    const { scene, system } = await timeWorld();
    const make = (add) => [
      add(new Process({ tags: ["a"] })),
      add(new Process({ tags: ["a"] }), { clock: "fixed" }),
      add(new Process()),
    ];
    const all = [
      ...make((...args) => system.add(...args)),
      ...make((...args) => system.addForScene(scene, ...args)),
    ];
    const ended = () => all.map((each) => Number(each.completed)).join("");
    system.cancel("a");
    expect(ended()).toBe("110000");
    system.cancelForScene(scene, "a");
    expect(ended()).toBe("110110");
    expect(() => system.addForScene(new Stage(), new Process())).toThrow(
      /addForScene: expected a scene of this engine/,
    );
  });

  it("let nothing of a level's old run fire after a restart, and end the global pool with the engine", async () => {
    const { engine, scene, system, pc, tick, log } = await timeWorld();
    const box = { x: 0 };
    pc.run(Tween.to(box, "x", 10, 1));
    const timer = system.addForScene(
      scene,
      Process.delay(1, () => log.push("old")),
    );
    const global = system.add(new Process());
    tick(0.5);
    await engine.scenes.pop();
    await engine.scenes.push(scene);
    tick(1);
    expect([box.x, timer.completed, log, global.completed]).toEqual([5, true, [], false]);
    engine.destroy();
    expect(global.completed).toBe(true);
  });

  it("go on from where they were after a minute's pause", async () => {
    const { engine, pc, tick } = await timeWorld();
    const box = { x: 0, y: 0 };
    const wait = pc.run(Process.delay(2));
    pc.run(Tween.to(box, "x", 4, 4));
    pc.run(
      new Sequence()
        .wait(1.5)
        .then(Tween.to(box, "y", 1, 1))
        .build(),
    );
    tick(1);
    await engine.scenes.push(new Stage());
    tick(1, 60);
    await engine.scenes.pop();
    tick(0.75);
    expect([wait.elapsed, box]).toEqual([1.75, { x: 1.75, y: 0.25 }]);
  });

  it("visit what is spawned or acquired during a pass, and what wakes only if it comes later", async () => {
    const { scene, pc, frames, log } = await timeWorld();
    const pool = new EntityPool(scene, Member, { prewarm: 1 });
    const [middle, after] = [scene.spawn(TimerEntity), scene.spawn(TimerEntity)];
    const bare = scene.spawn();
    pc.run(noting(log, "before"));
    after.run(noting(log, "after"));
    for (const each of [pc.entity, after]) each.setActive(false);
    middle.run(
      Process.delay(0.01, () => {
        scene.spawn(TimerEntity).run(noting(log, "spawned"));
        pool.acquire().run(noting(log, "acquired"));
        bare.add(new ProcessComponent()).run(noting(log, "added"));
        for (const each of [pc.entity, after]) each.setActive(true);
      }),
    );
    frames();
    expect(log).toEqual(["after", "added", "spawned", "acquired"]);
  });

  it("keep the scene's order through any run of spawns, removals and pool cycles", async () => {
    const moves = fc.array(fc.tuple(fc.nat(6), fc.nat(30)), { maxLength: 80, size: "max" });
    const property = fc.asyncProperty(moves, async (steps) => {
      const { scene, entity, frames, log } = await timeWorld();
      const pool = new EntityPool(scene, Member);
      const note = (each) => makeEntityScopedQueue(each).run(noting(log, each.id));
      note(entity);
      for (const [move, pick] of [...steps, [6, 0]]) {
        const live = [...scene.getEntities()].filter((each) => each.isActive);
        const one = live[pick % live.length];
        if (move === 0) scene.spawn();
        else if (move === 1) note(scene.spawn());
        else if (move === 2) note(pool.acquire());
        else if (move === 3) one?.destroy();
        else if (move === 4 && one && !one.has(ProcessComponent)) note(one);
        else if (move === 5 && one && !one.isPooled) one.remove(ProcessComponent);
        else if (move === 6) {
          log.length = 0;
          frames();
          expect(log).toEqual(live.filter((each) => each.has(ProcessComponent)).map((each) => each.id));
        }
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 60 });
  });

  it.each(["frame", "fixed"])("wake the %s clock again after it has had nothing to do", async (clock) => {
    const { pc, frames } = await timeWorld();
    frames(3);
    const process = pc.run(Process.delay(0.01), { clock });
    frames();
    expect(process.completed).toBe(true);
  });

  it("do not look again at an entity that has no processes", async () => {
    const { scene, system, frames } = await timeWorld();
    const bystander = scene.spawn(class extends Entity {});
    frames();
    let looks = 0;
    Object.defineProperty(scene._entities.items, bystander._index, { get: () => (looks++, bystander) });
    system.update(1 / 60);
    expect(looks).toBe(0);
  });
});

describe("scoped queues", () => {
  const makers = {
    entity: ({ entity }, options) => makeEntityScopedQueue(entity, options),
    scene: ({ system, scene }, options) => makeSceneScopedQueue(system, scene, options),
    global: ({ system }, options) => makeGlobalScopedQueue(system, options),
  };

  it.each(Object.keys(makers))("a %s queue has one clock and cancels only its own", async (kind) => {
    const world = await timeWorld();
    const options = { clock: "fixed" };
    const [fixed, frame] = [makers[kind](world, options), makers[kind](world)];
    options.clock = "frame";
    const [first, second] = [fixed.run(new Process()), frame.run(new Process())];
    world.tick(0.02);
    fixed.cancelAll();
    expect([first.elapsed, first.completed, second.elapsed, second.completed]).toEqual([
      1 / 60,
      true,
      0.02,
      false,
    ]);
  });

  it("adds a ProcessComponent to an entity that has none", async () => {
    const entity = (await timeWorld()).scene.spawn();
    makeEntityScopedQueue(entity).run(new Process());
    expect(entity.get(ProcessComponent).count).toBe(1);
  });
});
