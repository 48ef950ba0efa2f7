import { describe, expect, it, vi } from "vitest";
import { advanceFrames, Component, createRandomService, createTestEngine, globalRandom } from "reprise";
import { RandomKey, Scene, transient } from "reprise";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { shapes } from "../src/core/state/shapes.fixture.js";

class Holder extends Component {
  frame = 0;

  constructor(held, step) {
    super();
    this.held = held;
    this.step = step;
  }

  update() {
    this.step?.(this.held, ++this.frame);
  }
}

class Room extends Scene {
  name = "room";
}

/** A game whose one component holds `held`, and calls `step` with it each frame. */
async function gameHolding(held, step?) {
  const engine = await createTestEngine({ seed: 1 });
  const room = new Room();
  await engine.scenes.push(room);
  return { engine, holder: room.spawn("holder").add(new Holder(held, step)) };
}

describe.each(Object.entries(shapes))("a rewound %s", (_kind, { make, change }) => {
  it("gives the same frames again, even after a reset", async () => {
    const source = make();
    const { engine } = await gameHolding(source, change);
    advanceFrames(engine, 5);
    const saved = checkpoint(engine);
    const run = () =>
      Array.from({ length: 10 }, () => (advanceFrames(engine, 1), [source.serialize(), checksum(engine)]));
    const first = run();
    restore(engine, saved);
    expect(run()).toEqual(first);
    source.reset();
    restore(engine, saved);
    expect(run()).toEqual(first);
  });

  it("notifies when a restore changes it, backward or forward, and only then", async () => {
    const source = make();
    const { engine } = await gameHolding(source);
    const initial = source.serialize();
    const before = checkpoint(engine);
    const heard = [];
    source.subscribe(() => heard.push(source.serialize()));
    change(source, 1);
    const changed = source.serialize();
    const after = checkpoint(engine);
    for (const saved of [after, before, before, after, after]) restore(engine, saved);
    expect(heard).toEqual([changed, initial, changed]);
  });

  it("does not bring back a subscriber that has left", async () => {
    const source = make();
    const { engine } = await gameHolding(source);
    const listener = vi.fn();
    const stop = source.subscribe(listener);
    const saved = checkpoint(engine);
    stop();
    restore(engine, saved);
    change(source, 1);
    expect(listener).not.toHaveBeenCalled();
  });

  it("counts in the checksum by its content, and not by who watches", async () => {
    const source = make();
    const { engine } = await gameHolding(source);
    const unwatched = checksum(engine);
    source.subscribe(() => {});
    source.serialize();
    expect(checksum(engine)).toBe(unwatched);
    change(source, 1);
    expect(checksum(engine)).not.toBe(unwatched);
  });

  it("is left alone when it is transient", async () => {
    const source = transient(make());
    const { engine } = await gameHolding(source);
    const saved = checkpoint(engine);
    change(source, 1);
    const changed = source.serialize();
    restore(engine, saved);
    expect(source.serialize()).toEqual(changed);
  });
});

it("rewinds a list's keys and its next id", async () => {
  const list = shapes.list.make();
  const { engine } = await gameHolding(list);
  const saved = checkpoint(engine);
  list.update(1, { name: "chart" });
  list.add({ name: "key" });
  restore(engine, saved);
  expect(["map", "chart", "key"].map(list.findId)).toEqual([1, undefined, undefined]);
  expect(list.add({ name: "key" })).toBe(2);
});

describe("a rewound random stream", () => {
  const rolls = (random) => [random.float(), random.int(1, 1e6), random.shuffle([1, 2, 3, 4, 5])];

  it("repeats its rolls, whether it is the scene's or the game's own", async () => {
    const { engine, holder } = await gameHolding(createRandomService());
    const streams = [holder.held, holder.use(RandomKey)];
    streams.forEach(rolls);
    const saved = checkpoint(engine);
    const first = streams.map(rolls);
    engine.sceneRandom.setSeed(99);
    restore(engine, saved);
    expect(streams.map(rolls)).toEqual(first);
  });

  it("is never globalRandom, even in a simulated field", async () => {
    const { engine } = await gameHolding(globalRandom);
    const [saved, sum] = [checkpoint(engine), checksum(engine)];
    const first = rolls(globalRandom);
    expect(checksum(engine)).toBe(sum);
    restore(engine, saved);
    expect(rolls(globalRandom)).not.toEqual(first);
  });
});
