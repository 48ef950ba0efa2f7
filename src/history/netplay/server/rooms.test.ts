import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createRoom, joinRoom, quickMatch, rejoinRoom, spectateRoom, WebRtcTransport } from "../index.js";
import { startRoomServer } from "./index.js";
import { cable, closeTab, tabStorage, until, watch } from "./rooms.fixture.js";

let host, server;
beforeAll(async () => {
  host = await startRoomServer({ port: 0, limits: { requestsPerMinute: 10_000 } });
  server = host.url;
});
afterAll(() => host.close());

async function duel(second = {}, shape = {}) {
  const a = await watch(createRoom({ server, ...shape }));
  const b = await watch(joinRoom(a.room.code, { server, ...second }));
  await until(() => expect(a.presence).toEqual(["1 joined"]));
  return [a, b];
}

describe("rooms by code", () => {
  it.each([2, 3, 4])(
    "seats %i players in order, then spectators, and relays between all",
    async (players) => {
      const all = [await watch(createRoom({ server, players }))];
      const { code } = all[0].room;
      const spectator = await watch(spectateRoom(code, { server }));
      while (all.length < players) all.push(await watch(joinRoom(code, { server })));
      all.push(spectator);
      await Promise.all(all.map(({ room }) => room.whenFull()));

      const ids = all.map((_, id) => id);
      expect(all.map(({ room }) => room.localPlayer)).toEqual(ids);
      expect(spectator.room.members).toEqual(
        ids.map((id) => ({ id, spectator: id === players, connected: true })),
      );
      for (const from of ids)
        for (const to of ids) if (to !== from) all[from].room.send(to, Uint8Array.of(from, to));
      for (const to of ids) {
        const expected = ids.filter((from) => from !== to).map((from) => [from, from, to]);
        await until(() => expect(all[to].packets.toSorted()).toEqual(expected));
      }
    },
  );

  it("takes a code as people type it, and a server URL in its WebSocket form", async () => {
    const { room } = await watch(createRoom({ server }));
    const typed = ` ${room.code.slice(0, 4)}-${room.code.slice(4)}\n`.toLowerCase();
    const guest = await watch(joinRoom(typed, { server: `${server.replace("http", "ws")}/` }));
    expect(guest.room.code).toBe(room.code);
  });

  it("gives the last seat to exactly one of those who ask at once", async () => {
    const { room } = await watch(createRoom({ server }));
    const results = await Promise.allSettled([1, 2, 3].map(() => watch(joinRoom(room.code, { server }))));
    expect(results.map((result) => result.reason?.reason ?? "in").sort()).toEqual(["full", "full", "in"]);
  });

  it("says why a room cannot be entered", async () => {
    const { room } = await watch(createRoom({ server, spectators: 0 }));
    await expect(spectateRoom(room.code, { server })).rejects.toMatchObject({ reason: "full" });
    await expect(joinRoom("22222222", { server })).rejects.toThrow(/^joinRoom: there is no room 22222222/);
    await expect(joinRoom(null, { server })).rejects.toThrow(/^joinRoom: code must be .* got null/);
    await expect(createRoom({ server, players: 5 })).rejects.toThrow(/players must be 2, 3 or 4, got 5/);
    await expect(createRoom()).rejects.toThrow(/server must be a URL/);
    const line = await cable(host.port);
    line.cut();
    await expect(createRoom({ server: line.url })).rejects.toThrow(/no room server answered.*reprise serve/);
  });

  it("frees the seat of one who leaves, and closes once empty", async () => {
    const [a, b] = await duel();
    await b.room.leave();
    const c = await watch(joinRoom(a.room.code, { server }));
    expect([c.room.localPlayer, c.room.rejoined]).toEqual([1, false]);
    await until(() => expect(a.presence).toEqual(["1 joined", "1 left", "1 joined"]));
    expect(b.statuses).toEqual(["closed left"]);
    await expect(b.room.whenFull()).rejects.toMatchObject({ reason: "left" });
    await Promise.all([a.room.leave(), c.room.leave()]);
    await expect(joinRoom(a.room.code, { server })).rejects.toMatchObject({ reason: "not-found" });
  });

  it("carries a WebRtcTransport's packets where there is no WebRTC", async () => {
    const [a, b] = await duel();
    const transport = new WebRtcTransport(a.room);
    transport.send(1, Uint8Array.of(5));
    await until(() => expect(b.packets).toEqual([[0, 5]]));
    expect(transport.route(1)).toBe("room");
  });
});

