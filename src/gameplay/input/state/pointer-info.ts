import { Vec2 } from "../../../core/index.js";
import type { PointerRecord, PointerType } from "../record/input-record.js";

/** A mouse, a finger or a pen at one moment. It does not change afterwards. */
export interface PointerInfo {
  /** The browser's id, which a later touch may reuse. */
  readonly id: number;
  /** Differs for each press of one player, and so tells two touches with the same id apart. */
  readonly generation: number;
  /** In virtual pixels. */
  readonly screenPos: Vec2;
  /** In the world, as the camera stood when the frame was sampled. */
  readonly worldPos: Vec2;
  /** What drives it. */
  readonly type: PointerType;
  /** True for the mouse and for the first finger down. */
  readonly isPrimary: boolean;
  /** The buttons that are down: 0 left or touch, 1 middle, 2 right. */
  readonly buttons: ReadonlySet<number>;
  /** Whether any button is down. */
  readonly isDown: boolean;
  /** The button that went down or up, in a press or its listener; otherwise -1. */
  readonly button: number;
}

/** A button going down. */
export interface PointerPress extends PointerInfo {
  /** Whether the UI or `consumePointer` took it. */
  readonly consumed: boolean;
}

/** The buttons of a mask. */
export function buttonsIn(mask: number): number[] {
  return [0, 1, 2].filter((button) => mask & (1 << button));
}

export function describePointer(record: PointerRecord, generation: number, button = -1): PointerInfo {
  const [screenX, screenY, worldX, worldY] = record.place;
  return {
    id: record.id,
    generation,
    screenPos: new Vec2(screenX, screenY),
    worldPos: new Vec2(worldX, worldY),
    type: record.type,
    isPrimary: record.primary,
    buttons: new Set(buttonsIn(record.buttons)),
    isDown: record.buttons !== 0,
    button,
  };
}
