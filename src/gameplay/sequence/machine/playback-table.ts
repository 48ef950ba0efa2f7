import type { Entity } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";
import type { Program } from "../program/registry.js";
import { Playback, SLOT_SPAN, type Family, type Handle } from "./playback.js";

/** The most playbacks, branches included, that one scene runs at once. */
export const MAX_PLAYBACKS = 500_000;

/** Playbacks without an owner share one set of channels. */
function channelKey(owner: Entity | undefined, channel: string): string {
  return `${owner?.id ?? ""}:${channel}`;
}

/** A scene's playbacks by handle, by owner and by channel. */
export class PlaybackTable {
  /** A finished playback keeps its slot, and so its status, until the slot is needed. */
  readonly slots: Playback[] = [];
  /** Branches and tweens have slots of their own, so only a later `play` takes the slot of one that was played. */
  private readonly free = { played: [] as number[], derived: [] as number[] };
  private serial = 0;
  /** By entity id. Branches are left out: they end with their parent. */
  private readonly owned = new Map<number, Set<Handle>>();
  private readonly channels = new Map<string, Handle>();

  get liveCount(): number {
    return this.slots.length - this.free.played.length - this.free.derived.length;
  }

  find(handle: Handle): Playback | undefined {
    const playback = typeof handle === "number" ? this.slots[handle % SLOT_SPAN] : undefined;
    return playback?.handle === handle ? playback : undefined;
  }

  live(handle: Handle): Playback | undefined {
    const playback = this.find(handle);
    return playback?.ended ? undefined : playback;
  }

  create(origin: Playback["origin"], program: Program, owner: Entity | undefined, family: Family): Playback {
    const slot = this.freeSlots(origin).pop() ?? this.slots.length;
    const handle = (this.slots[slot]?.handle ?? slot) + SLOT_SPAN;
    return (this.slots[slot] = new Playback(handle, ++this.serial, origin, program, owner, family));
  }

  /** Files a playback that is not a branch. Returns the one whose channel it took. */
  claim(playback: Playback): Playback | undefined {
    const { owner, channel, handle } = playback;
    if (owner) this.owned.set(owner.id, (this.owned.get(owner.id) ?? new Set<Handle>()).add(handle));
    if (channel === undefined) return undefined;
    const key = channelKey(owner, channel);
    const replaced = this.live(this.channels.get(key) ?? 0);
    this.channels.set(key, handle);
    return replaced;
  }

  hasOwner(owner: Entity): boolean {
    return this.owned.has(owner.id);
  }

  ownedBy(owner: Entity): Handle[] {
    return [...(this.owned.get(owner.id) ?? [])].filter((handle) => this.find(handle)!.owner === owner);
  }

  release({ owner, channel, handle, slot, origin }: Playback): void {
    const siblings = owner && this.owned.get(owner.id);
    if (siblings?.delete(handle) && siblings.size === 0) this.owned.delete(owner!.id);
    if (channel !== undefined && this.channels.get(channelKey(owner, channel)) === handle) {
      this.channels.delete(channelKey(owner, channel));
    }
    this.freeSlots(origin).push(slot);
  }

  private freeSlots(origin: Playback["origin"]): number[] {
    return origin === "play" ? this.free.played : this.free.derived;
  }
}

engineClasses({ SequencePlaybackTable: PlaybackTable });
