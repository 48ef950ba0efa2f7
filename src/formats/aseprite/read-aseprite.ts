import { expectFormat, formatOfJson } from "../detect.js";
import { Fields, readPoint, readRect, type Point, type Rect } from "../fields.js";
import { diagnose, fail, quote, type Diagnostic } from "../format-error.js";
import { limits } from "../limits.js";
import { readFrames, readPage, strayFrames } from "../sprite-sheet.js";
import type { SheetAnimation, SheetFrame, SpriteSheet } from "../sprite-sheet.js";
import { decodeText, parseJson } from "../text.js";

const directions = ["forward", "reverse", "pingpong", "pingpong_reverse"] as const;
const defaultDurationMs = 100;

/** The way in which a tag plays. */
export type AsepriteDirection = (typeof directions)[number];

/** A sheet exported by Aseprite. It has one page. */
export interface AsepriteSheet extends SpriteSheet {
  format: "aseprite";
  frames: AsepriteFrame[];
  /** The tags. */
  animations: AsepriteTag[];
  slices: AsepriteSlice[];
  layers: AsepriteLayer[];
}

/** A frame, with the time for which it shows. */
export interface AsepriteFrame extends SheetFrame {
  durationMs: number;
}

/** A tag. Its `frames` follow its direction; a ping-pong loop shows each end once, as in 0 1 2 1. */
export interface AsepriteTag extends SheetAnimation {
  /** The first and last frame, both included. */
  from: number;
  to: number;
  direction: AsepriteDirection;
  /** How many passes it plays, where each way of a ping-pong is one pass. 0 is for ever. */
  repeat: number;
  /** The artist's user data. */
  data?: string;
}

/** A named region, such as a hit box or a nine-slice panel. */
export interface AsepriteSlice {
  name: string;
  data?: string;
  /** Each holds from its frame until the next key's. */
  keys: AsepriteSliceKey[];
}

/** A slice from one frame on. `center` and `pivot` are relative to `bounds`. */
export interface AsepriteSliceKey {
  frame: number;
  bounds: Rect;
  center?: Rect;
  pivot?: Point;
}

/** A layer of the drawing. */
export interface AsepriteLayer {
  name: string;
  /** The name of the group that holds it. */
  group?: string;
  /** From 0 to 1. */
  opacity: number;
  blendMode: string;
  data?: string;
}

/** Reads Aseprite's JSON, hash or array. `file` names it in errors, and its image is found relative to it. */
export function readAseprite(bytes: Uint8Array, file: string): AsepriteSheet {
  const text = decodeText(bytes, file);
  const json = parseJson(text, file);
  expectFormat(formatOfJson(json), "aseprite", file);
  const root = new Fields(json, "the sheet", { file });
  const meta = root.child("meta");
  const pages = [readPage(meta)];
  const frames = readFrames(root, 0, text).map((frame) => ({ durationMs: defaultDurationMs, ...frame }));
  const warnings = strayFrames(frames, pages, file);
  const tags = meta.children("frameTags", "a tag");
  if (tags.length * frames.length > limits.cells) {
    fail(
      "too-large",
      { file },
      `${tags.length} tags over ${frames.length} frames is too large. Split the sheet.`,
    );
  }
  return {
    format: "aseprite",
    pages,
    frames,
    animations: tags.map((tag) => readTag(tag, frames.length, warnings)),
    slices: meta.children("slices", "a slice").map(readSlice),
    layers: meta.children("layers", "a layer").map(readLayer),
    warnings,
  };
}

function readTag(unnamed: Fields, frameCount: number, warnings: Diagnostic[]): AsepriteTag {
  const name = unnamed.text("name", "");
  const tag = unnamed.at({}, `tag ${quote(name)}`);
  const from = tag.count("from");
  const to = tag.number("to");
  const direction = tag.oneOf("direction", directions, "forward");
  // An export of part of a drawing still lists every tag, so this is no reason to refuse the sheet.
  if (to >= frameCount || from > to) {
    const cause = `${tag.what} runs from frame ${from} to ${to}, but the sheet has ${frameCount} frames. Export all frames, empty ones too.`;
    warnings.push(diagnose("warning", "unresolved-reference", tag.place, cause));
  }
  const pass = Array.from({ length: Math.min(to, frameCount - 1) - from + 1 }, (_, step) => from + step);
  if (direction.endsWith("reverse")) pass.reverse();
  const frames = direction.startsWith("pingpong") ? pass.concat(pass.slice(1, -1).reverse()) : pass;
  return {
    name,
    frames,
    from,
    to,
    direction,
    repeat: tag.count("repeat", 0),
    data: tag.optionalText("data"),
  };
}

function readSlice(slice: Fields): AsepriteSlice {
  const name = slice.text("name", "");
  const keys = slice.children("keys", `slice ${quote(name)}`).map((key) => ({
    frame: key.number("frame", 0),
    bounds: readRect(key.child("bounds")),
    center: key.has("center") ? readRect(key.child("center")) : undefined,
    pivot: key.has("pivot") ? readPoint(key.child("pivot")) : undefined,
  }));
  return { name, data: slice.optionalText("data"), keys };
}

function readLayer(layer: Fields): AsepriteLayer {
  return {
    name: layer.text("name", ""),
    group: layer.optionalText("group"),
    opacity: layer.number("opacity", 255) / 255,
    blendMode: layer.text("blendMode", "normal"),
    data: layer.optionalText("data"),
  };
}