describe("quick match", () => {
  it("pairs everybody who asks at once", async () => {
    const all = await Promise.all(
      Array.from({ length: 8 }, () => watch(quickMatch({ server, game: "rush" }))),
    );
    expect(new Set(all.map(({ room }) => room.code)).size).toBe(4);
    await Promise.all(all.map(({ room }) => room.whenFull()));
  });

  it("never enters a private room, another game's or one of another size", async () => {
    const rooms = [await watch(createRoom({ server }))];
    for (const wish of [{}, { game: "other" }, { players: 3 }])
      rooms.push(await watch(quickMatch({ server, ...wish })));
    expect(new Set(rooms.map(({ room }) => room.code)).size).toBe(4);
  });

  it("refills a seat before the match, but sends no stranger into one that has begun", async () => {
    const find = () => watch(quickMatch({ server, game: "trio", players: 3 }));
    const [a, gone] = [await find(), await find()];
    closeTab(gone.room);
    await until(() => expect(a.presence).toEqual(["1 joined", "1 left"]));
    const [b, c] = [await find(), await find()];
    expect([b.room.code, c.room.code]).toEqual([a.room.code, a.room.code]);
    await c.room.leave();
    expect((await find()).room.code).not.toBe(a.room.code);
  });
});

describe("coming back", () => {
  it.each([
    ["rejoinRoom", (_code, options) => rejoinRoom(options)],
    ["joinRoom", joinRoom],
  ])("holds a seat across a reload, for %s and nobody else", async (_name, comeBack) => {
    const storage = tabStorage();
    const [a, b] = await duel({ storage });
    closeTab(b.room);
    await until(() => expect(a.presence).toContain("1 away"));
    await expect(joinRoom(a.room.code, { server })).rejects.toMatchObject({ reason: "full" });
    expect(await rejoinRoom({ server, ticket: { code: a.room.code, key: "wrong" } })).toBeUndefined();

    const back = await watch(comeBack(a.room.code, { server, storage }));
    expect([back.room.localPlayer, back.room.rejoined]).toEqual([1, true]);
    back.room.send(0, Uint8Array.of(9));
    await until(() => expect(a.packets).toEqual([[1, 9]]));
    expect(a.presence).toEqual(["1 joined", "1 away", "1 returned"]);
  });

  it("lets a ticket take over from a connection that still looks alive", async () => {
    const [a, b] = await duel();
    const back = await watch(rejoinRoom({ server, ticket: b.room.ticket }));
    await until(() => expect(b.statuses).toEqual(["closed replaced"]));
    await until(() => expect(a.presence).toEqual(["1 joined", "1 away", "1 returned"]));
    a.room.send(1, Uint8Array.of(3));
    await until(() => expect(back.packets).toEqual([[0, 3]]));
  });

  it("gives a duplicated tab a seat of its own", async () => {
    const storage = tabStorage();
    const first = await watch(createRoom({ server, storage }));
    const copy = await watch(joinRoom(first.room.code, { server, storage }));
    expect([copy.room.localPlayer, first.room.status]).toEqual([1, "connected"]);
  });

  it("mends a broken connection by itself, and reports what it missed", async () => {
    const line = await cable(host.port);
    const [a, b] = await duel({ server: line.url });
    line.cut();
    await until(() => expect([b.room.status, a.presence.at(-1)]).toEqual(["reconnecting", "1 away"]));
    b.room.send(0, Uint8Array.of(1));
    await watch(spectateRoom(a.room.code, { server }));
    line.mend();
    await until(() => expect(b.statuses).toEqual(["reconnecting", "connected"]));
    expect(b.presence).toEqual(["2 joined"]);
    b.room.send(0, Uint8Array.of(2));
    await until(() => expect(a.packets).toEqual([[1, 2]]));
  });

  it("notices a connection that has gone silent without closing", async () => {
    const line = await cable(host.port);
    const [, b] = await duel({ server: line.url });
    line.silence();
    await until(() => expect(b.statuses).toEqual(["reconnecting", "connected"]));
  });

  it("has nothing to rejoin after leaving, or when storage is damaged or blocked", async () => {
    const storage = tabStorage();
    const { room } = await watch(createRoom({ server, storage }));
    const [item] = storage.items.keys();
    await room.leave();
    expect(storage.items.size).toBe(0);
    for (const text of ["{", "null", '{"code":"?","key":"k"}']) {
      storage.setItem(item, text);
      expect(await rejoinRoom({ server, storage })).toBeUndefined();
    }
    const refuse = () => {
      throw new Error("Blocked.");
    };
    const blocked = { getItem: refuse, setItem: refuse, removeItem: refuse };
    expect((await watch(createRoom({ server, storage: blocked }))).room.status).toBe("connected");
  });
});
