import { describe, expect, it } from "vitest";
import { MemoryNetwork } from "../transports/memory-network.js";
import { Mailroom } from "./mailroom.js";

describe("parcels", () => {
  it("arrive whole and once over a bad network, at no more than six chunks a frame to all peers together", () => {
    let ms = 0;
    const network = new MemoryNetwork({
      now: () => ms,
      delayMs: 80,
      jitterMs: 40,
      loss: 0.3,
      duplication: 0.2,
      garbage: 0.2,
    });
    const ends = [0, 1, 2].map((id) => new Mailroom(network.transport(id), id, 3));
    const deflated = Uint8Array.from({ length: 100_000 }, (_, at) => (at * at) % 251);
    for (const to of [1, 2])
      ends[0].parcels.send(to, "test", { kind: "fields", frame: 1, size: 0, deflated });
    const arrived = [];
    for (let tick = 0; tick < 400; tick++) {
      ms += 1000 / 60;
      network.deliver();
      const before = ends[0].totals.bytesSent;
      ends.forEach((end, id) => {
        end.read((_, parcel) => arrived.push([id, Buffer.compare(parcel.deflated, deflated)]));
        end.parcels.flush(ms);
      });
      expect(ends[0].totals.bytesSent - before).toBeLessThanOrEqual(6 * 1100);
    }
    expect(arrived.sort()).toEqual([
      [1, 0],
      [2, 0],
    ]);
    expect(ends[0].parcels.isSending(1, "test")).toBe(false);
  });
});
