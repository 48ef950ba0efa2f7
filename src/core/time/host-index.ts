import type { Component } from "../world/component.js";
import type { Entity } from "../world/entity.js";
import { ProcessPool } from "./process-pool.js";

/** A component that has processes. */
export interface Host extends Component {
  readonly _processes: ProcessPool;
}

const BOTH_CLOCKS = 3;

/** A clock's bit in `HostIndex.busy`. */
export function clockBit(fixed: boolean): number {
  return fixed ? 2 : 1;
}

function isHost(component: Component): component is Host {
  return (component as Partial<Host>)._processes instanceof ProcessPool;
}

/**
 * The components with processes among one list's entities, in the list's order, so that a pass need not visit
 * the other entities. It is derived, and fills in as the pass goes.
 */
export class HostIndex {
  readonly hosts: Host[] = [];
  /** Where each host's entity stood. One that has since left or moved to the end no longer stands there. */
  readonly places: number[] = [];
  /** The next host that the running pass will visit. */
  cursor = 0;
  /** The bits of the clocks that may have work. A pass that finds none clears its bit, and is then skipped. */
  busy = 0;
  private scanned = 0;

  constructor(private readonly items: readonly (Entity | null)[]) {}

  /** Takes in the entities that joined the end of the list. Returns whether the cursor has a host. */
  catchUp(): boolean {
    for (const { items } = this; this.scanned < items.length; this.scanned++) {
      const components = items[this.scanned]?._attached;
      for (let i = 0; components !== undefined && i < components.length; i++) {
        const component = components[i]!;
        if (!isHost(component)) continue;
        this.hosts.push(component);
        this.places.push(this.scanned);
        this.busy = BOTH_CLOCKS;
      }
    }
    return this.cursor < this.hosts.length;
  }

  /** The places from this one on have been renumbered. */
  forgetFrom(place: number): void {
    let count = this.places.length;
    while (count > 0 && this.places[count - 1]! >= place) count--;
    this.hosts.length = this.places.length = count;
    this.cursor = Math.min(this.cursor, count);
    this.scanned = Math.min(this.scanned, place);
  }

  /** An entity has gained or lost a host. */
  review(entity: Entity): void {
    const { hosts, places } = this;
    const place = entity._index;
    if (place < 0 || place >= this.scanned) return;
    let start = 0;
    for (let end = places.length; start < end;) {
      const middle = (start + end) >>> 1;
      if (places[middle]! < place) start = middle + 1;
      else end = middle;
    }
    let before = 0;
    while (places[start + before] === place) before++;
    const now = entity._attached.filter(isHost);
    this.busy = BOTH_CLOCKS;
    hosts.splice(start, before, ...now);
    places.splice(start, before, ...now.map(() => place));
    if (start < this.cursor) this.cursor = Math.max(start, this.cursor + now.length - before);
  }
}
