/** The renderer's test image as a tileset: red, green, blue, yellow, then magenta, cyan, white, grey. */
export const cells = (more = {}) => ({
  firstgid: 1,
  name: "cells",
  tilewidth: 8,
  tileheight: 8,
  image: "cells.png",
  imagewidth: 32,
  imageheight: 16,
  ...more,
});

/** A tile layer from rows of gids. */
export const tiles = (name, rows, more = {}) => ({
  type: "tilelayer",
  name,
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
});

export const things = (objects, more = {}) => ({
  type: "objectgroup",
  name: "Things",
  objects: objects.map((object, i) => ({ id: i + 1, x: 0, y: 0, ...object })),
  ...more,
});

export const mapOf = (layers, more = {}) => ({
  type: "map",
  width: layers[0].width ?? 4,
  height: layers[0].height ?? 4,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [cells()],
  layers,
  ...more,
});

const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });
const grid = { __cWid: 3, __cHei: 1, __gridSize: 8 };
const entity = { width: 8, height: 12, __pivot: [0.5, 1] };

/** An LDtk project whose second level has an IntGrid with stacked tiles, and two entities. */
export const project = {
  jsonVersion: "1.5.3",
  defs: {
    tilesets: [{ uid: 1, identifier: "Cells", relPath: "cells.png", pxWid: 32, pxHei: 16, tileGridSize: 8 }],
    layers: [
      {
        uid: 2,
        intGridValues: [
          { value: 1, identifier: "wall" },
          { value: 2, identifier: "water" },
        ],
      },
    ],
    entities: [],
  },
  levels: [
    { identifier: "Empty", pxWid: 8, pxHei: 8, layerInstances: [] },
    {
      identifier: "Cave",
      pxWid: 24,
      pxHei: 8,
      layerInstances: [
        {
          ...grid,
          __identifier: "Things",
          __type: "Entities",
          entityInstances: [
            {
              ...entity,
              __identifier: "Door",
              iid: "door",
              px: [12, 8],
              fieldInstances: [
                field("keys", "Array<EntityRef>", [{ entityIid: "key" }]),
                field("exit", "Point", { cx: 2, cy: 0 }),
              ],
            },
            {
              ...entity,
              __identifier: "Key",
              iid: "key",
              px: [4, 8],
              fieldInstances: [field("name", "String", "brass")],
            },
          ],
        },
        {
          ...grid,
          __identifier: "Ground",
          __type: "IntGrid",
          layerDefUid: 2,
          __tilesetDefUid: 1,
          intGridCsv: [1, 1, 2],
          autoLayerTiles: [
            { px: [0, 0], src: [0, 0], t: 0 },
            { px: [8, 0], src: [0, 0], t: 0 },
            { px: [8, 0], src: [8, 0], t: 1 },
            { px: [16, 0], src: [16, 0], t: 2, a: 0.5 },
          ],
        },
      ],
    },
  ],
};
