import { PortableMath } from "../../core/index.js";
import { contains, type Outline, visibleShare } from "./shadow.js";

/** A light as it stands in the world now, with the outlines that can shade it. */
export interface Lamp {
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly radius: number;
  readonly intensity: number;
  readonly color: number;
  readonly size: number;
  readonly coneAngle: number;
  readonly coneSoftness: number;
  readonly outlines: readonly Outline[];
}

export const FULL_TURN = 2 * Math.PI;

/** Those within a light's reach, but not those around it. */
export function outlinesNear(x: number, y: number, reach: number, outlines: readonly Outline[]): Outline[] {
  return outlines.filter((outline) => {
    const [dx, dy, limit] = [outline.x - x, outline.y - y, reach + outline.reach];
    return dx * dx + dy * dy <= limit * limit && !contains(outline, x, y);
  });
}

/** How much of a lamp's light goes out at this angle from its axis. */
export function coneShare({ coneAngle, coneSoftness }: Lamp, offAxis: number): number {
  if (coneAngle >= FULL_TURN) return 1;
  const inside = coneAngle / 2 - Math.abs(offAxis);
  if (inside < 0 || coneAngle === 0) return 0;
  return coneSoftness === 0 ? 1 : Math.min(1, inside / ((coneAngle / 2) * coneSoftness));
}

/** What one lamp adds to the level at a point. */
export function lightFrom(lamp: Lamp, x: number, y: number): number {
  const dx = x - lamp.x;
  const dy = y - lamp.y;
  const distance = Math.sqrt(dx * dx + dy * dy);
  if (distance >= lamp.radius) return 0;
  let level = lamp.intensity * (1 - distance / lamp.radius);
  if (lamp.coneAngle < FULL_TURN && distance > 0) {
    const turn = PortableMath.atan2(dy, dx) - lamp.rotation;
    level *= coneShare(lamp, turn - FULL_TURN * Math.round(turn / FULL_TURN));
  }
  return level === 0 ? 0 : level * visibleShare(x, y, lamp, lamp.outlines);
}
