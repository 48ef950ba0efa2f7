import {
  AssetHandle,
  type AssetLoader,
  AssetManagerKey,
  constant,
  type EngineContext,
} from "../../core/index.js";
import { describeValue, devWarn } from "../../core/internal.js";
import { type FetchFile, isMissing, type Rect, resolvePath } from "../../formats/index.js";
import {
  placeInWorld,
  readTiledHeader,
  readTiledWorld,
  type TiledWorld,
  type TiledWorldMap,
} from "../../formats/tiled/index.js";
import { Grid } from "./data/grid.js";
import type { MapNeighbour, TilemapData } from "./data/map-data.js";

/** A map's place in a world of Tiled, in pixels. */
export interface WorldMap {
  /** Its file's name, without the extension. */
  readonly name: string;
  /** For `tiledMap`. */
  readonly path: string;
  /** The map's left edge in the world, in pixels. */
  readonly x: number;
  /** The map's top edge in the world, in pixels. */
  readonly y: number;
  /** The map's width, in pixels. */
  readonly width: number;
  /** The map's height, in pixels. */
  readonly height: number;
}

/** A `.world` file of Tiled. Loading it does not load its maps. */
export interface WorldData {
  /** Each map's file, and where it lies. */
  readonly maps: readonly WorldMap[];
  /** @internal */ readonly _world: TiledWorld;
}

/** Options of {@link tiledWorld}. */
export interface TiledWorldOptions {
  /** The names of the maps beside it, if it finds them by pattern: a browser cannot list a folder. */
  readonly files?: readonly string[];
}

class WorldHandle extends AssetHandle<WorldData> {
  constructor(
    path: string,
    readonly files: readonly string[],
  ) {
    super("tiledWorld", path, worldLoader);
  }
}

/** A `.world` file: where each of its maps lies. */
export function tiledWorld(path: string, { files = [] }: TiledWorldOptions = {}): AssetHandle<WorldData> {
  if (!Array.isArray(files) || files.some((file) => typeof file !== "string"))
    throw new TypeError(`tiledWorld: files must be a list of file names, got ${describeValue(files)}.`);
  return new WorldHandle(path, [...files]);
}

/** A map file's name, without its folder and extension. */
export function nameOfMap(path: string): string {
  return path.replace(/\?.*/s, "").replace(/^.*[\\/]|\.\w+$/gs, "");
}

function worldLoader(context: EngineContext): AssetLoader<WorldData> {
  const read: FetchFile = (path) => context.resolve(AssetManagerKey).readBytes(path);
  return {
    async load(path, handle) {
      const world = readTiledWorld(await read(path), path);
      const files = handle instanceof WorldHandle ? handle.files : [];
      if (world.patterns.length > 0 && files.length === 0)
        devWarn(
          `${path}: it finds maps by pattern. To have them listed, name them in tiledWorld's files option.`,
        );
      const found = files.flatMap((name) => placeInWorld(world, resolvePath(path, name)) ?? []);
      const maps = [...new Map([...world.maps, ...found].map((map) => [map.path, map])).values()];
      const sized = await Promise.all(maps.map((map) => withSize(map, read)));
      return constant({ maps: sized, _world: world }, `tiledWorld:${path}`);
    },
  };
}

/** A world that was written by hand may give no sizes. */
async function withSize(map: TiledWorldMap, read: FetchFile): Promise<WorldMap> {
  const named = { name: nameOfMap(map.path), ...map };
  if (map.width > 0 && map.height > 0) return named;
  try {
    const { size } = new Grid(readTiledHeader(await read(map.path), map.path));
    return { ...named, width: size.x, height: size.y };
  } catch (error) {
    if (!isMissing(error)) throw error;
    devWarn((error as Error).message);
    return named;
  }
}

/** The direction in which `other` touches or overlaps `own`, in LDtk's terms. */
function directionOf(own: Rect, other: Rect): string | undefined {
  const [west, east] = [own.x - other.x - other.width, other.x - own.x - own.width];
  const [north, south] = [own.y - other.y - other.height, other.y - own.y - own.height];
  if (Math.max(west, east, north, south) > 0) return undefined;
  return (north === 0 ? "n" : south === 0 ? "s" : "") + (west === 0 ? "w" : east === 0 ? "e" : "") || "o";
}

/** A map with its place and its neighbours in a world. */
export function inWorld(data: TilemapData, path: string, worldData: WorldData): TilemapData {
  const { maps, _world: world } = worldData;
  const place = placeInWorld(world, path);
  if (!place)
    throw new Error(`it is not in the world "${world.file}". Add it there, or load it without a world.`);
  const own = maps.find((map) => map.path === place.path) ?? place;
  const neighbours = maps.flatMap((other): MapNeighbour[] => {
    const direction = other === own ? undefined : directionOf(own, other);
    return direction ? [{ name: other.name, path: other.path, direction }] : [];
  });
  return { ...data, worldPosition: { x: place.x, y: place.y }, neighbours };
}
