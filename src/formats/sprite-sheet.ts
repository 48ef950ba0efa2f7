import { isRecord } from "../core/internal.js";
import { Fields, readPoint, readRect, type Point, type Rect } from "./fields.js";
import { diagnose, quote, type Diagnostic } from "./format-error.js";
import { resolvePath } from "./references.js";

/** What Aseprite's sheets and texture atlases have in common. */
export interface SpriteSheet {
  pages: SheetPage[];
  /** In the order of the file. */
  frames: SheetFrame[];
  /** An atlas's `animations`, or Aseprite's tags. Names may repeat. */
  animations: SheetAnimation[];
  slices: SheetSlice[];
  warnings: Diagnostic[];
}

/** One image of a sheet. */
export interface SheetPage {
  /** The resolved path of the image. */
  image: string;
  /** Where else to look, in order, if it is missing. */
  otherImages: string[];
  /** In pixels; 0 if the file does not say. */
  width: number;
  height: number;
  /** Pixels of the image for one pixel of the original art. */
  scale: number;
  /** A drawing's pages have no image file. This gives their RGBA pixels, not premultiplied. */
  paint?(): Uint8ClampedArray;
}

/** One picture in a sheet. */
export interface SheetFrame {
  name: string;
  /** An index into `pages`. */
  page: number;
  /** Its corner on the page and its upright size. A rotated frame covers `height` by `width` of the page. */
  rect: Rect;
  /** Whether it is stored turned a quarter clockwise. */
  rotated: boolean;
  trimmed: boolean;
  /** Where `rect` lies in the untrimmed picture. */
  offset: Point;
  /** The size of the untrimmed picture. */
  sourceWidth: number;
  sourceHeight: number;
  /** The pivot, from 0 to 1 across the untrimmed picture. */
  anchor?: Point;
  /** Nine-slice borders in pixels. */
  borders?: { left: number; top: number; right: number; bottom: number };
  /** Aseprite's frames always have one. */
  durationMs?: number;
  /** The slices that show in it. */
  slices?: (SheetSliceKey & { name: string; data?: string })[];
}

/** A named run of frames. */
export interface SheetAnimation {
  name: string;
  /** Indices into `frames`, in playing order, for one loop. */
  frames: number[];
  /** If the artist gave it an end: all the frames that it shows until then. */
  played?: number[];
}

/** A named region of Aseprite, such as a hit box or a nine-slice panel. */
export interface SheetSlice {
  name: string;
  /** The artist's user data. */
  data?: string;
  /** Each holds from its frame until the next key's. */
  keys: SheetSliceKey[];
  /** What it covers in the first frame in which it shows. */
  picture?: SheetFrame;
}

/** A slice from one frame on. `center` and `pivot` are relative to `bounds`. */
export interface SheetSliceKey {
  frame: number;
  bounds: Rect;
  center?: Rect;
  pivot?: Point;
}

/** Reads the image that `meta`, or an entry of `textures`, describes. */
export function readPage(page: Fields, isOnlyPage = true): SheetPage {
  const { file } = page.place;
  const size = page.child("size");
  // Aseprite names no image when only the data is exported, and people rename both files after an export.
  const stem = resolvePath("", file).replace(/(?:\.[^./?]*)?(?:\?.*)?$/s, "");
  // Older versions of Aseprite wrote where the image lay on the artist's disk.
  const named = page
    .optionalText("image")
    ?.replace(/^(?:[a-z]:[\\/]|\\\\|\/(?:Users|home|Volumes|mnt|media|tmp)\/)(?:.*[\\/])?/i, "");
  const [image, ...otherImages] = new Set([
    ...(named ? [named, named.replace(/^(?!data:).*[\\/]/s, "")] : []).map((path) => resolvePath(file, path)),
    ...(isOnlyPage || !named ? [stem + (/\.\w+$/.exec(named ?? "")?.[0] ?? ".png"), `${stem}.png`] : []),
  ]);
  return {
    image: image!,
    otherImages,
    width: size.length("w", 0),
    height: size.length("h", 0),
    scale: page.length("scale", 1) || 1,
  };
}

/**
 * Reads `frames`, as an array or a hash. `text` is the JSON of which `owner` is the root, for the sake of a hash
 * whose order matters.
 */
export function readFrames(owner: Fields, page: number, text?: string): SheetFrame[] {
  const { frames } = owner.raw;
  if (!isRecord(frames)) {
    return owner
      .children("frames", "a frame")
      .map((frame, index) =>
        readFrame(frame.optionalText("filename") ?? frame.text("name", `${index}`), frame, page),
      );
  }
  const entries = text === undefined ? Object.entries(frames) : framesAsWritten(text);
  return entries.map(([name, frame]) => readFrame(name, new Fields(frame, "a frame", owner.place), page));
}

