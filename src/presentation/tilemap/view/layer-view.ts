import type { Container } from "pixi.js";
import type { Pixi } from "../../renderer/internal.js";
import type { TilemapData } from "../data/map-data.js";
import type { TileEdits } from "../tile-edits.js";
import type { TileAtlas } from "./tile-atlas.js";

/** What is on screen, in a layer's own pixels. */
export interface Sight {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** What the layers of one map share. */
export interface ViewParts {
  readonly pixi: Pixi;
  readonly atlas: TileAtlas;
  readonly map: TilemapData;
}

/** The drawn side of one layer of a map. */
export interface MapLayerView {
  readonly object: Container;
  show(sight: Sight, timeMs: number): void;
  takeEdits?(edits: TileEdits): void;
  /** Frees what destroying `object` does not. */
  release?(): void;
}
