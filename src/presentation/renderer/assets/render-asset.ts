import type { AssetHandle } from "../../../core/index.js";
import { nonEmpty } from "../arguments.js";
import { bitmapFont, type FontAsset, webFont } from "./font-assets.js";
import type { TextureAsset } from "./picture.js";
import type { SheetAsset } from "./sheet-shelf.js";
import { spritesheet, texture } from "./texture-assets.js";

/** A sheet, a font or else an image, going by the path's extension. For lists of assets that come from data. */
export function renderAsset<T = TextureAsset | SheetAsset | FontAsset>(path: string): AssetHandle<T> {
  const extension = /\.(\w+)(?:[?#].*)?$/.exec(nonEmpty("renderAsset: path", path))?.[1]?.toLowerCase() ?? "";
  if (extension === "json") return spritesheet(path) as AssetHandle<T>;
  if (/^(?:fnt|xml)$/.test(extension)) return bitmapFont(path) as AssetHandle<T>;
  return (/^(?:[to]tf|woff2?)$/.test(extension) ? webFont(path) : texture(path)) as AssetHandle<T>;
}
