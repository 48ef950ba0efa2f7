import { deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { refusal } from "../files.fixture.js";
import { FormatError, limits } from "../index.js";
import {
  groundJson,
  groundXml,
  mapJson,
  mapXml,
  packGids,
  read,
  thingsXml,
  zstdFrame,
} from "./maps.fixture.js";

const packed = (compression, bytes) =>
  mapJson([groundJson(bytes.toString("base64"), { encoding: "base64", compression })]);
const external = '<tileset firstgid="1" source="gone.tsx"/>';
const template = (next) => `<template><object template="${next}"/></template>`;

describe("an error gives the file, the layer and the cause", () => {
  const collection =
    '<tileset firstgid="1" tilecount="2"><tile id="0"><image source="a.png"/></tile><tile id="5"><image source="b.png"/></tile></tileset>';
  const infinite = 'width="2" height="2" infinite="1"';
  it.each([
    [
      "a missing tileset",
      mapXml(groundXml("0,1,0,0"), undefined, external),
      "unresolved-tileset",
      /"maps\/gone\.tsx" cannot be read \(no such file\)/,
    ],
    [
      "a tile past its tileset",
      mapXml(groundXml("0,0,17,0")),
      "unknown-tile",
      /cell at 0, 1 has the tile id 17, which is in no tileset/,
    ],
    ["a tile with no tilesets", mapXml(groundXml("1,0,0,0"), undefined, ""), "unknown-tile", /tile id 1,/],
    [
      "a tile in a collection's gap",
      mapXml(groundXml("1,6,2,0"), undefined, collection),
      "unknown-tile",
      /tile id 2,/,
    ],
    ["short CSV", mapXml(groundXml("1,2,3")), "data-length", /3 cells, where 2 by 2 needs 4/],
    ["long CSV", mapXml(groundXml("1,2,3,4,5")), "data-length", /5 cells/],
    ["no data", mapXml(groundXml("")), "data-length", /0 cells/],
    ["too few elements", mapXml(groundXml("<tile/>", "")), "data-length", /1 cells/],
    ["a short array", mapJson([groundJson([1])]), "data-length", /1 cells/],
    [
      "a short chunk",
      mapXml(groundXml('<chunk x="-4" y="8" width="2" height="1">1</chunk>'), infinite),
      "data-length",
      /chunk at -4, 8/,
    ],
    ["short base64", packed("", packGids([1, 2])), "data-length", /2 cells/],
    ["short zlib data", packed("zlib", deflateSync(packGids([1, 2]))), "data-length", /2 cells/],
    ["short zstd data", packed("zstd", zstdFrame([8])), "data-length", /2 cells/],
    [
      "cut gzip data",
      packed("gzip", gzipSync(packGids([1, 2, 3, 4])).subarray(0, 14)),
      "damaged-data",
      /gzip data is damaged/,
    ],
    [
      "cut zstd data",
      packed("zstd", zstdFrame([packGids([1, 2, 3, 4])]).subarray(0, 14)),
      "damaged-data",
      /ends early/,
    ],
    ["bad base64", mapXml(groundXml("!!", 'encoding="base64"')), "damaged-data", /not valid base64/],
    [
      "an unknown compression",
      packed("lzma", packGids([1])),
      "invalid-value",
      /one of zlib, gzip, zstd, got "lzma"/,
    ],
    ["a word among the cells", mapXml(groundXml("1,two,3,4")), "invalid-value", /"two"/],
  ])("for %s", async (_, content, code, cause) => {
    const error = await refusal(() => read(content));
    expect(error).toMatchObject({ code, file: "maps/one.tmx", layer: "Ground", diagnostics: [{ code }] });
    expect(error.message).toMatch(/^maps\/one\.tmx, layer "Ground": /);
    expect(error.message).toMatch(cause);
  });

  it.each([
    [
      "a cycle of templates",
      { "maps/a.tx": template("b.tx"), "maps/b.tx": template("./a.tx") },
      /cycle: maps\/a\.tx -> maps\/b\.tx -> maps\/a\.tx/,
    ],
    ["a template of itself", { "maps/a.tx": template("a.tx") }, /object 4 form a cycle/],
    ["a missing template", {}, /template "maps\/a\.tx" cannot be read/],
    ["a broken template", { "maps/a.tx": "<template><object>" }, /maps\/a\.tx: not valid XML/],
    [
      "a template that is a map",
      { "maps/a.tx": mapXml("") },
      /expected a Tiled template, but this is a Tiled map/,
    ],
    [
      "a template's missing tileset",
      { "maps/a.tx": `<template>${external}<object gid="1"/></template>` },
      /gone\.tsx/,
    ],
    ["a template's unknown tile", { "maps/a.tx": '<template><object gid="1"/></template>' }, /in no tileset/],
  ])("for %s", async (_, files, cause) => {
    const error = await refusal(() => read(mapXml(thingsXml('<object id="4" template="a.tx"/>')), files));
    expect(error.message).toMatch(/^maps\/one\.tmx, layer "Things": /);
    expect(error.message).toMatch(cause);
  });

  it("for each faulty layer at once", async () => {
    const error = await refusal(() => read(mapXml(groundXml("1") + thingsXml('<object id="2" gid="99"/>'))));
    expect(error.diagnostics.map(({ layer, code }) => `${layer} ${code}`)).toEqual([
      "Ground data-length",
      "Things unknown-tile",
    ]);
  });

  it("and only the file for a missing tileset that no layer uses", async () => {
    expect((await refusal(() => read(mapXml("", undefined, external)))).message).toMatch(
      /^maps\/one\.tmx: the tileset "maps\/gone/,
    );
  });
});

describe("limits", () => {
  const huge = { width: 100_000, height: 100_000 };
  const nested = Array.from({ length: limits.nesting + 1 }).reduce(
    (layers) => [{ type: "group", layers }],
    [],
  );
  const tilesets = Array.from({ length: limits.referencedFiles + 1 }, (_, index) => ({
    source: `${index}.tsx`,
  }));
  it.each([
    ["a map", mapJson([], huge)],
    ["a layer", mapJson([groundJson("", huge)])],
    ["a chunk", mapJson([groundJson(undefined, { chunks: [{ ...huge, data: "" }] })], { infinite: true })],
    ["layers together", mapJson(Array(3).fill(groundJson([])), { width: 4096, height: 4096 })],
    ["nested groups", mapJson(nested)],
    ["referenced files", mapJson([], { tilesets })],
  ])("hold for %s", async (_, content) => {
    expect(await refusal(() => read(content))).toMatchObject({
      code: "too-large",
      message: expect.stringMatching(/limit/),
    });
  });

  // What follows each bomb is not valid, so a reader that went on to the end would report damage instead.
  it.each([
    ["zlib", deflateSync(Buffer.alloc(1 << 24)).subarray(0, -9)],
    ["gzip", gzipSync(Buffer.alloc(1 << 24)).subarray(0, -13)],
    ["zstd", zstdFrame(Array(20_000).fill(131_072)).subarray(0, -1)],
    ["zstd", zstdFrame([131_072, 131_072], 30)],
    ["zstd", Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x70)],
  ])("stop a %s bomb as soon as it outgrows its layer", async (compression, bytes) => {
    expect(await refusal(() => read(packed(compression, bytes)))).toMatchObject({
      code: "compression-bomb",
      layer: "Ground",
    });
  });

  it("give zstd no larger a window than the layer needs", async () => {
    const map = await read(packed("zstd", zstdFrame([packGids([1, 2]), 8], 40)));
    expect([...map.layers[0].chunks[0].gids]).toEqual([1, 2, 0, 0]);
  });

  it.each(['<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">', '<!ENTITY b SYSTEM "other.txt">'])(
    "refuse the XML entities %s",
    async (entities) => {
      const xml = mapXml('<group name="&b;"/>').replace("<map", `<!DOCTYPE map [${entities}]><map`);
      expect((await refusal(() => read(xml))).code).toBe("xml-entities");
    },
  );
});

