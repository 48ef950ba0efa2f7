import type { SceneLighting } from "./lighting-renderer.js";

declare module "../../core/scenes/scene.js" {
  interface Scene {
    /** How this scene's light is drawn. Read once, as the scene begins to enter. */
    readonly lighting?: SceneLighting;
  }
}

export { overlayLighting, type OverlayLightingOptions } from "./draw/overlay-lighting.js";
export { shaderLighting, type ShaderLightingOptions } from "./draw/shader-lighting.js";
export { LightOccluder, type LightOccluderOptions, type LightOccluderShape } from "./light-occluder.js";
export { LightSource, type LightSourceOptions } from "./light-source.js";
export { type LightingConfig, LightingPlugin } from "./lighting-plugin.js";
export type {
  LightBounce,
  LightingFrame,
  LightingRenderer,
  LightingRendererContext,
  LightingRendererFactory,
  SceneLighting,
} from "./lighting-renderer.js";
export { type LightGrid, LightingWorld, LightingWorldKey } from "./lighting-world.js";
