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
