// The page of netplay-transports.test.ts: it enters the room that its query names, and offers `window.peer`.
import { createRoom, joinRoom, spectateRoom } from "../../src/history/netplay/transports/enter-room.js";
import { MAX_PACKET_BYTES } from "../../src/history/netplay/transports/transport.js";
import { WebRtcTransport } from "../../src/history/netplay/transports/webrtc-transport.js";

const query = Object.fromEntries(new URLSearchParams(location.search));
const links = [];
let muted = false;

if (window.RTCPeerConnection) {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    createDataChannel(label, options) {
      const channel = super.createDataChannel(label, options);
      const send = channel.send.bind(channel);
      channel.send = (data) => muted || send(data);
      links.push({ channel, iceServers: this.getConfiguration().iceServers });
      return channel;
    }
  };
}

async function start() {
  const options = { server: query.server, players: Number(query.players ?? 2) };
  const room = await (query.room
    ? (query.spectate ? spectateRoom : joinRoom)(query.room, options)
    : createRoom(options));
  history.replaceState(null, "", `?${new URLSearchParams({ ...query, room: room.code })}`);
  const upgrade = (options) => new WebRtcTransport(room, options);
  const transport = query.route === "direct" ? upgrade({ iceTransportPolicy: query.policy }) : room;

  const packet = (mark) => Uint8Array.from({ length: MAX_PACKET_BYTES }, (_, i) => mark + i);
  const presence = [];
  const arrivals = new Map();
  const relayed = new WeakSet();
  room.onPresence((id, change) => presence.push(`${id} ${change}`));
  room.receive((_from, bytes) => relayed.add(bytes));
  transport.receive((from, bytes) => {
    const intact = bytes.join() === packet(bytes[0]).join();
    arrivals.set(bytes[0], { from, intact, route: relayed.has(bytes) ? "room" : "direct" });
  });

  return {
    room,
    upgrade,
    state: () => ({
      id: room.localPlayer,
      code: room.code,
      status: room.status,
      rejoined: room.rejoined,
      presence,
      links: links.map(({ channel: { ordered, maxRetransmits }, iceServers }) => ({
        iceServers,
        ordered,
        maxRetransmits,
      })),
    }),
    send: (to, mark) => transport.send(to, packet(mark)),
    async arrival(mark) {
      for (let i = 0; i < 30 && !arrivals.has(mark); i++)
        await new Promise((resolve) => setTimeout(resolve, 10));
      const arrived = arrivals.get(mark);
      arrivals.clear();
      return arrived;
    },
    muteLinks: (value) => void (muted = value),
    closeLinks: () => links.forEach(({ channel }) => channel.close()),
  };
}

window.peer = start();
