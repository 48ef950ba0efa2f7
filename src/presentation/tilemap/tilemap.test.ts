import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { advanceFrames, createTestEngine, Entity, Scene, Transform } from "reprise";
import { ColliderComponent, PhysicsPlugin, PhysicsWorldKey, RigidBodyComponent } from "reprise/physics";
import { checkpoint, checksum, restore } from "reprise/rewind";
import { loadGame, saveGame } from "reprise/save";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { Grid } from "./data/grid.js";
import {
  extractCollisionShapes,
  getPropertyArray,
  ldtkLevel,
  readTileGid,
  tiledMap,
  TilemapCollider,
  TilemapComponent,
  TilemapPlugin,
  toPhysicsColliders,
  validateTiledMap,
} from "./index.js";
import { cells, mapOf, project, things, tiles } from "./maps.fixture.js";

const FLIP_X = 0x80000000;
const folder = mkdtempSync(join(tmpdir(), "reprise-maps-"));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;

class Box extends Entity {
  setup({ x, y }) {
    this.add(new Transform({ position: { x, y } }));
    this.add(new RigidBodyComponent({ type: "dynamic", fixedRotation: true }));
    this.add(new ColliderComponent({ shape: { type: "box", width: 6, height: 6 }, friction: 0 }));
  }
}

/** Plays a map file with no renderer, and none of its images. */
async function play(json, { handle = tiledMap, solid, position } = {}) {
  const path = `map ${++files}.json`;
  writeFileSync(join(folder, path), JSON.stringify(json));
  const source = handle(path);
  class Level extends Scene {
    name = "level";
    preload = [source];
    onEnter() {
      const entity = this.spawn("map", { key: "map" });
      entity.add(new Transform({ position }));
      entity.add(new TilemapComponent({ source }));
      if (!solid) return;
      entity.add(new RigidBodyComponent({ type: "static" }));
      entity.add(new TilemapCollider({ tileLayer: "Ground", friction: 0, ...solid }));
    }
  }
  const start = async () => {
    const engine = await createTestEngine({ seed: 1 }, [new TilemapPlugin(), new PhysicsPlugin()]);
    engine.assets.base = folder;
    onTestFinished(() => engine.destroy());
    return engine;
  };
  const engine = await start();
  const scene = new Level();
  await engine.scenes.push(scene);
  const entity = scene.findByKey("map");
  const outlines = () =>
    JSON.parse(entity.get(TilemapCollider)._parts).map(({ shape }) =>
      shape.vertices.map(({ x, y }) => `${x},${y}`).join(" "),
    );
  return { engine, scene, start, outlines, path, map: entity.get(TilemapComponent), types: { Level, Box } };
}

