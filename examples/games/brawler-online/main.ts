import {
  createRoom,
  joinRoom,
  RoomError,
  spectateRoom,
  startSession,
  WebRtcTransport,
} from "reprise/netplay";
import { RendererKey } from "reprise/renderer";
import { createGame, types } from "./game.js";
import { showNotice, showOverlay } from "./overlay.js";

const query = new URLSearchParams(location.search);

/** The link seats the second player, and lets anybody after that watch. */
async function enterRoom(code: string | null) {
  if (!code) return createRoom({ players: 2 });
  return joinRoom(code).catch((error: unknown) => {
    if (error instanceof RoomError && error.reason === "full") return spectateRoom(code);
    throw error;
  });
}

async function play() {
  const { engine, start } = await createGame(document.querySelector("main")!);
  const room = await enterRoom(query.get("room"));
  query.set("room", room.code);
  history.replaceState(null, "", `?${query}`);
  const direct = query.has("relay") ? undefined : new WebRtcTransport(room);
  const { players, localPlayer } = room;
  const session = startSession(engine, { transport: direct ?? room, players, localPlayer, start, types });
  showOverlay(session, room, direct);
  // To look into from the browser's console.
  Object.assign(window, { engine, session, renderer: engine.context.resolve(RendererKey) });
}

play().catch((error: unknown) => {
  if (!(error instanceof RoomError)) throw error;
  const fix = query.has("room")
    ? "Remove the code from the address to open a new room."
    : "Start this example with npm run online.";
  showNotice(`${error.message}\n${fix}`);
});
