// How many two-player rooms does one server process relay on loopback with under 10 ms added at the 99th percentile?
// The peer is Colyseus's own RelayRoom, which has no seats and no limits.
//
//   node bench/netplay-rooms.js [--tiny]
//
// Every player sends 48 bytes 60 times a second. All clients live in this process and read one clock, so a packet's
// one-way time is exact. All of that time counts as added, so the figure errs low.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { register } from "tsx/esm/api";

register();
const { values: flags } = parseArgs({ options: { tiny: { type: "boolean" }, server: { type: "string" } } });

const BUDGET_MS = 10;
const TICK_MS = 1000 / 60;
const PACKET_BYTES = 48;
const plan = flags.tiny
  ? { firstRooms: 2, maxRooms: 4, warmUpMs: 200, measureMs: 500, refinements: 0 }
  : { firstRooms: 16, maxRooms: 2048, warmUpMs: 2000, measureMs: 8000, refinements: 3 };

const contenders = {
  reprise: {
    async serve() {
      const { startRoomServer } = await import("../src/history/netplay/server/index.ts");
      return (await startRoomServer({ port: 0, limits: { requestsPerMinute: 1e6, rooms: 1e6 } })).url;
    },
    async openRoom(server, arrived) {
      const { createRoom, joinRoom } = await import("../src/history/netplay/transports/enter-room.ts");
      const first = await createRoom({ server });
      return [first, await joinRoom(first.code, { server })].map((room) => {
        room.receive((_from, bytes) => arrived(bytes));
        return { send: (bytes) => room.send(1 - room.localPlayer, bytes), leave: () => room.leave() };
      });
    },
  },
  "Colyseus RelayRoom": {
    async serve() {
      const { RelayRoom, Server } = await import("@colyseus/core");
      const { WebSocketTransport } = await import("@colyseus/ws-transport");
      const server = new Server({
        transport: new WebSocketTransport(),
        greet: false,
        gracefullyShutdown: false,
      });
      server.define("relay", RelayRoom);
      await server.listen(0, "127.0.0.1");
      return `http://127.0.0.1:${server.transport.server.address().port}`;
    },
    async openRoom(server, arrived) {
      const { Client } = await import("@colyseus/sdk");
      const client = new Client(server);
      const first = await client.create("relay");
      return [first, await client.joinById(first.roomId)].map((room) => {
        room.onMessage(1, ([, bytes]) => arrived(bytes));
        return { send: (bytes) => room.send(1, bytes), leave: () => room.leave() };
      });
    },
  },
};

async function measure(name, rooms) {
  const child = fork(fileURLToPath(import.meta.url), ["--server", name]);
  const died = once(child, "exit").then(() => Promise.reject(new Error(`The ${name} server ended.`)));
  const answer = async () => (await Promise.race([once(child, "message"), died]))[0];
  const serverCpuMs = () => (child.send("cpu"), answer());
  try {
    const url = await answer();
    const delays = [];
    let fromMs = Infinity;
    const arrived = (bytes) => {
      const sentMs = new DataView(bytes.buffer, bytes.byteOffset).getFloat64(0);
      if (sentMs >= fromMs) delays.push(performance.now() - sentMs);
    };
    const players = [];
    for (let i = 0; i < rooms; i++) players.push(...(await contenders[name].openRoom(url, arrived)));

    await play(players, plan.warmUpMs);
    const before = { server: await serverCpuMs(), clients: cpuMs() };
    fromMs = performance.now();
    const sent = await play(players, plan.measureMs);
    const spentMs = performance.now() - fromMs;
    const clientCpu = (cpuMs() - before.clients) / spentMs;
    const serverCpu = ((await serverCpuMs()) - before.server) / spentMs;
    await sleep(250);
    await Promise.all(players.map((player) => player.leave()));

    // A packet that never came counts as the slowest.
    const sorted = Float64Array.from(delays).sort();
    const [p50, p99] = [0.5, 0.99].map((share) => sorted[Math.floor(sent * share)] ?? Infinity);
    const offered = sent / ((players.length * plan.measureMs) / TICK_MS);
    const percent = (share) => `${Math.round(share * 100)}%`;
    console.log(
      `${name}, ${rooms} rooms: p50 ${p50.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms, ${percent(offered)} of the load ` +
        `offered, CPU ${percent(serverCpu)} in the server and ${percent(clientCpu)} in the clients`,
    );
    return p99 < BUDGET_MS && offered > 0.97;
  } finally {
    child.kill();
    await died.catch(() => {});
  }
}

/** Spreads the players over each tick, as separate machines would be. Returns the number of packets sent. */
async function play(players, durationMs) {
  const packet = Buffer.alloc(PACKET_BYTES);
  const startMs = performance.now();
  let sent = 0;
  for (let elapsedMs = 0; elapsedMs < durationMs; elapsedMs = performance.now() - startMs) {
    const due = Math.min((elapsedMs / TICK_MS) * players.length, sent + players.length);
    for (; sent < due; sent++) {
      packet.writeDoubleBE(performance.now());
      players[sent % players.length].send(packet);
    }
    await sleep(1);
  }
  return sent;
}

/** Doubles the rooms until the budget is missed, then bisects. */
async function capacity(name) {
  let held = 0;
  let missed = plan.firstRooms;
  for (; missed <= plan.maxRooms && (await measure(name, missed)); missed *= 2) held = missed;
  for (let i = 0; i < plan.refinements && missed <= plan.maxRooms && missed - held > 1; i++) {
    const rooms = Math.round((held + missed) / 2);
    if (await measure(name, rooms)) held = rooms;
    else missed = rooms;
  }
  return held;
}

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

if (flags.server) {
  process.on("message", () => process.send(cpuMs())).on("disconnect", () => process.exit());
  process.send(await contenders[flags.server].serve());
} else {
  console.log(
    `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
  );
  const ours = await capacity("reprise");
  const peer = await capacity("Colyseus RelayRoom");
  const ratio = peer > 0 ? (ours / peer).toFixed(2) : "undefined";
  console.log(
    `Rooms under ${BUDGET_MS} ms at p99: reprise ${ours}, Colyseus RelayRoom ${peer}, ratio ${ratio}`,
  );
  if (flags.tiny) console.log("A tiny run only shows that the benchmark works.");
}