describe("tiles", () => {
  it("are found by world position, through the transform and the layer's offset, without flip bits", async () => {
    const json = mapOf([tiles("Ground", [[1, FLIP_X + 2]]), tiles("Top", [[3, 0]], { offsetx: 4 })]);
    const { map } = await play(json, { position: { x: 100, y: 0 } });
    expect([99, 101, 105, 113].map((x) => map.getTileAt(x, 1))).toEqual([null, 1, 3, 2]);
    expect(map.getTileAt(105, 1, "Ground")).toBe(1);
    expect(readTileGid(map.getTile(1, 0, "Ground"))).toMatchObject({ id: 2, flippedHorizontally: true });
    expect([map.widthPx, map.heightPx, map.cellToWorld(1, 0).x]).toEqual([16, 8, 112]);
  });

  it("of an infinite map may lie at negative cells, far apart", async () => {
    const chunks = [-16, 1e6].map((x) => ({ x, y: -2, width: 2, height: 1, data: [0, 4] }));
    const json = mapOf([{ type: "tilelayer", name: "Ground", chunks }], { infinite: true });
    const { map, outlines } = await play(json, { solid: {} });
    expect([-15, 1e6 + 1, 0].map((column) => map.getTile(column, -2, "Ground"))).toEqual([4, 4, null]);
    expect(outlines()).toHaveLength(2);
  });

  it("have one cell at each centre and one place in the painting order, in every orientation", () => {
    const shapes = fc.record({
      orientation: fc.constantFrom("orthogonal", "isometric", "staggered", "hexagonal", "oblique"),
      staggerAxis: fc.constantFrom("x", "y"),
      staggerIndex: fc.constantFrom("odd", "even"),
    });
    const index = fc.integer({ min: -40, max: 40 });
    const holds = fc.property(shapes, index, index, (shape, column, row) => {
      const grid = new Grid({
        ...shape,
        width: 9,
        height: 7,
        tileWidth: 32,
        tileHeight: 16,
        hexSideLength: 8,
        skew: { x: 6, y: 2 },
      });
      const { x, y } = grid.centerOf(column, row);
      for (const cell of [
        grid.cellAt(x, y),
        grid.cellIn(grid.lineOf({ column, row }), grid.slotOf({ column, row })),
      ])
        expect(`${cell.column},${cell.row}`).toBe(`${column},${row}`);
    });
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });

  it("refuse a bad change by name, and then none is made", async () => {
    const { map } = await play(mapOf([tiles("Ground", [[1, 1]])]));
    const after = (bad) => () =>
      map.setTiles("Ground", [
        { column: 0, row: 0, gid: 2 },
        { column: 1, row: 0, ...bad },
      ]);
    expect(after({ gid: 9 })).toThrow(/tile 9 is in no tileset/);
    expect(after({ column: 2 })).toThrow(/column/);
    expect(after({ value: 1 })).toThrow(/not an IntGrid/);
    expect(() => map.getTileAt(0, 0, "Grund")).toThrow(/"Grund".*"Ground"/);
    expect(() => map.getTileAt(NaN, 0)).toThrow(/getTileAt: x/);
    expect(() => new TilemapComponent({ mapKey: "absent" }).data).toThrow(/"absent".*preload/);
    expect(map.getTile(0, 0, "Ground")).toBe(1);
  });
});

