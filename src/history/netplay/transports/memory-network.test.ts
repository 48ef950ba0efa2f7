import { describe, expect, it } from "vitest";
import { MAX_PACKET_BYTES, MemoryNetwork } from "../index.js";

function pair(options = {}) {
  const clock = { ms: 0 };
  const network = new MemoryNetwork({ now: () => clock.ms, ...options });
  const [a, b] = [network.transport(0), network.transport(1)];
  const got = [];
  const stop = b.receive((from, bytes) => got.push({ from, bytes: [...bytes], ms: clock.ms }));
  const run = (ms) => {
    for (let i = 0; i < ms; i++) {
      clock.ms++;
      network.deliver();
    }
  };
  return { network, a, b, got, run, stop };
}

function stream(options, count = 4000) {
  const link = pair(options);
  for (let i = 0; i < count; i++) {
    link.a.send(1, Uint8Array.of(i >> 8, i & 255, 7, 7));
    link.run(1);
  }
  link.run(500);
  return { ...link, numbers: link.got.map(({ bytes }) => bytes[0] * 256 + bytes[1]) };
}

describe("MemoryNetwork", () => {
  it("delivers after the delay, in order, naming the sender", () => {
    const { a, got, run } = pair({ delayMs: 80 });
    a.send(1, Uint8Array.of(1));
    a.send(1, Uint8Array.of(2));
    run(200);
    expect(got).toEqual([1, 2].map((n) => ({ from: 0, bytes: [n], ms: 80 })));
  });

  it("copies a packet, so that the sender may reuse its buffer", () => {
    const { a, got, run } = pair();
    const buffer = Buffer.from([1, 2]);
    a.send(1, buffer);
    buffer.fill(9);
    run(1);
    expect(got[0].bytes).toEqual([1, 2]);
  });

  it("keeps jitter within its bounds, and reorders with it", () => {
    const { got, numbers } = stream({ delayMs: 80, jitterMs: 20 });
    const delays = got.map(({ ms }, i) => ms - numbers[i]);
    expect([Math.min(...delays), Math.max(...delays)]).toEqual([61, 100]);
    expect(numbers.some((n, i) => n < numbers[i - 1])).toBe(true);
  });

  it.each([
    ["loss", "lost", -1],
    ["duplication", "duplicated", 1],
    ["garbage", "garbage", 1],
  ])("applies %s at the given rate and counts it", (condition, total, sign) => {
    const { network, got } = stream({ [condition]: 0.1 });
    expect(Math.abs(network.stats[total] - 400)).toBeLessThan(60);
    expect(got.length).toBe(4000 + sign * network.stats[total]);
    expect(network.stats).toMatchObject({ sent: 4000, sentBytes: 16_000, delivered: got.length });
  });

  it("makes garbage of three kinds, none equal to the packet", () => {
    const { a, got, run } = pair({ garbage: 1 });
    for (let i = 0; i < 100; i++) a.send(1, new Uint8Array(100));
    run(1);
    const junk = got.filter((_, i) => i % 2).map(({ bytes }) => bytes);
    const kinds = junk.map((bytes) => `${bytes.length === 100 ? "whole" : "short"} ${bytes.some(Boolean)}`);
    expect(new Set(kinds)).toEqual(new Set(["whole true", "short true", "short false"]));
  });

  it("repeats itself for one seed and differs for another", () => {
    const faults = { delayMs: 80, jitterMs: 30, loss: 0.1, duplication: 0.1, garbage: 0.1 };
    const [first, again, other] = [5, 5, 6].map((seed) => stream({ ...faults, seed }, 200).got);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("holds a handler's reply for the next delivery, so that echoes cannot loop", () => {
    const { a, b, got, run } = pair();
    a.receive((from, bytes) => a.send(from, bytes));
    b.receive((from, bytes) => b.send(from, bytes));
    a.send(1, Uint8Array.of(1));
    run(4);
    expect(got.length).toBe(2);
  });

  it("loses both directions while a peer is offline, and stops calling a removed handler", () => {
    const { network, a, got, run, stop } = pair();
    for (const id of [0, 1]) {
      network.setOnline(id, false);
      a.send(1, Uint8Array.of(id));
      run(1);
      network.setOnline(id, true);
    }
    a.send(1, Uint8Array.of(2));
    run(1);
    stop();
    a.send(1, Uint8Array.of(3));
    run(1);
    expect(got.map(({ bytes }) => bytes[0])).toEqual([2]);
  });

  it("refuses bad conditions and changes none", () => {
    const { network, a, got, run } = pair();
    expect(() => network.setConditions({ delayMs: 50, loss: 10 })).toThrow(/loss must be a chance.*got 10/);
    expect(() => network.setConditions({ latency: 50 })).toThrow(/no condition "latency"/);
    expect(() => network.setConditions({ jitterMs: NaN })).toThrow(/jitterMs/);
    expect(() => new MemoryNetwork({})).toThrow(/now must be a function/);
    a.send(1, Uint8Array.of(1));
    run(1);
    expect(got.length).toBe(1);
  });

  it("refuses the packets that a real transport would", () => {
    const { a } = pair();
    expect(() => a.send(1, new Uint8Array(MAX_PACKET_BYTES + 1))).toThrow(/at most 2048 bytes, got 2049/);
    expect(() => a.send(-1, new Uint8Array(1))).toThrow(/toPlayer.*got -1/);
    expect(() => a.send(1, "hello")).toThrow(/Uint8Array/);
  });
});
