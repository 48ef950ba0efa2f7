import {
  AssetHandle,
  AssetManagerKey,
  type Entity,
  Transform,
  Vec2,
  type Vec2Like,
} from "../../core/index.js";
import { describeValue, engineClasses, SpawnLoops, type FieldRules, wire } from "../../core/internal.js";
import { VisualComponent, type VisualOptions } from "../renderer/index.js";
import { finite, type Stage, type VisualView, whole } from "../renderer/internal.js";
import { listCollisionShapes, type MapShape } from "./collision/object-shapes.js";
import {
  type AreaVisitor,
  describeEdits,
  extentOf,
  forEachTileArea,
  type MapExtent,
} from "./collision/tile-areas.js";
import type { TileFilter } from "./collision/tile-outlines.js";
import type { Cell } from "./data/grid.js";
import { layerPaths, layersCalled } from "./data/layer-names.js";
import type { HasProperties, MapObject, TileData, TileLayerData, TilemapData } from "./data/map-data.js";
import { findTile, tileIdFromGid } from "./data/tiles.js";
import { loadedMap, mapDataOf } from "./map-assets.js";
import * as properties from "./properties.js";
import { TileEdits } from "./tile-edits.js";
import { TilemapView } from "./view/tilemap-view.js";

/** Options of {@link TilemapComponent}. Give one of `source`, `mapKey` and `map`. */
export interface TilemapOptions extends VisualOptions {
  /** A handle from `tiledMap` or `ldtkLevel`, which the scene has preloaded. */
  readonly source?: AssetHandle<TilemapData>;
  /** The `path` of such a handle. */
  readonly mapKey?: string;
  /** A loaded map, or Tiled's JSON with its tilesets embedded. Preload the images of the latter yourself. */
  readonly map?: TilemapData | object;
  /** The layers to draw, hidden or not. By default the visible tile and image layers. */
  readonly layers?: readonly string[];
  /** Stands for `mapKey` in the keys of objects, as when a scene has one map twice. */
  readonly keyPrefix?: string;
}

/** The objects of one class in one layer. */
export interface MapObjectGroup {
  /** The name of the layer. */
  readonly layer: string;
  /** The class that the objects share. */
  readonly class: string | undefined;
  /** In the order of the file. */
  readonly objects: MapObject[];
}

/** An entity class that can be spawned from an object of a map. */
export type MapEntityClass = new () => Entity & { setup(object: MapObject): void };

/** A new tile for one cell. `null` empties the cell. */
export interface TileChange extends Cell {
  /** A tile's id in the map, with any flip bits. Left out, the tile stays. */
  readonly gid?: number | null;
  /** The IntGrid value. Left out, it stays, unless the cell is emptied. */
  readonly value?: number;
}

/** What only some objects have. */
const SHAPE_FIELDS = ["iid", "class", "gid", "point", "ellipse", "capsule", "polygon", "polyline", "text"];

const UNDESCRIBED: TileData = Object.freeze({ classes: [], animation: [], collision: [], properties: [] });

/** Draws a map of Tiled or a level of LDtk, with its top left at the entity, and answers questions about it. */
export class TilemapComponent extends VisualComponent {
  /** @internal */
  static override readonly _fields: FieldRules = { transient: ["_shownEdits", "_revision", "_loops"] };

  /** The key of its asset, or `null` if it was given a `map`. */
  readonly mapKey: string | null;
  /** What the keys of its objects start with. */
  readonly keyPrefix: string | null;
  private _loops: SpawnLoops | undefined = undefined;
  /** @internal */ readonly _drawn: readonly string[] | undefined;
  /** @internal */ readonly _edits = new TileEdits();
  /** @internal */ readonly _followers: { _tilesChanged(layer: TileLayerData): void }[] = [];
  /** @internal Whether the view has seen the edits as they now are. */ _shownEdits = false;
  /** @internal Goes up whenever the edits may have changed. */ _revision = 0;
  private _data: TilemapData | undefined;

  constructor(options: TilemapOptions) {
    super(options);
    const { source, mapKey, map, layers, keyPrefix } = options ?? {};
    const given = [source, mapKey, map].filter((each) => each !== undefined).length;
    if (given !== 1)
      throw new TypeError(`TilemapComponent: give one of source, mapKey and map, got ${given}.`);
    if (source !== undefined && !(source instanceof AssetHandle))
      throw new TypeError(
        `TilemapComponent: source must come from tiledMap or ldtkLevel, got ${describeValue(source)}.`,
      );
    if (layers !== undefined && !Array.isArray(layers))
      throw new TypeError(`TilemapComponent: layers must be a list of names, got ${describeValue(layers)}.`);
    this.mapKey = source?.path ?? mapKey ?? null;
    this.keyPrefix = keyPrefix ?? this.mapKey;
    this._drawn = layers && [...layers];
    this._data = map === undefined ? undefined : mapDataOf(map);
    if (this._data) wire(this._data);
  }

