import { messageOf } from "../../core/internal.js";
import { FormatError } from "../format-error.js";
import { inflate } from "../inflate.js";
import { checkPixels } from "../limits.js";
import { painterOf } from "./blend.js";
import { refuseDrawing } from "./byte-reader.js";
import { tilesetOf } from "./drawing.js";
import type { Cel, Drawing, DrawingFrame, DrawingLayer, PackedImage } from "./drawing.js";

/** A frame as Aseprite would export it: its visible layers as RGBA, row by row, not premultiplied. */
export function paintFrame(drawing: Drawing, index: number): Uint8ClampedArray {
  const frame = drawing.frames[index]!;
  const paintGroup = (group: DrawingLayer | undefined): Uint8ClampedArray => {
    const canvas = new Uint8ClampedArray(drawing.width * drawing.height * 4);
    for (const { layer, cel } of paintingOrder(drawing, frame, group)) {
      if (cel) paintCel(canvas, drawing, frame, layer, cel);
      else if (layer.isGroup && drawing.composesGroups) {
        const [inside, paint] = [paintGroup(layer), painterOf(layer.blendMode, layer.opacity)];
        for (let at = 0; at < canvas.length; at += 4) paint(canvas, at, inside, at);
      }
    }
    return canvas;
  };
  return paintGroup(undefined);
}

/** A cel's z-index moves it that many layers forward, and settles a tie. */
function paintingOrder(
  { layers, composesGroups }: Drawing,
  { cels }: DrawingFrame,
  group: DrawingLayer | undefined,
): { layer: DrawingLayer; cel?: Cel }[] {
  return layers
    .map((layer, index) => ({ layer, index, cel: cels.get(index), z: cels.get(index)?.zIndex ?? 0 }))
    .filter(({ layer }) => layer.shows && (!composesGroups || layer.parent === group))
    .sort((a, b) => a.index + a.z - (b.index + b.z) || a.z - b.z);
}

function paintCel(
  canvas: Uint8ClampedArray,
  drawing: Drawing,
  frame: DrawingFrame,
  layer: DrawingLayer,
  { x: left, y: top, opacity, image }: Cel,
): void {
  const tileset = image.tileMasks && tilesetOf(drawing, layer);
  const pixels = colorsOf(drawing, frame, layer, tileset?.image ?? image);
  const { tileWidth = 1, tileHeight = 1 } = tileset ?? {};
  const pixelAt = tileset
    ? tileLookup(drawing, image, tileWidth, tileHeight)
    : (x: number, y: number) => y * image.width + x;
  const paint = painterOf(layer.blendMode, layer.opacity * opacity);
  const right = Math.min(drawing.width, left + image.width * tileWidth);
  const bottom = Math.min(drawing.height, top + image.height * tileHeight);
  for (let y = Math.max(0, top); y < bottom; y++) {
    for (let x = Math.max(0, left); x < right; x++) {
      const from = pixelAt(x - left, y - top) * 4;
      if (from >= 0 && from < pixels.length) paint(canvas, (y * drawing.width + x) * 4, pixels, from);
    }
  }
}

/** Takes a pixel of a tilemap's cel to the index of its pixel in the tileset, or to -1. */
function tileLookup(
  drawing: Drawing,
  image: PackedImage,
  width: number,
  height: number,
): (x: number, y: number) => number {
  const tiles = new DataView(unpack(drawing, image, 4).buffer);
  const masks = image.tileMasks!;
  return (x, y) => {
    const tile = tiles.getUint32((Math.floor(y / height) * image.width + Math.floor(x / width)) * 4, true);
    const across = tile & masks.flipX ? width - 1 - (x % width) : x % width;
    const down = tile & masks.flipY ? height - 1 - (y % height) : y % height;
    const column = tile & masks.diagonal ? down : across;
    const row = tile & masks.diagonal ? across : down;
    return column < width && row < height ? ((tile & masks.id) * height + row) * width + column : -1;
  };
}

function colorsOf(
  drawing: Drawing,
  { palette }: DrawingFrame,
  { isBackground }: DrawingLayer,
  image: PackedImage,
): Uint8ClampedArray {
  const { pixelBytes, transparentIndex } = drawing;
  const stored = unpack(drawing, image, pixelBytes);
  if (pixelBytes === 4) return new Uint8ClampedArray(stored.buffer);
  const colors = new Uint8ClampedArray(image.width * image.height * 4);
  for (let from = 0, to = 0; to < colors.length; from += pixelBytes, to += 4) {
    const value = stored[from]!;
    if (pixelBytes === 2) colors.fill(value, to, to + 3)[to + 3] = stored[from + 1]!;
    else if (value !== transparentIndex || isBackground) {
      for (let i = 0; i < 4; i++) colors[to + i] = palette[value * 4 + i]!;
    }
  }
  return colors;
}

function unpack({ file }: Drawing, image: PackedImage, itemBytes: number): Uint8Array {
  const { width, height, bytes } = image;
  checkPixels(width * height, `an image of ${width} by ${height}`, file);
  const output = new Uint8Array(width * height * itemBytes);
  let length = 0;
  const append = (part: Uint8Array): void => {
    if (length + part.length > output.length) refuseDrawing(file, "an image is larger than it says");
    output.set(part, length);
    length += part.length;
  };
  try {
    if (image.isCompressed) inflate(bytes, append);
    else append(bytes.subarray(0, output.length));
  } catch (error) {
    if (error instanceof FormatError) throw error;
    refuseDrawing(file, `an image cannot be unpacked (${messageOf(error)})`);
  }
  if (length < output.length) refuseDrawing(file, "an image ends early");
  return output;
}
