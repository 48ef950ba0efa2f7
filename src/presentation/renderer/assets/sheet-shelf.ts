import type { SheetFrame, SpriteSheet } from "../../../formats/index.js";
import type { Clip, Shelf } from "./catalog.js";
import { type LoadedImage, sourceOf } from "./image.js";
import { Picture, type TextureAsset } from "./picture.js";

/** A loaded Aseprite sheet or TexturePacker atlas. It is the same with and without a renderer. */
export interface SheetAsset {
  readonly key: string;
  /** By name. A frame's texture key is `"<path of the sheet>#<name>"`, or its name alone. */
  readonly textures: Readonly<Record<string, TextureAsset>>;
  /** The frames of each animation or tag, in playing order. */
  readonly animations: Readonly<Record<string, readonly TextureAsset[]>>;
}

function pictureOf(key: string, frame: SheetFrame, image: LoadedImage, density: number): Picture {
  const { rect, rotated, offset, sourceWidth, sourceHeight } = frame;
  const trimmed = rect.width !== sourceWidth || rect.height !== sourceHeight;
  const [across, down] = rotated ? [rect.height, rect.width] : [rect.width, rect.height];
  if (
    rect.x < 0 ||
    rect.y < 0 ||
    rect.x + across > image.width * density + 0.5 ||
    rect.y + down > image.height * density + 0.5
  ) {
    throw new Error(
      `the frame "${frame.name}" reaches outside its image. Export the image and its data together again.`,
    );
  }
  return new Picture(
    key,
    sourceWidth / density,
    sourceHeight / density,
    (pixi) => {
      const box = (...sides: number[]) => new pixi.Rectangle(...sides.map((side) => side / density));
      return new pixi.Texture({
        source: sourceOf(image, key),
        frame: box(rect.x, rect.y, across, down),
        orig: box(0, 0, sourceWidth, sourceHeight),
        trim: trimmed ? box(offset.x, offset.y, rect.width, rect.height) : undefined,
        rotate: rotated ? 2 : 0,
      });
    },
    !rotated && !trimmed,
  );
}

/** Frames named `walk_1.png`, `walk_2.png` and so on make an animation `walk`, where the file lists none. */
function numberedRuns(frames: readonly SheetFrame[]): Map<string, number[]> {
  const runs = new Map<string, [order: number, index: number][]>();
  frames.forEach(({ name }, index) => {
    const [, stem, digits] = /^(.+?)[ _\-/.]?(\d+)(?:\.[a-z]\w*)?$/i.exec(name.slice(0, 256)) ?? [];
    if (stem === undefined) return;
    if (!runs.has(stem)) runs.set(stem, []);
    runs.get(stem)!.push([Number(digits), index]);
  });
  return new Map(
    [...runs].map(([stem, run]) => [stem, run.sort((a, b) => a[0] - b[0]).map(([, index]) => index)]),
  );
}

/** Names every frame and animation of a sheet. `images` follows `sheet.pages`. */
export function shelveSheet(
  key: string,
  sheet: SpriteSheet,
  images: readonly LoadedImage[],
): { shelf: Shelf; asset: SheetAsset } {
  const pictures = new Map<string, Picture>();
  const byName = new Map<string, Picture>();
  const frames = sheet.frames.map((frame, index) => {
    const repeated = byName.has(frame.name);
    const name = repeated ? `${frame.name}~${index}` : frame.name;
    const picture = pictureOf(`${key}#${name}`, frame, images[frame.page]!, sheet.pages[frame.page]!.scale);
    pictures.set(picture.key, picture).set(name, picture);
    byName.set(name, picture);
    return picture;
  });

  const runs = sheet.animations.length > 0 ? new Map<string, number[]>() : numberedRuns(sheet.frames);
  for (const { name, frames } of sheet.animations) if (!runs.has(name)) runs.set(name, frames);
  const animations = Object.fromEntries(
    [...runs].map(([name, run]) => [name, run.map((index) => frames[index]!)]),
  );
  runs.set("", [...frames.keys()]);

  const clips = new Map<string, Clip>();
  for (const [name, run] of runs) {
    if (run.length === 0) continue;
    const ticks = run
      .map((index) => sheet.frames[index]!.durationMs)
      .map((ms) => (ms === undefined ? 1 : (Math.max(1, ms) * 60) / 1000));
    clips.set(name, { frames: run.map((index) => frames[index]!.key), ticks });
  }
  return {
    shelf: { pictures, atlas: { key, animations: clips } },
    asset: { key, textures: Object.fromEntries(byName), animations },
  };
}
