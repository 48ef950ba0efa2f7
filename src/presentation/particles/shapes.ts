import type { TextureResource } from "../renderer/index.js";
import { oneOf, type Pixi, whole } from "../renderer/internal.js";

/** The built-in pictures. All are white, so that `tint` gives their colour. */
export type ParticleShapeName = "pixel" | "line" | "circle" | "softCircle" | "diamond" | "softDiamond";

/** A built-in picture. `size` is in pixels: one number for both sides, or a width and a height. */
export type ParticleShape =
  | ParticleShapeName
  | { readonly type: ParticleShapeName; readonly size?: number | readonly [number, number] };

export interface SizedShape {
  readonly type: ParticleShapeName;
  readonly size: readonly [number, number];
}

const LARGEST = 2048;

/** Opacity at a point from 0 at the centre to 1 at a side. `texel` is the width of one texel in those units. */
const OPACITY: Record<ParticleShapeName, (x: number, y: number, texel: number) => number> = {
  pixel: () => 1,
  line: () => 1,
  circle: (x, y, texel) => (1 - Math.hypot(x, y)) / texel + 0.5,
  softCircle: (x, y) => Math.max(0, 1 - Math.hypot(x, y)) ** 1.5,
  diamond: (x, y, texel) => (1 - x - y) / texel + 0.5,
  softDiamond: (x, y) => Math.max(0, 1 - x - y) ** 1.5,
};

// Resources, not state. A Pixi texture serves any number of renderers.
const cache = new Map<string, TextureResource>();
let loadedPixi: Pixi | undefined;

export function providePixi(pixi: Pixi): void {
  loadedPixi = pixi;
}

export function sizedShape(call: string, shape: ParticleShape): SizedShape {
  const given = typeof shape === "object" && shape !== null ? shape : { type: shape, size: undefined };
  const type = oneOf(`${call}: shape`, given.type, Object.keys(OPACITY) as ParticleShapeName[]);
  const size = given.size ?? (type === "pixel" ? 1 : type === "line" ? [64, 8] : 64);
  const [width, height] = Array.isArray(size) ? size : [size, size];
  const field = `${call}: shape.size`;
  return { type, size: [whole(field, width, 1, LARGEST), whole(field, height, 1, LARGEST)] };
}

function paint(pixi: Pixi, { type, size: [width, height] }: SizedShape): TextureResource {
  const resource = new Uint8Array(width * height * 4);
  for (let i = 0; i < width * height; i++) {
    const x = Math.abs((2 * (i % width) + 1) / width - 1);
    const y = Math.abs((2 * Math.floor(i / width) + 1) / height - 1);
    const opacity = Math.min(1, Math.max(0, OPACITY[type](x, y, 2 / Math.min(width, height))));
    resource.fill(Math.round(opacity * 255), i * 4, i * 4 + 4);
  }
  const format = "rgba8unorm";
  return new pixi.Texture({
    source: new pixi.BufferImageSource({ resource, width, height, format, alphaMode: "premultiplied-alpha" }),
  });
}

/** The texture of a built-in shape, made once for each size and shared: do not destroy it. It needs a renderer. */
export function shapeTexture(shape: ParticleShape): TextureResource {
  const sized = sizedShape("shapeTexture", shape);
  const key = `${sized.type} ${sized.size.join(" ")}`;
  let texture = cache.get(key);
  if (texture && !texture.destroyed) return texture;
  if (!loadedPixi) {
    throw new Error(
      "shapeTexture: there is no renderer. Start an engine with RendererPlugin and ParticlesPlugin first, or give the emitter a shape, which needs neither.",
    );
  }
  cache.set(key, (texture = paint(loadedPixi, sized)));
  return texture;
}
