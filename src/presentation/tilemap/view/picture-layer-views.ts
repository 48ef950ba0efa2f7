import type { ImageLayerData, ObjectLayerData } from "../data/map-data.js";
import { radiansOf, turn } from "../data/object-geometry.js";
import { inBox } from "../data/tiles.js";
import type { MapLayerView, ViewParts } from "./layer-view.js";
import { type Stamp, TileChunk } from "./tile-chunk.js";

export function imageLayerView({ pixi, atlas }: ViewParts, layer: ImageLayerData): MapLayerView {
  const texture = atlas.picture(layer.picture);
  const object = new pixi.Container();
  if (!texture) return { object, show() {} };
  const { width, height } = texture;
  const { repeatX, repeatY, scale } = layer;
  if (!repeatX && !repeatY) {
    object.addChild(new pixi.Sprite({ texture, scale }));
    return { object, show() {} };
  }
  // A repeating edge would otherwise blend with the far side, along an axis that does not repeat.
  texture.source.style.addressModeU = repeatX ? "repeat" : "clamp-to-edge";
  texture.source.style.addressModeV = repeatY ? "repeat" : "clamp-to-edge";
  const mesh = object.addChild(new pixi.Mesh({ geometry: new pixi.MeshGeometry({}), texture }));
  const { geometry } = mesh;
  let shown = "";
  return {
    object,
    show(sight) {
      const left = repeatX ? Math.floor(sight.left / width) : 0;
      const top = repeatY ? Math.floor(sight.top / height) : 0;
      const across = repeatX ? Math.ceil(sight.right / width) - left : 1;
      const down = repeatY ? Math.ceil(sight.bottom / height) - top : 1;
      mesh.position.set(left * width, top * height);
      if (shown === `${across},${down}`) return;
      shown = `${across},${down}`;
      geometry.uvs = Float32Array.of(0, 0, across, 0, across, down, 0, down);
      geometry.positions = geometry.uvs.map((count, i) => count * (i % 2 ? height : width));
    },
    release() {
      mesh.destroy();
      geometry.destroy(true);
    },
  };
}

function stampOf({ object, alpha }: ObjectLayerData["_scenery"][number]): Stamp {
  const gid = object.gid!;
  return {
    gid,
    alpha,
    place({ tileset: { tileOffset }, width, height }) {
      const size = { x: object.width || width, y: object.height || height };
      const shift = { x: (tileOffset.x * size.x) / width, y: (tileOffset.y * size.y) / height };
      const upright = inBox(gid, width, height, shift, size);
      return (across, down) => {
        const { x, y } = turn(upright(across, down), radiansOf(object.rotation));
        return { x: object.x + x, y: object.y + y };
      };
    },
  };
}

/** Draws the tile objects of a layer as scenery. */
export function objectLayerView({ pixi, atlas }: ViewParts, layer: ObjectLayerData): MapLayerView {
  const chunk = new TileChunk(pixi, atlas, () => layer._scenery.map(stampOf));
  // Objects have their layer's offset in them already.
  chunk.object.position.set(-layer.offset.x, -layer.offset.y);
  return {
    object: new pixi.Container({ children: [chunk.object] }),
    show: (_sight, timeMs) => chunk.show(timeMs),
    release: () => chunk.destroy(),
  };
}
