import { engineClasses } from "../capture/engine-classes.js";
import { wire } from "../capture/wiring.js";
import { describeValue, requireFinite, requireFunction, requirePositive } from "../diagnostics/checks.js";
import type { EasingFunction } from "../math/easing.js";
import { interpolate, type Interpolatable } from "../math/interpolate.js";
import { isDue } from "./due.js";
import { Process } from "./process.js";

/** One control point of a track. */
export interface Keyframe<T extends Interpolatable = Interpolatable> {
  /** Seconds along the track. */
  time: number;
  /** The value at that time. */
  data: T;
  /** Shapes the way from this keyframe to the next. */
  easing?: EasingFunction;
  /** Runs once per pass, on the tick that reaches `time`, after the setter. */
  event?: () => void;
}

/** What a track plays. */
export interface TrackDefinition<T extends Interpolatable = Interpolatable> {
  /** At least two, in ascending order of time. */
  keyframes: readonly Keyframe<T>[];
  /** Gets the value on every tick. Leave it out for a timeline of events alone. */
  setter?(value: T): void;
  /** Starts over in place of completing. */
  loop?: boolean;
  /** Track seconds per second. Default 1. */
  speed?: number;
  /** The length in track seconds. Default: the last keyframe's time. */
  duration?: number;
  /** For the keyframes that have no easing of their own. Default linear. */
  easing?: EasingFunction;
}

/** The argument of `createKeyframeTrack`. */
export interface KeyframeTrackOptions<T extends Interpolatable = Interpolatable> extends TrackDefinition<T> {
  /** Runs when the track reaches its end. */
  onComplete?: () => void;
}

/** Throws unless a track can be played. */
export function checkTrack(call: string, definition: TrackDefinition): void {
  const keyframes = definition?.keyframes;
  if (!Array.isArray(keyframes) || keyframes.length < 2) {
    const got = Array.isArray(keyframes) ? keyframes.length : describeValue(keyframes);
    throw new RangeError(`${call}: keyframes must be an array of at least 2 keyframes, got ${got}.`);
  }
  const callbacks: Record<string, unknown> = { setter: definition.setter, easing: definition.easing };
  let previous = -Infinity;
  keyframes.forEach((keyframe: Keyframe, i) => {
    const name = `keyframes[${i}]`;
    requireFinite(call, `${name}.time`, keyframe?.time);
    const { time, data } = keyframe;
    if (time < previous) {
      throw new RangeError(
        `${call}: keyframes must be sorted by time, got ${time} after ${previous} at ${name}.`,
      );
    }
    previous = time;
    if (typeof keyframes[0].data === "object") {
      for (const axis of ["x", "y"] as const) {
        requireFinite(call, `${name}.data.${axis}`, (data as { x: number; y: number })?.[axis]);
      }
    } else requireFinite(call, `${name}.data`, data as number);
    callbacks[`${name}.easing`] = keyframe.easing;
    callbacks[`${name}.event`] = keyframe.event;
  });
  for (const [name, callback] of Object.entries(callbacks)) {
    if (callback !== undefined) requireFunction(call, name, callback);
  }
  requirePositive(
    call,
    "duration",
    definition.duration ?? previous,
    "It defaults to the last keyframe's time.",
  );
  requirePositive(call, "speed", definition.speed ?? 1);
}

function lengthOf({ duration, keyframes }: TrackDefinition): number {
  return duration ?? keyframes[keyframes.length - 1]!.time;
}

/** Plays a checked definition. */
export class KeyframeTrack<Definition extends TrackDefinition = TrackDefinition> extends Process {
  /** How many keyframes have had their event in this pass. */
  private fired = 0;

  constructor(
    protected readonly definition: Definition,
    onComplete?: () => void,
  ) {
    super({ duration: lengthOf(definition) / (definition.speed ?? 1), loop: definition.loop, onComplete });
  }

  override _step(_dt: number, due: boolean): boolean {
    const { definition } = this;
    const time = due ? lengthOf(definition) : this._elapsed * (definition.speed ?? 1);
    // A loop shows its next pass in this same tick, so the setter still runs only once.
    if (definition.setter && !(due && definition.loop)) this._watch(definition.setter(this.valueAt(time)));
    const { keyframes } = definition;
    while (!this.completed && this.fired < keyframes.length && reaches(time, keyframes[this.fired]!)) {
      this._call(keyframes[this.fired++]!.event);
    }
    return false;
  }

  override _wrapped(): void {
    this.fired = 0;
    this._step(0, false);
  }

  override _reset(): void {
    this.fired = 0;
    super._reset();
  }

  private valueAt(time: number): Interpolatable {
    const { keyframes, easing } = this.definition;
    let next = 0;
    while (next < keyframes.length && reaches(time, keyframes[next]!)) next++;
    const from = keyframes[Math.max(0, next - 1)]!;
    const to = keyframes[Math.min(next, keyframes.length - 1)]!;
    if (from === to) return interpolate(to.data, to.data, 1);
    const t = Math.max(0, (time - from.time) / (to.time - from.time));
    return interpolate(from.data, to.data, t, from.easing ?? easing);
  }
}

function reaches(time: number, keyframe: Keyframe): boolean {
  return isDue(time, keyframe.time);
}

/** A process that plays one track. For named animations on an entity, use `KeyframeAnimator`. */
export function createKeyframeTrack<T extends Interpolatable>(options: KeyframeTrackOptions<T>): Process {
  checkTrack("createKeyframeTrack", options);
  const { setter, loop, speed, duration, easing, onComplete } = options;
  const keyframes = options.keyframes.map(({ time, data, easing, event }) => ({
    time,
    data: interpolate(data, data, 1),
    easing: wire(easing),
    event: wire(event),
  }));
  const definition: TrackDefinition<T> = {
    keyframes,
    setter: wire(setter),
    loop,
    speed,
    duration,
    easing: wire(easing),
  };
  return new KeyframeTrack(definition, onComplete);
}

engineClasses({ KeyframeTrack });
