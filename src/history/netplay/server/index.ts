export type { RoomServerLimits, RoomServerOptions } from "./server-options.js";
export { startRoomServer, type RoomServer } from "./start-room-server.js";
