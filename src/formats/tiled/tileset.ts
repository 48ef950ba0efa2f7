import { isRecord } from "../../core/internal.js";
import { Fields, type RawObject } from "../fields.js";
import { diagnose } from "../format-error.js";
import { readImage } from "./appearance.js";
import type { Documents } from "./documents.js";
import { readObject } from "./objects.js";
import { readProperties } from "./properties.js";
import type { TiledTile, TiledTileset } from "./tiled-map.js";

// prettier-ignore
const alignments = [
  "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright",
] as const;

/** Reads a tileset, embedded or in a file of its own. */
export function readTileset(unnamed: Fields, documents: Documents): TiledTileset {
  const name = unnamed.text("name", "");
  const fields = unnamed.at({ tileset: name }, "the tileset");
  const saved = readImage(fields);
  const size = saved && documents.sizeOf(saved.path);
  const image = saved && {
    ...saved,
    width: size?.width ?? saved.width,
    height: size?.height ?? saved.height,
  };
  const tileWidth = image ? fields.size("tilewidth") : fields.count("tilewidth", 0);
  const tileHeight = image ? fields.size("tileheight") : fields.count("tileheight", 0);
  const margin = fields.count("margin", 0);
  const spacing = fields.count("spacing", 0);
  // Tiled asks for the margin before the first tile only, and trusts the image over the counts that it saved.
  const fit = (pixels: number, tile: number) =>
    Math.max(0, Math.floor((pixels - margin + spacing) / (tile + spacing)));
  const columns = image ? fit(image.width, tileWidth) || Math.max(0, fields.number("columns", 0)) : 0;
  const tiles = tileEntries(fields).map((tile) => readTile(tile, documents));
  const counted = image ? columns * fit(image.height, tileHeight) : tiles.length;
  const savedCount = saved ? fit(saved.width, tileWidth) * fit(saved.height, tileHeight) : 0;
  const offset = fields.child("tileoffset");
  const grid = fields.child("grid");
  const tileset: TiledTileset = {
    name,
    class: fields.optionalText("class"),
    image,
    tileWidth,
    tileHeight,
    margin,
    spacing,
    columns,
    // Tiled keeps the ids of tiles that the image has lost, and draws nothing for them.
    tileCount: Math.max(counted, savedCount, fields.count("tilecount", 0)),
    tileOffset: { x: offset.number("x", 0), y: offset.number("y", 0) },
    objectAlignment: fields.oneOf("objectalignment", alignments, "unspecified"),
    tileRenderSize: fields.oneOf("tilerendersize", ["tile", "grid"], "tile"),
    fillMode: fields.oneOf("fillmode", ["stretch", "preserve-aspect-fit"], "stretch"),
    grid: {
      orientation: grid.oneOf("orientation", ["orthogonal", "isometric"], "orthogonal"),
      width: grid.number("width", tileWidth),
      height: grid.number("height", tileHeight),
    },
    tiles: Object.fromEntries(tiles.map((tile) => [tile.id, tile])),
    properties: readProperties(fields),
    warnings: [],
  };
  const savedColumns = saved?.width ? fit(saved.width, tileWidth) : fields.number("columns", 0);
  if (size && savedColumns > 0 && savedColumns !== columns) {
    const cause = `its image now has ${columns} columns of tiles, and had ${savedColumns} when it was saved, so ids past the first row show other tiles. Open the map in Tiled, let it adjust the tiles, and save the map and the tileset.`;
    tileset.warnings.push(diagnose("warning", "invalid-value", fields.place, cause));
  }
  // Tiled leaves a frame in place when its tile is removed.
  for (const tile of tiles) {
    const stray = tile.animation.find((frame) => !hasTile(tileset, frame.tileId));
    if (!stray) continue;
    const cause = `the animation of tile ${tile.id} shows tile ${stray.tileId}, which is not in the tileset. Remove that frame.`;
    tileset.warnings.push(diagnose("warning", "unknown-tile", fields.place, cause));
    tile.animation = tile.animation.filter((frame) => hasTile(tileset, frame.tileId));
  }
  return tileset;
}

/** Whether a tileset has a tile of this id. One whose size is not known gets the benefit of the doubt. */
export function hasTile(tileset: TiledTileset, id: number): boolean {
  if (id in tileset.tiles) return true;
  if (tileset.image) return tileset.tileCount === 0 || id < tileset.tileCount;
  // The ids of a collection have gaps where tiles were removed.
  return id < tileset.tileCount && Object.keys(tileset.tiles).length === 0;
}

/** Before Tiled 1.2, JSON had the tiles, their properties and the types of those in three objects, by id. */
function tileEntries(tileset: Fields): Fields[] {
  const { tiles } = tileset.raw;
  if (!isRecord(tiles) && !tileset.has("tileproperties")) return tileset.children("tiles", "a tile");
  const byId: RawObject = isRecord(tiles)
    ? tiles
    : Object.fromEntries(tileset.children("tiles", "a tile").map((tile) => [tile.count("id"), tile.raw]));
  const properties = tileset.child("tileproperties").raw;
  const types = tileset.child("tilepropertytypes").raw;
  return Object.keys({ ...byId, ...properties }).map((id) => {
    const { raw } = new Fields(byId[id] ?? {}, "a tile", tileset.place);
    return new Fields(
      { properties: properties[id], propertytypes: types[id], ...raw, id },
      "a tile",
      tileset.place,
    );
  });
}

function readTile(unnamed: Fields, documents: Documents): TiledTile {
  const id = unnamed.count("id");
  const tile = unnamed.at({}, `tile ${id}`);
  const image = readImage(tile);
  const isCropped = image && ["x", "y", "width", "height"].some((key) => tile.has(key));
  return {
    id,
    class: tile.optionalText("type") ?? tile.optionalText("class"),
    image,
    imageRect: isCropped
      ? {
          x: tile.number("x", 0),
          y: tile.number("y", 0),
          width: tile.number("width", image.width),
          height: tile.number("height", image.height),
        }
      : undefined,
    animation: tile
      .children("animation", `a frame of tile ${id}`)
      .map((frame) => ({ tileId: frame.count("tileid"), durationMs: frame.count("duration") })),
    collision: tile
      .child("objectgroup")
      .children("objects", `a shape of tile ${id}`)
      .map((shape) => readObject(shape, documents)),
    properties: readProperties(tile),
  };
}
