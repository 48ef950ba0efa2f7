import type { AssetHandle } from "../../core/index.js";
import { describeValue, requireName, requirePositive } from "../../core/internal.js";

/** A loaded sound. */
export interface SoundAsset {
  /** In seconds, as the file states it. */
  readonly duration: number;
}

/** A sound by name: its `sound()` handle, the path that it was loaded from, or a registered alias. */
export type SoundRef = string | AssetHandle<SoundAsset>;

/** A sound's length, and whatever the mixer can play it from. */
export class Clip implements SoundAsset {
  buffer: AudioBuffer | undefined;
  /** The file, while it waits for a mixer to decode it. */
  bytes: Uint8Array | undefined;

  constructor(readonly duration: number) {}
}

// These hold resources and never simulation state. They are process-wide because `registerSound` is given no engine.
const registered = new Map<string, Clip>();
const stocked = new Set<ClipShelf>();

/** The sounds that one engine has loaded, by alias. */
export class ClipShelf {
  readonly loaded = new Map<string, Clip>();

  add(alias: string, clip: Clip): void {
    this.loaded.set(alias, clip);
    stocked.add(this);
  }

  remove(alias: string): void {
    this.loaded.delete(alias);
    if (this.loaded.size === 0) stocked.delete(this);
  }

  find(alias: string): Clip | undefined {
    return this.loaded.get(alias) ?? registered.get(alias);
  }

  require(call: string, alias: string): Clip {
    const clip = this.find(alias);
    if (clip) return clip;
    const name = describeValue(alias);
    throw new Error(
      `${call}: no sound is loaded under the alias ${name}. Add sound(${name}) to the scene's preload, or call registerSound.`,
    );
  }
}

export function aliasOf(call: string, ref: SoundRef): string {
  const alias = typeof ref === "string" ? ref : ref?.type === "sound" && ref.path;
  if (alias) return alias;
  throw new TypeError(`${call}: the sound must be an alias or a sound() handle, got ${describeValue(ref)}.`);
}

function isLoaded(alias: string): boolean {
  return [...stocked].some((shelf) => shelf.loaded.has(alias));
}

/** Whether a sound is registered, or loaded by any engine. `AudioManager.hasSound` asks one engine. */
export function hasSound(ref: SoundRef): boolean {
  const alias = aliasOf("hasSound", ref);
  return registered.has(alias) || isLoaded(alias);
}

/**
 * Gives a sound made in code an alias, in place of any earlier one of that name. Where there is no Web Audio,
 * `{ duration }` stands in for the buffer.
 */
export function registerSound(alias: string, buffer: AudioBuffer | SoundAsset): void {
  requireName("registerSound", "alias", alias);
  requirePositive("registerSound", "the buffer's duration", buffer?.duration, "Pass an AudioBuffer.");
  if (isLoaded(alias)) {
    throw new Error(
      `registerSound: the alias ${describeValue(alias)} belongs to a loaded asset. Choose another alias.`,
    );
  }
  const clip = new Clip(buffer.duration);
  if ("getChannelData" in buffer) clip.buffer = buffer;
  registered.set(alias, clip);
}

/** Takes an alias back from {@link registerSound}. What is playing it plays on. */
export function unregisterSound(alias: string): void {
  registered.delete(alias);
}
