export { type ParticleEmissionHandle, ParticleEmitterComponent } from "./emitter-component.js";
export type {
  EmitterConfig,
  EmitterOptions,
  Lerped,
  NumberRange,
  ParticleSpawnOptions,
  SpawnOffset,
} from "./options.js";
export { ParticlesPlugin } from "./particles-plugin.js";
export { ParticlePresets } from "./presets.js";
export { type ParticleShape, type ParticleShapeName, shapeTexture } from "./shapes.js";
