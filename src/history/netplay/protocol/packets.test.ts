import fc from "fast-check";
import { deflateSync } from "fflate";
import { describe, expect, it } from "vitest";
import { Match, ROUGH, types } from "../match.fixture.js";
import { readPacket, readParcel, seal, writePacket } from "./packets.js";

/** Every packet of a short match in which a spectator joins and a player leaves. */
async function overhear() {
  const match = new Match({ players: 3, network: ROUGH, types });
  const packets = [];
  const add = (id) => {
    const end = match.network.transport(id);
    const send = (to, bytes) => (packets.push(new Uint8Array(bytes)), end.send(to, bytes));
    return match.add(id, { transport: { ...end, send } });
  };
  for (const id of [0, 1, 2, 3]) await add(id);
  await match.play(100);
  match.peers[2].session.stop();
  await match.play(30);
  return packets;
}

const packets = await overhear();
const anyPacket = fc
  .constantFrom(...new Set(packets.map((packet) => packet[0])))
  .chain((kind) =>
    fc.constantFrom(
      ...packets.filter((packet) => packet[0] === kind).filter((_, at) => at < 10 || at % 9 === 0),
    ),
  );
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });

/** A real packet with some bytes changed, under a seal that fits. */
function edited(packet, changes) {
  const body = packet.slice(0, -4);
  for (const [at, value] of changes) body[at % body.length] = value;
  return seal(body);
}

const resealed = fc.tuple(anyPacket, edits).map(([packet, changes]) => edited(packet, changes));

describe("the packet reader", () => {
  it("reads back every kind of packet exactly", () => {
    expect(new Set(packets.map((packet) => readPacket(packet).kind)).size).toBe(6);
    for (const packet of packets) expect(writePacket(readPacket(packet))).toEqual(packet);
  });

  it("rejects a packet that is cut short or has one bit flipped", () => {
    const property = fc.property(anyPacket, fc.nat(), fc.nat(7), (packet, place, bit) => {
      const at = place % packet.length;
      return !readPacket(packet.subarray(0, at)) && !readPacket(packet.with(at, packet[at] ^ (1 << bit)));
    });
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("never throws, on random bytes or on edited packets with a sound seal", () => {
    const junk = fc.uint8Array({ maxLength: 200, size: "max" });
    const property = fc.property(junk, resealed, (bytes, changed) => {
      readParcel(bytes);
      readPacket(seal(bytes));
      readPacket(changed);
      return readPacket(bytes) === undefined;
    });
    fc.assert(property, { seed: 2, numRuns: 5000 });
  });
});

describe("a long report", () => {
  const report = packets.map(readPacket).find((packet) => packet.role === "play");
  const holding = (items) => ({ ...report, runs: [{ seat: 0, first: 0, items }] });
  const items = Array.from({ length: 20 }, (_, at) => ({ head: 1, data: new Uint8Array(16).with(3, at) }));
  const packet = writePacket(holding(items));

  it("is deflated, and reads back exactly", () => {
    expect(packet.length).toBeLessThan((20 * 16) / 2);
    expect(readPacket(packet)).toEqual(holding(items));
  });

  it("is refused if it would inflate past the size of a packet", () => {
    const ofSize = (size) => writePacket(holding([{ head: 1, data: new Uint8Array(size) }]));
    expect(readPacket(ofSize(1900)).kind).toBe("report");
    expect(readPacket(ofSize(2100))).toBeUndefined();
    expect(readPacket(seal(Uint8Array.of(255, ...deflateSync(new Uint8Array(1e6)))))).toBeUndefined();
  });

  it("never makes the reader throw when it is edited under a sound seal", () => {
    const property = fc.property(edits, (changes) => void readPacket(edited(packet, changes)));
    fc.assert(property, { seed: 7, numRuns: 2000 });
  });
});

describe("a session that is sent edited packets", () => {
  const flood = (match, from, seed) => {
    for (const [at, packet] of fc.sample(resealed, { seed, numRuns: 1500 }).entries()) {
      match.network.transport(from).send(at % 2, packet);
      if (at % 10 === 0) match.run(1);
    }
  };

  it("plays on undisturbed when they come from a spectator", async () => {
    const match = await Match.of({ players: 3, types });
    match.run(20);
    flood(match, 3, 3);
    await match.agree();
    expect(match.peers.flatMap((peer) => peer.presence)).toEqual([]);
  });

  it.each([4, 5, 6])("keeps ticking when they come from a player (seed %i)", async (seed) => {
    const match = await Match.of({ players: 3, types });
    match.run(20);
    flood(match, 2, seed);
    await match.play(30);
    expect(match.peers.map(({ engine }) => engine.loop.isRunning)).toEqual([true, true, true]);
  });

  it("takes no player's word for another's input", async () => {
    const match = await Match.of({ players: 3 });
    match.hands = undefined;
    match.run(20);
    match.peers[1].asleep = true;
    match.run(20);
    const { confirmedFrame } = match.peers[0].session;
    const report = packets.map(readPacket).find((packet) => packet.role === "play");
    const runs = [{ seat: 1, first: 0, items: [{ head: 200, data: new Uint8Array() }] }];
    match.network.transport(2).send(0, writePacket({ ...report, runs }));
    match.run(5);
    expect(match.peers[0].session.confirmedFrame).toBe(confirmedFrame);
  });
});
