import { engineClasses } from "../../../core/internal.js";
import { finite } from "../arguments.js";
import type { AnimationController } from "./animation-controller.js";
import { OneShotPlayer, type OneShotTiming } from "./one-shot-player.js";

/** Keeps several controllers on the same animation, as for a body, its clothes and its weapon. */
export class LayeredAnimationController<T extends string = string> extends OneShotPlayer<T> {
  /** The first one times the one-shots. */
  readonly controllers: readonly AnimationController<T>[];

  constructor({ controllers }: { readonly controllers: readonly AnimationController<T>[] }) {
    super();
    if (!Array.isArray(controllers) || controllers.length === 0) {
      throw new RangeError(
        "LayeredAnimationController: controllers must list at least one AnimationController.",
      );
    }
    this.controllers = [...controllers];
  }

  get current(): T {
    return this.controllers[0]!.current;
  }

  /** The first controller's speed. A write sets them all. */
  get speed(): number {
    return this.controllers[0]!.speed;
  }

  set speed(speed: number) {
    finite("LayeredAnimationController: speed", speed);
    for (const controller of this.controllers) controller.speed = speed;
  }

  /** Whether every controller has it. */
  has(name: string): name is T {
    return this.controllers.every((controller) => controller.has(name));
  }

  calcDuration(name: T, options?: OneShotTiming): number {
    return this.controllers[0]!.calcDuration(name, options);
  }

  /** @internal */
  _check(call: string, name: T, timing?: OneShotTiming): void {
    for (const controller of this.controllers) controller._check(call, name, timing);
  }

  /** @internal */
  protected _loop(name: T, restart: boolean): void {
    for (const controller of this.controllers) {
      if (restart) controller.forcePlay(name);
      else controller.play(name);
    }
  }

  /** @internal The layers wait for this one's lock, so that none ends a frame before the others. */
  protected _once(name: T, timing: OneShotTiming): void {
    for (const controller of this.controllers) {
      controller._startOneShot(name, timing, {
        remaining: Infinity,
        onComplete: undefined,
        onCancel: undefined,
      });
    }
  }

  /** @internal */
  protected override _unlocked(): void {
    for (const controller of this.controllers) controller.unlock();
  }
}

engineClasses({ LayeredAnimationController });
