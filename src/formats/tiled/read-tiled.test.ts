import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { bytesOf, folderOf } from "../files.fixture.js";
import { flattenLayers, gidBits, readTiledMap, tiledMapFromJson, tilesetOf } from "./index.js";
import { groundJson, groundXml, mapJson, mapXml, packGids, read, thingsXml } from "./maps.fixture.js";
import { tilesetJson, tilesetXml, zstdFrame } from "./maps.fixture.js";

const objectsOf = async (xml, files = {}) => (await read(mapXml(thingsXml(xml)), files)).layers[0].objects;
const valuesOf = (owner) => Object.fromEntries(owner.properties.map(({ name, value }) => [name, value]));

describe("cells", () => {
  const gids = [1, 0, 0xf0000010, 0x80000002];
  const packings = [
    ["", packGids(gids)],
    ["zlib", deflateSync(packGids(gids))],
    ["gzip", gzipSync(packGids(gids))],
    ["zstd", zstdFrame([packGids(gids)])],
  ];

  it.each([
    [
      "XML elements",
      mapXml(groundXml(gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("\n"), "")),
    ],
    ["CSV", mapXml(groundXml(`\n${gids.join(",\n")}\n`))],
    ["CSV in CDATA", mapXml(groundXml(`<![CDATA[${gids}]]>`))],
    ["a JSON array", mapJson([groundJson(gids)])],
    ["a JSON array of signed numbers", mapJson([groundJson(gids.map((gid) => gid | 0))])],
    ...packings.flatMap(([compression, bytes]) => [
      [
        `XML base64 ${compression}`,
        mapXml(
          groundXml(`\n ${bytes.toString("base64")}\n`, `encoding="base64" compression="${compression}"`),
        ),
      ],
      [
        `JSON base64 ${compression}`,
        mapJson([groundJson(bytes.toString("base64"), { encoding: "base64", compression })]),
      ],
    ]),
  ])("read the same from %s, flip bits included", async (_, content) => {
    const map = await read(content);
    expect([...map.layers[0].chunks[0].gids]).toEqual(gids);
    expect(map).toEqual(tiledMapFromJson(mapJson([groundJson(gids)]), "maps/one.tmx"));
  });

  it.each([
    ["zlib", deflateSync],
    ["gzip", gzipSync],
  ])("come whole out of %s data that is unpacked in many slices", async (compression, pack) => {
    let seed = 1;
    const many = Uint32Array.from({ length: 300 * 300 }, () => (seed = (seed * 48271) % 2147483647) % 17);
    const layer = groundJson(pack(packGids(many)).toString("base64"), { encoding: "base64", compression });
    const map = await read(mapJson([layer], { width: 300, height: 300 }));
    expect(packGids(map.layers[0].chunks[0].gids).equals(packGids(many))).toBe(true);
  });

  it("come out of a frame that the zstd command packed", async () => {
    const layer = groundJson("KLUv/WQAAx0BANAAAAAAAQAAAAIAAAADAAAABAAAAAUAAAAGAAIA3X9W4ADGQneqAA==", {
      encoding: "base64",
      compression: "zstd",
    });
    const map = await read(mapJson([layer], { width: 16, height: 16 }));
    expect([...map.layers[0].chunks[0].gids]).toEqual(Array.from({ length: 256 }, (_, index) => index % 7));
  });

  it("stay sparse in an infinite map, whose layers may have no chunks", async () => {
    const chunks =
      '<chunk x="-16" y="-2" width="2" height="1">1,2</chunk><chunk x="900000" y="900000" width="1" height="1">3</chunk>';
    const { layers } = await read(
      mapXml(groundXml(chunks) + groundXml("\n"), 'width="2" height="2" infinite="1"'),
    );
    expect(layers[0].bounds).toEqual({ x: -16, y: -2, width: 900017, height: 900003 });
    expect(layers.map((layer) => layer.chunks.map((chunk) => [...chunk.gids]))).toEqual([[[1, 2], [3]], []]);
  });
});

