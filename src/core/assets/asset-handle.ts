import { constant } from "../capture/marks.js";
import { requireName } from "../diagnostics/checks.js";

/** Names an asset and carries the type that it loads as. Handles of one type and path are one asset. */
export class AssetHandle<T = unknown> {
  /** Never set: it only carries the asset's type. */
  declare readonly _type: T;

  /** `type` chooses the loader. */
  constructor(
    readonly type: string,
    readonly path: string,
  ) {
    requireName("AssetHandle", "type", type);
    requireName("AssetHandle", "path", path);
    constant(this, `asset:${type}:${path}`);
  }
}