  /** The map as it was saved, without the tiles changed in play. */
  get data(): TilemapData {
    const assets = this.entity?.tryScene?.context.resolve(AssetManagerKey);
    return this._data ?? loadedMap(this.mapKey!, assets);
  }

  /** The map's stated width in its own pixels, before the entity's scale. An infinite map may reach further. */
  get widthPx(): number {
    return this.data.widthPx;
  }

  /** The map's stated height, measured as `widthPx` is. */
  get heightPx(): number {
    return this.data.heightPx;
  }

  /** A cell's width in pixels. For LDtk, that of the level's finest layer. */
  get tileWidth(): number {
    return this.data.tileWidth;
  }

  /** A cell's height in pixels. A tileset's pictures may be taller. */
  get tileHeight(): number {
    return this.data.tileHeight;
  }

  override get localBounds(): { x: number; y: number; width: number; height: number } {
    return { x: 0, y: 0, width: this.widthPx, height: this.heightPx };
  }

  override onAdd(): void {
    const { tileLayers, imageLayers, objectLayers } = (this._data = this.data);
    for (const name of this._drawn ?? [])
      layersCalled("TilemapComponent", [...tileLayers, ...imageLayers, ...objectLayers], name);
  }

  /** The cell at a point of the world, on the grid and offset of `layer` if one is named. */
  worldToCell(x: number, y: number, layer?: string): Cell {
    return this._cellAt(
      "worldToCell",
      x,
      y,
      layer === undefined ? undefined : this._one("worldToCell", layer),
    );
  }

  /** The centre of a cell, in the world. */
  cellToWorld(column: number, row: number, layer?: string): Vec2 {
    const found = layer === undefined ? undefined : this._one("cellToWorld", layer);
    const grid = (found ?? this.data)._grid;
    const { x, y } = grid.centerOf(finite("cellToWorld: column", column), finite("cellToWorld: row", row));
    return this._toWorld({ x: x + (found?.offset.x ?? 0), y: y + (found?.offset.y ?? 0) });
  }

  /** The id, without flip bits, of the tile at a point of the world, or `null`. With no `layer`, the frontmost. */
  getTileAt(x: number, y: number, layer?: string): number | null {
    for (const each of layersCalled("getTileAt", this.data.tileLayers, layer).toReversed()) {
      const { column, row } = this._cellAt("getTileAt", x, y, each);
      const id = tileIdFromGid(this._edits.read(each, "tiles", column, row));
      if (id !== 0) return id;
    }
    return null;
  }

  /** The tile of a cell with its flip bits, or `null`. */
  getTile(column: number, row: number, layer: string): number | null {
    whole("getTile: column", column, -Infinity);
    return (
      this._edits.read(this._one("getTile", layer), "tiles", column, whole("getTile: row", row, -Infinity)) ||
      null
    );
  }

  /** The value of LDtk's IntGrid at a point of the world. 0 is empty. */
  getValueAt(x: number, y: number, layer: string): number {
    const found = this._one("getValueAt", layer);
    const { column, row } = this._cellAt("getValueAt", x, y, found);
    return this._edits.read(found, "values", column, row);
  }

  /** The classes, properties, animation and shapes of a tile, or `undefined` if there is no such tile. */
  getTileData(gid: number | null): TileData | undefined {
    const tile = gid === null ? undefined : findTile(this.data, gid);
    return tile && (tile.data ?? UNDESCRIBED);
  }

  /** Changes one cell. The change is simulation state, and colliders follow it at once. */
  setTile(column: number, row: number, layer: string, gid: number | null): void {
    this.setTiles(layer, [{ column, row, gid }]);
  }

  /** Changes the cell at a point of the world. */
  setTileAt(x: number, y: number, layer: string, gid: number | null): void {
    this.setTiles(layer, [{ ...this._cellAt("setTileAt", x, y, this._one("setTileAt", layer)), gid }]);
  }

