export { AssetHandle } from "./asset-handle.js";
export { AssetManager, type AssetLoader } from "./asset-manager.js";
export { AssetLoadError } from "./asset-load-error.js";
