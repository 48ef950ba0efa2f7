import type { TextureInput } from "../renderer/index.js";
import type { EmitterConfig } from "./options.js";
import type { ParticleShape } from "./shapes.js";

const UP = -Math.PI / 2;
const DOWN = Math.PI / 2;

function picture(
  texture: TextureInput | undefined,
  shape: ParticleShape,
): Pick<EmitterConfig, "texture" | "shape"> {
  return texture === undefined ? { shape } : { texture };
}

/** Starting points for an emitter's config. With no texture, each uses a built-in shape. */
export const ParticlePresets = {
  /** A glowing flame that rises and shrinks. */
  fire: (texture?: TextureInput): EmitterConfig => ({
    ...picture(texture, { type: "softCircle", size: 40 }),
    maxParticles: 200,
    rate: 90,
    lifetime: [0.4, 0.8],
    speed: [30, 80],
    angle: [UP - 0.25, UP + 0.25],
    spawnOffset: { x: [-9, 9], y: [-2, 2] },
    gravity: { x: 0, y: -90 },
    scale: { start: [0.8, 1.3], end: 0.2 },
    alpha: { start: 0.9, end: 0 },
    alphaFadeIn: 0.1,
    tint: 0xff7a29,
    blendMode: "add",
  }),

  /** Slow grey puffs that swell and thin out. */
  smoke: (texture?: TextureInput): EmitterConfig => ({
    ...picture(texture, "softCircle"),
    rate: 16,
    lifetime: [1.8, 3],
    speed: [30, 60],
    angle: [UP - 0.3, UP + 0.3],
    spawnOffset: { x: [-6, 6] },
    damping: 0.2,
    scale: { start: [0.3, 0.5], end: [1.2, 1.8] },
    alpha: { start: 0.5, end: 0 },
    alphaFadeIn: 0.15,
    rotationSpeed: [-0.5, 0.5],
    tint: 0x9a9ca8,
  }),

  /** Bright flecks that fly every way and fall. Good for a `burst`. */
  sparks: (texture?: TextureInput): EmitterConfig => ({
    ...picture(texture, { type: "diamond", size: 8 }),
    maxParticles: 200,
    rate: 60,
    lifetime: [0.25, 0.7],
    speed: [80, 260],
    angle: [0, 2 * Math.PI],
    gravity: { x: 0, y: 360 },
    damping: 0.7,
    scale: { start: [0.6, 1.1], end: 0.2 },
    alphaFadeOut: 0.4,
    tint: 0xffd66b,
    blendMode: "add",
  }),

  /** Slanting streaks from a line 800 pixels wide. Put the emitter above the view. */
  rain: (texture?: TextureInput): EmitterConfig => ({
    ...picture(texture, { type: "line", size: [1, 14] }),
    maxParticles: 400,
    rate: 220,
    lifetime: [1, 1.3],
    speed: [480, 620],
    angle: DOWN + 0.12,
    rotation: 0.12,
    spawnOffset: { x: [-400, 400] },
    alpha: [0.2, 0.55],
    tint: 0xaecbff,
  }),
} as const;
