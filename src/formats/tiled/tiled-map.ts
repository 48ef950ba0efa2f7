import type { Point, Rect } from "../fields.js";
import type { Diagnostic } from "../format-error.js";

/** A Tiled map with its tilesets and templates resolved. It is the same whichever way the map was saved. */
export interface TiledMap {
  format: "tiled";
  class?: string;
  orientation: "orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique";
  renderOrder: "right-down" | "right-up" | "left-down" | "left-up";
  /** In cells. The layers of an infinite map reach beyond it; see {@link TiledTileLayer.bounds}. */
  width: number;
  height: number;
  infinite: boolean;
  /** The size of a cell in pixels. A tileset's tiles may be larger. */
  tileWidth: number;
  tileHeight: number;
  /** For staggered and hexagonal maps. */
  staggerAxis: "x" | "y";
  staggerIndex: "odd" | "even";
  hexSideLength: number;
  /** For oblique maps: the pixels by which each row (`x`) and column (`y`) is shifted. */
  skew: Point;
  parallaxOrigin: Point;
  backgroundColor?: TiledColor;
  /** In order of `firstGid`. Those that only templates use come last. */
  tilesets: TiledMapTileset[];
  /** From back to front. */
  layers: TiledLayer[];
  properties: TiledProperty[];
  warnings: Diagnostic[];
}

/** `rgb` is `0xRRGGBB` and `alpha` runs from 0 to 1. */
export interface TiledColor {
  rgb: number;
  alpha: number;
}

/** A class is an object of its members, an object reference is the object's id, and a colour is `#AARRGGBB`. */
export type TiledValue = string | number | boolean | TiledValue[] | { [member: string]: TiledValue };

/** A custom property. */
export interface TiledProperty {
  name: string;
  /** `string`, `int`, `float`, `bool`, `color`, `file`, `object`, `class` or `list`. */
  type: string;
  value: TiledValue;
  /** The name of its custom class or enum. */
  propertyType?: string;
  /** For a `file`: the value, resolved against the file that holds the property. */
  path?: string;
}

/** An image that a tileset, a tile or an image layer shows. */
export interface TiledImage {
  /** A resolved path, or a `data:` URL for an embedded image. */
  path: string;
  /** In pixels; 0 if the file does not say. */
  width: number;
  height: number;
  /** The colour that stands for transparency, as `0xRRGGBB`. */
  transparentColor?: number;
}

/** Tiles cut from one image, or a collection with an image for each tile. */
export interface TiledTileset {
  name: string;
  class?: string;
  /** The resolved path of an external tileset. */
  source?: string;
  /** Absent in a collection. */
  image?: TiledImage;
  tileWidth: number;
  tileHeight: number;
  margin: number;
  spacing: number;
  /** Both are 0 where an old file gives neither them nor the image's size. Work them out from the image then. */
  columns: number;
  tileCount: number;
  /** Added to the position of each tile when it is drawn. */
  tileOffset: Point;
  /** The point of a tile object that its `x` and `y` give. `unspecified` is `bottom` if isometric, else `bottomleft`. */
  objectAlignment:
    | "unspecified"
    | "topleft"
    | "top"
    | "topright"
    | "left"
    | "center"
    | "right"
    | "bottomleft"
    | "bottom"
    | "bottomright";
  /** `grid` scales tiles to the map's cells, in the way that `fillMode` says. */
  tileRenderSize: "tile" | "grid";
  fillMode: "stretch" | "preserve-aspect-fit";
  /** The grid on which collision shapes were drawn. */
  grid: { orientation: "orthogonal" | "isometric"; width: number; height: number };
  /** By id within the tileset. Only tiles with something to say are here; in a collection, that is all. */
  tiles: Record<number, TiledTile>;
  properties: TiledProperty[];
  /** A map repeats these among its own. */
  warnings: Diagnostic[];
}

/** A tileset as a map uses it. */
export interface TiledMapTileset extends TiledTileset {
  /** The global id of its tile 0. */
  firstGid: number;
}

/** What a tileset says of one tile. */
export interface TiledTile {
  id: number;
  class?: string;
  /** In a collection: its image, and the part of it to show if that is not the whole. */
  image?: TiledImage;
  imageRect?: Rect;
  /** Empty unless it is animated. The ids are within the tileset. */
  animation: { tileId: number; durationMs: number }[];
  /** Its collision shapes, relative to its top left. */
  collision: TiledObject[];
  properties: TiledProperty[];
}

/** Any layer. */
export type TiledLayer = TiledTileLayer | TiledObjectLayer | TiledImageLayer | TiledGroupLayer;

/** What all layers have. The values are the layer's own until `flattenLayers` folds in those of its groups. */
export interface TiledLayerBase {
  /** 0 in files from before layers had ids. */
  id: number;
  name: string;
  class?: string;
  visible: boolean;
  opacity: number;
  /** In pixels. */
  offset: Point;
  parallax: Point;
  /** Opaque white if it has none. */
  tint: TiledColor;
  blendMode: string;
  properties: TiledProperty[];
}

/** A grid of tiles. */
export interface TiledTileLayer extends TiledLayerBase {
  type: "tiles";
  /** The cells that its chunks cover. In an infinite map they may be negative, and far apart. */
  bounds: Rect;
  /** One in a finite map; any number in an infinite one. */
  chunks: TiledChunk[];
}

/** A rectangle of cells. */
export interface TiledChunk extends Rect {
  /** Row by row, with the flip bits. 0 is an empty cell. */
  gids: Uint32Array;
}

/** Freely placed objects. */
export interface TiledObjectLayer extends TiledLayerBase {
  type: "objects";
  drawOrder: "topdown" | "index";
  objects: TiledObject[];
}

/** One picture. */
export interface TiledImageLayer extends TiledLayerBase {
  type: "image";
  image?: TiledImage;
  repeatX: boolean;
  repeatY: boolean;
}

/** A folder of layers. */
export interface TiledGroupLayer extends TiledLayerBase {
  type: "group";
  layers: TiledLayer[];
}

/** An object, with what it inherits from its template and its tile filled in. */
export interface TiledObject {
  /** 0 in files from before objects had ids. */
  id: number;
  name: string;
  class?: string;
  shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "tile" | "text";
  /** As Tiled stores them: the top left, but for a tile the point that its tileset's `objectAlignment` names. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** Degrees clockwise about `x` and `y`. */
  rotation: number;
  visible: boolean;
  opacity: number;
  /** For a tile: its id among the map's tilesets, with the flip bits. */
  gid?: number;
  /** For a polygon or a polyline, relative to `x` and `y`. */
  points?: Point[];
  text?: TiledText;
  /** The resolved path of its template. */
  template?: string;
  properties: TiledProperty[];
}

/** The words and style of a text object. */
export interface TiledText {
  text: string;
  fontFamily: string;
  pixelSize: number;
  color: TiledColor;
  wrap: boolean;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  strikeout: boolean;
  kerning: boolean;
  horizontalAlign: "left" | "center" | "right" | "justify";
  verticalAlign: "top" | "center" | "bottom";
}
