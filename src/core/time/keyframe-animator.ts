import { engineClasses } from "../capture/engine-classes.js";
import { constant, transient } from "../capture/marks.js";
import { wire } from "../capture/wiring.js";
import { describeValue, requireFunction } from "../diagnostics/checks.js";
import type { Interpolatable } from "../math/interpolate.js";
import { Component } from "../world/component.js";
import { TRANSIENT } from "../world/flags.js";
import { checkTrack, KeyframeTrack, type TrackDefinition } from "./keyframe-track.js";
import { ProcessComponent } from "./process-component.js";
import { isFixedClock, type ProcessClock } from "./process-pool.js";

/** One named animation. The engine treats it as a constant: do not change it afterwards. */
export interface KeyframeAnimationDef<T extends Interpolatable = Interpolatable> extends TrackDefinition<T> {
  /** Default `"frame"`. Use `"fixed"` when its events drive gameplay. */
  clock?: ProcessClock;
  /** Runs inside `play`. */
  onEnter?: () => void;
  /** Runs when it ends: with `true` at its last keyframe, with `false` when it is stopped or cancelled. */
  onExit?: (complete: boolean) => void;
}

class AnimationTrack extends KeyframeTrack<KeyframeAnimationDef> {
  override _completed(): void {
    this._watch(this.definition.onExit?.(true));
  }

  override _cancelled(): void {
    this._watch(this.definition.onExit?.(false));
  }
}

/** Plays named keyframe animations, any number at once. It needs a `ProcessComponent` on the same entity. */
export class KeyframeAnimator<Name extends string = string> extends Component {
  private readonly animations = new Map<string, KeyframeAnimationDef>();
  private readonly tracks = new Map<string, AnimationTrack>();

  constructor(animations: Readonly<Record<Name, KeyframeAnimationDef>> = {} as never) {
    super();
    for (const [name, definition] of Object.entries<KeyframeAnimationDef>(animations)) {
      if (typeof definition !== "object" || definition === null) {
        throw new TypeError(
          `new KeyframeAnimator: "${name}" must be an object with keyframes, got ${describeValue(definition)}.`,
        );
      }
      this.animations.set(name, wire(constant(definition)));
    }
  }

  /** Plays an animation from its start, stopping it first if it is playing. */
  play(name: Name): void {
    const call = `KeyframeAnimator.play(${describeValue(name)})`;
    const definition = this.animations.get(name);
    if (!definition) {
      throw new Error(
        `${call}: no such animation. It has: ${[...this.animations.keys()].join(", ") || "none"}.`,
      );
    }
    checkTrack(call, definition);
    isFixedClock(call, definition.clock);
    for (const hook of ["onEnter", "onExit"] as const) {
      if (definition[hook] !== undefined) requireFunction(call, hook, definition[hook]);
    }
    const processes = (this.entity as Component["entity"] | undefined)?.tryGet(ProcessComponent);
    if (!processes)
      throw new Error(`${call}: it needs a ProcessComponent on the same entity. Add one first.`);

    this.stop(name);
    // Its `onExit` may have played it again already.
    if (this.isPlaying(name)) return;
    const track = new AnimationTrack(definition);
    this.tracks.set(name, this._state & TRANSIENT ? transient(track) : track);
    processes.run(track, { clock: definition.clock });
    if (!track.completed) track._call(definition.onEnter);
  }

  /** Stops an animation where it is. Does nothing if it is not playing. */
  stop(name: Name): void {
    this.tracks.get(name)?.cancel();
  }

  /** Stops every animation. */
  stopAll(): void {
    for (const track of [...this.tracks.values()]) track.cancel();
  }

  /** Whether an animation has been played and has not ended. */
  isPlaying(name: Name): boolean {
    return this.tracks.get(name)?.completed === false;
  }

  /** @internal */
  _has(name: string): boolean {
    return this.animations.has(name);
  }

  override onDestroy(): void {
    this.stopAll();
  }
}

engineClasses({ KeyframeAnimator, AnimationTrack });
