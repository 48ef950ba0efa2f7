import type { BLEND_MODES, Container, Matrix } from "pixi.js";
import { type Component, SceneTimeKey } from "../../../core/index.js";
import { type Stage, treeOf, type VisualView } from "../../renderer/internal.js";
import { isCalled } from "../data/layer-names.js";
import type { MapLayer, TilemapData } from "../data/map-data.js";
import type { TileEdits } from "../tile-edits.js";
import type { MapLayerView } from "./layer-view.js";
import { imageLayerView, objectLayerView } from "./picture-layer-views.js";
import { TileAtlas } from "./tile-atlas.js";
import { TileLayerView } from "./tile-layer-view.js";

/** What the view reads of its component. */
interface Shown extends Component {
  readonly data: TilemapData;
  readonly layerName: string;
  readonly _drawn: readonly string[] | undefined;
  readonly _edits: TileEdits;
  _shownEdits: boolean;
}

/** The drawn side of a map. It does its work once the cameras and the map itself have been placed for the frame. */
export class TilemapView implements VisualView {
  readonly lazy = true;
  readonly object: Container;
  private readonly matrix: Matrix;
  private readonly stop: () => void;
  private atlas: TileAtlas | undefined;
  private layers: { layer: MapLayer; view: MapLayerView }[] = [];

  constructor(
    private readonly tilemap: Shown,
    private readonly stage: Stage,
  ) {
    this.object = new stage.pixi.Container();
    this.matrix = new stage.pixi.Matrix();
    this.stop = stage.onSync.add(() => this.show());
    // The renderer destroys the children first, and with them the way to their geometry.
    const destroy = this.object.destroy.bind(this.object);
    this.object.destroy = (options) => {
      this.clear();
      destroy(options);
    };
  }

  refresh(): void {
    if (this.atlas && !this.atlas.incomplete) return;
    this.clear();
    const { data: map, _drawn: names } = this.tilemap;
    const parts = { pixi: this.stage.pixi, atlas: (this.atlas = new TileAtlas(this.stage, map)), map };
    const chosen = (layer: MapLayer) =>
      names
        ? names.some((name) => isCalled(layer, name) && (layer.visible || !layer.groups.includes(name)))
        : layer.visible;
    this.layers = [
      ...map.tileLayers.filter(chosen).map((layer) => ({ layer, view: new TileLayerView(parts, layer) })),
      ...map.imageLayers.filter(chosen).map((layer) => ({ layer, view: imageLayerView(parts, layer) })),
      ...(names ? map.objectLayers : [])
        .filter(chosen)
        .map((layer) => ({ layer, view: objectLayerView(parts, layer) })),
    ].sort((a, b) => a.layer.order - b.layer.order);
    for (const { layer, view } of this.layers) {
      const blendMode = (layer.blendMode === "normal" ? "inherit" : layer.blendMode) as BLEND_MODES;
      this.stage.prepareBlendMode(blendMode);
      this.object.addChild(
        Object.assign(view.object, { label: layer.name, alpha: layer.opacity, tint: layer.tint, blendMode }),
      );
    }
    this.tilemap._shownEdits = false;
  }

  destroy(): void {
    this.stop();
    this.clear();
  }

  private clear(): void {
    for (const { view } of this.layers.splice(0)) {
      view.release?.();
      view.object.destroy({ children: true });
    }
    this.atlas?.destroy();
    this.atlas = undefined;
  }

  private show(): void {
    const { tilemap, stage, matrix } = this;
    if (!this.atlas || !this.object.visible || !tilemap.effectiveEnabled) return;
    if (!tilemap._shownEdits) for (const { view } of this.layers) view.takeEdits?.(tilemap._edits);
    tilemap._shownEdits = true;

    const { a, b, c, d } = this.object.getGlobalTransform(matrix, false);
    if (a * d === b * c) return;
    const target = treeOf(tilemap.scene).tryGet(tilemap.layerName)?._view?.target?.texture;
    const { width, height } = target ?? stage.app.screen;
    const corners = [0, width].flatMap((x) => [0, height].map((y) => matrix.applyInverse({ x, y })));
    const xs = corners.map(({ x }) => x);
    const ys = corners.map(({ y }) => y);
    const [left, top, right, bottom] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const origin = tilemap.data._parallaxOrigin;
    const timeMs = tilemap.use(SceneTimeKey).elapsed * 1000;
    const density = stage.pixelArt && b === 0 ? Math.abs(a) * stage.viewport.resolution : 0;
    const snap = (value: number): number => (density ? Math.round(value * density) / density : value);
    for (const { layer, view } of this.layers) {
      const x = layer.offset.x + snap((1 - layer.parallax.x) * ((left + right) / 2 - origin.x));
      const y = layer.offset.y + snap((1 - layer.parallax.y) * ((top + bottom) / 2 - origin.y));
      view.object.position.set(x, y);
      view.show({ left: left - x, top: top - y, right: right - x, bottom: bottom - y }, timeMs);
    }
    this.atlas.flush();
  }
}