describe("colliders", () => {
  const polygon = [
    { x: 0, y: 8 },
    { x: 8, y: 0 },
    { x: 8, y: 8 },
  ];
  const shaped = (id, shape, type) => ({ id, type, objectgroup: things([shape]) });
  const tilesets = [cells({ tiles: [shaped(1, { polygon }), shaped(2, { width: 8, height: 4 }, "plank")] })];

  it("merge full cells, flipped slopes and part cells into one outline", async () => {
    const json = mapOf(
      [
        tiles("Ground", [
          [2, 1, FLIP_X + 2, 0],
          [1, 1, 1, 3],
        ]),
      ],
      { tilesets },
    );
    expect((await play(json, { solid: {} })).outlines()).toEqual([
      "0,8 8,0 16,0 24,8 32,8 32,12 24,12 24,16 0,16 0,8",
    ]);
    expect((await play(json, { solid: { only: ["plank"], oneWay: true } })).outlines()).toEqual([
      "24,8 32,8",
    ]);
  });

  it("lay the shapes of an isometric tileset on the cell under a tall tile", async () => {
    const grid = { orientation: "isometric", width: 8, height: 4 };
    const json = mapOf([tiles("Ground", [[1]])], {
      orientation: "isometric",
      tileheight: 4,
      tilesets: [cells({ grid, tiles: [shaped(0, { width: 4, height: 4 })] })],
    });
    expect((await play(json, { solid: {} })).outlines()).toEqual(["0,2 4,0 8,2 4,4 0,2"]);
  });

  it("let a box slide down a slope and along a tiled floor without catching or hopping", async () => {
    const rows = [[FLIP_X + 2, ...Array(99).fill(0)], Array(100).fill(1)];
    const { engine, scene } = await play(mapOf([tiles("Ground", rows)], { tilesets }), { solid: {} });
    const body = scene.spawn(Box, { x: 4, y: -3 }).get(RigidBodyComponent);
    advanceFrames(engine, 40);
    expect(body.positionX).toBeGreaterThan(12);
    body.setVelocityX(200);
    for (let frame = 0; frame < 180; frame++) {
      advanceFrames(engine, 1);
      expect(body.velocityX).toBeCloseTo(200, 0);
      expect(Math.abs(body.positionY - 5)).toBeLessThan(0.3);
    }
  });

  it("let a box fall through one dug cell after another", async () => {
    const { engine, scene, map } = await play(mapOf([tiles("Ground", Array(5).fill([1, 1, 1]))]), {
      solid: {},
    });
    const body = scene.spawn(Box, { x: 12, y: -4 }).get(RigidBodyComponent);
    for (let row = 0; row < 4; row++) {
      map.setTile(1, row, "Ground", null);
      advanceFrames(engine, 30);
      expect(body.positionY).toBeCloseTo(8 * row + 5, 0);
    }
  });

  it("after any changes are those of a file that was saved so", async () => {
    const gids = fc.array(fc.constantFrom(0, 0, 1, 1, 2, FLIP_X + 2, 3), { minLength: 16, maxLength: 16 });
    const square = (data) =>
      mapOf([{ type: "tilelayer", name: "Ground", width: 4, height: 4, data }], { tilesets });
    const holds = fc.asyncProperty(gids, gids, async (before, after) => {
      const edited = await play(square(before), { solid: {} });
      edited.map.setTiles(
        "Ground",
        after.map((gid, i) => ({ column: i % 4, row: i >> 2, gid })),
      );
      expect(edited.outlines()).toEqual((await play(square(after), { solid: {} })).outlines());
    });
    await fc.assert(holds, { seed: 1, numRuns: 20 });
  });

  it("follow a change at once, which rewinds and saves without the map's own cells", async () => {
    const json = mapOf([tiles("Ground", Array(300).fill(Array(300).fill(1)))]);
    const { engine, scene, map, start, types } = await play(json, { solid: {} });
    const body = scene.spawn(Box, { x: 20, y: -4 }).get(RigidBodyComponent);
    const depth = () =>
      scene
        .use(PhysicsWorldKey)
        .raycast({ x: 20, y: -0.01 }, { x: 0, y: 1 }, 99, { excludeEntity: body.entity }).point.y;
    const dig = () => {
      map.setTileAt(20, 1, "Ground", null);
      expect(depth()).toBeCloseTo(8);
      advanceFrames(engine, 30);
      return checksum(engine);
    };
    advanceFrames(engine, 10);
    const before = checkpoint(engine);
    const sum = dig();
    expect(body.positionY).toBeCloseTo(5, 0);
    restore(engine, before);
    expect([map.getTile(2, 0, "Ground"), Math.round(depth()) + 0]).toEqual([1, 0]);
    expect(dig()).toBe(sum);

    const saved = JSON.stringify(saveGame(engine, { types }));
    expect(saved.length).toBeLessThan(30_000);
    const other = await start();
    await loadGame(other, JSON.parse(saved), { types });
    for (const each of [engine, other]) {
      each.scenes.active.findByKey("map").get(TilemapComponent).setTile(2, 1, "Ground", null);
      advanceFrames(each, 30);
    }
    expect(checksum(other)).toBe(checksum(engine));
  });
});

