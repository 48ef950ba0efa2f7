import { Engine } from "../../src/core/index.js";
import { InputPlugin } from "../../src/gameplay/input/index.js";
import { createRoom, joinRoom, startSession, WebRtcTransport } from "../../src/history/netplay/index.js";
import { Legs, Track, types } from "../../src/history/netplay/match.fixture.js";

async function enter() {
  const query = new URLSearchParams(location.search);
  const engine = new Engine({ seed: 3 });
  engine.use(new InputPlugin({ actions: { left: ["KeyA"], right: ["KeyD"], fire: ["Space"] } }));
  await engine.start();
  const room = query.has("room") ? await joinRoom(query.get("room")) : await createRoom();
  const direct = query.get("route") === "direct" ? new WebRtcTransport(room) : undefined;
  const { players, localPlayer } = room;
  const start = () => engine.scenes.push(new Track());
  const session = startSession(engine, {
    transport: direct ?? room,
    players,
    localPlayer,
    start,
    types,
    timeoutMs: 60_000,
  });
  window.peer = {
    room,
    session,
    route: () => direct?.route(1 - localPlayer) ?? "room",
    luck: (seat) => engine.scenes.active.runners[seat].get(Legs).luck,
  };
}

void enter();
