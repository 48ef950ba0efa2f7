import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { createRoom, joinRoom, MAX_PACKET_BYTES, quickMatch, rejoinRoom } from "../index.js";
import { FINAL_CLOSE_CODES, MAX_SPECTATORS, Message } from "../transports/room-protocol.js";
import { requestPlace } from "../transports/room-socket.js";
import { startRoomServer } from "./index.js";
import { MessageGate } from "./message-gate.js";
import { cable, closeTab, rawClient, until, watch } from "./rooms.fixture.js";
import { readServerOptions } from "./server-options.js";

const BYTES = 17;
const packet = (to, length) => [BYTES, Message.packet, to, ...new Uint8Array(length)];

async function serve(options = {}) {
  const host = await startRoomServer({ port: 0, ...options });
  onTestFinished(() => host.close());
  return { host, server: host.url };
}

const post = (url, body, headers = {}) =>
  fetch(url, { method: "POST", headers: { "content-type": "application/json", ...headers }, body });

function upgradeStatus(url) {
  const headers = {
    connection: "upgrade",
    upgrade: "websocket",
    "sec-websocket-version": "13",
    "sec-websocket-key": btoa("sixteen letters."),
  };
  return new Promise((resolve, reject) => {
    const answer = ({ statusCode, socket }) => (socket.destroy(), resolve(statusCode));
    get(url, { headers }, answer).on("upgrade", answer).on("error", reject);
  });
}

describe("a client's messages", () => {
  it.each([
    ["a packet one byte too long", [packet(0, MAX_PACKET_BYTES + 1)], "too-large"],
    ["a frame too long to read", [packet(0, 100_000)], "too-large"],
    ["too many messages", Array(2000).fill(packet(9, 1)), "too-fast"],
    ["too many bytes", Array(100).fill(packet(9, 2000)), "too-fast"],
    ["too many pings", Array(2000).fill([18]), "too-fast"],
    ["an empty frame", [[]], "malformed"],
    ["a packet for nobody", [[BYTES, Message.packet]], "malformed"],
    ["a roster of its own", [[BYTES, Message.roster, 0]], "malformed"],
    ["a second hello", [[BYTES, Message.hello]], "malformed"],
  ])("get it alone dropped for %s", async (_name, frames, reason) => {
    const { server } = await serve({ limits: { messagesPerSecond: 50, bytesPerSecond: 10_000 } });
    const pairs = [];
    for (const players of [3, 2]) {
      const first = await watch(createRoom({ server, players }));
      pairs.push([first, await watch(joinRoom(first.room.code, { server }))]);
    }
    const offender = await rawClient(server, pairs[0][0].room.code);
    for (const frame of [...frames, packet(0, 1)]) offender.send(frame);
    expect(await offender.closed).toBe(FINAL_CLOSE_CODES[reason]);
    await until(() => expect(pairs[0][0].presence.slice(-2)).toEqual(["2 joined", "2 left"]));
    for (const [first, second] of pairs) {
      second.room.send(0, Uint8Array.of(7));
      await until(() => expect(first.packets).toEqual([[1, 7]]));
      expect([first.statuses, second.statuses]).toEqual([[], []]);
    }
  });

  it("are stamped with its own id whatever they hold, and stay in its room", async () => {
    const { server } = await serve();
    const a = await watch(createRoom({ server }));
    const elsewhere = await watch(createRoom({ server }));
    const sender = await rawClient(server, a.room.code);
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 40 }), (bytes) =>
        sender.send([BYTES, Message.packet, 0, ...bytes]),
      ),
      { seed: 1, numRuns: 200 },
    );
    sender.send(packet(0, MAX_PACKET_BYTES));
    await until(() => expect(a.packets.length).toBe(201));
    expect(new Set(a.packets.map(([from]) => from))).toEqual(new Set([1]));
    expect(a.packets.at(-1).length).toBe(1 + MAX_PACKET_BYTES);
    expect(elsewhere.packets).toEqual([]);
  });

  it("never upset the server, whatever their bytes", async () => {
    const { server } = await serve();
    const a = await watch(createRoom({ server }));
    const frame = fc.tuple(fc.integer({ min: 9, max: 19 }), fc.nat(4), fc.uint8Array({ maxLength: 12 }));
    const property = fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 4 }), async (frames) => {
      const client = await rawClient(server, a.room.code);
      for (const [code, type, rest] of frames) client.send([code, type, ...rest]);
      client.send([]);
      await client.closed;
      await until(() => expect(a.room.members.length).toBe(1));
    });
    await fc.assert(property, { seed: 2, numRuns: 40 });
    expect(a.statuses).toEqual([]);
  });

  it("fit the default limits in the fullest room with a save under way, also after a stall of 2 s", () => {
    const gate = new MessageGate(readServerOptions({}).limits, 0);
    const [input, chunk] = [packet(0, 64), packet(0, 1100)].map((bytes) => Uint8Array.from(bytes));
    const frames = [...Array(3 + MAX_SPECTATORS).fill(input), ...Array(6).fill(chunk)];
    const offences = new Set();
    for (let tick = 0; tick < 3600; tick++) {
      const ms = ((tick > 600 && tick < 720 ? 720 : tick) * 1000) / 60;
      for (const frame of frames) offences.add(gate.offence(frame, ms));
    }
    expect(offences).toEqual(new Set([undefined]));
  });

  it("close its room with the reason, and it does not come back", async () => {
    const { server } = await serve({ limits: { messagesPerSecond: 10 } });
    const a = await watch(createRoom({ server }));
    for (let i = 0; i < 500; i++) a.room.send(1, Uint8Array.of(1));
    await until(() => expect(a.statuses).toEqual(["closed too-fast"]));
  });
});

