import { engineClasses } from "../capture/engine-classes.js";
import { wire } from "../capture/wiring.js";
import {
  describeValue,
  requireArray,
  requireFinite,
  requireFunction,
  requireNonNegative,
  requirePositive,
} from "../diagnostics/checks.js";
import type { EasingFunction } from "../math/easing.js";
import { interpolate, type Interpolatable } from "../math/interpolate.js";
import { Vec2, type Vec2Like } from "../math/vec2.js";
import { isDue } from "./due.js";
import { DONE, PAUSED } from "./process-flags.js";
import { requireProcess } from "./process-pool.js";
import { optionalCallback, Process } from "./process.js";
import { Sequence } from "./sequence.js";

class PropertyTween extends Process {
  /** NaN until the first tick. A later run starts from the same value, so a loop repeats the same motion. */
  private from = NaN;

  constructor(
    private readonly target: Record<string, number>,
    private readonly property: string,
    private readonly to: number,
    duration: number,
    private readonly easing: EasingFunction | undefined,
  ) {
    super();
    this._duration = duration;
  }

  /** The hot path: a tick between the first and the last, in one function so that no number is boxed. */
  override _advance(pass: { readonly dt: number }): void {
    const { from, easing } = this;
    const elapsed = this._elapsed + pass.dt;
    if (this._state & (DONE | PAUSED) || from !== from || isDue(elapsed, this._duration)) {
      return super._advance(pass);
    }
    this._elapsed = elapsed;
    const t = elapsed / this._duration;
    if (easing === undefined) this.target[this.property] = from + (this.to - from) * t;
    else this.target[this.property] = from + (this.to - from) * easing(t);
  }

  override _step(_dt: number, due: boolean): boolean {
    const { target, property } = this;
    if (Number.isNaN(this.from)) this.from = startOf(target, property);
    target[property] = interpolate(this.from, this.to, due ? 1 : this._elapsed / this._duration, this.easing);
    return false;
  }
}

class SetterTween<T extends Interpolatable> extends Process {
  constructor(
    private readonly setter: (value: T) => void,
    private readonly from: T,
    private readonly to: T,
    duration: number,
    private readonly easing: EasingFunction | undefined,
  ) {
    super();
    this._duration = duration;
  }

  override _step(_dt: number, due: boolean): boolean {
    const { setter } = this;
    this._watch(
      setter(interpolate(this.from, this.to, due ? 1 : this._elapsed / this._duration, this.easing)),
    );
    return false;
  }
}

function startOf(target: Record<string, number>, property: string): number {
  const value = target[property]!;
  if (!Number.isFinite(value)) {
    requireFinite("Tween.to", `the target's "${property}"`, value, "Check the name, and set a start value.");
  }
  return value;
}

function checkTiming(call: string, duration: number, easing: EasingFunction | undefined): void {
  requirePositive(call, "duration", duration, "To set a value at once, assign it.");
  optionalCallback(call, "easing", easing);
}

function endpoint(name: string, point: Vec2Like): Vec2 {
  requireFinite("Tween.vec2", `${name}.x`, point?.x);
  requireFinite("Tween.vec2", `${name}.y`, point.y);
  return new Vec2(point.x, point.y);
}

/** Makes processes that move a value over time. Durations are in seconds, and the default easing is linear. */
export const Tween = {
  /**
   * Moves a numeric property to `to`, from the value that it has on the tween's first tick.
   */
  to(target: object, property: string, to: number, duration: number, easing?: EasingFunction): Process {
    if (Object(target) !== target) {
      throw new TypeError(`Tween.to: target must be an object, got ${describeValue(target)}.`);
    }
    const numbers = target as Record<string, number>;
    requireFinite("Tween.to", "the end value", to);
    checkTiming("Tween.to", duration, easing);
    startOf(numbers, property);
    return new PropertyTween(numbers, property, to, duration, easing);
  },

  /** Hands `setter` a number that goes from `from` to `to`. */
  custom(
    setter: (value: number) => void,
    from: number,
    to: number,
    duration: number,
    easing?: EasingFunction,
  ): Process {
    requireFunction("Tween.custom", "setter", setter);
    requireFinite("Tween.custom", "from", from);
    requireFinite("Tween.custom", "to", to);
    checkTiming("Tween.custom", duration, easing);
    return new SetterTween<number>(wire(setter), from, to, duration, easing);
  },

  /** Hands `setter` a point that goes from `from` to `to`. Both are copied. */
  vec2(
    setter: (value: Vec2) => void,
    from: Vec2Like,
    to: Vec2Like,
    duration: number,
    easing?: EasingFunction,
  ): Process {
    requireFunction("Tween.vec2", "setter", setter);
    checkTiming("Tween.vec2", duration, easing);
    return new SetterTween(wire(setter), endpoint("from", from), endpoint("to", to), duration, easing);
  },

  /** One process per item, each beginning `stepSeconds` after the one before. `make` is called now, and not kept. */
  stagger<T>(items: readonly T[], make: (item: T, index: number) => Process, stepSeconds: number): Process[] {
    requireArray("Tween.stagger", "items", items);
    requireFunction("Tween.stagger", "the factory", make);
    requireNonNegative("Tween.stagger", "stepSeconds", stepSeconds);
    return items.map((item: T, index) => {
      const process = make(item, index);
      requireProcess("Tween.stagger", process);
      const delay = index * stepSeconds;
      return delay > 0 ? new Sequence().wait(delay).then(process).build() : process;
    });
  },
};

engineClasses({ PropertyTween, SetterTween });
