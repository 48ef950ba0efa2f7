import { describe, expect, it } from "vitest";
import { advanceFrames, Component, createTestEngine, Entity, RandomKey, Scene, Transform } from "reprise";
import { checkpoint, checksum, restore } from "reprise/rewind";

class Wander extends Component {
  transform = this.sibling(Transform);
  helper = { count: 0 };

  update(dt) {
    this.helper.count++;
    this.transform.translate(this.use(RandomKey).float() * dt, 0);
    if (this.use(RandomKey).float() < 0.05) {
      this.scene.spawn(Walker);
      this.entity.destroy();
    }
  }
}

class Walker extends Entity {
  setup() {
    this.add(new Transform());
    this.add(new Wander());
    this.spawnChild("hat").add(new Transform({ position: { x: 0, y: -4 } }));
  }
}

class Field extends Scene {
  name = "field";
  onEnter() {
    for (let i = 0; i < 5; i++) this.spawn(Walker);
  }
}

describe("checkpoint and restore", () => {
  it("gives the same frames after a restore", async () => {
    const engine = await createTestEngine({ seed: 1 });
    await engine.scenes.push(new Field());
    advanceFrames(engine, 20);
    const saved = checkpoint(engine);
    const run = () => Array.from({ length: 60 }, () => (advanceFrames(engine, 1), checksum(engine)));
    const first = run();
    restore(engine, saved);
    expect(run()).toEqual(first);
    expect(new Set(first).size).toBe(60);
  });
});
