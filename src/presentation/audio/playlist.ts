import { isTransient, type Kernel } from "../../core/internal.js";
import type { SoundHandle } from "./sound-handle.js";

/** A list of sounds in the order of their starts. One that is over stays for the rest of its frame. */
export class Playlist {
  sounds: readonly SoundHandle[] = [];
  pausedChannels: readonly string[] = [];
  /** The state of the stream that `playRandom` draws from. */
  private seed: number | undefined = undefined;

  add(sound: SoundHandle, frame: number): void {
    sound._frame = frame;
    sound._ordinal = this.sounds.filter((each) => each._frame === frame && each.alias === sound.alias).length;
    this.sounds = [...this.sounds, sound];
  }

  setPaused(channel: string, paused: boolean): void {
    if (paused === this.pausedChannels.includes(channel)) return;
    const others = this.pausedChannels.filter((each) => each !== channel);
    this.pausedChannels = paused ? [...others, channel] : others;
  }

  /** Whether a sound's time stands still. */
  holds(sound: SoundHandle): boolean {
    return sound.paused || sound._isOffStage || this.pausedChannels.includes(sound.channel);
  }

  /** A whole number below `count`, by SplitMix32. `firstSeed` starts the stream. */
  draw(count: number, firstSeed: number): number {
    let bits = (this.seed = ((this.seed ?? firstSeed) + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % count;
  }

  /** Drops what was over before this frame, and plays `dt` of the rest, but for those that `waits`. */
  advance(kernel: Kernel, dt: number, waits: (sound: SoundHandle) => boolean, newFrame = NaN): void {
    const stays = (sound: SoundHandle): boolean => sound.playing || sound._frame === newFrame;
    if (!this.sounds.every(stays)) this.sounds = this.sounds.filter(stays);
    for (const sound of this.sounds) {
      if (!sound.playing || sound._frame === newFrame || waits(sound) || !sound._advance(dt)) continue;
      const callbacks = [sound._onEnd, ...(sound._requests ?? []).map((request) => request._onEnd)];
      sound._close("ended");
      for (const callback of callbacks) {
        if (callback && (kernel.presenting || !isTransient(callback)))
          kernel.boundary.wrapCallback(callback, { kind: "Sound onEnd callback" });
      }
    }
  }
}
