export { DesyncError } from "../rewind/index.js";
export { startSession } from "./session/session.js";
export type { PlayerPresence, Session, SessionStats, SessionStatus } from "./session/session.js";
export { SessionError, type SessionFailure } from "./session/session-error.js";
export type { SessionEvent } from "./session/session-event.js";
export type { SessionOptions } from "./session/session-options.js";
export { PLAYER_LEFT, PLAYER_RETURNED } from "./timeline/match-inputs.js";
export { createRoom, joinRoom, quickMatch, rejoinRoom, spectateRoom } from "./transports/enter-room.js";
export type {
  NewRoomOptions,
  QuickMatchOptions,
  RejoinOptions,
  RoomOptions,
} from "./transports/enter-room.js";
export { MemoryNetwork } from "./transports/memory-network.js";
export type { MemoryNetworkOptions, NetworkConditions, NetworkStats } from "./transports/memory-network.js";
export type { NetplayRoom, PresenceChange, RoomMember, RoomStatus } from "./transports/netplay-room.js";
export { RoomError, type RoomErrorReason } from "./transports/room-protocol.js";
export type { RoomTicket, TicketStorage } from "./transports/ticket-store.js";
export { MAX_PACKET_BYTES, type Transport } from "./transports/transport.js";
export { WebRtcTransport, type WebRtcOptions } from "./transports/webrtc-transport.js";
