export { flattenLayers, type TiledFlatLayer } from "./flatten-layers.js";
export { gidBits, tilesetOf } from "./gid.js";
export { readTiledMap, readTiledTemplate, readTiledTileset, tiledMapFromJson } from "./read-tiled.js";
export type * from "./tiled-map.js";
export { hasTile } from "./tileset.js";
