import type { Transport } from "../transports/transport.js";
import { readPacket, writePacket, type Packet, type Parcel } from "./packets.js";
import { ParcelPost } from "./parcel-post.js";
import { PeerLink } from "./peer-link.js";

// Nothing is read while a tab is hidden. Whatever matters is repeated, so the newest packets are enough.
const INBOX_PER_PEER = 256;

/** What the rest of the session reads: packets, and parcels once they are whole. */
export type Message = Exclude<Packet, { kind: "chunk" | "receipt" }> | Parcel;

/** The session's end of a transport. What arrives waits for the next tick, so nothing happens between ticks. */
export class Mailroom {
  /** The session's clock, which the tick sets. */
  nowMs = 0;
  readonly totals = { bytesSent: 0, bytesReceived: 0, packetsRejected: 0 };
  readonly parcels = new ParcelPost((to, packet) => this.send(to, packet));
  readonly close: () => void;
  private readonly inbox = new Map<number, Packet[]>();
  private readonly links = new Map<number, PeerLink>();

  constructor(
    private readonly transport: Transport,
    localPlayer: number,
    players: number,
  ) {
    this.close = transport.receive((from, bytes) => {
      this.totals.bytesReceived += bytes.length;
      const packet =
        from !== localPlayer && Number.isInteger(from) && from >= 0 ? readPacket(bytes) : undefined;
      if (!packet || (packet.kind === "report" && packet.seats.length !== players)) {
        return void this.totals.packetsRejected++;
      }
      const waiting = this.inbox.get(from) ?? [];
      this.inbox.set(from, waiting);
      if (waiting.push(packet) > INBOX_PER_PEER) waiting.shift();
    });
  }

  link(peer: number): PeerLink {
    if (!this.links.has(peer)) this.links.set(peer, new PeerLink());
    return this.links.get(peer)!;
  }

  /** Gives the packet's size. */
  send(to: number, packet: Packet): number {
    const bytes = writePacket(packet);
    this.totals.bytesSent += bytes.length;
    this.transport.send(to, bytes);
    return bytes.length;
  }

  /** Hands over what has arrived since the last call. */
  read(handler: (from: number, message: Message) => void): void {
    for (const [from, waiting] of this.inbox) {
      for (const packet of waiting.splice(0)) {
        if (packet.kind === "receipt") {
          this.parcels.takeReceipt(from, packet);
          continue;
        }
        if (packet.kind === "report") this.link(from).hear(packet, this.nowMs);
        const message = packet.kind === "chunk" ? this.parcels.takeChunk(from, packet) : packet;
        if (message) handler(from, message);
      }
    }
  }
}
