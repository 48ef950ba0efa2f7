import type { Texture } from "pixi.js";
import type { AssetHandle } from "../../../core/index.js";
import { describeValue } from "../../../core/internal.js";
import type { TextureAsset } from "./picture.js";

/** A Pixi texture. It exists only with a renderer and cannot be saved: `registerTexture` gives it a key. */
export type TextureResource = Texture;

/** A texture by name: the path it was loaded from, a frame's name, a registered key, or its handle. */
export type TextureRef = string | AssetHandle<TextureAsset> | TextureAsset;

/** Any way to give a texture. */
export type TextureInput = TextureRef | TextureResource;

/** What a component keeps of a {@link TextureInput}. */
export type TextureSource = string | TextureResource;

export function isTextureResource(value: unknown): value is TextureResource {
  return (value as { isTexture?: unknown } | null | undefined)?.isTexture === true;
}

export function textureSourceOf(call: string, input: TextureInput): TextureSource {
  if (isTextureResource(input)) return input;
  const named = input as { path?: unknown; key?: unknown } | null | undefined;
  const key = typeof input === "string" ? input : (named?.path ?? named?.key);
  if (typeof key === "string" && key !== "") return key;
  throw new TypeError(
    `${call}: texture must be a key, a texture() handle or a Pixi texture, got ${describeValue(input)}.`,
  );
}
