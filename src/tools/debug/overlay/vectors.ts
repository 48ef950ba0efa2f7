import { transient, Transform, Vec2, type Entity, type Vec2Like } from "../../../core/index.js";
import {
  describeValue,
  requireFinite,
  requireFunction,
  requireNonNegative,
  type Kernel,
} from "../../../core/internal.js";
import type { DebugContributor, WorldDebugApi } from "./contributor.js";

/** How `drawVector` draws its arrow. */
export interface DrawVectorOptions {
  /** World pixels for each unit of the vector. Default 1. */
  scale?: number;
  /** Default `0xffffff`. */
  color?: number;
  /** Default 0.9. */
  alpha?: number;
  /** Where the arrow starts, as an offset from the entity's world position. */
  origin?: Vec2Like;
  /** A vector shorter than this, before `scale`, is not drawn. Default 0. */
  minLength?: number;
  /** In screen pixels. Default 2. */
  width?: number;
  /** In screen pixels. Default 8. */
  headSize?: number;
}

interface Arrow {
  readonly entity: Entity;
  readonly generation: number;
  readonly read: () => Vec2Like | null | undefined;
  readonly style: Required<DrawVectorOptions>;
  /** The latest frame on which it could be shown. */
  seenAt: number;
  /** The frame on which the simulation disposed of it, which a rewind may undo. */
  endedAt: number;
}

const CALL = "DebugRegistry.drawVector";

/** Arrows on entities. One outlives its entity, unseen, for as long as a rewind could bring that back. */
export class Vectors implements DebugContributor {
  readonly name = "vectors";
  readonly flags = ["arrows"];
  private readonly arrows = new Set<Arrow>();

  constructor(private readonly kernel: Kernel) {}

  add(entity: Entity, read: Arrow["read"], options: DrawVectorOptions): () => void {
    if (typeof entity?.generation !== "number")
      throw new TypeError(`${CALL}: entity must be an Entity, got ${describeValue(entity)}.`);
    requireFunction(CALL, "the vector", read, "Pass a function, as in () => body.getVelocity().");
    const { scale = 1, color = 0xffffff, alpha = 0.9, minLength = 0, width = 2, headSize = 8 } = options;
    const { x, y } = options.origin ?? Vec2.ZERO;
    for (const [name, value] of Object.entries({ scale, "origin.x": x, "origin.y": y }))
      requireFinite(CALL, name, value);
    for (const [name, value] of Object.entries({ color, alpha, minLength, width, headSize }))
      requireNonNegative(CALL, name, value);
    const { counters, frames } = this.kernel;
    const style = { scale, color, alpha, minLength, width, headSize, origin: { x, y } };
    const { generation } = entity;
    const arrow: Arrow = { entity, generation, read, style, seenAt: counters.frame, endedAt: Infinity };
    this.arrows.add(arrow);
    return transient(() => {
      if (frames.running && this.kernel.simulating) arrow.endedAt = Math.min(arrow.endedAt, counters.frame);
      else this.arrows.delete(arrow);
    });
  }

  /** Before each new frame: undoes the disposals of a discarded future, and drops what cannot come back. */
  sweep(oldestFrame: number): void {
    const { frame } = this.kernel.counters;
    for (const arrow of this.arrows) {
      if (arrow.endedAt > frame) arrow.endedAt = Infinity;
      if (this.isAlive(arrow)) arrow.seenAt = frame;
      else if (arrow.seenAt < oldestFrame) this.arrows.delete(arrow);
    }
  }

  drawWorld(api: WorldDebugApi): void {
    if (!api.isFlagEnabled("arrows")) return;
    for (const arrow of this.arrows) {
      const { entity, style } = arrow;
      const view = this.isAlive(arrow) && entity.isActive ? api.forScene(entity.scene) : undefined;
      const value = view && arrow.read();
      if (!view || !value) continue;
      const vector = Vec2.from(value);
      const length = vector.length();
      if (!(length > 0 && length < Infinity && length >= style.minLength)) continue;
      const from = (entity.tryGet(Transform)?.worldPosition ?? Vec2.ZERO).add(style.origin);
      const shaft = vector.scale(style.scale);
      const tip = from.add(shaft);
      const back = shaft.normalize().scale(-Math.min(style.headSize * view.pixelSize, shaft.length()));
      const neck = tip.add(back);
      const paint = { color: style.color, alpha: style.alpha };
      view
        .acquireGraphics()
        ?.moveTo(from.x, from.y)
        .lineTo(neck.x, neck.y)
        .stroke({ ...paint, width: style.width * view.pixelSize })
        .poly([tip, tip.add(back.rotate(0.45)), tip.add(back.rotate(-0.45))])
        .fill(paint);
    }
  }

  dispose(): void {
    this.arrows.clear();
  }

  private isAlive({ entity, generation, endedAt }: Arrow): boolean {
    const lives = !entity.isDestroyed && entity.generation === generation && entity.tryScene !== null;
    return lives && this.kernel.counters.frame < endedAt;
  }
}