describe("maps and layers", () => {
  it.each(["orthogonal", "isometric", "staggered", "hexagonal"])(
    "keeps the geometry of a map that is %s",
    async (orientation) => {
      const attributes = `width="2" height="2" orientation="${orientation}" staggeraxis="x" staggerindex="even" hexsidelength="4"`;
      expect(await read(mapXml("", attributes))).toMatchObject({
        orientation,
        staggerAxis: "x",
        staggerIndex: "even",
        hexSideLength: 4,
      });
    },
  );

  it("keeps layers in order, and folds groups into them", async () => {
    const look = 'opacity="0.5" offsetx="3" offsety="-1" parallaxx="0.5" tintcolor="#80ff8000"';
    const sky = `<imagelayer name="Sky" repeatx="1" ${look}><image source="../sky.png" trans="ff00ff"/></imagelayer>`;
    const xml = `${thingsXml("")}<group name="Far" visible="0" ${look}><group name="Air">${sky}</group></group>${groundXml("0,0,0,0")}`;
    const layers = flattenLayers((await read(mapXml(xml))).layers);
    expect(layers.map((layer) => layer.type)).toEqual(["objects", "image", "tiles"]);
    expect(layers[1]).toMatchObject({
      groups: ["Far", "Air"],
      visible: false,
      opacity: 0.25,
      offset: { x: 6, y: -2 },
      parallax: { x: 0.25, y: 1 },
      tint: { rgb: 0xff4000, alpha: (128 / 255) ** 2 },
      image: { path: "sky.png", transparentColor: 0xff00ff },
      repeatX: true,
    });
  });

  it("reads a re-saved map the same: a mark, CRLF, backslashes, spaces, accents and capitals", async () => {
    const xml = mapXml(
      `<properties><property name="note">one\ntwo</property></properties>${groundXml("\n1,2,\n3,4\n")}`,
      undefined,
      '<tileset firstgid="1" source="../mes décors/Cave.TSX"/>',
    );
    const resave = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const map = await read(xml, { "mes décors/Cave.TSX": tilesetXml() });
    const files = folderOf({ "mes décors/Cave.TSX": resave(tilesetXml()) });
    const resaved = resave(xml.replace("../mes décors/", "..\\mes décors\\"));
    expect(await readTiledMap(bytesOf(resaved), "maps\\ONE.TMX", files)).toEqual(map);
    expect(map.tilesets[0].image.path).toBe("mes décors/cave.png");
    expect(valuesOf(map)).toEqual({ note: "one\ntwo" });
  });

  it("accepts the DOCTYPE that old versions wrote, and fetches nothing for it", async () => {
    const files = folderOf();
    const xml = mapXml("").replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map');
    expect((await readTiledMap(bytesOf(xml), "old.tmx", files)).width).toBe(2);
    expect(files.asked).toEqual([]);
  });
});

describe("tilesets", () => {
  const withTileset = async (tileset) =>
    (await read(mapJson([], { tilesets: [{ firstgid: 1, source: "set" }] }), { "maps/set": tileset }))
      .tilesets[0];

  it("read the same from XML, JSON and the JSON of Tiled 1.0", async () => {
    const xml = await withTileset(
      tilesetXml(`<tile id="3" type="Lava"><properties><property name="heat" type="float" value="2"/></properties>
        <objectgroup><object id="1" y="4" width="8" height="4"/></objectgroup>
        <animation><frame tileid="4" duration="90"/></animation></tile>`),
    );
    const tile = {
      type: "Lava",
      objectgroup: { objects: [{ id: 1, y: 4, width: 8, height: 4 }] },
      animation: [{ tileid: 4, duration: 90 }],
    };
    const properties = [{ name: "heat", type: "float", value: 2 }];
    const old = {
      tiles: { 3: tile },
      tileproperties: { 3: { heat: 2 } },
      tilepropertytypes: { 3: { heat: "float" } },
    };
    expect(await withTileset({ ...tilesetJson, tiles: [{ id: 3, ...tile, properties }] })).toEqual(xml);
    expect(await withTileset({ ...tilesetJson, ...old })).toEqual(xml);
    expect(xml.tiles[3]).toMatchObject({
      class: "Lava",
      properties,
      animation: [{ tileId: 4, durationMs: 90 }],
      collision: [{ shape: "rectangle", y: 4, height: 4 }],
    });
  });

  it("count their tiles from the image, with margin and spacing", async () => {
    const tileset = await withTileset({
      ...tilesetJson,
      margin: 2,
      spacing: 3,
      imagewidth: 34,
      imageheight: 21,
    });
    expect(tileset).toMatchObject({ columns: 3, tileCount: 6, margin: 2, spacing: 3 });
  });

  it("may be collections, with gaps in their ids and parts of images", async () => {
    const tileset = await withTileset(
      '<tileset name="props"><tile id="7" x="4" width="6"><image source="../tree.png" width="20" height="30"/></tile></tileset>',
    );
    expect(tileset.tiles[7]).toMatchObject({
      image: { path: "tree.png" },
      imageRect: { x: 4, y: 0, width: 6, height: 30 },
    });
  });

  it("drop an animation's frame whose tile is gone, with a warning", async () => {
    const animation = [1, 99].map((tileid) => ({ tileid, duration: 5 }));
    const map = await read(mapJson([], { tilesets: [{ ...tilesetJson, tiles: [{ id: 0, animation }] }] }));
    expect(map.tilesets[0].tiles[0].animation).toEqual([{ tileId: 1, durationMs: 5 }]);
    expect(map.warnings[0].message).toMatch(/tileset "cave": the animation of tile 0 shows tile 99/);
  });
});

