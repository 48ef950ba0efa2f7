import { engineClasses } from "../capture/engine-classes.js";
import type { Entity } from "../world/entity.js";
import { isDue } from "./due.js";

/** One request to slow, speed up or freeze time. */
export interface TimeEffectHandle {
  /** True until it expires or is released, also while a later request on its channel hides it. */
  readonly active: boolean;
  /** Ends it now. Safe to call twice. */
  release(): void;
}

/** One life of an entity. */
export interface Life {
  readonly entity: Entity;
  readonly generation: number;
}

/** A request, which is also its own handle. */
export class TimeEffect implements TimeEffectHandle {
  /** The requests that it competes with, oldest first. Unset once it has ended. */
  peers: TimeEffect[] | undefined = undefined;
  /** Whether a later request has its key. */
  hidden = false;
  private age = 0;

  constructor(
    readonly factor: number,
    readonly duration: number,
    readonly key: string | undefined,
    readonly label: string | undefined,
    readonly target: Life | undefined,
    readonly excluded: readonly Life[] | undefined,
  ) {}

  get active(): boolean {
    const { target } = this;
    return (
      this.peers?.includes(this) === true && (!target || target.entity._generation === target.generation)
    );
  }

  release(): void {
    const { peers } = this;
    const place = peers?.indexOf(this) ?? -1;
    this.peers = undefined;
    if (place < 0) return;
    peers!.splice(place, 1);
    const heir = this.hidden ? undefined : this.latestRival(peers!);
    if (heir) heir.hidden = false;
  }

  join(peers: TimeEffect[]): void {
    const rival = this.latestRival(peers);
    if (rival) rival.hidden = true;
    (this.peers = peers).push(this);
  }

  private latestRival(peers: readonly TimeEffect[]): TimeEffect | undefined {
    return this.key === undefined ? undefined : peers.findLast((each) => each.key === this.key);
  }

  /** Adds real seconds to the age of each request, and ends those whose time or whose entity's life is up. */
  static age(effects: TimeEffect[], dt: number): void {
    for (let i = effects.length - 1; i >= 0; i--) {
      const effect = effects[i]!;
      const { target, duration } = effect;
      const outlived = target !== undefined && target.entity._generation !== target.generation;
      if (outlived || (duration < Infinity && isDue((effect.age += dt), duration))) effect.release();
    }
  }

  /** The product of each channel's latest request, as one entity feels it or else as the scene does. */
  static product(effects: readonly TimeEffect[], entity?: Entity): number {
    let scale = 1;
    for (let i = 0; i < effects.length; i++) {
      const { hidden, factor, target, excluded } = effects[i]!;
      let applies = !hidden && (target === undefined || target.generation === entity?._generation);
      for (let j = 0; applies && entity && excluded && j < excluded.length; j++) {
        applies = excluded[j]!.entity !== entity || excluded[j]!.generation !== entity._generation;
      }
      if (applies) scale *= factor;
    }
    return scale;
  }
}

engineClasses({ TimeEffect });
