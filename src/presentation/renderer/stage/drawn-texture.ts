import type { Texture } from "pixi.js";
import type { DrawContext } from "../graphics/draw-context.js";
import { recordDrawing, textureKeysOf } from "../graphics/drawing.js";
import { RenderTarget } from "./render-target.js";
import type { Stage } from "./stage.js";
import type { Size } from "./viewport.js";

/** Bakes a drawing. The drawing is kept as long as the texture, to bake it again after a lost context. */
export function drawTexture(
  stage: Stage,
  draw: (context: DrawContext) => unknown,
  size: Size | undefined,
): Texture {
  const drawing = recordDrawing(draw);
  for (const key of textureKeysOf(drawing)) stage.catalog.require("createTexture", key);
  const geometry = stage.geometry.take(drawing);
  const graphics = new stage.pixi.Graphics(geometry.value);
  const release = (): void => {
    graphics.destroy();
    geometry.release();
  };
  if (!size) {
    const { minX, minY, width, height } = geometry.value.bounds;
    graphics.position.set(-minX, -minY);
    size = { width: Math.max(1, Math.ceil(width)), height: Math.max(1, Math.ceil(height)) };
  }
  try {
    const target = new RenderTarget(stage, graphics, { ...size, antialias: !stage.pixelArt });
    target.render();
    return target.texture.once("destroy", release);
  } catch (error) {
    release();
    throw error;
  }
}
