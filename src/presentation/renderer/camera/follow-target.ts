import { Entity, Transform, type Vec2Like } from "../../../core/index.js";
import { point } from "../arguments.js";

/** Something with a place in the world. */
export type FollowTarget = Entity | Transform | Vec2Like | (() => Vec2Like);

export function checkTarget(call: string, target: FollowTarget): FollowTarget {
  if (target instanceof Entity) {
    if (!target.has(Transform))
      throw new Error(`${call}: "${target.name}" has no Transform to follow. Add one first.`);
  } else if (!(target instanceof Transform) && typeof target !== "function") point(`${call}: target`, target);
  return target;
}

export function transformOf(target: FollowTarget): Transform | undefined {
  if (target instanceof Entity) return target.tryGet(Transform);
  return target instanceof Transform ? target : undefined;
}

/** Where a target is, or nothing while its entity is destroyed. A restore may bring that entity back. */
export function positionOf(target: FollowTarget): Vec2Like | undefined {
  if (typeof target === "function") return target();
  if (!(target instanceof Entity || target instanceof Transform)) return target;
  const transform = transformOf(target);
  return transform?.entity?.isDestroyed ? undefined : transform?.worldPosition;
}
