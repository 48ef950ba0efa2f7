export { flattenLayers, type TiledFlatLayer } from "./flatten-layers.js";
export { gidBits, tilesetOf } from "./gid.js";
export type { MeasureImage } from "./documents.js";
export { applyClasses, readTiledProject, type TiledProject } from "./project.js";
export {
  readTiledHeader,
  readTiledMap,
  readTiledTemplate,
  readTiledTileset,
  tiledMapFromJson,
} from "./read-tiled.js";
export type * from "./tiled-map.js";
export { placeInWorld, readTiledWorld, type TiledWorld, type TiledWorldMap } from "./world.js";
