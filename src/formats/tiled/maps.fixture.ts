import { bytesOf, folderOf } from "../files.fixture.js";
import { readTiledMap } from "./index.js";

/** A tileset of 4 by 4 tiles. */
export const tilesetXml = (inside = "", attributes = "") =>
  `<tileset ${attributes} name="cave" tilewidth="8" tileheight="8"><image source="cave.png" width="32" height="32"/>${inside}</tileset>`;
export const tilesetJson = {
  name: "cave",
  tilewidth: 8,
  tileheight: 8,
  image: "cave.png",
  imagewidth: 32,
  imageheight: 32,
};

/** A map of 2 by 2 cells. */
export const mapXml = (
  inside,
  attributes = 'width="2" height="2"',
  tilesets = tilesetXml("", 'firstgid="1"'),
) =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map tilewidth="8" tileheight="8" ${attributes}>\n${tilesets}\n${inside}\n</map>\n`;
export const mapJson = (layers, more = {}) => ({
  width: 2,
  height: 2,
  tilewidth: 8,
  tileheight: 8,
  tilesets: [{ firstgid: 1, ...tilesetJson }],
  layers,
  ...more,
});

export const groundXml = (data, attributes = 'encoding="csv"') =>
  `<layer name="Ground"><data ${attributes}>${data}</data></layer>`;
export const groundJson = (data, more = {}) => ({ type: "tilelayer", name: "Ground", data, ...more });
export const thingsXml = (objects) => `<objectgroup name="Things">${objects}</objectgroup>`;

export const read = (content, files = {}) => readTiledMap(bytesOf(content), "maps/one.tmx", folderOf(files));

export const packGids = (gids) => Buffer.from(Uint32Array.from(gids).buffer);

/** A zstd frame that states no size, with a window of 2^`windowLog` bytes. A block is bytes, or a count of zeros. */
export function zstdFrame(blocks, windowLog = 17) {
  const parts = blocks.flatMap((block, index) => {
    const isRun = typeof block === "number";
    const header = Buffer.alloc(3);
    header.writeUIntLE(
      ((isRun ? block : block.length) << 3) | (isRun ? 2 : 0) | +(index === blocks.length - 1),
      0,
      3,
    );
    return [header, isRun ? Buffer.of(0) : block];
  });
  return Buffer.concat([Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3), ...parts]);
}
