import { Protocol } from "@colyseus/core";
import { MAX_SIGNAL_BYTES, Message, type FinalClose } from "../transports/room-protocol.js";
import { MAX_PACKET_BYTES } from "../transports/transport.js";
import type { Limits } from "./server-options.js";
import { TokenBucket } from "./token-bucket.js";

/** Colyseus's code, the message type and the peer's id. */
const HEADER_BYTES = 3;
/** A stalled connection delivers its backlog at once, and that is no offence. */
const BURST_SECONDS = 3;

/** The longest WebSocket message that the server reads at all. */
export const MAX_FRAME_BYTES = HEADER_BYTES + MAX_SIGNAL_BYTES;

/** Judges each raw message of one client, so that Colyseus decodes only the few shapes that a room expects. */
export class MessageGate {
  private readonly messages: TokenBucket;
  private readonly bytes: TokenBucket;

  constructor({ messagesPerSecond, bytesPerSecond }: Limits, nowMs: number) {
    this.messages = new TokenBucket(messagesPerSecond, messagesPerSecond * BURST_SECONDS, nowMs);
    this.bytes = new TokenBucket(bytesPerSecond, bytesPerSecond * BURST_SECONDS, nowMs);
  }

  /** Why the sender of this message must go, if it must. */
  offence(frame: Uint8Array, nowMs: number): FinalClose | undefined {
    if (!this.messages.take(1, nowMs) || !this.bytes.take(frame.length, nowMs)) return "too-fast";
    const code = frame[0];
    if (code === Protocol.JOIN_ROOM || code === Protocol.LEAVE_ROOM || code === Protocol.PING)
      return undefined;
    if (code !== Protocol.ROOM_DATA_BYTES) return "malformed";
    const type = frame[1];
    if (type === Message.hello) return undefined;
    if ((type !== Message.packet && type !== Message.signal) || frame.length < HEADER_BYTES)
      return "malformed";
    const limit = type === Message.packet ? MAX_PACKET_BYTES : MAX_SIGNAL_BYTES;
    return frame.length - HEADER_BYTES > limit ? "too-large" : undefined;
  }
}