/** JSON.parse moves keys like "10" to the front and drops repeated ones, but tags count frames as written. */
function framesAsWritten(text: string): [string, unknown][] {
  const entries: [string, unknown][] = [];
  let depth = 0;
  let lastString = "";
  let inFrames = false;
  let key = "";
  let start = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]/g)) {
    if (token === "{" || token === "[") {
      depth++;
      if (depth === 2) inFrames = JSON.parse(lastString) === "frames";
      if (depth === 3) [key, start] = [lastString, index];
    } else if (token === "}" || token === "]") {
      if (depth === 3 && inFrames) entries.push([JSON.parse(key), JSON.parse(text.slice(start, index + 1))]);
      depth--;
    } else {
      lastString = token;
    }
  }
  return entries;
}

function readFrame(name: string, unnamed: Fields, page: number): SheetFrame {
  const fields = unnamed.at({}, `frame ${quote(name)}`);
  const rect = readRect(fields.child("frame"));
  const trim = fields.child("spriteSourceSize");
  const source = fields.child("sourceSize");
  // Aseprite counts its Inner Padding in `frame`, and nowhere else.
  const padding = (rect.width - trim.number("w", rect.width)) / 2;
  if (padding > 0 && rect.height - trim.number("h", rect.height) === 2 * padding) {
    rect.x += padding;
    rect.y += padding;
    rect.width -= 2 * padding;
    rect.height -= 2 * padding;
  }
  const frame: SheetFrame = {
    name,
    page,
    rect,
    rotated: fields.flag("rotated", false),
    trimmed: fields.flag("trimmed", false),
    offset: { x: trim.number("x", 0), y: trim.number("y", 0) },
    sourceWidth: source.number("w", rect.width),
    sourceHeight: source.number("h", rect.height),
  };
  const anchorKey = ["anchor", "pivot"].find((key) => fields.has(key));
  if (anchorKey) frame.anchor = readPoint(fields.child(anchorKey));
  if (fields.has("duration")) frame.durationMs = fields.count("duration");
  if (fields.has("borders")) {
    const side = (key: string) => fields.child("borders").number(key, 0);
    frame.borders = { left: side("left"), top: side("top"), right: side("right"), bottom: side("bottom") };
  } else if (fields.has("scale9Borders")) {
    const { x, y, width, height } = readRect(fields.child("scale9Borders"));
    frame.borders = {
      left: x,
      top: y,
      right: frame.sourceWidth - x - width,
      bottom: frame.sourceHeight - y - height,
    };
  }
  return frame;
}

/** Warns of the frames that reach outside their page. */
export function strayFrames(frames: SheetFrame[], pages: SheetPage[], file: string): Diagnostic[] {
  return frames.flatMap(({ name, rect, rotated, page }) => {
    const { width, height } = pages[page]!;
    const right = rect.x + (rotated ? rect.height : rect.width);
    const bottom = rect.y + (rotated ? rect.width : rect.height);
    if (!width || !height || (rect.x >= 0 && rect.y >= 0 && right <= width && bottom <= height)) return [];
    const cause = `frame ${quote(name)} reaches outside the image of ${width} by ${height}, and is cut off there. Export the sheet again.`;
    return [diagnose("warning", "invalid-value", { file }, cause)];
  });
}

/** A frame that shows only what lies within `box` of its untrimmed picture, and keeps that picture's size. */
export function cropFrame(frame: SheetFrame, box: Rect): SheetFrame {
  const { rect, offset, rotated } = frame;
  const within = (value: number, most: number) => Math.max(0, Math.min(most, value));
  const [left, top] = [within(box.x - offset.x, rect.width), within(box.y - offset.y, rect.height)];
  const width = within(box.x + box.width - offset.x, rect.width) - left;
  const height = within(box.y + box.height - offset.y, rect.height) - top;
  if (width === rect.width && height === rect.height) return frame;
  const [across, down] = rotated ? [rect.height - top - height, left] : [left, top];
  return {
    ...frame,
    trimmed: true,
    rect: { x: rect.x + across, y: rect.y + down, width, height },
    offset: { x: offset.x + left, y: offset.y + top },
  };
}

/** A frame without the part that lies outside its page. */
export function clipToPage(frame: SheetFrame, pages: SheetPage[]): SheetFrame {
  const { rect, offset, rotated } = frame;
  const { width, height } = pages[frame.page]!;
  return cropFrame(
    frame,
    rotated
      ? { x: offset.x - rect.y, y: offset.y + rect.x + rect.height - width, width: height, height: width }
      : { x: offset.x - rect.x, y: offset.y - rect.y, width, height },
  );
}
