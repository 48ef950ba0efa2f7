import { KeyframeAnimator, type Component } from "../../../core/index.js";
import { requireName, requirePositive } from "../../../core/internal.js";
import { defineStep } from "../runner/step.js";

/** The options of {@link anim}, besides its timing. */
export interface AnimOptions {
  /** Looked up in the entity's `KeyframeAnimator` first, then in its sprite controllers. */
  name: string;
  /** For a sprite's controller: seconds for which the animation locks `play` out. Default: its length. */
  duration?: number;
  /** For a sprite's controller: multiplies its speed. */
  speed?: number;
}

/** The renderer's animation controllers, known by shape because gameplay does not import presentation. */
interface SpriteController extends Component {
  has(name: string): boolean;
  unlock(): void;
  playOneShot(name: string, options: Omit<AnimOptions, "name">): void;
}

function isController(component: Component): component is SpriteController {
  const { has, unlock, playOneShot } = component as Partial<SpriteController>;
  return [has, unlock, playOneShot].every((member) => typeof member === "function");
}

/** A point that plays an animation from its start: the `KeyframeAnimator`'s, or else a sprite controller's, once. */
export const anim = defineStep<AnimOptions>("anim", {
  check({ name, duration = 1, speed = 1 }, where) {
    requireName(where, "name", name);
    requirePositive(where, "duration", duration);
    requirePositive(where, "speed", speed);
  },
  fire({ name, ...options }, { entity, def }) {
    const animator = entity.tryGet(KeyframeAnimator);
    if (animator?._has(name)) return animator.play(name);
    // A layered controller comes after those that it drives.
    const controller = entity
      .getAll()
      .filter(isController)
      .findLast((each) => each.has(name));
    if (!controller) {
      throw new Error(
        `anim in ability "${def.id}": "${entity.name}" has no animation "${name}". Give it a KeyframeAnimator or an AnimationController with one.`,
      );
    }
    controller.unlock();
    controller.playOneShot(name, options);
  },
});
