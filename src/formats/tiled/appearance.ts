import type { Fields } from "../fields.js";
import { resolvePath } from "../references.js";
import type { TiledColor, TiledImage } from "./tiled-map.js";

/** Reads `#RRGGBB` or `#AARRGGBB`. Tiled leaves the `#` out in places. */
export function readColor(owner: Fields, key: string): TiledColor | undefined {
  const text = owner.optionalText(key);
  if (text === undefined) return undefined;
  const [, alpha = "ff", rgb] = /^#?([\da-f]{2})?([\da-f]{6})$/i.exec(text) ?? [];
  if (rgb === undefined) return owner.refuse(key, "a colour such as #ff8800");
  return { rgb: parseInt(rgb, 16), alpha: parseInt(alpha, 16) / 255 };
}

/** Reads the image of a tileset, a tile or an image layer. */
export function readImage(owner: Fields): TiledImage | undefined {
  const source = owner.optionalText("image");
  if (source === undefined) return undefined;
  return {
    path: resolvePath(owner.place.file, source),
    // Tiled saves 0 or -1 for an image that it could not open.
    width: Math.max(0, owner.number("imagewidth", 0)),
    height: Math.max(0, owner.number("imageheight", 0)),
    transparentColor: readColor(owner, "transparentcolor")?.rgb,
  };
}
