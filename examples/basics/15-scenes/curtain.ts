import { Sprite } from "pixi.js";
import { easeInCubic, type SessionTransition } from "reprise";
import type { RenderedTransitionFrame } from "reprise/renderer";

const SECONDS = 0.6;

/** Switches at once, and lifts a picture of the old scene away like a curtain. */
export const curtain: SessionTransition = {
  outgoingFrame: "snapshot",
  createSession(environment) {
    let cloth: Sprite | undefined;
    environment.commit();
    return {
      placement: "scene",
      get done() {
        return environment.elapsed >= SECONDS;
      },
      update() {},
      render({ container, outgoing, height }: RenderedTransitionFrame) {
        cloth ??= container.addChild(new Sprite(outgoing));
        cloth.y = -height * easeInCubic(Math.min(environment.elapsed / SECONDS, 1));
      },
    };
  },
};