it("refuses a map that is cut short, wherever the cut is", async () => {
  const xml = mapXml(groundXml("1,2,3,4")).trimEnd();
  for (let length = 0; length < xml.length; length++) {
    expect((await refusal(() => read(xml.slice(0, length)))).file).toBe("maps/one.tmx");
  }
});

it("either reads a map with any one value replaced, or says what is wrong", async () => {
  const properties = [{ name: "a", type: "class", value: { b: 1 } }];
  const objects = [{ id: 1, gid: 2, properties }, { polygon: [{ x: 0, y: 0 }] }, { text: { text: "hi" } }];
  const layers = [groundJson([1, 2, 3, 4]), { type: "group", layers: [{ type: "objectgroup", objects }] }];
  const slotsOf = (owner) =>
    Object.keys(owner).flatMap((key) => [
      [owner, key],
      ...(typeof owner[key] === "object" ? slotsOf(owner[key]) : []),
    ]);
  const property = fc.asyncProperty(fc.nat(), fc.jsonValue({ maxDepth: 2 }), async (pick, value) => {
    const map = structuredClone(mapJson(layers));
    const slots = slotsOf(map);
    const [owner, key] = slots[pick % slots.length];
    owner[key] = value;
    const outcome = await read(map).catch((error) => error);
    return outcome instanceof FormatError || outcome.format === "tiled";
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
