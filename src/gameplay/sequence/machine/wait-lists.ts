import { engineClasses } from "../../../core/internal.js";

/** What a {@link WaitLists} needs of its members. A member is in one list at a time. */
interface Waiter {
  readonly slot: number;
  /** Its index in that list, or -1. */
  place: number;
}

/**
 * Playbacks filed under what they wait for. Adding and removing take constant time, and nothing here is
 * visited until its key comes up. The lists hold slot numbers, in no meaningful order.
 */
export class WaitLists<Key> {
  /** Has no empty list. */
  readonly lists = new Map<Key, number[]>();

  add(key: Key, waiter: Waiter): void {
    const list = this.lists.get(key);
    waiter.place = list ? list.length : 0;
    if (list) list.push(waiter.slot);
    else this.lists.set(key, [waiter.slot]);
  }

  remove(key: Key, waiter: Waiter, slots: readonly Waiter[]): void {
    const list = this.lists.get(key)!;
    const last = list.pop()!;
    if (last !== waiter.slot) {
      list[waiter.place] = last;
      slots[last]!.place = waiter.place;
    }
    waiter.place = -1;
    if (list.length === 0) this.lists.delete(key);
  }

  count(key: Key): number {
    return this.lists.get(key)?.length ?? 0;
  }

  /** Empties one list, and returns its members. */
  take<W extends Waiter>(key: Key, slots: readonly W[]): W[] {
    const taken = this.lists.get(key)?.map((slot) => slots[slot]!) ?? [];
    this.lists.delete(key);
    for (const waiter of taken) waiter.place = -1;
    return taken;
  }
}

engineClasses({ SequenceWaitLists: WaitLists });