describe("objects", () => {
  const size = { width: 8, height: 4 };

  it("have their top left as origin, with the layer's offset, whatever a tile's alignment and rotation", () => {
    const objects = [
      { gid: 1, x: 8, y: 8, ...size },
      { gid: 1, x: 8, y: 8, rotation: 90, ...size },
    ];
    const corners = (more) =>
      new TilemapComponent({ map: mapOf([things(objects, { offsetx: 100 })], more) })
        .getAllObjects()
        .map(({ x, y }) => [Math.round(x), Math.round(y)]);
    expect(corners()).toEqual([
      [108, 4],
      [112, 8],
    ]);
    expect(corners({ tilesets: [cells({ objectalignment: "center" })] })[0]).toEqual([104, 6]);
    expect(corners({ orientation: "isometric" })[0]).toEqual([112, 4]);
  });

  it("are grouped, keyed, resolved and spawned by class", async () => {
    const properties = [
      { name: "to[1]", type: "object", value: 3 },
      { name: "to[0]", type: "object", value: 2 },
    ];
    const json = mapOf([
      things([{ type: "Box", x: 5, properties }, { name: "exit" }, { type: "constructor" }]),
    ]);
    const { map, scene, path } = await play(json, { position: { x: 10, y: 0 } });
    expect(Object.keys(map.getObjects("Things"))).toEqual(["Box", "exit", "constructor"]);
    expect(map.getObjectGroups().map((group) => group.class)).toEqual(["Box", undefined, "constructor"]);
    expect(getPropertyArray(map.findObject(1), "to")).toEqual([2, 3]);
    expect(map.resolveRefArray(map.findObject(1), "to")[0]).toBe(map.findObjectByName("exit"));
    expect(map.spawnObjects({ Box })).toHaveLength(1);
    expect(scene.findByKey(`${path}#object:1`).get(Transform).position.x).toBe(15);
    expect(() => new TilemapComponent({ map: json }).forEachObject("Things", () => {})).toThrow(/keyPrefix/);
  });

  it("give collision shapes, which become centred parts", () => {
    const line = [
      { x: 0, y: 0 },
      { x: 4, y: 0 },
      { x: 0, y: 4 },
    ];
    const shapes = extractCollisionShapes(
      mapOf([
        things([
          { ...size, rotation: 90 },
          { ellipse: true, width: 4, height: 4 },
          { ellipse: true, ...size },
          { capsule: true, ...size },
          { polygon: line },
          { polyline: line },
          { point: true },
        ]),
      ]),
    );
    expect(shapes.map((shape) => `${shape.type} ${shape.vertices?.length ?? ""}`.trim())).toEqual([
      "rect",
      "circle",
      "polygon 24",
      "capsule",
      "polyline 4",
      "polyline 3",
    ]);
    const [box, circle, , capsule] = toPhysicsColliders(shapes);
    expect(box).toMatchObject({
      offset: { x: expect.closeTo(-2), y: expect.closeTo(4) },
      rotation: Math.PI / 2,
    });
    expect(circle).toEqual({ shape: { type: "circle", radius: 2 }, offset: { x: 2, y: 2 } });
    expect(capsule.shape).toEqual({ type: "capsule", halfHeight: 2, radius: 2, axis: "x" });
  });
});

it("gives an LDtk level the same tiles, colliders, objects and references", async () => {
  const { map, outlines, path } = await play(project, {
    handle: (file) => ldtkLevel(file, "Cave"),
    solid: { except: ["water"] },
  });
  expect([map.getTileAt(9, 1), map.getValueAt(17, 1, "Ground")]).toEqual([2, 2]);
  expect(outlines()).toEqual(["0,0 16,0 16,8 0,8 0,0"]);
  map.setTile(0, 0, "Ground", null);
  expect(outlines()).toEqual(["8,0 16,0 16,8 8,8 8,0"]);
  const door = map.findObject("door");
  expect(door).toMatchObject({ class: "Door", x: 8, y: -4 });
  expect(map.objectKey(door)).toBe(`${path}#level:Cave#object:door`);
  expect(map.resolveRefArray(door, "keys")).toEqual([map.findObjectByName("brass")]);
  expect(map.getProperty(door, "exit")).toEqual({ x: 20, y: 4 });
});

it("validates a map by its real faults alone", () => {
  expect(validateTiledMap(mapOf([tiles("Ground", [[1]])], { orientation: "hexagonal" }))).toEqual([]);
  expect(validateTiledMap(mapOf([tiles("Ground", [[99]])]))).toMatchObject([
    { code: "unknown-tile", layer: "Ground", severity: "error" },
  ]);
  const external = mapOf([tiles("Ground", [[1]])], { tilesets: [{ firstgid: 1, source: "a.tsx" }] });
  expect(validateTiledMap(external)[0].code).toBe("unresolved-tileset");
});
