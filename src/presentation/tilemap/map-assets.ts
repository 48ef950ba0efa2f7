import {
  AssetHandle,
  type AssetLoader,
  type AssetManager,
  AssetManagerKey,
  constant,
  type EngineContext,
} from "../../core/index.js";
import { describeValue, constantNamed, devWarn } from "../../core/internal.js";
import { FormatError, type FetchFile } from "../../formats/index.js";
import { readLdtkLevel } from "../../formats/ldtk/index.js";
import { readTiledMap, tiledMapFromJson } from "../../formats/tiled/index.js";
import { texture } from "../renderer/index.js";
import { StageKey } from "../renderer/internal.js";
import { fromLdtk } from "./data/from-ldtk.js";
import { fromTiled } from "./data/from-tiled.js";
import type { TilemapData, TilemapDiagnostic } from "./data/map-data.js";

/** The asset type of maps of both editors. */
export const TILEMAP = "tilemap";

/** A map file of Tiled, XML or JSON, with its tilesets, templates and images. Its path is its `mapKey`. */
export function tiledMap(path: string): AssetHandle<TilemapData> {
  return new AssetHandle(TILEMAP, path, mapLoader);
}

/**
 * One level of an LDtk project: by name, as `"World/Level"`, by `iid` or by index, and by default the first.
 * Its `mapKey` is `<path>#level:<name>`, or `<path>#index:<index>`.
 */
export function ldtkLevel(path: string, level: string | number = 0): AssetHandle<TilemapData> {
  const valid = typeof level === "string" ? level !== "" : Number.isInteger(level) && level >= 0;
  if (typeof path !== "string" || path === "" || !valid) {
    throw new TypeError(
      `ldtkLevel: expected a path, and a level's name or its index from 0, got ${describeValue(path)} and ${describeValue(level)}.`,
    );
  }
  return tiledMap(`${path}#${typeof level === "number" ? "index" : "level"}:${level}`);
}

async function read(key: string, fetchFile: FetchFile): Promise<TilemapData> {
  const [, path, by, which] = /^(.*)#(level|index):(.+)$/s.exec(key) ?? [];
  if (path === undefined) return fromTiled(await readTiledMap(await fetchFile(key), key, fetchFile));
  const bytes = await fetchFile(path);
  const { level, tilesets } = await readLdtkLevel(
    bytes,
    path,
    fetchFile,
    by === "index" ? Number(which) : which,
  );
  return fromLdtk(level, tilesets);
}

function imagesOf({ tilesets, imageLayers }: TilemapData): string[] {
  const owners = [
    ...imageLayers,
    ...tilesets,
    ...tilesets.flatMap((tileset) => Object.values(tileset.tiles)),
  ];
  return [...new Set(owners.flatMap((owner) => owner?.picture?.image ?? []))];
}

export function mapLoader(context: EngineContext): AssetLoader<TilemapData> {
  const assets = context.resolve(AssetManagerKey);
  // Nothing in the simulation depends on a map's images, so a server can do without them.
  const texturesOf = (data: TilemapData) =>
    context.tryResolve(StageKey) ? imagesOf(data).map((image) => texture(image)) : [];
  return {
    async load(key) {
      const data = await read(key, (path) => assets.readBytes(path));
      await assets.loadAll(texturesOf(data));
      for (const { message } of data.diagnostics) devWarn(message);
      return constant(data, `tilemap:${key}`);
    },
    unload(_key, data) {
      for (const handle of texturesOf(data)) if (assets.has(handle)) assets.unload(handle);
    },
  };
}

const converted = new WeakMap<object, TilemapData>();

/** A loaded map as it is, or Tiled's JSON made into one. */
export function mapDataOf(map: object): TilemapData {
  if (Object(map) === map && "_grid" in map) return map as TilemapData;
  const data = converted.get(map) ?? constant(fromTiled(tiledMapFromJson(map)));
  converted.set(map, data);
  return data;
}

/** The faults of a parsed Tiled map. It fetches nothing, so an external tileset is an `unresolved-tileset`. */
export function validateTiledMap(json: unknown): TilemapDiagnostic[] {
  try {
    return tiledMapFromJson(json).warnings;
  } catch (error) {
    if (error instanceof FormatError) return [...error.diagnostics];
    throw error;
  }
}

/** The map under a key. Before a component is in a scene there are no `assets`, and any engine's map will do. */
export function loadedMap(key: string, assets: AssetManager | undefined): TilemapData {
  const handle = tiledMap(key);
  const data = assets ? assets.has(handle) && assets.get(handle) : constantNamed(`tilemap:${key}`);
  if (data) return data as TilemapData;
  throw new Error(
    `TilemapComponent: no map is loaded under the key ${describeValue(key)}. Add its tiledMap or ldtkLevel handle to the scene's preload.`,
  );
}
