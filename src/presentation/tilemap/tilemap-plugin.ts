import { AssetManagerKey, type EngineContext, type Plugin } from "../../core/index.js";
import { mapLoader, TILEMAP } from "./map-assets.js";

/** Registers the loader of maps. The handles of `tiledMap` and `ldtkLevel` bring it along, so it is optional. */
export class TilemapPlugin implements Plugin {
  readonly name = "tilemap";
  readonly version = "1.0.0";

  install(context: EngineContext): void {
    context.resolve(AssetManagerKey).registerLoader(TILEMAP, mapLoader(context));
  }
}