describe("objects", () => {
  it("come in every shape", async () => {
    const objects =
      await objectsOf(`<object class="Door" rotation="45"/><object><ellipse/></object><object><capsule/></object>
      <object><point/></object><object><polygon points="0,0 4,-1.5 2,3"/></object><object><polyline points="0,0 1,1"/></object>
      <object gid="2147483650"/><object><text wrap="1" halign="right"> a &amp;lt; b&#10;&#xE9;</text></object>`);
    expect(objects.map((object) => object.shape).join(" ")).toBe(
      "rectangle ellipse capsule point polygon polyline tile text",
    );
    expect(objects[0]).toMatchObject({ class: "Door", rotation: 45 });
    expect(objects[4].points[1]).toEqual({ x: 4, y: -1.5 });
    expect(objects[6]).toMatchObject({ gid: 0x80000002, width: 8, height: 8 });
    expect(objects[7].text).toMatchObject({ text: " a &lt; b\né", wrap: true, horizontalAlign: "right" });
  });

  it("have typed, class and list properties, the same from XML and JSON", async () => {
    const [xml] = await objectsOf(`<object id="1"><properties>
      <property name="code" value="007"/><property name="hp" type="int" value="3"/><property name="boss" type="bool" value="true"/>
      <property name="song" type="file" value="..\\a.ogg"/><property name="next" type="object" value="1"/>
      <property name="path" type="list"><item type="int" value="4"/></property>
      <property name="loot" type="class" propertytype="Loot"><properties><property name="odds" type="class">
        <properties><property name="gold" type="float" value="0.5"/></properties></property></properties></property>
      </properties></object>`);
    const properties = [
      { name: "code", type: "string", value: "007" },
      { name: "hp", type: "int", value: 3 },
      { name: "boss", type: "bool", value: true },
      { name: "song", type: "file", value: "../a.ogg" },
      { name: "next", type: "object", value: 1 },
      { name: "path", type: "list", value: [{ type: "int", value: 4 }] },
      { name: "loot", type: "class", propertytype: "Loot", value: { odds: { gold: 0.5 } } },
    ];
    const map = await read(mapJson([{ type: "objectgroup", objects: [{ id: 1, properties }] }]));
    expect(map.layers[0].objects[0]).toEqual(xml);
    expect(valuesOf(xml)).toEqual({
      code: "007",
      hp: 3,
      boss: true,
      song: "../a.ogg",
      next: 1,
      path: [4],
      loot: { odds: { gold: 0.5 } },
    });
    expect(xml.properties[3].path).toBe("a.ogg");
    expect(map.warnings).toEqual([]);
  });

  it("inherit from their template, class members one by one, and fetch it once", async () => {
    const loot = { name: "loot", type: "class", propertytype: "Loot" };
    const object = {
      name: "Bat",
      type: "Enemy",
      width: 5,
      height: 6,
      ellipse: true,
      properties: [{ ...loot, value: { gold: 1, gems: 2 } }],
    };
    const instances = [
      { template: "bat.tj", x: 9, width: 50, properties: [{ ...loot, value: { gold: 7 } }] },
      { template: "./bat.tj" },
    ];
    const files = folderOf({ "bat.tj": { type: "template", object } });
    const map = await readTiledMap(
      bytesOf(mapJson([{ type: "objectgroup", objects: instances }])),
      "a.tmj",
      files,
    );
    const [changed, plain] = map.layers[0].objects;
    expect(changed).toMatchObject({
      name: "Bat",
      class: "Enemy",
      shape: "ellipse",
      x: 9,
      width: 50,
      height: 6,
    });
    expect([changed, plain].map(valuesOf)).toEqual([
      { loot: { gold: 7, gems: 2 } },
      { loot: { gold: 1, gems: 2 } },
    ]);
    expect(files.asked).toEqual(["bat.tj"]);
  });

  it.each([
    ["lists", '<tileset firstgid="40" source="props.tsx"/>', 42],
    ["does not list", "", 19],
  ])("take a template's tile from a tileset that the map %s", async (_, listing, id) => {
    const map = await read(mapXml(listing + thingsXml('<object template="t/coin.tx"/>')), {
      "maps/t/coin.tx": `<template><tileset firstgid="1" source="../props.tsx"/><object gid="${gidBits.horizontal + 3}"/></template>`,
      "maps/props.tsx": tilesetXml(
        '<tile id="2" type="Coin"><properties><property name="worth" value="9"/></properties></tile>',
      ),
    });
    const [coin] = map.layers[0].objects;
    expect(coin).toMatchObject({
      gid: gidBits.horizontal + id,
      class: "Coin",
      properties: [{ name: "worth" }],
    });
    expect(map.tilesets).toHaveLength(2);
    expect(tilesetOf(map.tilesets, coin.gid).source).toBe("maps/props.tsx");
  });

  it("are warned of a reference to an object that is gone", async () => {
    const xml =
      '<object id="1"><properties><property name="door" type="object" value="8"/></properties></object>';
    expect((await read(mapXml(thingsXml(xml)))).warnings[0].message).toMatch(
      /layer "Things": property "door" .* object 8/,
    );
  });
});
