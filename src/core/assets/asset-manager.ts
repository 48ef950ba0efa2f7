import type { AssetHandle } from "./asset-handle.js";

/** Loads the assets of one type. */
export interface AssetLoader<T = unknown> {
  load(path: string): Promise<T>;
  unload?(path: string, asset: T): void;
}

interface Entry {
  readonly handle: AssetHandle;
  readonly loading: Promise<unknown>;
  references: number;
  loaded?: { asset: unknown };
}

const keyOf = (handle: AssetHandle): string => `${handle.type}:${handle.path}`;

/** Loads assets once each, and keeps them while anything refers to them. */
export class AssetManager {
  private readonly loaders = new Map<string, AssetLoader>();
  private readonly entries = new Map<string, Entry>();

  /** Sets the loader for handles of one type. */
  registerLoader<T>(type: string, loader: AssetLoader<T>): void {
    this.loaders.set(type, loader);
  }

  /** Whether the asset is loaded. */
  has(handle: AssetHandle): boolean {
    return this.entries.get(keyOf(handle))?.loaded !== undefined;
  }

  /** A loaded asset. */
  get<T>(handle: AssetHandle<T>): T {
    const loaded = this.entries.get(keyOf(handle))?.loaded;
    if (!loaded)
      throw new Error(`AssetManager.get: "${handle.path}" is not loaded. List it in the scene's preload.`);
    return loaded.asset as T;
  }

  /** Loads an asset, and takes one reference to it. */
  async load<T>(handle: AssetHandle<T>): Promise<T> {
    const key = keyOf(handle);
    let entry = this.entries.get(key);
    if (!entry) {
      const loader = this.loaders.get(handle.type);
      if (!loader)
        throw new Error(`AssetManager: no loader for the type "${handle.type}" of "${handle.path}".`);
      this.entries.set(key, (entry = { handle, loading: loader.load(handle.path), references: 0 }));
    }
    entry.references++;
    try {
      entry.loaded = { asset: await entry.loading };
    } catch (error) {
      this.entries.delete(key);
      throw error;
    }
    return entry.loaded.asset as T;
  }

  /** Loads several assets, and takes one reference to each. */
  async loadAll(handles: readonly AssetHandle[], onProgress?: (ratio: number) => void): Promise<void> {
    let done = 0;
    await Promise.all(
      handles.map((handle) => this.load(handle).then(() => onProgress?.(++done / handles.length))),
    );
  }

  /** Gives back one reference. The last one frees the asset. */
  unload(handle: AssetHandle): void {
    const entry = this.entries.get(keyOf(handle));
    if (entry && --entry.references <= 0) this.free(entry);
  }

  /** Frees every asset, whoever refers to it. */
  clear(): void {
    for (const entry of this.entries.values()) this.free(entry);
  }

  private free({ handle, loaded }: Entry): void {
    this.entries.delete(keyOf(handle));
    if (loaded) this.loaders.get(handle.type)?.unload?.(handle.path, loaded.asset);
  }
}
