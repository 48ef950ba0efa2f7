import { COLUMNS } from "./terrain.js";
import { PARALLAX } from "./tiled.js";

const VALUES = { "#": "ground", "=": "plank", "^": "spikes", "?": "block" };

/** A project of one level in LDtk's JSON. Its ground is an IntGrid with a layer of tiles over it. */
export function ldtkFiles({ name, title, width, height, objects, at }, { tiles, image, layers }) {
  let lastId = 0;
  const uid = () => ++lastId;
  const iid = () => `00000000-0000-4000-8000-${String(uid()).padStart(12, "0")}`;
  const tileset = (identifier, relPath, pxWid, pxHei, tileGridSize, more) => ({
    identifier,
    uid: uid(),
    relPath,
    pxWid,
    pxHei,
    tileGridSize,
    __cWid: pxWid / tileGridSize,
    __cHei: pxHei / tileGridSize,
    spacing: 0,
    padding: 0,
    tags: [],
    enumTags: [],
    customData: [],
    ...more,
  });
  const fieldDef = (identifier, __type) => ({
    identifier,
    __type,
    type: `F_${__type}`,
    uid: uid(),
    isArray: false,
    canBeNull: false,
  });
  const field = (def, value) => ({
    __identifier: def.identifier,
    __type: def.__type,
    __value: value,
    defUid: def.uid,
    realEditorValues: [{ id: `V_${def.__type}`, params: [value] }],
  });

  const kinds = {
    identifier: "Kind",
    uid: uid(),
    tags: [],
    values: ["block", "spikes"].map((id) => ({ id, color: 0 })),
  };
  const enumTags = kinds.values.map(({ id }) => ({
    enumValueId: id,
    tileIds: [tiles.findIndex(({ kind }) => kind === id)],
  }));
  const terrain = tileset("Terrain", `${name}-tiles.png`, image.width, image.height, 16, {
    tagsSourceEnumUid: kinds.uid,
    enumTags,
  });
  const backdrops = PARALLAX.map((_, i) =>
    tileset(`Backdrop_${i + 1}`, `${name}-backdrop-${i + 1}.png`, 256, 256, 256),
  );
  const entities = [...new Map(objects.map((object) => [object.kind, object])).values()].map(
    ({ kind, properties }) => ({
      identifier: kind,
      uid: uid(),
      width: 16,
      height: 16,
      pivotX: 0,
      pivotY: 0,
      color: "#FFD04A",
      tags: [],
      fieldDefs: Object.keys(properties).map((key) => fieldDef(key, "Int")),
    }),
  );

  const [levelId, layerDefs, layerInstances] = [uid(), [], []];
  /** LDtk lists layers from the front, so each goes before those added so far. */
  const addLayer = (identifier, type, set, definition, content) => {
    const gridSize = set?.tileGridSize ?? 16;
    const def = {
      identifier,
      __type: type,
      type,
      uid: uid(),
      gridSize,
      displayOpacity: 1,
      pxOffsetX: 0,
      pxOffsetY: 0,
      parallaxFactorX: 0,
      parallaxFactorY: 0,
      parallaxScaling: false,
      tilesetDefUid: set?.uid ?? null,
      intGridValues: [],
      autoRuleGroups: [],
      ...definition,
    };
    layerDefs.unshift(def);
    layerInstances.unshift({
      __identifier: identifier,
      __type: type,
      __cWid: Math.ceil((width * 16) / gridSize),
      __cHei: (height * 16) / gridSize,
      __gridSize: gridSize,
      __opacity: 1,
      __pxTotalOffsetX: 0,
      __pxTotalOffsetY: 0,
      __tilesetDefUid: def.tilesetDefUid,
      __tilesetRelPath: set?.relPath ?? null,
      iid: iid(),
      levelId,
      layerDefUid: def.uid,
      pxOffsetX: 0,
      pxOffsetY: 0,
      visible: true,
      intGridCsv: [],
      autoLayerTiles: [],
      gridTiles: [],
      entityInstances: [],
      ...content,
    });
  };
  backdrops.forEach((set, i) => {
    const gridTiles = Array.from({ length: Math.ceil(width / 16) }, (_, x) => ({
      px: [x * 256, 0],
      src: [0, 0],
      f: 0,
      t: 0,
      d: [x],
      a: 1,
    }));
    addLayer(set.identifier, "Tiles", set, { parallaxFactorX: 1 - PARALLAX[i] }, { gridTiles });
  });
  const corner = (index, columns) => [(index % columns) * 16, Math.floor(index / columns) * 16];
  const intGridValues = Object.values(VALUES).map((identifier, i) => ({
    value: i + 1,
    identifier,
    color: "#5B5396",
    groupUid: 0,
  }));
  const intGridCsv = layers.Ground.map(
    (_, i) => Object.keys(VALUES).indexOf(at(i % width, Math.floor(i / width))) + 1,
  );
  addLayer("Solid", "IntGrid", undefined, { intGridValues }, { intGridCsv });
  for (const [identifier, gids] of Object.entries(layers)) {
    const gridTiles = gids.flatMap((gid, i) =>
      gid ? { px: corner(i, width), src: corner(gid - 1, COLUMNS), f: 0, t: gid - 1, d: [i], a: 1 } : [],
    );
    addLayer(identifier, "Tiles", terrain, {}, { gridTiles });
  }
  const entityInstances = objects.map(({ kind, column, row, properties }) => {
    const def = entities.find((each) => each.identifier === kind);
    return {
      __identifier: kind,
      __grid: [column, row],
      __pivot: [0, 0],
      __tags: [],
      iid: iid(),
      width: 16,
      height: 16,
      defUid: def.uid,
      px: [column * 16, row * 16],
      fieldInstances: def.fieldDefs.map((each) => field(each, properties[each.identifier])),
    };
  });
  addLayer("Things", "Entities", undefined, {}, { entityInstances });

  const titleDef = fieldDef("title", "String");
  const level = {
    identifier: "Cavern",
    iid: iid(),
    uid: levelId,
    worldX: 0,
    worldY: 0,
    worldDepth: 0,
    pxWid: width * 16,
    pxHei: height * 16,
    __bgColor: "#141230",
    __neighbours: [],
    fieldInstances: [field(titleDef, title)],
    layerInstances,
  };
  const project = {
    __header__: {
      fileType: "LDtk Project JSON",
      app: "LDtk",
      schema: "https://ldtk.io/files/JSON_SCHEMA.json",
    },
    iid: iid(),
    jsonVersion: "1.5.3",
    nextUid: lastId + 1,
    worldLayout: "Free",
    defaultGridSize: 16,
    bgColor: "#141230",
    externalLevels: false,
    toc: [],
    worlds: [],
    defs: {
      layers: layerDefs,
      entities,
      tilesets: [terrain, ...backdrops],
      enums: [kinds],
      externalEnums: [],
      levelFields: [titleDef],
    },
    levels: [level],
  };
  return { [`${name}.ldtk`]: `${JSON.stringify(project)}\n` };
}
