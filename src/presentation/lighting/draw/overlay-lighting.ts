import type { Mesh, Texture } from "pixi.js";
import { type Pixi, StageKey } from "../../renderer/internal.js";
import { coneShare, FULL_TURN, type Lamp } from "../lamp.js";
import type { LightingRendererFactory } from "../lighting-renderer.js";
import { edgesOf } from "./edges.js";
import { checkMapOptions, type LampView, LightMap, type LightMapOptions } from "./light-map.js";

/** Options of {@link overlayLighting}. `resolutionScale` defaults to 0.5. */
export type OverlayLightingOptions = LightMapOptions;

const WEDGES = 96;
const RAMP_TEXELS = 256;
/** A corner gets one ray to each side, this many radians off. */
const PAST_CORNER = 1e-4;

let ramp: Texture | undefined;

/** Black to white, so that a vertex's `u` is its light level. */
function createRamp(pixi: Pixi): Texture {
  const resource = Uint8Array.from({ length: RAMP_TEXELS * 4 }, (_, i) => (i % 4 === 3 ? 255 : i >> 2));
  const size = { width: RAMP_TEXELS, height: 1 };
  return new pixi.Texture({
    source: new pixi.BufferImageSource({ resource, ...size, format: "rgba8unorm", scaleMode: "linear" }),
  });
}

function rayLength(cos: number, sin: number, radius: number, edges: readonly number[]): number {
  let nearest = radius;
  for (let i = 0; i < edges.length; i += 4) {
    const x = edges[i]!;
    const y = edges[i + 1]!;
    const dx = edges[i + 2]! - x;
    const dy = edges[i + 3]! - y;
    const cross = cos * dy - sin * dx;
    const along = (x * sin - y * cos) / cross;
    const length = (x * dy - y * dx) / cross;
    if (along >= 0 && along <= 1 && length >= 0 && length < nearest) nearest = length;
  }
  return nearest;
}

/** A fan of thin triangles over all that the lamp's centre can see. */
class FanView implements LampView {
  readonly object: Mesh;

  constructor(pixi: Pixi, texture: Texture) {
    const geometry = new pixi.MeshGeometry({});
    geometry.batchMode = "no-batch";
    this.object = new pixi.Mesh({ geometry, texture, blendMode: "add" });
  }

  show(lamp: Lamp): void {
    const edges = edgesOf(lamp);
    const half = Math.min(lamp.coneAngle, FULL_TURN) / 2;
    const angles = Array.from({ length: WEDGES + 1 }, (_, i) => half * ((2 * i) / WEDGES - 1));
    for (let i = 0; i < edges.length; i += 4) {
      const corner = Math.atan2(edges[i + 1]!, edges[i]!);
      for (const angle of [corner - PAST_CORNER, corner + PAST_CORNER])
        if (Math.abs(angle) < half) angles.push(angle);
    }
    angles.sort((a, b) => a - b);
    const lengths = angles.map((angle) => rayLength(Math.cos(angle), Math.sin(angle), lamp.radius, edges));
    const count = 3 * (angles.length - 1);
    const [positions, uvs] = [new Float32Array(2 * count), new Float32Array(2 * count)];
    const put = (vertex: number, angle: number, length: number): void => {
      positions[2 * vertex] = Math.cos(angle) * length;
      positions[2 * vertex + 1] = Math.sin(angle) * length;
      const level = lamp.intensity * (1 - length / lamp.radius) * coneShare(lamp, angle);
      uvs[2 * vertex] = (level * (RAMP_TEXELS - 1) + 0.5) / RAMP_TEXELS;
    };
    for (let i = 0; i < angles.length - 1; i++) {
      put(3 * i, (angles[i]! + angles[i + 1]!) / 2, 0);
      put(3 * i + 1, angles[i]!, lengths[i]!);
      put(3 * i + 2, angles[i + 1]!, lengths[i + 1]!);
    }
    const { geometry } = this.object;
    geometry.uvs = uvs;
    geometry.positions = positions;
    if (geometry.indices.length !== count)
      geometry.indices = Uint32Array.from({ length: count }, (_, i) => i);
    this.object.tint = lamp.color;
  }

  destroy(): void {
    const { geometry } = this.object;
    this.object.destroy();
    geometry.destroy(true);
  }
}

/** Draws light with hard shadows, whatever a lamp's `size`. It needs no shader of its own, and is the default. */
export function overlayLighting(options: OverlayLightingOptions = {}): LightingRendererFactory {
  const checked = checkMapOptions("overlayLighting", options, 0.5);
  return (context) => {
    const { pixi } = context.scene.context.resolve(StageKey);
    // Shared: Pixi's mesh shader keeps the last texture bound, and must not find it destroyed.
    const texture = (ramp ??= createRamp(pixi));
    return new LightMap(context, checked, () => new FanView(pixi, texture));
  };
}
