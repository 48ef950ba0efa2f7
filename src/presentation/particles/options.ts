import { describeValue, isRecord } from "../../core/internal.js";
import type { BlendMode, ColorValue, TextureInput } from "../renderer/index.js";
import { finite, fraction, nonNegative, point, positive, rgb } from "../renderer/internal.js";
import type { ParticleShape } from "./shapes.js";

/** One number, or `[min, max]` from which each particle draws its own. */
export type NumberRange = number | readonly [min: number, max: number];

/** A value that moves from `start` to `end` over a particle's life. */
export interface Lerped {
  /** The value at birth. */
  readonly start: NumberRange;
  /** The value at the end of the life. */
  readonly end: NumberRange;
}

/** Where a particle starts, from the emitter: within a box, or on a ring or an arc of it. */
export type SpawnOffset =
  | { readonly x?: NumberRange; readonly y?: NumberRange }
  | { readonly radius: NumberRange; readonly angle?: NumberRange };

/** What a particle is given as it is born. A later change leaves it alone. */
export interface ParticleSpawnOptions {
  /** In seconds, above 0. */
  readonly lifetime?: NumberRange;
  /** In pixels per second. Defaults to 0. */
  readonly speed?: NumberRange;
  /** The direction of `speed`, in radians clockwise from the right. Defaults to 0. */
  readonly angle?: NumberRange;
  /** A factor on the picture's size. */
  readonly scale?: NumberRange | Lerped;
  /** Opacity, from 0 to 1. */
  readonly alpha?: NumberRange | Lerped;
  /** The rotation at birth, in radians. */
  readonly rotation?: NumberRange;
  /** In radians per second. */
  readonly rotationSpeed?: NumberRange;
  /** Multiplies the picture's colours. */
  readonly tint?: ColorValue;
  /** Where particles are born, relative to the emitter. */
  readonly spawnOffset?: SpawnOffset;
  /** Speed along the `spawnOffset`, which it needs. Negative is inward. */
  readonly radialSpeed?: NumberRange;
}

/** What `configure` can change. These reach the living particles too. */
export interface EmitterOptions extends ParticleSpawnOptions {
  /** Particles per second while emitting. Defaults to 10. */
  readonly rate?: number;
  /** In pixels per second squared. */
  readonly gravity?: { readonly x: number; readonly y: number };
  /** The share of its speed that a particle loses each second, from 0 to 1. */
  readonly damping?: number;
  /** The share of a life over which it fades in. It multiplies `alpha`. */
  readonly alphaFadeIn?: number;
  /** The share of a life over which it fades out. It multiplies `alpha`. */
  readonly alphaFadeOut?: number;
  /** How its pixels combine with those behind it. */
  readonly blendMode?: BlendMode;
}

/** The argument of `new ParticleEmitterComponent`. */
export interface EmitterConfig extends EmitterOptions {
  readonly lifetime: NumberRange;
  /** No more are born while this many live. Defaults to 100. */
  readonly maxParticles?: number;
  /** One of the scene's `layers`. */
  readonly layer?: string;
  /** `"local"` particles follow the emitter's position, though not its rotation or scale. Defaults to `"world"`. */
  readonly simulationSpace?: "world" | "local";
  /** Give this or `shape`. */
  readonly texture?: TextureInput;
  /** Defaults to `"pixel"`. */
  readonly shape?: ParticleShape;
}

/** Options that have been checked, copied and filled in. */
export type Recipe = Required<Omit<EmitterOptions, "tint" | "spawnOffset" | "radialSpeed" | "blendMode">> &
  Pick<EmitterOptions, "spawnOffset" | "radialSpeed"> & { readonly tint: number };

export const DEFAULTS: Recipe = {
  lifetime: 1,
  speed: 0,
  angle: 0,
  scale: 1,
  alpha: 1,
  rotation: 0,
  rotationSpeed: 0,
  tint: 0xffffff,
  rate: 10,
  gravity: { x: 0, y: 0 },
  damping: 0,
  alphaFadeIn: 0,
  alphaFadeOut: 0,
};

type Check = (field: string, value: number) => number;

function range(field: string, value: NumberRange, check: Check = finite): NumberRange {
  if (!Array.isArray(value)) return check(field, value as number);
  if (value.length !== 2)
    throw new RangeError(`${field} must be a number or [min, max], got an array of ${value.length}.`);
  return [check(`${field}[0]`, value[0]), check(`${field}[1]`, value[1])];
}

export function isLerped(value: NumberRange | Lerped): value is Lerped {
  return isRecord(value);
}

function lerped(field: string, value: NumberRange | Lerped, check: Check): NumberRange | Lerped {
  if (!isLerped(value)) return range(field, value, check);
  return { start: range(`${field}.start`, value.start, check), end: range(`${field}.end`, value.end, check) };
}

function offset(field: string, value: SpawnOffset): SpawnOffset {
  const isObject: boolean = isRecord(value);
  if (!isObject || ("radius" in value && ("x" in value || "y" in value)))
    throw new TypeError(
      `${field} must be either { x, y } or { radius, angle }, got ${describeValue(value)}.`,
    );
  if (!("radius" in value))
    return { x: range(`${field}.x`, value.x ?? 0), y: range(`${field}.y`, value.y ?? 0) };
  return {
    radius: range(`${field}.radius`, value.radius, nonNegative),
    angle: range(`${field}.angle`, value.angle ?? [0, 2 * Math.PI]),
  };
}

type Readers = { [Key in keyof EmitterOptions]: (field: string, value: never) => Recipe[Key & keyof Recipe] };

const SPAWN: Readers = {
  lifetime: (field, value) => range(field, value, positive),
  speed: range,
  angle: range,
  scale: (field, value) => lerped(field, value, finite),
  alpha: (field, value) => lerped(field, value, fraction),
  rotation: range,
  rotationSpeed: range,
  tint: rgb,
  spawnOffset: offset,
  radialSpeed: range,
};
const LIVE: Readers = {
  rate: nonNegative,
  gravity: point,
  damping: fraction,
  alphaFadeIn: fraction,
  alphaFadeOut: fraction,
};

/** Checked copies of the options that are given, to be laid over `base`. */
export function readOptions(
  call: string,
  options: EmitterOptions,
  base: Recipe,
  which: "spawn" | "all",
): Partial<Recipe> {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`${call}: expected options, as in { lifetime: 1 }, got ${describeValue(options)}.`);
  const read: Record<string, unknown> = {};
  for (const [key, reader] of Object.entries(which === "all" ? { ...SPAWN, ...LIVE } : SPAWN)) {
    const value = options[key as keyof EmitterOptions];
    if (value !== undefined) read[key] = reader(`${call}: ${key}`, value as never);
  }
  if (read.radialSpeed !== undefined && !(read.spawnOffset ?? base.spawnOffset))
    throw new RangeError(`${call}: radialSpeed needs a spawnOffset to point along, as in { radius: 10 }.`);
  return read;
}
