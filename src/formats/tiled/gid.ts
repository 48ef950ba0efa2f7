import type { TiledMapTileset } from "./tiled-map.js";

/** The bits of a gid. On hexagonal maps `diagonal` turns a tile by 60 degrees, and `rotated120` by 120. */
export const gidBits = {
  horizontal: 0x80000000,
  vertical: 0x40000000,
  diagonal: 0x20000000,
  rotated120: 0x10000000,
  id: 0x0fffffff,
} as const;

/** Whether a value fits the 32 bits of a gid. Some exporters write them signed. */
export function isGid(value: unknown): value is number {
  return typeof value === "number" && (value >>> 0 === value || (value | 0) === value);
}

/** The tileset in whose range a gid falls, flip bits or not. The tilesets must be in order of `firstGid`. */
export function tilesetOf(tilesets: readonly TiledMapTileset[], gid: number): TiledMapTileset | undefined {
  const id = gid & gidBits.id;
  return tilesets.findLast((tileset) => tileset.firstGid <= id);
}
