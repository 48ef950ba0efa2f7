import { ServiceKey } from "../services/service-key.js";
import type { SceneTransitionSession, SessionTransition, TransitionFrame } from "./transition.js";

/** What a renderer does for transition sessions. */
export interface TransitionPainter {
  /**
   * Called between frames, before the scenes switch: the moment for the outgoing snapshot. Call `render` on
   * each drawn frame, once the scenes are mirrored. Returns the function that frees the container and textures.
   */
  open(
    transition: SessionTransition,
    placement: SceneTransitionSession["placement"],
    render: (frame: TransitionFrame) => void,
  ): () => void;
}

/** Provided by `RendererPlugin`. Without it, sessions update and are not rendered. */
export const TransitionPainterKey = new ServiceKey<TransitionPainter>("transitionPainter");
