import { AssetHandle, AssetManagerKey, type EngineContext } from "../../../core/index.js";
import { constantNamed } from "../../../core/internal.js";

/** Where an asset is being loaded. */
export interface AssetSite {
  readonly context: EngineContext;
  readonly read: (path: string) => Promise<Uint8Array>;
}

/** An asset, and how to free it. */
export interface Loaded<T> {
  readonly asset: T;
  free(): void;
}

type Load<T> = (site: AssetSite) => Promise<Loaded<T>>;

export function assetOf<T>(type: string, path: string, load: Load<T>): AssetHandle<T> {
  return Object.assign(new AssetHandle<T>(type, path), { load });
}

export function registerLoaders(context: EngineContext): void {
  const frees = new Map<unknown, () => void>();
  const read = async (path: string) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  for (const type of ["texture", "spritesheet", "bitmapFont", "webFont"]) {
    context.resolve(AssetManagerKey).registerLoader(type, {
      async load(path) {
        const handle = constantNamed(`asset:${type}:${path}`) as { load: Load<unknown> };
        const { asset, free } = await handle.load({ context, read });
        frees.set(asset, free);
        return asset;
      },
      unload(_path, asset) {
        frees.get(asset)?.();
        frees.delete(asset);
      },
    });
  }
}
