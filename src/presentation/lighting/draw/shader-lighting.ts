import type { BufferImageSource, Mesh, MeshGeometry, Shader, UniformGroup } from "pixi.js";
import { callable, type Pixi, StageKey } from "../../renderer/internal.js";
import { FULL_TURN, type Lamp } from "../lamp.js";
import type { LightingRendererFactory } from "../lighting-renderer.js";
import { edgesOf } from "./edges.js";
import { checkMapOptions, type LampView, LightMap, type LightMapOptions } from "./light-map.js";
import { overlayLighting } from "./overlay-lighting.js";

/** Options of {@link shaderLighting}. `resolutionScale` defaults to 1. */
export interface ShaderLightingOptions extends LightMapOptions {
  /** Used where there is no WebGL 2. Defaults to `overlayLighting` on the same layer. */
  readonly fallback?: LightingRendererFactory;
}

const EDGES_PER_ROW = 64;

const vertex = `#version 300 es
in vec2 aPosition;
uniform mat3 uProjectionMatrix, uWorldTransformMatrix, uTransformMatrix;
uniform highp vec4 uLamp;
out vec2 vPoint;
void main() {
  vPoint = aPosition * uLamp.x;
  vec3 position = uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(vPoint, 1.0);
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

// The model of shadow.ts, with the lamp cut into 32 parts so that overlapping shadows unite by a bitwise or.
const fragment = `#version 300 es
precision highp float;
precision highp int;
in vec2 vPoint;
uniform highp sampler2D uEdges;
uniform highp vec4 uLamp; // radius, intensity, size, edge count
uniform vec2 uCone; // half the spread, the angle over which it fades
uniform vec3 uTint;
out vec4 finalColor;

uint partsBelow(float side, float size) {
  int count = int(clamp(side / size + 0.5, 0.0, 1.0) * 32.0 + 0.5);
  return count == 32 ? 0xffffffffu : (1u << count) - 1u;
}

float project(vec2 end, float slope, float far) {
  float depth = clamp(end.x, 0.001, far);
  return (depth == end.x ? end.y : end.y + (depth - end.x) * slope) * far / depth;
}

void main() {
  float far = max(length(vPoint), 0.002);
  float level = uLamp.y * (1.0 - far / uLamp.x);
  level *= clamp((uCone.x - abs(atan(vPoint.y, vPoint.x))) / uCone.y, 0.0, 1.0);
  if (level <= 0.0) discard;
  vec2 toward = -vPoint / far;
  mat2 toSight = mat2(toward.x, -toward.y, toward.y, toward.x);
  uint hidden = 0u;
  for (int i = 0; i < int(uLamp.w) && hidden != 0xffffffffu; i++) {
    vec4 edge = texelFetch(uEdges, ivec2(i % ${EDGES_PER_ROW}, i / ${EDGES_PER_ROW}), 0);
    vec2 a = toSight * (edge.xy - vPoint), b = toSight * (edge.zw - vPoint);
    if (max(a.x, b.x) < 0.001 || min(a.x, b.x) > far) continue;
    float slope = (b.y - a.y) / (b.x - a.x);
    hidden |= partsBelow(project(a, slope, far), uLamp.z) ^ partsBelow(project(b, slope, far), uLamp.z);
  }
  hidden -= (hidden >> 1) & 0x55555555u;
  hidden = (hidden & 0x33333333u) + ((hidden >> 2) & 0x33333333u);
  hidden = (((hidden + (hidden >> 4)) & 0x0f0f0f0fu) * 0x01010101u) >> 24;
  finalColor = vec4(uTint * min(1.0, level * (1.0 - float(hidden) / 32.0)), 0.0);
}`;

/** A square over the lamp's reach, on which each pixel works out how much of the lamp it sees. */
class SoftView implements LampView {
  readonly object: Mesh<MeshGeometry, Shader>;
  private readonly lamp: UniformGroup;
  private edges: BufferImageSource;

  constructor(private readonly pixi: Pixi) {
    this.edges = this.createEdges(1);
    this.lamp = new pixi.UniformGroup({
      uLamp: { value: new Float32Array(4), type: "vec4<f32>" },
      uCone: { value: new Float32Array(2), type: "vec2<f32>" },
      uTint: { value: new Float32Array(3), type: "vec3<f32>" },
    });
    const shader = pixi.Shader.from({
      gl: { vertex, fragment },
      resources: { lamp: this.lamp, uEdges: this.edges },
    });
    const geometry = new pixi.MeshGeometry({ positions: new Float32Array([-1, -1, 1, -1, 1, 1, -1, 1]) });
    this.object = new pixi.Mesh({ geometry, shader, blendMode: "add" });
  }

  show(lamp: Lamp): void {
    const edges = edgesOf(lamp);
    const rows = Math.ceil(edges.length / 4 / EDGES_PER_ROW);
    if (rows > this.edges.height) {
      const outgrown = this.edges;
      this.object.shader!.resources.uEdges = this.edges = this.createEdges(2 * rows);
      outgrown.destroy();
    }
    (this.edges.resource as Float32Array).set(edges);
    this.edges.update();
    const { uLamp, uCone, uTint } = this.lamp.uniforms as Record<"uLamp" | "uCone" | "uTint", Float32Array>;
    const half = lamp.coneAngle / 2;
    uLamp.set([lamp.radius, lamp.intensity, Math.max(lamp.size, 0.01), edges.length / 4]);
    uCone.set(
      lamp.coneAngle >= FULL_TURN ? [FULL_TURN, 1] : [half, Math.max(half * lamp.coneSoftness, 1e-4)],
    );
    uTint.set([16, 8, 0].map((shift) => ((lamp.color >> shift) & 255) / 255));
    this.lamp.update();
  }

  destroy(): void {
    const { geometry, shader } = this.object;
    this.object.destroy();
    shader!.destroy();
    geometry.destroy(true);
    this.edges.destroy();
  }

  private createEdges(rows: number): BufferImageSource {
    return new this.pixi.BufferImageSource({
      resource: new Float32Array(4 * EDGES_PER_ROW * rows),
      width: EDGES_PER_ROW,
      height: rows,
      format: "rgba32float",
      scaleMode: "nearest",
      alphaMode: "premultiplied-alpha",
    });
  }
}

/** Draws light with shadows whose edges are as soft as each lamp's `size` makes them. */
export function shaderLighting(options: ShaderLightingOptions = {}): LightingRendererFactory {
  const checked = checkMapOptions("shaderLighting", options, 1);
  const { layer, order } = checked;
  const fallback = callable(
    "shaderLighting: fallback",
    options.fallback ?? overlayLighting({ layer, order }),
  );
  return (context) => {
    const { pixi, capabilities } = context.scene.context.resolve(StageKey);
    return capabilities.webGLVersion === 2
      ? new LightMap(context, checked, () => new SoftView(pixi))
      : fallback(context);
  };
}
