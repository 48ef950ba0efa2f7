import type { EngineContext } from "../../core/index.js";
import { InputManagerKey } from "../../gameplay/input/index.js";
import { StageKey } from "../renderer/internal.js";

const CSS_PIXELS = 44;

/**
 * The height, in virtual pixels, that a finger needs of a button: 44 CSS pixels, but at most a fifth of the game's
 * height, so that a menu still fits. It is 0 unless the player is using touch. Give it to a button as `minHeight`.
 */
export function touchTargetSize({ context }: { readonly context: EngineContext }): number {
  const viewport = context.tryResolve(StageKey)?.viewport;
  if (!viewport || context.tryResolve(InputManagerKey)?.local.device !== "touch") return 0;
  return Math.ceil(Math.min(CSS_PIXELS / viewport.scaleY, viewport.virtual.height / 5));
}