  /** Changes many cells, and rebuilds colliders once. If one change is bad, none is made. */
  setTiles(layer: string, changes: readonly TileChange[]): void {
    const found = this._one("setTiles", layer);
    const { left, top, right, bottom } = found._tiles;
    const reach = this.data.infinite ? 1 << 29 : 0;
    for (const { column, row, gid, value } of changes) {
      whole("setTiles: column", column, left - reach, right - 1 + reach);
      whole("setTiles: row", row, top - reach, bottom - 1 + reach);
      if (
        gid != null &&
        whole("setTiles: gid", gid, -0x80000000, 0xffffffff) !== 0 &&
        !findTile(this.data, gid)
      )
        throw new RangeError(
          `setTiles: the tile ${tileIdFromGid(gid)} is in no tileset. Use a tileset's firstGid plus the tile's id.`,
        );
      if (value !== undefined && !found._values)
        throw new Error(
          `setTiles: ${describeValue(layer)} is not an IntGrid layer, so it has no values. Give a gid alone.`,
        );
      if (value !== undefined) whole("setTiles: value", value, 0);
    }
    for (const { column, row, gid, value = gid === null || gid === 0 ? 0 : undefined } of changes) {
      if (gid !== undefined) this._edits.write(found, "tiles", column, row, (gid ?? 0) >>> 0);
      if (value !== undefined) this._edits.write(found, "values", column, row, value);
    }
    this._shownEdits = false;
    this._revision++;
    for (const follower of this._followers) follower._tilesChanged(found);
  }

  /** The objects of one layer or of all, by their class, or by their name if they have none. */
  getObjects(layer?: string): Record<string, MapObject[]> {
    const groups = Object.create(null) as Record<string, MapObject[]>;
    for (const object of this._objects("getObjects", layer))
      (groups[object.class ?? object.name] ??= []).push(object);
    this._noteObjects(...Object.values(groups));
    return groups;
  }

  /** The objects by layer and class, in the order of the file. */
  getObjectGroups(layer?: string): MapObjectGroup[] {
    const groups = layersCalled("getObjectGroups", this.data.objectLayers, layer).flatMap(
      ({ name, objects }) =>
        [...new Set(objects.map((object) => object.class))].map((kind) => ({
          layer: name,
          class: kind,
          objects: objects.filter((object) => object.class === kind),
        })),
    );
    this._noteObjects(...groups.map(({ objects }) => objects));
    return groups;
  }

  /** The objects of every layer, hidden ones too, from the back layer to the front. */
  getAllObjects(): MapObject[] {
    const objects = this._objects("getAllObjects", undefined);
    this._noteObjects(objects);
    return objects;
  }

  /** By its `id`, or by LDtk's `iid`. */
  findObject(id: number | string): MapObject | undefined {
    return this._objects("getAllObjects", undefined).find((object) => object.id === id || object.iid === id);
  }

  /** The first object of that name, searching from the back layer. */
  findObjectByName(name: string): MapObject | undefined {
    return this._objects("getAllObjects", undefined).find((object) => object.name === name);
  }

  /** A key for the entity made from an object, which stays the same as the map is edited. */
  objectKey(object: MapObject): string {
    return properties.tiledObjectKey(this._prefix("objectKey"), object.iid ?? object.id);
  }

  /** Visits the objects of one layer, or of all for `undefined`, each with its key. */
  forEachObject(layer: string | undefined, visit: (object: MapObject, key: string) => void): void {
    this._prefix("forEachObject");
    const objects = this._objects("forEachObject", layer);
    this._noteObjects(objects);
    for (const object of objects) visit(object, this.objectKey(object));
  }

  /**
   * Spawns an entity for each object whose class, or else name, is among `classes`. Its `setup` gets the object, with
   * `x` and `y` in the world and its custom properties as fields, and its key is `objectKey(object)`.
   */
  spawnObjects(classes: Readonly<Record<string, MapEntityClass>>, layer?: string): Entity[] {
    for (const [name, type] of Object.entries(classes)) {
      if (typeof type !== "function")
        throw new TypeError(`spawnObjects: ${name} must be an entity class, got ${describeValue(type)}.`);
    }
    this._prefix("spawnObjects");
    return this._objects("spawnObjects", layer)
      .filter((object) => Object.hasOwn(classes, object.class ?? object.name))
      .map((object) => {
        const { x, y } = this._toWorld(object);
        // The oldest files of Tiled give every object the id 0.
        const key = object.id === 0 ? undefined : this.objectKey(object);
        const params = { ...object, x, y, ...this._paramsOf(object) };
        return this.scene.spawn(classes[object.class ?? object.name]!, params, { key });
      });
  }

  /** A custom property of an object, a tile, a layer or `data`, or `undefined`. `T` is not checked. */
  getProperty<T = unknown>(owner: HasProperties, name: string): T | undefined {
    return properties.getProperty<T>(owner, name);
  }

  /** The items of a list property, or else the values of `name[0]`, `name[1]` and so on. */
  getPropertyArray<T = unknown>(owner: HasProperties, name: string): T[] {
    return properties.getPropertyArray<T>(owner, name);
  }

  /** The object of this map that a property refers to. */
  resolveRef(owner: HasProperties, name: string): MapObject | undefined {
    return properties.resolveObjectRef(owner, name, this._objects("getAllObjects", undefined));
  }

  /** The objects of this map that a list of references names, without those that are gone. */
  resolveRefArray(owner: HasProperties, name: string): MapObject[] {
    return properties.resolveObjectRefArray(owner, name, this._objects("getAllObjects", undefined));
  }

