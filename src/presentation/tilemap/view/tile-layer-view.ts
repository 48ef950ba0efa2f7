import type { Container } from "pixi.js";
import type { Cell } from "../data/grid.js";
import type { TileLayerData } from "../data/map-data.js";
import { inBox, inCell } from "../data/tiles.js";
import type { TileEdits } from "../tile-edits.js";
import type { MapLayerView, Sight, ViewParts } from "./layer-view.js";
import { type Stamp, TileChunk } from "./tile-chunk.js";

const CHUNK_CELLS = 16;

/** Draws the chunks of a tile layer that are on screen, and keeps only those and the ring around them. */
export class TileLayerView implements MapLayerView {
  readonly object: Container;
  private readonly chunks = new Map<string, { chunk: TileChunk; across: number; down: number }>();
  private edits = new Map<string, Cell & { value: number }>();
  private extent: Sight;
  /** How far a tile can reach out of its cell, in pixels. */
  private readonly overhang: number;
  /** Tiles that overlap are painted line by line, so their chunks are long and one line high. */
  private readonly slots: number;
  private readonly lines: number;

  constructor(
    private readonly parts: ViewParts,
    private readonly layer: TileLayerData,
  ) {
    const { cellWidth, cellHeight, orientation } = layer._grid;
    this.object = new parts.pixi.Container({ sortableChildren: true });
    let overhang = orientation === "orthogonal" ? 0 : Math.max(cellWidth, cellHeight);
    for (const { tileWidth, tileHeight, tileOffset, tiles } of parts.map.tilesets) {
      const size = Object.values(tiles).reduce(
        (most, tile) => Math.max(most, tile?.picture?.width ?? 0, tile?.picture?.height ?? 0),
        Math.max(tileWidth, tileHeight),
      );
      const shift = Math.max(Math.abs(tileOffset.x), Math.abs(tileOffset.y));
      overhang = Math.max(overhang, size - Math.min(cellWidth, cellHeight) + shift);
    }
    const byLine = overhang > 0 && !layer._tiles.loose;
    this.overhang = overhang + (layer._tiles.loose ? cellWidth : 0);
    this.slots = byLine ? 2 * CHUNK_CELLS : CHUNK_CELLS;
    this.lines = byLine ? 1 : CHUNK_CELLS;
    this.extent = this.measure();
  }

  takeEdits(edits: TileEdits): void {
    const before = this.edits;
    this.edits = new Map(
      Array.from(edits.of(this.layer, "tiles"), (edit) => [`${edit.column},${edit.row}`, edit]),
    );
    for (const [key, cell] of [...before, ...this.edits]) {
      if (before.get(key)?.value === this.edits.get(key)?.value) continue;
      const { left, top } = this.chunksOver([cell]);
      this.chunks.get(`${left},${top}`)?.chunk.invalidate();
    }
    this.extent = this.measure();
  }

  show(sight: Sight, timeMs: number): void {
    const { overhang, extent } = this;
    const seen = this.chunksOver(
      [sight.left - overhang, sight.right + overhang].flatMap((x) =>
        [sight.top - overhang, sight.bottom + overhang].map((y) => this.layer._grid.cellAt(x, y)),
      ),
    );
    for (const [key, { chunk, across, down }] of this.chunks) {
      const away = Math.max(seen.left - across, across - seen.right, seen.top - down, down - seen.bottom);
      chunk.object.visible = away <= 0;
      if (away <= 1) continue;
      chunk.destroy();
      this.chunks.delete(key);
    }
    for (let down = Math.max(seen.top, extent.top); down <= Math.min(seen.bottom, extent.bottom); down++) {
      for (
        let across = Math.max(seen.left, extent.left);
        across <= Math.min(seen.right, extent.right);
        across++
      )
        (this.chunks.get(`${across},${down}`)?.chunk ?? this.addChunk(across, down)).show(timeMs);
    }
  }

  release(): void {
    for (const { chunk } of this.chunks.values()) chunk.destroy();
  }

  private measure(): Sight {
    const { left, top, right, bottom } = this.layer._tiles;
    const corners = [left, right - 1].flatMap((column) => [top, bottom - 1].map((row) => ({ column, row })));
    // On a staggered grid a corner's neighbour may lie a line further out than the corner.
    const neighbours = corners.map(({ column, row }) => ({ column: column + 1, row }));
    return this.chunksOver([...corners, ...neighbours, ...this.edits.values()]);
  }

  /** The first and last chunks, each way, that some cells fall in. */
  private chunksOver(cells: readonly Cell[]): Sight {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const cell of cells) {
      const across = Math.floor(this.layer._grid.slotOf(cell) / this.slots);
      const down = Math.floor(this.layer._grid.lineOf(cell) / this.lines);
      left = Math.min(left, across);
      right = Math.max(right, across);
      top = Math.min(top, down);
      bottom = Math.max(bottom, down);
    }
    return { left, top, right, bottom };
  }

  private addChunk(across: number, down: number): TileChunk {
    const { pixi, atlas, map } = this.parts;
    const chunk = new TileChunk(pixi, atlas, () => this.stampsIn(across, down));
    chunk.object.zIndex = (map._reversed.y ? -down : down) * 0x1000000 + (map._reversed.x ? -across : across);
    this.object.addChild(chunk.object);
    this.chunks.set(`${across},${down}`, { chunk, across, down });
    return chunk;
  }

  private stampsIn(across: number, down: number): Stamp[] {
    const { _grid: grid, _tiles: tiles } = this.layer;
    const stamps: (Stamp & { order: number })[] = [];
    for (let line = down * this.lines; line < (down + 1) * this.lines; line++) {
      for (let slot = across * this.slots; slot < (across + 1) * this.slots; slot++) {
        const { column, row } = grid.cellIn(line, slot);
        const edit = this.edits.size > 0 ? this.edits.get(`${column},${row}`) : undefined;
        if (tiles.loose && !edit) {
          for (const tile of tiles.loose.get(`${column},${row}`) ?? []) {
            stamps.push({
              ...tile,
              place: ({ width, height }) => inBox(tile.gid, width, height, tile, { x: width, y: height }),
            });
          }
          continue;
        }
        const gid = edit?.value ?? tiles.at(column, row);
        if (gid === 0) continue;
        stamps.push({
          gid,
          alpha: 1,
          order: this.parts.map._reversed.x ? -slot : slot,
          place: ({ tileset, width, height }) => inCell(grid, column, row, gid, tileset, width, height),
        });
      }
    }
    return stamps.sort((a, b) => a.order - b.order);
  }
}
