import { Listeners } from "./listeners.js";
import { checkPacket, describeValue, isIntegerIn, MAX_PEER_ID, type Transport } from "./transport.js";

/** How badly a {@link MemoryNetwork} treats each packet. Everything defaults to 0. */
export interface NetworkConditions {
  /** The time from sender to receiver: half the round trip. */
  delayMs?: number;
  /** Each delay is off by up to this much either way, which also reorders packets. */
  jitterMs?: number;
  /** The chance, from 0 to 1, that a packet is lost. */
  loss?: number;
  /** The chance that a packet arrives twice, each time with a delay of its own. */
  duplication?: number;
  /** The chance that junk arrives as well: random bytes, or the packet cut short or with one bit flipped. */
  garbage?: number;
}

/** What a {@link MemoryNetwork} is made from. */
export interface MemoryNetworkOptions extends NetworkConditions {
  /** The clock, in milliseconds. The network reads no other, so a test never has to sleep. */
  now: () => number;
  /** The same seed, clock readings and sends give the same deliveries. Default 1. */
  seed?: number;
}

/** Running totals of a {@link MemoryNetwork}, in packets unless named otherwise. */
export interface NetworkStats {
  /** Calls of `send`. */
  sent: number;
  /** The total length of what was sent. */
  sentBytes: number;
  /** Arrivals, duplicates and junk included. */
  delivered: number;
  /** Lost by chance, or because an end was offline or missing. */
  lost: number;
  /** Second copies made. */
  duplicated: number;
  /** Junk packets made. */
  garbage: number;
}

interface PacketInFlight {
  dueMs: number;
  from: number;
  to: number;
  bytes: Uint8Array;
}

type Handlers = Listeners<[fromPlayer: number, bytes: Uint8Array]>;

/** A seeded, faulty network inside one process. Packets arrive only during {@link MemoryNetwork.deliver}. */
export class MemoryNetwork {
  private readonly now: () => number;
  private readonly conditions = { delayMs: 0, jitterMs: 0, loss: 0, duplication: 0, garbage: 0 };
  private readonly totals = { sent: 0, sentBytes: 0, delivered: 0, lost: 0, duplicated: 0, garbage: 0 };
  private readonly peers = new Map<number, Handlers>();
  private readonly offline = new Set<number>();
  /** By due time; ties in the order of sending. */
  private readonly inFlight: PacketInFlight[] = [];
  private randomState: number;

  constructor(options: MemoryNetworkOptions) {
    if (typeof options?.now !== "function") {
      throw new TypeError(
        `MemoryNetwork: now must be a function that gives milliseconds, got ${describeValue(options?.now)}.`,
      );
    }
    const { now, seed = 1, ...conditions } = options;
    if (!Number.isInteger(seed)) {
      throw new RangeError(`MemoryNetwork: seed must be a whole number, got ${describeValue(seed)}.`);
    }
    this.now = now;
    this.randomState = seed | 0;
    this.setConditions(conditions);
  }

  /** What has happened to packets so far. */
  get stats(): NetworkStats {
    return { ...this.totals };
  }

  /** The end of the network that belongs to one player or spectator. */
  transport(player: number): Transport {
    if (!isIntegerIn(player, 0, MAX_PEER_ID)) {
      throw new RangeError(
        `MemoryNetwork.transport: player must be a whole number from 0 to ${MAX_PEER_ID}, got ${describeValue(player)}.`,
      );
    }
    const handlers: Handlers = this.peers.get(player) ?? new Listeners();
    this.peers.set(player, handlers);
    return {
      send: (to, bytes) => this.send(player, to, bytes),
      receive: (handler) => handlers.add(handler),
    };
  }

  /** Changes the given conditions for packets sent from now on, and keeps the others. */
  setConditions(conditions: NetworkConditions): void {
    const given = Object.entries(conditions).filter(([, value]) => value !== undefined);
    for (const [name, value] of given) {
      if (!Object.hasOwn(this.conditions, name)) {
        const known = Object.keys(this.conditions).join(", ");
        throw new RangeError(`MemoryNetwork: there is no condition "${name}". Use ${known}.`);
      }
      const isTime = name.endsWith("Ms");
      if (!Number.isFinite(value) || value < 0 || (!isTime && value > 1)) {
        const range = isTime ? "a finite number of 0 or more" : "a chance from 0 to 1";
        throw new RangeError(`MemoryNetwork: ${name} must be ${range}, got ${describeValue(value)}.`);
      }
    }
    Object.assign(this.conditions, Object.fromEntries(given));
  }

  /** Pulls out or plugs in a peer's cable. While it is out, what the peer sends or is due to receive is lost. */
  setOnline(player: number, online: boolean): void {
    if (online) this.offline.delete(player);
    else this.offline.add(player);
  }

  /** Hands over the packets that are due by the clock. What their handlers send waits for the next call. */
  deliver(): void {
    const now = this.now();
    const firstLater = this.inFlight.findIndex((packet) => packet.dueMs > now);
    for (const { from, to, bytes } of this.inFlight.splice(0, firstLater < 0 ? Infinity : firstLater)) {
      const handlers = this.peers.get(to);
      if (handlers && !this.offline.has(to)) {
        this.totals.delivered++;
        handlers.emit(from, bytes);
      } else {
        this.totals.lost++;
      }
    }
  }

  private send(from: number, to: number, bytes: Uint8Array): void {
    checkPacket(to, bytes);
    const { loss, duplication, garbage } = this.conditions;
    this.totals.sent++;
    this.totals.sentBytes += bytes.length;
    if (this.offline.has(from) || this.random() < loss) {
      this.totals.lost++;
      return;
    }
    // Not bytes.slice(), which on a Node Buffer shares memory.
    this.launch(from, to, new Uint8Array(bytes));
    if (this.random() < duplication) {
      this.totals.duplicated++;
      this.launch(from, to, new Uint8Array(bytes));
    }
    if (this.random() < garbage) {
      this.totals.garbage++;
      this.launch(from, to, this.spoil(new Uint8Array(bytes)));
    }
  }

  private launch(from: number, to: number, bytes: Uint8Array): void {
    const { delayMs, jitterMs } = this.conditions;
    const dueMs = this.now() + Math.max(0, delayMs + (this.random() * 2 - 1) * jitterMs);
    const before = this.inFlight.findLastIndex((packet) => packet.dueMs <= dueMs);
    this.inFlight.splice(before + 1, 0, { dueMs, from, to, bytes });
  }

  private spoil(bytes: Uint8Array): Uint8Array {
    const kind = bytes.length === 0 ? 0 : this.below(3);
    if (kind === 0) return Uint8Array.from({ length: 1 + this.below(64) }, () => this.below(256));
    const at = this.below(bytes.length);
    if (kind === 1) return bytes.slice(0, at);
    bytes[at] = (bytes[at] ?? 0) ^ (1 << this.below(8));
    return bytes;
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }

  /** A Weyl sequence through an integer hash: a stream of its own, so faults never shift a game's random numbers. */
  private random(): number {
    let mixed = (this.randomState = (this.randomState + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 0x1_0000_0000;
  }
}
