import type { AssetHandle } from "../../../core/index.js";
import { oneOf } from "../arguments.js";
import { StageKey } from "../stage/stage-key.js";
import { assetOf, type AssetSite, type Loaded } from "./asset-type.js";
import { Catalog, type Shelf } from "./catalog.js";
import { type LoadedImage, loadImage, type ScaleMode, sourceOf } from "./image.js";
import { Picture, type TextureAsset } from "./picture.js";
import { type SheetAsset, shelveSheet } from "./sheet-shelf.js";

/** Options of {@link texture} and {@link spritesheet}. The handle that loads a path first decides. */
export interface TextureOptions {
  /** Defaults to `"nearest"` under `pixelArtPreset`, and otherwise to `"linear"`. */
  readonly scaleMode?: ScaleMode;
}

function checked(call: string, { scaleMode }: TextureOptions): TextureOptions {
  return { scaleMode: scaleMode && oneOf(`${call}: scaleMode`, scaleMode, ["linear", "nearest"]) };
}

function stock<T>({ context }: AssetSite, shelf: Shelf, images: readonly LoadedImage[], asset: T): Loaded<T> {
  Catalog.of(context).add(shelf);
  const free = (): void => {
    Catalog.of(context).remove(shelf);
    for (const image of images) image.destroy();
  };
  return { asset, free };
}

/** Loads several images, and keeps none if any fails. */
export async function loadImages(
  site: AssetSite,
  files: readonly (TextureOptions & { path: string; density?: number })[],
): Promise<LoadedImage[]> {
  const stage = site.context.tryResolve(StageKey);
  const results = await Promise.allSettled(
    files.map(async (file) => loadImage(await site.read(file.path), file.path, stage, file)),
  );
  const images = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const failure = results.find((result) => result.status === "rejected");
  if (!failure) return images;
  for (const image of images) image.destroy();
  throw failure.reason;
}

async function loadTexture(
  path: string,
  site: AssetSite,
  options: TextureOptions,
): Promise<Loaded<TextureAsset>> {
  const density = Number(/@(\d+(?:\.\d+)?)x\.\w+$/i.exec(path)?.[1]) || 1;
  const images = await loadImages(site, [{ path, density, ...options }]);
  const { width, height } = images[0]!;
  const picture = new Picture(
    path,
    width,
    height,
    (pixi) => new pixi.Texture({ source: sourceOf(images[0]!, path), label: path }),
  );
  return stock(site, { pictures: new Map([[path, picture]]) }, images, picture);
}

async function loadSheet(
  path: string,
  site: AssetSite,
  options: TextureOptions,
): Promise<Loaded<SheetAsset>> {
  const { readSpriteSheet } = await import("../../../formats/sheet/index.js");
  const sheet = await readSpriteSheet(await site.read(path), path, site.read);
  const images = await loadImages(
    site,
    sheet.pages.map((page) => ({ path: page.image, density: page.scale, ...options })),
  );
  try {
    const { shelf, asset } = shelveSheet(path, sheet, images);
    return stock(site, shelf, images, asset);
  } catch (error) {
    for (const image of images) image.destroy();
    throw error;
  }
}

/** An image: PNG, JPEG, GIF, WebP, AVIF or SVG. Its path is its key, and `hero@2x.png` shows at half its size. */
export function texture(path: string, options: TextureOptions = {}): AssetHandle<TextureAsset> {
  const settings = checked("texture", options);
  return assetOf("texture", path, (site) => loadTexture(path, site, settings));
}

/** The JSON that Aseprite or TexturePacker exports, with its images. */
export function spritesheet(path: string, options: TextureOptions = {}): AssetHandle<SheetAsset> {
  const settings = checked("spritesheet", options);
  return assetOf("spritesheet", path, (site) => loadSheet(path, site, settings));
}
