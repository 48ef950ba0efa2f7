import type { ImageSource } from "pixi.js";
import type { Stage } from "../stage/stage.js";

/** How a texture is sampled when it is scaled: blended, or as hard-edged pixels. */
export type ScaleMode = "linear" | "nearest";

/** One image file. Only its size is known where there is no renderer. */
export interface LoadedImage {
  readonly width: number;
  readonly height: number;
  readonly source: ImageSource | undefined;
  destroy(): void;
}

/** The pixels of an image that is about to be drawn. */
export function sourceOf(image: LoadedImage, key: string): ImageSource {
  if (image.source) return image.source;
  throw new Error(
    `"${key}" was loaded before the renderer had started. Load it after \`await engine.start()\`.`,
  );
}

async function measure(
  bytes: Uint8Array,
  path: string,
): Promise<{ width: number; height: number; type?: string }> {
  const { imageMeta } = await import("image-meta");
  try {
    const { width, height, type, orientation = 1 } = imageMeta(bytes);
    if (!(width > 0 && height > 0)) throw new Error("it has no size");
    // Browsers turn a photograph upright as they decode it.
    return orientation >= 5 ? { width: height, height: width, type } : { width, height, type };
  } catch (cause) {
    throw new Error(
      `"${path}" is not a PNG, JPEG, GIF, WebP, AVIF or SVG image, or is damaged. Export it again.`,
      { cause },
    );
  }
}

async function decode(
  bytes: Uint8Array,
  type: string | undefined,
  width: number,
  height: number,
): Promise<ImageBitmap> {
  const blob = new Blob([bytes as BlobPart], { type: type === "svg" ? "image/svg+xml" : "" });
  if (type !== "svg") return createImageBitmap(blob, { premultiplyAlpha: "premultiply" });
  const image = new Image(width, height);
  image.src = URL.createObjectURL(blob);
  try {
    await image.decode();
    // Through a canvas, since an SVG that gives only a viewBox has no size of its own to make a bitmap at.
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d")!.drawImage(image, 0, 0, width, height);
    return await createImageBitmap(canvas, { premultiplyAlpha: "premultiply" });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/**
 * Reads an image's size from its header, the same way everywhere, and decodes it if there is a stage. `density` is
 * its pixels for each pixel of the game.
 */
export async function loadImage(
  bytes: Uint8Array,
  path: string,
  stage: Stage | undefined,
  { scaleMode, density = 1 }: { scaleMode?: ScaleMode; density?: number } = {},
): Promise<LoadedImage> {
  const { width, height, type } = await measure(bytes, path);
  const size = { width: width / density, height: height / density };
  if (!stage) return { ...size, source: undefined, destroy() {} };
  const { maxTextureSize } = stage.capabilities;
  if (Math.max(width, height) > maxTextureSize) {
    throw new Error(
      `"${path}" is ${width} by ${height}, and this device takes ${maxTextureSize} a side at most. Split it.`,
    );
  }
  const resource = await decode(bytes, type, width, height).catch((cause: unknown) => {
    throw new Error(`"${path}" is damaged, and the browser cannot decode it. Export it again.`, { cause });
  });
  const source = new stage.pixi.ImageSource({
    resource,
    label: path,
    resolution: density,
    alphaMode: "premultiply-alpha-on-upload",
    scaleMode: scaleMode ?? (stage.pixelArt ? "nearest" : "linear"),
  });
  const destroy = (): void => {
    source.destroy();
    resource.close();
  };
  return { ...size, source, destroy };
}
