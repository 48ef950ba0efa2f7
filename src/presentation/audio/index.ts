export { AudioManager, AudioManagerKey, type CrossfadeOptions } from "./audio-manager.js";
export { type AudioConfig, AudioPlugin } from "./audio-plugin.js";
export { hasSound, registerSound, type SoundAsset, type SoundRef, unregisterSound } from "./clips.js";
export { sound } from "./sound-asset.js";
export { SoundComponent, type SoundComponentOptions } from "./sound-component.js";
export { type AudioPlayOptions, type SoundFadeOptions, SoundHandle, SoundRequest } from "./sound-handle.js";
