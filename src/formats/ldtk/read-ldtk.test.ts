import { describe, expect, it } from "vitest";
import { bytesOf, folderOf, refusal } from "../files.fixture.js";
import { readLdtkLevel, readLdtkProject } from "./index.js";

const defs = {
  tilesets: [
    {
      uid: 1,
      identifier: "Cave",
      relPath: "..\\art\\cave.png",
      pxWid: 32,
      pxHei: 16,
      tileGridSize: 8,
      enumTags: [{ enumValueId: "Solid", tileIds: [5] }],
      customData: [{ tileId: 5, data: "slippery" }],
    },
  ],
  layers: [
    {
      uid: 2,
      autoTilesetDefUid: 1,
      parallaxFactorX: 0.5,
      intGridValues: [{ identifier: "wall", color: "#102030" }],
    },
  ],
  entities: [{ uid: 3, width: 8, height: 12, pivotX: 0.5, pivotY: 1 }],
};
const layer = (more) => ({
  __identifier: "Ground",
  __type: "Tiles",
  __cWid: 2,
  __cHei: 1,
  __gridSize: 8,
  layerDefUid: 2,
  ...more,
});
const level = (identifier, layerInstances = [], more = {}) => ({
  identifier,
  iid: `id-${identifier}`,
  pxWid: 16,
  pxHei: 8,
  layerInstances,
  ...more,
});
const external = (name) => level(name, null, { externalRelPath: `game\\${name}.ldtkl` });
const read = (more, files = {}) =>
  readLdtkProject(bytesOf({ defs, ...more }), "maps/game.ldtk", folderOf(files));
const readLayer = async (more) =>
  (await read({ levels: [level("One", [layer(more)])] })).worlds[0].levels[0].layers[0];
const tile = { px: [8, 0], src: [8, 8], t: 5 };

describe("projects", () => {
  const worlds = [
    { identifier: "Over", levels: [external("One"), level("Two")] },
    { identifier: "Under", levels: [external("Deep"), level("Two")] },
  ];
  const background = {
    bgRelPath: "sky.png",
    __bgPos: { topLeftPx: [1, 2], scale: [2, 2], cropRect: [0, 0, 8, 4] },
  };
  const files = {
    "maps/game/One.ldtkl": level("One", [layer({})], background),
    "maps/game/Deep.ldtkl": level("Deep"),
  };

  it("have worlds with external levels, whose paths are relative to the project", async () => {
    const project = await read({ levels: [], worlds }, files);
    expect(project.worlds.map((world) => `${world.name}: ${world.levels.map((each) => each.name)}`)).toEqual([
      "Over: One,Two",
      "Under: Deep,Two",
    ]);
    expect(project.worlds[0].levels[0]).toMatchObject({
      layers: [{ name: "Ground" }],
      background: { image: "maps/sky.png", position: { x: 1, y: 2 } },
    });
    expect(project.tilesets).toMatchObject([
      {
        image: "art/cave.png",
        columns: 4,
        tileCount: 8,
        tiles: { 5: { tags: ["Solid"], data: "slippery" } },
      },
    ]);
  });

  it("lay the levels of a linear world end to end", async () => {
    const project = await read({
      worldLayout: "LinearHorizontal",
      levels: ["A", "B"].map((name) => level(name, [], { worldX: -1 })),
    });
    expect(project.worlds[0].levels.map((each) => each.worldX)).toEqual([0, 16]);
  });

  it.each(["Deep", "Under/Deep", "id-Deep", 2])(
    "give the level %s without fetching another",
    async (which) => {
      const folder = folderOf(files);
      expect(
        (await readLdtkLevel(bytesOf({ defs, worlds }), "maps/game.ldtk", folder, which)).level.name,
      ).toBe("Deep");
      expect(folder.asked).toEqual(["maps/game/Deep.ldtkl"]);
    },
  );

  it.each([
    ["Nine", /no level "Nine"\. Name one of these: Over\/One, Over\/Two, Under\/Deep/],
    ["Two", /more than one level is called "Two"\. Name one of these: Over\/Two, Under\/Two/],
  ])("list the choices when %s names no single level", async (which, message) => {
    expect(
      (await refusal(() => readLdtkLevel(bytesOf({ defs, worlds }), "a", folderOf(), which))).message,
    ).toMatch(message);
  });

  it("name an external level that is missing", async () => {
    const error = await refusal(() => read({ levels: [external("One")] }));
    expect(error.message).toMatch(
      /^maps\/game\.ldtk, level "One": the external level "maps\/game\/One\.ldtkl" cannot be read/,
    );
  });
});

