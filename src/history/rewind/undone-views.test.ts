import { describe, expect, it } from "vitest";
import { advanceFrames, Component, defineEvent, Entity, Transform, transient } from "reprise";
import { checkpoint, checksum, restore, RewindKey, RewindPlugin } from "reprise/rewind";
import { UISurface } from "reprise/ui";
import { kernelOf } from "../../core/internal.js";
import { Empty, spawnWith, startGame } from "./game.fixture.js";

const Ring = defineEvent("undone-views:ring");

class Label extends Entity {
  static transient = true;
  setup() {
    this.add(new Transform());
    this.spawnChild("shadow");
  }
}

/** Plays a script of steps by frame, and expects `look` to see the same after restores and seeks in any order. */
async function expectRewinds(script) {
  const seenBy = [];
  for (const way of ["restore", "seek"]) {
    const plugins = way === "seek" ? [new RewindPlugin({ checkpointEvery: 4 })] : [];
    const { engine, scene } = await startGame({ scene: new Empty(), plugins });
    const hero = scene.spawn("hero");
    const { steps, look } = script({ engine, scene, hero });
    spawnWith(scene, { update: () => steps[engine.loop.frameCount]?.() });
    const frames = Array.from({ length: 10 }, () => {
      const kept = { saved: checkpoint(engine), seen: [look(), checksum(engine)] };
      advanceFrames(engine, 1);
      return kept;
    });
    for (const frame of [4, 1, 8, 5, 0, 7, 3, 2, 8, 6]) {
      if (way === "seek") engine.context.resolve(RewindKey).seek(frame);
      else restore(engine, frames[frame].saved);
      kernelOf(engine).frames.present(0);
      expect([way, frame, look(), checksum(engine)]).toEqual([way, frame, ...frames[frame].seen]);
      if (way === "seek") continue;
      advanceFrames(engine, 1);
      expect([frame, look(), checksum(engine)]).toEqual([frame, ...frames[frame + 1].seen]);
    }
    engine.destroy();
    seenBy.push(frames.map(({ seen }) => seen[0]).join(""));
  }
  return seenBy[0];
}

describe("what simulated code did to something transient", () => {
  let calls = 0;
  const hear = () => transient(() => void calls++);
  const count = (emit) => () => ((calls = 0), emit(), calls);

  it("is undone for a listener added with on", async () => {
    const seen = await expectRewinds(({ scene, hero }) => {
      const ear = spawnWith(scene, { off: undefined });
      const steps = { 3: () => (ear.off = hero.on(Ring, hear())), 7: () => ear.off() };
      return { steps, look: count(() => hero.emit(Ring)) };
    });
    expect(seen).toBe("0001111000");
  });

  it("is undone for a view that keeps the function which ends its listener", async () => {
    class Bubble extends Component {
      static transient = true;
      onAdd() {
        this.off = this.entity.on(Ring, hear());
      }
      onDestroy() {
        this.off();
      }
    }
    const seen = await expectRewinds(({ hero }) => {
      const steps = { 3: () => hero.add(new Bubble()), 7: () => hero.remove(Bubble) };
      return { steps, look: count(() => hero.emit(Ring)) };
    });
    expect(seen).toBe("0001111000");
  });

  it("is undone for bus.clear()", async () => {
    const seen = await expectRewinds(({ engine, scene }) => {
      const ear = spawnWith(scene, {});
      engine.events.on("ring", hear());
      ear.listenBus("ring", hear());
      const steps = { 4: () => engine.events.clear("ring"), 7: () => ear.destroy() };
      return { steps, look: count(() => engine.events.emit("ring")) };
    });
    expect(seen).toBe("2222000000");
  });

  it("is undone for a surface that was added to a living entity and removed", async () => {
    const seen = await expectRewinds(({ hero }) => ({
      steps: { 2: () => hero.add(new UISurface()).text("!"), 6: () => hero.remove(UISurface) },
      look: () =>
        hero.getAll(UISurface).filter((each) => each.effectiveEnabled && !each.root.destroyed).length,
    }));
    expect(seen).toBe("0011110000");
  });

  it("is undone for a child that was spawned and destroyed", async () => {
    const seen = await expectRewinds(({ scene, hero }) => ({
      steps: { 2: () => hero.spawnChild("tag", Label), 6: () => hero.getChild("tag").destroy() },
      look: () => scene.findEntities().filter((each) => each.id < 0).length + hero.children.size,
    }));
    expect(seen).toBe("0033330000");
  });

  it("is undone for a late transient(), with what was added after it", async () => {
    class Glow extends Component {}
    const seen = await expectRewinds(({ scene, hero }) => {
      hero.add(new Transform());
      return {
        steps: { 3: () => transient(hero), 5: () => hero.add(new Glow()) },
        look: () =>
          hero.isActive && scene.entities.has(hero) ? hero.getAll().length + (hero.id < 0 ? 2 : 0) : 0,
      };
    });
    expect(seen).toBe("1113344444");
  });

  it("is undone for a late transient() of a plain object", async () => {
    const seen = await expectRewinds(({ scene }) => {
      const { trail } = spawnWith(scene, { trail: { length: 0 } });
      const steps = { 1: () => trail.length++, 2: () => trail.length++, 3: () => transient(trail) };
      return { steps, look: () => 0 };
    });
    expect(seen).toHaveLength(10);
  });

  it("ends what it parked exactly once, when the engine ends", async () => {
    const log = [];
    class Glow extends Component {
      static transient = true;
      onAdd = () => log.push("add");
      onDestroy = () => log.push("end");
    }
    await expectRewinds(({ hero }) => ({
      steps: {
        2: () => [hero.add(new Glow()), hero.spawnChild("tag", Label).add(new Glow())],
        6: () => [hero.remove(Glow), hero.getChild("tag").destroy()],
      },
      look: () => Number(hero.has(Glow)),
    }));
    expect(log.filter((each) => each === "end")).toHaveLength(log.length / 2);
  });
});

it("puts a revived entity's transient child where the entity is", async () => {
  const { engine, scene } = await startGame({ scene: new Empty(), plugins: [new RewindPlugin()] });
  const imp = spawnWith(scene, { update: () => engine.loop.frameCount === 5 && imp.destroy() }).entity;
  imp.add(new Transform({ position: { x: 500, y: 0 } }));
  const place = imp.spawnChild("puppet", Label).get(Transform);
  advanceFrames(engine, 8);
  void place.worldPosition;
  engine.context.resolve(RewindKey).seek(3);
  expect(place.worldPosition.x).toBe(500);
});

it("runs a component's later cleanups when one throws", async () => {
  const { scene } = await startGame({ scene: new Empty() });
  const ear = spawnWith(scene, {});
  let calls = 0;
  ear.addCleanup(() => JSON.parse("{"));
  ear.listenScene(Ring, () => calls++);
  expect(() => ear.destroy()).toThrow(SyntaxError);
  scene.emit(Ring);
  expect(calls).toBe(0);
});
