import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  createMockScene,
  createTestEngine,
  EngineKey,
  Scene,
  Transform,
  transient,
} from "../../core/index.js";
import { checkpoint, checksum, restore } from "../../history/rewind/index.js";
import { LightingPlugin, LightingWorldKey, LightOccluder, LightSource } from "./index.js";

const BOX = { type: "box", width: 20, height: 20 };
const CIRCLE = { type: "circle", radius: 10 };

function room(options = {}, pose = {}) {
  const { scene } = createMockScene();
  const put = (component, x, y, more = {}) => {
    const entity = scene.spawn();
    entity.add(new Transform({ position: { x, y }, ...more }));
    return entity.add(component);
  };
  const world = scene.use(LightingWorldKey);
  world.setAmbient(0);
  const light = put(new LightSource({ radius: 200, ...options }), 0, 0, pose);
  return { scene, world, light, put, wall: (shape, ...place) => put(new LightOccluder({ shape }), ...place) };
}

describe("levelAt", () => {
  it("is ambient plus a linear falloff, capped at 1, whatever the colour and scale", () => {
    const { world } = room({ color: 0x000080 }, { scale: { x: 3, y: 3 } });
    world.setAmbient(0.25);
    expect([0, 100, 300].map((x) => world.levelAt(x, 0))).toEqual([1, 0.75, 0.25]);
  });

  it("follows a cone about the world rotation", () => {
    const { world, light } = room({ cone: { angle: 2 } }, { rotation: Math.PI });
    const at = (angle) => world.levelAt(-100 * Math.cos(angle), 100 * Math.sin(angle));
    expect([0.99, -0.99, 1.01].map(at)).toEqual([expect.closeTo(0.5), expect.closeTo(0.5), 0]);
    light.coneSoftness = 0.5;
    expect(at(0.75)).toBeCloseTo(0.25);
  });

  it.each([BOX, CIRCLE])(
    "is blocked by grazing a $type, but not by one that is off or around the light",
    (shape) => {
      const { world, light, wall } = room();
      wall(shape, 0, 0);
      const grazed = wall(shape, 50, 10);
      expect([world.levelAt(100, 0), world.levelAt(100, -1) > 0]).toEqual([0, true]);
      light.castShadows = false;
      expect(world.levelAt(100, 0)).toBe(0.5);
      light.castShadows = true;
      grazed.enabled = false;
      expect([world.levelAt(100, 0), world.occluders.size]).toEqual([0.5, 1]);
    },
  );

  it("sees the share of a wide lamp that point lamps along it would give", () => {
    const within = (min, max) => fc.integer({ min, max });
    const walls = fc.array(
      fc.tuple(fc.constantFrom(BOX, CIRCLE), within(25, 130), within(-35, 35), within(0, 30)),
      { maxLength: 3 },
    );
    const property = fc.property(walls, (list) => {
      const { world, light, wall } = room({ size: 60, radius: 1e6 });
      for (const [shape, x, y, turn] of list)
        wall(shape, x, y, { rotation: turn / 10, scale: { x: -1.5, y: 0.6 } });
      const soft = world.levelAt(100, 0);
      light.size = 0;
      let hard = 0;
      for (let y = -29.75; y < 30; y += 0.5) {
        light.entity.get(Transform).setPosition(0, y);
        hard += world.levelAt(100, 0) / 120;
      }
      expect(Math.abs(soft - hard)).toBeLessThan(0.03);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });

  it("fills a grid with cell centres, row by row", () => {
    const { world } = room();
    const grid = { x: 0, y: 0, cols: 2, rows: 2, cellWidth: 40, cellHeight: 10 };
    const centres = [
      [20, 5],
      [60, 5],
      [20, 15],
      [60, 15],
    ];
    expect(world.levelGridInto(Array(4), grid)).toEqual(centres.map(([x, y]) => world.levelAt(x, y)));
    expect(() => world.levelGridInto(Array(3), grid)).toThrow(RangeError);
  });

  it("is rewound, and reads nothing transient", () => {
    const { scene, world, light, put, wall } = room();
    const engine = scene.use(EngineKey);
    const [before, sum] = [checkpoint(engine), checksum(engine)];
    wall(BOX, 50, 0);
    world.setAmbient(0.1);
    light.enabled = false;
    restore(engine, before);
    expect([world.levelAt(100, 0), checksum(engine)]).toEqual([0.5, sum]);
    transient(put(new LightSource({ radius: 50 }), 100, 0));
    expect([world.levelAt(100, 0), world.sources.size]).toEqual([0.5, 2]);
  });

  it("draws a light once after a restore from before transient(light)", () => {
    const { scene, world, light } = room();
    const engine = scene.context.resolve(EngineKey);
    const before = checkpoint(engine);
    transient(light);
    restore(engine, before);
    expect(world._lamps()).toHaveLength(1);
  });
});

it("refuses a renderer that the plugin does not have", async () => {
  expect(() => new LightingPlugin({ renderers: { none: null } })).toThrow(/defaultRenderer.*"none"/);
  const engine = await createTestEngine({ logger: { output() {} } }, [new LightingPlugin()]);
  const scene = Object.assign(new (class extends Scene {})(), {
    name: "cave",
    lighting: { renderer: "soft" },
  });
  await expect(engine.scenes.push(scene)).rejects.toThrow(/"soft"/);
});
