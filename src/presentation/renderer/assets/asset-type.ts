import { AssetHandle, type AssetLoader, AssetManagerKey, type EngineContext } from "../../../core/index.js";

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

/** A handle that knows how to load itself, so that it needs no plugin. */
class RenderAssetHandle<T> extends AssetHandle<T> {
  constructor(
    type: string,
    path: string,
    readonly load: Load<T>,
  ) {
    super(type, path, loaderFor);
  }
}

function loaderFor<T>(context: EngineContext): AssetLoader<T> {
  const site = { context, read: (path: string) => context.resolve(AssetManagerKey).readBytes(path) };
  const frees = new Map<T, () => void>();
  return {
    async load(path, handle) {
      if (!(handle instanceof RenderAssetHandle))
        throw new TypeError(`make its handle with ${handle.type}("${path}").`);
      const { asset, free } = await (handle as RenderAssetHandle<T>).load(site);
      frees.set(asset, free);
      return asset;
    },
    unload(_path, asset) {
      frees.get(asset)?.();
      frees.delete(asset);
    },
  };
}

export function assetOf<T>(type: string, path: string, load: Load<T>): AssetHandle<T> {
  return new RenderAssetHandle(type, path, load);
}
