import type { TextStyleOptions } from "pixi.js";
import { nonEmpty, positive } from "../arguments.js";
import { textures } from "../assets/catalog.js";
import { loadPixi, type Pixi } from "../stage/pixi.js";
import type { TextStyle } from "./text-style.js";

/** How an outline font is baked into a bitmap font. */
export interface BakeOptions {
  /** The size that glyphs are drawn at. Defaults to 32. */
  readonly size?: number;
  /** Defaults to 2. */
  readonly resolution?: number;
  /** Glyphs to bake at once, as a string or ranges like `[["a", "z"]]`. Others are baked on first use. */
  readonly chars?: string | (string | string[])[];
  /** White unless given, so that a text's `fill` and `tint` can colour it. */
  readonly style?: TextStyle;
  /** Bold or italic cuts, which text picks by its `fontWeight` and `fontStyle`. */
  readonly variants?: readonly Pick<TextStyle, "fontWeight" | "fontStyle">[];
}

/** Moves on when a font arrives or leaves, so that text is measured and drawn again. */
export const fonts = { revision: 0 };

// Fonts belong to the page, as Pixi's cache of them does.
const installed = new Map<string, { readonly names: readonly string[]; uninstall(): void }>();

export function fontsChanged(pixi: Pixi): void {
  pixi.CanvasTextMetrics.clearMetrics();
  fonts.revision++;
  textures.revision++;
}

function variantName(name: string, { fontWeight = "normal", fontStyle = "normal" }: TextStyle): string {
  const bold = fontWeight.toString().startsWith("bold") || Number(fontWeight) >= 600;
  return `${name}${bold ? " bold" : ""}${fontStyle === "normal" ? "" : " italic"}`;
}

/** The baked cut of a font for a style, or the font itself if it has none. */
export function bitmapVariantOf(name: string, style: TextStyle): string {
  const variant = variantName(name, style);
  return installed.get(name)?.names.includes(variant) ? variant : name;
}

export function checkBake(call: string, { size = 32, resolution = 2 }: BakeOptions): void {
  positive(`${call}: size`, size);
  positive(`${call}: resolution`, resolution);
}

/** Bakes the CSS font `family` under `name`, in place of any font of that name. */
export function bake(
  pixi: Pixi,
  family: string,
  name: string,
  options: BakeOptions,
  after?: () => void,
): void {
  const { size = 32, resolution = 2, chars = [[" ", "~"]], style, variants = [] } = options;
  uninstallBitmapFont(name);
  const cuts = new Map([[name, {}], ...variants.map((cut) => [variantName(name, cut), cut] as const)]);
  for (const [cutName, cut] of cuts) {
    const baked = {
      fill: 0xffffff,
      ...style,
      ...cut,
      fontFamily: family,
      fontSize: size,
    } as TextStyleOptions;
    pixi.BitmapFont.install({ name: cutName, style: baked, chars, resolution });
  }
  const names = [...cuts.keys()];
  const uninstall = (): void => {
    for (const each of names) pixi.BitmapFont.uninstall(each);
    after?.();
    fontsChanged(pixi);
  };
  installed.set(name, { names, uninstall });
  fontsChanged(pixi);
}

/**
 * Loads an outline font from a URL and bakes it, for text with `bitmap: true` and `fontFamily: name`. Resolves
 * to the name; with no DOM it does nothing else. `webFont(path, { bitmap })` does the same as an asset of a scene.
 */
export async function installBitmapFont(
  source: string | { readonly path: string },
  options: BakeOptions & { readonly name: string },
): Promise<string> {
  const url = nonEmpty("installBitmapFont: source", typeof source === "string" ? source : source?.path);
  const name = nonEmpty("installBitmapFont: name", options?.name);
  checkBake("installBitmapFont", options);
  if (typeof FontFace === "undefined") return name;
  const face = new FontFace(name, `url(${JSON.stringify(url)})`);
  const loading = face.load().catch((cause: unknown) => {
    throw new Error(`installBitmapFont: "${url}" is missing, or is not a TTF, OTF, WOFF or WOFF2 font.`, {
      cause,
    });
  });
  const [{ pixi }] = await Promise.all([loadPixi(), loading]);
  document.fonts.add(face);
  bake(pixi, name, name, options, () => document.fonts.delete(face));
  return name;
}

/** Frees a baked font and its variants. An unknown name does nothing. */
export function uninstallBitmapFont(name: string): void {
  const font = installed.get(name);
  installed.delete(name);
  font?.uninstall();
}