describe("layers", () => {
  it("come back to front", async () => {
    const project = await read({
      levels: [
        level(
          "One",
          ["Front", "Back"].map((name) => layer({ __identifier: name })),
        ),
      ],
    });
    expect(project.worlds[0].levels[0].layers.map((each) => each.name)).toEqual(["Back", "Front"]);
  });

  it("keep stacked and flipped tiles, and work out the ids that early versions left out", async () => {
    const { tiles } = await readLayer({
      autoLayerTiles: [
        { ...tile, f: 1, a: 0.5 },
        { ...tile, t: undefined, f: 2 },
      ],
    });
    const placed = { x: 8, y: 0, id: 5, sourceX: 8, sourceY: 8 };
    expect(tiles).toEqual([
      { ...placed, flipX: true, flipY: false, alpha: 0.5 },
      { ...placed, flipX: false, flipY: true, alpha: 1 },
    ]);
  });

  it.each([{ intGridCsv: [0, 1] }, { intGrid: [{ coordId: 1, v: 0 }] }])(
    "read an IntGrid saved as %j",
    async (grid) => {
      expect(await readLayer({ __type: "IntGrid", ...grid })).toMatchObject({
        intGrid: Int32Array.of(0, 1),
        intGridValues: [{ value: 1, name: "wall", color: 0x102030 }],
        parallaxFactor: { x: 0.5, y: 0 },
      });
    },
  );

  it.each([
    [{ gridTiles: [tile], __tilesetDefUid: 9 }, /tileset \(uid 9\) is not in the project/],
    [{ gridTiles: [{ ...tile, t: 8 }] }, /id 8, which is in no tileset/],
    [{ __type: "IntGrid", intGridCsv: [1] }, /wrong length: 1 cells, where 2 by 1 needs 2/],
    [{ __type: "IntGrid", __cWid: 1e5, __cHei: 1e5 }, /too large/],
  ])("give the file, level, layer and cause of %j", async (fault, cause) => {
    const { message } = await refusal(() => readLayer(fault));
    expect(message).toMatch(/^maps\/game\.ldtk, level "One", layer "Ground": /);
    expect(message).toMatch(cause);
  });
});

describe("entities", () => {
  const bat = (fields) => ({
    __identifier: "Bat",
    iid: "bat",
    defUid: 3,
    px: [4, 8],
    fieldInstances: fields.map(([__type, __value]) => ({ __identifier: "it", __type, __value })),
  });
  const reference = { entityIid: "bat", layerIid: "a", levelIid: "b", worldIid: "c" };

  it("take the size and pivot that early versions left out from their definition", async () => {
    expect((await readLayer({ entityInstances: [bat([])] })).entities).toMatchObject([
      { name: "Bat", x: 4, y: 8, width: 8, height: 12, pivot: { x: 0.5, y: 1 } },
    ]);
  });

  it.each([
    ["Int", 3, { type: "Int", value: 3 }],
    ["String", null, { value: null }],
    ["FilePath", "..\\a.ogg", { value: "a.ogg" }],
    ["Array<Point>", [{ cx: 1, cy: 2 }, null], { type: "Point", value: [{ x: 1, y: 2 }, null] }],
    ["Array<LocalEnum.Item>", ["Key"], { type: "Enum", enumName: "Item", value: ["Key"] }],
    [
      "Tile",
      { tilesetUid: 1, x: 8, y: 0, w: 8, h: 16 },
      { value: { tilesetUid: 1, x: 8, width: 8, height: 16 } },
    ],
    ["EntityRef", reference, { value: reference }],
  ])("have fields of type %s", async (type, value, field) => {
    expect((await readLayer({ entityInstances: [bat([[type, value]])] })).entities[0].fields).toMatchObject([
      field,
    ]);
  });

  it("are warned of a reference to an entity that is gone", async () => {
    const entity = bat([
      ["EntityRef", reference],
      ["Array<EntityRef>", [{ ...reference, entityIid: "gone" }]],
    ]);
    const { warnings } = await read({ levels: [level("One", [layer({ entityInstances: [entity] })])] });
    expect(warnings).toMatchObject([{ code: "unresolved-reference", level: "One", layer: "Ground" }]);
  });
});
