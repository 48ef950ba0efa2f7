import { CallSites } from "./call-sites.js";
import type { Component } from "./component.js";
import type { Entity } from "./entity.js";
import { ACTIVE, LIVE, TRANSIENT } from "./flags.js";

/**
 * What a pass calls for one entity: nothing, or its components in update order. The commonest case among
 * entities that come in thousands, one simulated component that is in play on the scene's time, is stored
 * bare: the pass then calls it with no further test.
 */
export type Calls = Component | Component[] | null;

function isPrioritized(components: readonly Component[]): boolean {
  for (let i = 0; i < components.length; i++) if (components[i]!.updatePriority !== 0) return true;
  return false;
}

/** The calls of one pass for each place of an entity list. It is derived, and fills in as the pass goes. */
export class PassIndex {
  /** `undefined` where it must be worked out again. It may stop short of the list's end. */
  readonly calls: (Calls | undefined)[] = [];
  readonly sites: CallSites;

  /** Every place before this one has nothing to call. */
  private idle = 0;
  private readonly closed = new WeakSet<object>();

  constructor(
    private readonly items: readonly (Entity | null)[],
    private readonly fixed: boolean,
  ) {
    this.sites = new CallSites(fixed);
  }

  /** The first place that may have something to call. */
  firstBusy(): number {
    while (this.idle < this.items.length && this.at(this.idle) === null) this.idle++;
    return this.idle;
  }

  /** The calls at a place that the pass has come to. */
  at(place: number): Calls {
    const known = place < this.calls.length ? this.calls[place] : undefined;
    if (known !== undefined) return known;
    const entity = this.items[place];
    const calls = (this.calls[place] = entity && entity._flags & ACTIVE ? this.callsOf(entity) : null);
    if (calls !== null) this.sites.choose(this.calls, place);
    return calls;
  }

  /** Whether a place has been forgotten since it was filled. */
  hasChanged(place: number): boolean {
    return place < this.calls.length && this.calls[place] === undefined;
  }

  /** Whether a simulated component had a priority when these calls were listed, which closes them for the pass. */
  isClosed(calls: NonNullable<Calls>): boolean {
    return this.closed.has(calls);
  }

  /** The entity at this place has changed, or has left it. */
  forget(place: number): void {
    if (place < this.calls.length) this.calls[place] = undefined;
    if (place < this.idle) this.idle = place;
  }

  /** The places from this one on have been renumbered. */
  forgetFrom(place: number): void {
    if (place < this.calls.length) this.calls.length = place;
    if (place < this.idle) this.idle = place;
  }

  private isCalled(component: Component): boolean {
    // An empty field of that name counts, since nothing would tell the index when it is filled.
    return this.fixed
      ? component.fixedUpdate !== undefined || Object.hasOwn(component, "fixedUpdate")
      : component.update !== undefined || Object.hasOwn(component, "update");
  }

  private callsOf(entity: Entity): Calls {
    const all = entity._attached;
    let last: Component | null = null;
    let count = 0;
    for (let i = 0; i < all.length; i++) {
      if (!this.isCalled(all[i]!)) continue;
      last = all[i]!;
      count++;
    }
    if (count === 0) return null;
    const prioritized = isPrioritized(all);
    if (
      count === 1 &&
      !prioritized &&
      entity._timeScale === 1 &&
      (last!._state & (LIVE | TRANSIENT)) === LIVE
    )
      return last;
    const called = all.filter((component) => this.isCalled(component));
    // A copy either way, which also sheds the spare capacity that `filter` leaves.
    if (!prioritized) return called.slice();
    const sorted = called.toSorted((a, b) => a.updatePriority - b.updatePriority);
    if (isPrioritized(entity._components)) this.closed.add(sorted);
    return sorted;
  }
}
