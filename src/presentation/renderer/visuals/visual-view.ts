import type { Container } from "pixi.js";

/**
 * The drawn side of one visual. It is made when the visual is first needed, destroyed when the visual leaves
 * its scene, and made again if a restore brings the visual back. It reads the visual and never writes it.
 *
 * The renderer sets `object`'s position, rotation, scale, tint, alpha, blend mode, visibility and z-index.
 */
export interface VisualView {
  readonly object: Container;
  /** Makes `object` show the visual's present state. Called before a frame is drawn, while the visual is shown. */
  refresh(): void;
  /** Have `refresh` called only after the visual's `_changed()`, a restore, a resize or a change of textures. */
  readonly lazy?: boolean;
  /** Leave `object` at its layer's origin, and ignore the entity's `Transform`. */
  readonly ignoresTransform?: boolean;
  /** Frees whatever else the view holds. `object` and its children have just been destroyed. */
  destroy?(): void;
}