describe("the server", () => {
  it("gives up a held place after the stated time", async () => {
    const { host, server } = await serve({ limits: { reconnectSeconds: 0.2 } });
    const line = await cable(host.port);
    const a = await watch(createRoom({ server, players: 3 }));
    const b = await watch(joinRoom(a.room.code, { server }));
    const c = await watch(joinRoom(a.room.code, { server: line.url }));
    closeTab(b.room);
    line.cut();
    await until(() => expect(a.room.members.length).toBe(1));
    expect(a.presence.filter((event) => event[0] === "1")).toEqual(["1 joined", "1 away", "1 left"]);
    expect(await rejoinRoom({ server, ticket: b.room.ticket })).toBeUndefined();
    await until(() => expect(c.statuses).toEqual(["reconnecting", "closed unreachable"]));
  });

  it("limits requests by address, and believes X-Forwarded-For only behind a proxy", async () => {
    for (const proxies of [0, 1]) {
      const { host, server } = await serve({ proxies, limits: { requestsPerMinute: 1 } });
      const ask = async (from) =>
        (await post(`${server}/netplay/place`, "{}", { "x-forwarded-for": from })).status;
      expect([await ask("a"), await ask("a"), await ask("b")]).toEqual([400, 429, proxies ? 400 : 429]);
      await host.close();
    }
  });

  it("opens no more rooms than its limit", async () => {
    const { server } = await serve({ limits: { rooms: 1 } });
    const { room } = await watch(createRoom({ server }));
    await expect(createRoom({ server })).rejects.toThrow(/as many rooms as it allows/);
    await expect(quickMatch({ server })).rejects.toThrow(/as many rooms as it allows/);
    await room.leave();
    expect((await watch(createRoom({ server }))).room.status).toBe("connected");
  });

  it("refuses bad requests, and has no way into a room without its code", async () => {
    const { server } = await serve();
    await watch(createRoom({ server }));
    const reason = async (body) => (await (await post(`${server}/netplay/place`, body)).json()).reason;
    expect(await reason("{")).toBe("bad-request");
    expect(await reason(JSON.stringify({ protocol: 1, game: "x".repeat(2000) }))).toBe("bad-request");
    expect(await reason('{"protocol":1,"kind":"join"}')).toBe("bad-request");
    expect(await reason('{"protocol":1,"kind":"quick","game":"","players":99}')).toBe("bad-request");
    expect(await reason('{"protocol":2}')).toBe("version");
    expect((await post(`${server}/matchmake/join/reprise`, "{}")).status).toBe(404);
  });

  it("opens a WebSocket only for a seat that it gave out, since no limit holds any other", async () => {
    const { server } = await serve();
    const { room } = await watch(createRoom({ server }));
    const used = new URL(room.socket.room.connection.url);
    const paths = [
      "/",
      `${used.pathname}?sessionId=a`,
      "/p/constructor?sessionId=a",
      used.pathname + used.search,
    ];
    for (const path of paths) expect(await upgradeStatus(server + path)).toBe(404);
    const { reservation } = await requestPlace(server, { kind: "join", code: room.code });
    expect(await upgradeStatus(`${server}${used.pathname}?sessionId=${reservation.sessionId}`)).toBe(101);
  });

  it("binds loopback by default, runs once per process, and tells its clients when it closes", async () => {
    const { host, server } = await serve();
    expect(host.address).toBe("127.0.0.1");
    await expect(startRoomServer({ port: 0 })).rejects.toThrow(/already runs/);
    const a = await watch(createRoom({ server }));
    await host.close();
    await until(() => expect(a.statuses).toEqual(["closed shutdown"]));
  });

  it("names a port that is in use, and can be started afterwards", async () => {
    const taken = Number(new URL((await cable(0)).url).port);
    await expect(startRoomServer({ port: taken })).rejects.toThrow(`127.0.0.1:${taken}. The port is in use`);
    expect((await fetch(`${(await serve()).server}/netplay/health`)).status).toBe(200);
  });

  it.each([
    [{ port: 70_000 }, /port must be .* got 70000/],
    [{ host: "" }, /host must be/],
    [{ staticDir: "no-such-folder" }, /staticDir must be a folder .*"no-such-folder"/],
    [{ redis: "user:secret@localhost" }, /redis must be .* got "\.\.\.@localhost"/],
    [{ redis: "redis://redis.invalid", host: "0.0.0.0" }, /publicAddress must be given/],
    [{ publicAddress: "https://a.invalid" }, /no scheme/],
    [{ limits: { rooms: 0 } }, /limits.rooms must be/],
    [{ limits: { requestsPerMinute: 0.5 } }, /requestsPerMinute must be a whole number/],
    [{ static: "dist" }, /one of .*staticDir.* got "static"/],
    [{ publicAddress: 2567 }, /publicAddress must be .* got 2567/],
    [{ limits: { room: 1 } }, /got "room"/],
  ])("refuses the options %j", (options, message) => {
    expect(() => readServerOptions(options)).toThrow(message);
  });

  it("serves a folder, without its dotfiles or anything outside it", async () => {
    const root = mkdtempSync(join(tmpdir(), "reprise-static-"));
    onTestFinished(() => rmSync(root, { recursive: true }));
    mkdirSync(join(root, "game/.git"), { recursive: true });
    for (const file of ["game/index.html", "game/.env", "game/.git/config", "outside.txt"]) {
      writeFileSync(join(root, file), file);
    }
    const { server } = await serve({ staticDir: join(root, "game") });
    expect(await (await fetch(`${server}/?room=X`)).text()).toBe("game/index.html");
    for (const path of ["/.env", "/.git/config", "/..%2foutside.txt"]) {
      expect((await fetch(server + path)).status).toBe(404);
    }
    const pastTheEnd = await fetch(server, { headers: { range: "bytes=500-" } });
    expect([pastTheEnd.status, await pastTheEnd.text()]).toEqual([416, "Range Not Satisfiable"]);
  });
});
