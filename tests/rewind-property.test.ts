import fc from "fast-check";
import { expect, it } from "vitest";
import { Component, createTestEngine, Entity, RandomKey, Scene, Transform } from "../src/core/index.js";
import { InputManagerKey, InputPlugin } from "../src/gameplay/input/index.js";
import {
  CharacterController,
  ColliderComponent,
  PhysicsPlugin,
  PhysicsWorldKey,
  RigidBodyComponent,
} from "../src/gameplay/physics/index.js";
import { checkpoint, checksum, restore } from "../src/history/rewind/index.js";

const ACTIONS = ["left", "right", "jump", "fire"];

function embody(entity, type, position, collider) {
  entity.add(new Transform({ position }));
  entity.add(new RigidBodyComponent({ type }));
  return entity.add(new ColliderComponent(collider));
}

/** State of every awkward kind. */
class Ledger extends Component {
  alive = new Set();
  splitsBySize = new Map();
  heat = new Float32Array(8);
  marks = {};
  ring = { next: undefined, turn: 0 };
  splits = 0;

  onAdd() {
    this.ring.next = this.ring;
  }

  noteSplit(rock, impulse) {
    this.splits++;
    this.alive.delete(rock);
    this.splitsBySize.set(rock.size, (this.splitsBySize.get(rock.size) ?? 0) + 1);
    this.heat[rock.id % 8] += impulse;
    this.ring = this.ring.next = { next: this.ring.next, turn: this.splits };
    const key = `mark${rock.id % 5}`;
    for (const holder of [this.marks, this]) {
      if (key in holder) delete holder[key];
      else holder[key] = rock;
    }
  }
}

/** Splits in two, inside its collision handler, when it hits something hard. */
class Rock extends Entity {
  setup({ x, y, size }) {
    const { ledger } = this.scene;
    const random = this.scene.use(RandomKey);
    this.size = size;
    ledger.alive.add(this);
    const shape =
      size % 8 ? { type: "box", width: size, height: size } : { type: "circle", radius: size / 2 };
    embody(this, "dynamic", { x, y }, { shape }).onCollision(({ started, contactImpulse = 0 }) => {
      const body = this.get(RigidBodyComponent);
      if (!started || contactImpulse < body.getMass() * 120) return;
      ledger.noteSplit(this, contactImpulse);
      this.destroy();
      if (size <= 12) return;
      const [a, b] = [-1, 1].map((side) =>
        this.scene
          .spawn(Rock, { x: body.positionX + (side * size) / 2, y: body.positionY - 8, size: size - 4 })
          .get(RigidBodyComponent),
      );
      this.scene.use(PhysicsWorldKey).addJoint(a, b, { type: "rope", length: 50 });
    });
    this.get(RigidBodyComponent).setVelocity({ x: random.range(-200, 200), y: random.range(-150, 300) });
  }
}

class Pilot extends Component {
  input = this.service(InputManagerKey);
  walker = this.sibling(CharacterController);

  fixedUpdate() {
    this.walker.move(this.input.getAxis("left", "right") * 200);
    if (this.input.isJustPressed("jump")) this.walker.jump();
  }

  update() {
    const { x, y } = this.entity.get(Transform).position;
    if (this.input.isJustPressed("fire") && this.scene.ledger.alive.size < 8) {
      this.scene.spawn(Rock, { x, y: y - 50, size: 20 });
    }
  }
}

class Quarry extends Scene {
  name = "quarry";

  onEnter() {
    this.ledger = this.spawn("ledger").add(new Ledger());
    const vertices = [
      [-150, -300],
      [-150, 0],
      [40, 0],
      [150, -40],
      [150, -300],
    ].map(([x, y]) => ({ x, y }));
    embody(this.spawn("pit"), "static", { x: 0, y: 0 }, { shape: { type: "polyline", vertices } });
    embody(
      this.spawn("shelf"),
      "static",
      { x: -90, y: -70 },
      { shape: { type: "box", width: 80, height: 6 }, oneWay: {} },
    );
    const hero = this.spawn("hero");
    embody(hero, "kinematic", { x: 0, y: -20 }, { shape: { type: "capsule", halfHeight: 8, radius: 8 } });
    hero.add(new CharacterController({ coyoteTime: 0.1, jumpBuffer: 0.1 }));
    hero.add(new Pilot());
    for (const x of [-30, 60]) this.spawn(Rock, { x, y: -60, size: 20 });
  }
}

async function start(seed) {
  const actions = Object.fromEntries(ACTIONS.map((action, i) => [action, [`Digit${i}`]]));
  const engine = await createTestEngine({ seed }, [new InputPlugin({ actions }), new PhysicsPlugin()]);
  const scene = new Quarry();
  await engine.scenes.push(scene);
  const input = engine.context.resolve(InputManagerKey);

  /** The frame as the game itself would describe it, so that the checksum is not its own only witness. */
  function look() {
    const { alive, splitsBySize, heat, marks, ring } = scene.ledger;
    const poses = [...scene.getEntities()].map((each) => [each.id, each.tryGet(Transform)?.position]);
    const kept = [
      [...alive].map(({ id }) => id),
      [...splitsBySize],
      [...heat],
      Object.keys(marks),
      ring.next.turn,
    ];
    return `${checksum(engine)} ${JSON.stringify([poses, kept])}`;
  }

  function play({ held, dtMs }) {
    ACTIONS.forEach((action, i) => input.setActionHeld(action, (held & (1 << i)) !== 0));
    engine.loop.tick(dtMs);
    return look();
  }

  return { engine, scene, look, play };
}

const FRAMES = 70;
const frames = fc.array(fc.record({ held: fc.nat(15), dtMs: fc.constantFrom(1000 / 60, 1000 / 144, 40) }), {
  minLength: FRAMES,
  maxLength: FRAMES,
});
const jumps = fc.array(fc.record({ to: fc.nat(FRAMES), length: fc.nat(15), strays: fc.boolean() }), {
  minLength: 6,
  maxLength: 6,
});

it("gives the same frames after restores to random earlier and later checkpoints", async () => {
  let splits = 0;
  const property = fc.asyncProperty(fc.nat(), frames, jumps, async (seed, script, visits) => {
    const { engine, scene, look, play } = await start(seed);
    const saved = [checkpoint(engine)];
    const seen = [look()];
    for (const frame of script) {
      seen.push(play(frame));
      saved.push(checkpoint(engine));
    }
    splits += scene.ledger.splits;
    for (const { to, length, strays } of visits) {
      restore(engine, saved[to]);
      expect(look()).toBe(seen[to]);
      expect(script.slice(to, to + length).map(play)).toEqual(seen.slice(to + 1, to + 1 + length));
      // A future that never was must leave no trace either.
      if (strays) script.slice(0, 5).forEach(play);
    }
    engine.destroy();
  });
  await fc.assert(property, { seed: 20, numRuns: 8, endOnFailure: true });
  expect(splits).toBeGreaterThan(40);
});

it("keeps two engines equal when they are stepped in turn, and one of them rolls back", async () => {
  const [a, b] = [await start(7), await start(7)];
  for (const frame of fc.sample(frames, { seed: 3, numRuns: 3 }).flat()) {
    const before = checkpoint(b.engine);
    b.play({ ...frame, held: ~frame.held });
    const expected = a.play(frame);
    restore(b.engine, before);
    expect(b.play(frame)).toBe(expected);
  }
  expect(a.scene.ledger.splits).toBeGreaterThan(5);
  for (const { engine } of [a, b]) engine.destroy();
});
