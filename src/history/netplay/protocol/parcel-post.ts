import { freshSeed } from "../../../core/internal.js";
import { MAX_RECEIPT_CHUNKS, readParcel, writeParcel, type Packet, type Parcel } from "./packets.js";

const CHUNK_BYTES = 1024;
const MAX_CHUNKS = 16_384;
/** The largest parcel. */
export const MAX_PARCEL_BYTES = CHUNK_BYTES * MAX_CHUNKS;
// Six chunks in a frame, to all peers together, is what the room server's limits leave free.
const BURST_CHUNKS = 6;
const CHUNKS_PER_MS = (BURST_CHUNKS * 60) / 1000;
const RESEND_MS = 400;
const GIVE_UP_MS = 10_000;
const INCOMING_PER_PEER = 16;

interface Outgoing {
  readonly to: number;
  readonly topic: string;
  readonly id: number;
  readonly bytes: Uint8Array;
  /** When each chunk without a receipt is next due, soonest first. */
  readonly dueMs: Map<number, number>;
  heardMs: number;
}

interface Incoming {
  readonly count: number;
  /** Emptied once the parcel is whole; the entry stays, to answer late copies. */
  readonly chunks: Map<number, Uint8Array>;
  readonly unanswered: number[];
  whole: boolean;
  heardMs: number;
}

/** Carries messages that outgrow a packet, at a pace that leaves room for the inputs. */
export class ParcelPost {
  private outgoing: Outgoing[] = [];
  private readonly incoming = new Map<number, Map<number, Incoming>>();
  private nextId = freshSeed();
  private allowance = BURST_CHUNKS;
  private nowMs = 0;

  constructor(private readonly transmit: (to: number, packet: Packet) => void) {}

  isSending(to: number, topic: string): boolean {
    return this.outgoing.some((each) => each.to === to && each.topic === topic);
  }

  /** Starts a parcel, in place of any to the same peer on the same topic. */
  send(to: number, topic: string, parcel: Parcel): void {
    const bytes = writeParcel(parcel);
    const dueMs = new Map<number, number>();
    for (let index = 0; index * CHUNK_BYTES < bytes.length; index++) dueMs.set(index, -Infinity);
    this.outgoing = this.outgoing.filter((each) => each.to !== to || each.topic !== topic);
    this.outgoing.push({ to, topic, id: this.nextId++ >>> 0, bytes, dueMs, heardMs: this.nowMs });
  }

  takeReceipt(from: number, { id, indexes }: Extract<Packet, { kind: "receipt" }>): void {
    const parcel = this.outgoing.find((each) => each.to === from && each.id === id);
    if (!parcel) return;
    parcel.heardMs = this.nowMs;
    for (const index of indexes) parcel.dueMs.delete(index);
  }

  /** Gives the parcel that this chunk completes, once. */
  takeChunk(
    from: number,
    { id, count, index, data }: Extract<Packet, { kind: "chunk" }>,
  ): Parcel | undefined {
    if (count > MAX_CHUNKS || index >= count || data.length > CHUNK_BYTES) return undefined;
    const parcels = this.incoming.get(from) ?? new Map<number, Incoming>();
    this.incoming.set(from, parcels);
    const parcel: Incoming = parcels.get(id) ?? {
      count,
      chunks: new Map(),
      unanswered: [],
      whole: false,
      heardMs: 0,
    };
    if (parcel.count !== count) return undefined;
    // Moved to the end, so that the one that has been quiet the longest makes room.
    parcels.delete(id);
    parcels.set(id, parcel);
    if (parcels.size > INCOMING_PER_PEER) parcels.delete(parcels.keys().next().value!);
    parcel.heardMs = this.nowMs;
    parcel.unanswered.push(index);
    if (parcel.whole || parcel.chunks.set(index, data).size < count) return undefined;

    const bytes = new Uint8Array(count * CHUNK_BYTES);
    for (const [at, chunk] of parcel.chunks) bytes.set(chunk, at * CHUNK_BYTES);
    const length = (count - 1) * CHUNK_BYTES + parcel.chunks.get(count - 1)!.length;
    parcel.whole = true;
    parcel.chunks.clear();
    return readParcel(bytes.subarray(0, length));
  }

  /** Sends the receipts that are owed and the chunks that are due. */
  flush(nowMs: number): void {
    this.allowance = Math.min(BURST_CHUNKS, this.allowance + (nowMs - this.nowMs) * CHUNKS_PER_MS);
    this.nowMs = nowMs;
    for (const [from, parcels] of this.incoming) {
      for (const [id, { unanswered, heardMs }] of parcels) {
        const indexes = unanswered.splice(0, MAX_RECEIPT_CHUNKS);
        if (indexes.length > 0) this.transmit(from, { kind: "receipt", id, indexes });
        else if (nowMs - heardMs > GIVE_UP_MS) parcels.delete(id);
      }
    }
    if (this.outgoing.length === 0) return;
    this.outgoing = this.outgoing.filter((each) => each.dueMs.size > 0 && nowMs - each.heardMs < GIVE_UP_MS);
    // In turns, so that one large parcel holds up no other.
    for (let idle = 0; this.allowance >= 1 && idle < this.outgoing.length;) {
      const parcel = this.outgoing.shift()!;
      this.outgoing.push(parcel);
      idle = this.sendDueChunk(parcel) ? 0 : idle + 1;
    }
  }

  private sendDueChunk({ to, id, bytes, dueMs }: Outgoing): boolean {
    const [index, due] = dueMs.entries().next().value!;
    if (due > this.nowMs) return false;
    dueMs.delete(index);
    dueMs.set(index, this.nowMs + RESEND_MS);
    this.allowance--;
    const data = bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
    this.transmit(to, { kind: "chunk", id, count: Math.ceil(bytes.length / CHUNK_BYTES), index, data });
    return true;
  }
}
