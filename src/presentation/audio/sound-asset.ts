import { AssetHandle, type AssetLoader, AssetManagerKey, type EngineContext } from "../../core/index.js";
import { audioOf } from "./audio-manager.js";
import { Clip, type SoundAsset } from "./clips.js";
import { soundLength } from "./length/sound-length.js";

function loaderFor(context: EngineContext): AssetLoader<SoundAsset> {
  const audio = audioOf(context);
  return {
    async load(path) {
      const bytes = await context.resolve(AssetManagerKey).readBytes(path);
      const clip = new Clip(soundLength(bytes));
      if (audio._mixer) clip.buffer = await audio._mixer.decode(bytes);
      else if (typeof AudioContext !== "undefined") clip.bytes = bytes;
      audio._clips.add(path, clip);
      return clip;
    },
    unload: (path) => audio._clips.remove(path),
  };
}

/** A WAV, Ogg, MP3, FLAC, M4A, AAC or WebM file. Its path is its alias. Headless, only its length is kept. */
export function sound(path: string): AssetHandle<SoundAsset> {
  return new AssetHandle("sound", path, loaderFor);
}