  /** The shapes of one object layer or of all, for `toPhysicsColliders`. For tiles, see `TilemapCollider`. */
  getCollisionShapes(layer?: string): MapShape[] {
    const listed = listCollisionShapes(this.data, layer);
    (this._loops ??= new SpawnLoops()).noteLists(this.entity?.tryScene, () => [listed]);
    return listed.map(({ item }) => item);
  }

  /** @internal */
  _afterRestore(): void {
    this._shownEdits = false;
    this._revision++;
  }

  /** @internal */
  override _mapSource(): ReturnType<NonNullable<VisualComponent["_mapSource"]>> {
    if (!this._data) return undefined;
    const objects = this._objects("getAllObjects", undefined).filter(({ id }) => id !== 0);
    return {
      layers: layerPaths(this._data),
      keyPrefix: properties.tiledObjectKey(this.keyPrefix ?? "", ""),
      loops: this._loops?.bySite ?? new Map(),
      objects: objects.map((object) => [
        properties.tiledObjectKey(this.keyPrefix ?? "", object.iid ?? object.id),
        object,
      ]),
    };
  }

  /** @internal */
  override _followLayers(saved: readonly (string | null)[]): void {
    const now = layerPaths(this.data);
    // A layer whose name is gone, and whose place has a new name, has been renamed.
    const isRenamed = (order: number): boolean => !!now[order] && !saved.includes(now[order]);
    this._edits.reorder((order) => {
      const found = now[order] === saved[order] ? order : now.indexOf(saved[order] ?? "");
      return found < 0 && isRenamed(order) ? order : found;
    });
  }

  /** @internal This and the next two are what a `NavGrid` reads. */
  get _extent(): MapExtent {
    return extentOf(this.data);
  }

  /** @internal */
  _describeEdits(layers: readonly string[] | undefined): string {
    return describeEdits(this.data, this._edits, layers);
  }

  /** @internal */
  _forEachTileArea(
    call: string,
    layer: string | undefined,
    filter: TileFilter,
    shapes: boolean,
    visit: AreaVisitor,
  ): void {
    for (const each of layersCalled(call, this.data.tileLayers, layer))
      forEachTileArea(this.data, each, this._edits, filter, shapes, visit);
  }

  /** @internal */
  override _createView(stage: Stage): VisualView {
    this._shownEdits = false;
    return new TilemapView(this, stage);
  }

  /** The custom properties that are not named as a field of every object is. A reference gives its object. */
  private _paramsOf(object: MapObject): object {
    const own = (object.properties ?? []).filter(
      ({ name }) => !(name in object) && !SHAPE_FIELDS.includes(name),
    );
    return Object.fromEntries(
      own.map(({ name, type, value }) => {
        if (type !== "object") return [name, value];
        const target = value ? this.findObject(value as number | string) : undefined;
        const at = target && this._toWorld(target);
        return [name, at && { ...target, x: at.x, y: at.y }];
      }),
    );
  }

  private _one(call: string, name: string): TileLayerData {
    const found = layersCalled(call, this.data.tileLayers, name ?? "");
    const exact = found.filter((layer) => [...layer.groups, layer.name].join("/") === name);
    if (found.length === 1 || exact.length === 1) return exact[0] ?? found[0]!;
    throw new Error(
      `${call}: ${describeValue(name)} means ${found.length} layers. Name one, as in "Group/Layer".`,
    );
  }

  private _objects(call: string, layer: string | undefined): MapObject[] {
    return layersCalled(call, this.data.objectLayers, layer).flatMap(({ objects }) => objects);
  }

  private _noteObjects(...lists: MapObject[][]): void {
    (this._loops ??= new SpawnLoops()).noteLists(this.entity?.tryScene, () =>
      lists.map((list) => list.map((item) => ({ id: item.iid ?? item.id, item }))),
    );
  }

  private _prefix(call: string): string {
    if (this.keyPrefix !== null) return this.keyPrefix;
    throw new Error(`${call}: a tilemap made from a map has no key. Give it the keyPrefix option.`);
  }

  private _cellAt(call: string, x: number, y: number, layer: TileLayerData | undefined): Cell {
    const point = { x: finite(`${call}: x`, x), y: finite(`${call}: y`, y) };
    const local = this.entity?.tryGet(Transform)?.worldToLocal(point) ?? point;
    return (layer ?? this.data)._grid.cellAt(
      local.x - (layer?.offset.x ?? 0),
      local.y - (layer?.offset.y ?? 0),
    );
  }

  private _toWorld(point: Vec2Like): Vec2 {
    return this.entity?.tryGet(Transform)?.localToWorld(point) ?? new Vec2(point.x, point.y);
  }
}

engineClasses({ TilemapComponent });
