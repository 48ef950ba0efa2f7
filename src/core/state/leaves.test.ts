import { describe, expect, it, vi } from "vitest";
import { createCounter, createList, createMap, createRecord, createSet, createValue } from "./index.js";
import { dateCodec, jsonCodec, mapCodec, setCodec } from "./index.js";

const viaJson = (data) => JSON.parse(JSON.stringify(data));

function watch(source) {
  const listener = vi.fn();
  source.subscribe(listener);
  return listener;
}

describe("a value", () => {
  it("is encoded as { value }, and is silent when set to the same", () => {
    const value = createValue({ default: NaN });
    const listener = watch(value);
    value.set(NaN);
    expect(listener).not.toHaveBeenCalled();
    value.set(2);
    expect([value.get(), value.serialize()]).toEqual([2, { value: 2 }]);
  });

  it("carries undefined through JSON", () => {
    const value = createValue({ default: "sword" });
    value.hydrate(viaJson(createValue({ default: undefined }).serialize()));
    expect(value.get()).toBeUndefined();
  });

  it("calls a default function again at each reset", () => {
    const value = createValue({ default: () => [] });
    value.get().push(1);
    value.reset();
    expect(value.get()).toEqual([]);
  });
});

describe("a counter", () => {
  it("starts at 0, steps by 1 unless told, and clamps the value given", () => {
    const { increment, decrement, clamp, value } = createCounter();
    increment();
    increment(10);
    decrement();
    decrement(12.5);
    expect(value()).toBe(-2.5);
    clamp(99, 0, 10);
    expect(value()).toBe(10);
    clamp(-4, 0, Infinity);
    expect(value()).toBe(0);
  });

  it.each([
    [(counter) => counter.set(NaN), /set: expected a finite number, got NaN/],
    [(counter) => counter.increment("1"), /increment: .*got "1"/],
    [(counter) => counter.increment(1e308), /increment: .*overflowed/],
    [(counter) => counter.decrement(Infinity), /decrement: .*got Infinity/],
    [(counter) => counter.clamp(NaN, 0, 1), /clamp: .*got NaN/],
    [(counter) => counter.clamp(1, 5, 0), /clamp: .*got 5 and 0/],
  ])("refuses what would not be a finite number (%#)", (call, message) => {
    const counter = createCounter({ default: 1e308 });
    expect(() => call(counter)).toThrow(message);
    expect(counter.value()).toBe(1e308);
  });
});

describe("a record", () => {
  it("merges into a new object, and keeps the same one when nothing differs", () => {
    const defaults = { music: 1, sfx: 1 };
    const record = createRecord({ default: defaults });
    const listener = watch(record);
    const before = record.get();
    record.set({ music: 1 });
    expect(record.get()).toBe(before);
    record.set({ music: 0 });
    expect([before, defaults, record.get()]).toEqual([
      { music: 1, sfx: 1 },
      { music: 1, sfx: 1 },
      { music: 0, sfx: 1 },
    ]);
    expect(listener).toHaveBeenCalledTimes(1);
    expect(() => record.set("music")).toThrow(/ReactiveRecord.set: .*got "music"/);
  });

  it("deletes a key entirely, and is silent for an absent one", () => {
    const record = createRecord({ default: () => ({ a: undefined, b: 1 }) });
    const listener = watch(record);
    for (const key of ["a", "a", "toString"]) record.delete(key);
    expect(record.get()).toStrictEqual({ b: 1 });
    expect(listener).toHaveBeenCalledTimes(1);
  });

  it.each(["__proto__", "constructor", "hasOwnProperty"])("treats %s as just a key", (key) => {
    const record = createRecord({ default: () => ({}) });
    record.set({ [key]: { admin: true } });
    record.set({ other: 1 });
    record.hydrate(viaJson(record.serialize()));
    expect(Object.entries(record.get())).toEqual([
      [key, { admin: true }],
      ["other", 1],
    ]);
    expect(record.get().admin).toBeUndefined();
    record.delete(key);
    expect(Object.keys(record.get())).toEqual(["other"]);
  });
});

describe("maps and sets", () => {
  it("keep insertion order and the type of their keys, and are silent when nothing changes", () => {
    const map = createMap();
    const set = createSet();
    const listeners = [watch(map), watch(set)];
    for (const key of [2, "2", "__proto__", 2]) {
      map.set(key, undefined);
      set.add(key);
    }
    for (const each of [map, set]) {
      each.delete("absent");
      each.hydrate(viaJson(each.serialize()));
      each.delete("2");
      expect([each.has(2), each.has("2"), each.size()]).toEqual([true, false, 2]);
    }
    expect([map.entries().map(([key]) => key), set.values()]).toEqual([
      [2, "__proto__"],
      [2, "__proto__"],
    ]);
    for (const each of [map, map, set, set]) each.clear();
    expect([map.size(), set.size()]).toEqual([0, 0]);
    for (const listener of listeners) expect(listener).toHaveBeenCalledTimes(6);
  });

  it("hand out arrays that are the caller's own", () => {
    const map = createMap({ default: [["a", 1]] });
    const set = createSet({ default: ["a"] });
    const list = createList({ default: ["a"] });
    map.entries()[0][1] = 9;
    set.values().pop();
    list.list().pop();
    expect([map.get("a"), map.entries(), set.values(), list.list()]).toEqual([1, [["a", 1]], ["a"], ["a"]]);
  });

  it("reset to a default that was given as an iterator", () => {
    const set = createSet({ default: ["a", "b"].values() });
    set.reset();
    expect(set.values()).toEqual(["a", "b"]);
  });
});

describe("codecs", () => {
  it.each([
    [dateCodec(), new Date(86_400_000), "1970-01-02T00:00:00.000Z"],
    [setCodec(), new Set([1, "a"]), [1, "a"]],
    [mapCodec(), new Map([[1, { a: 2 }]]), [[1, { a: 2 }]]],
    [jsonCodec(), { a: [1] }, { a: [1] }],
  ])("carry a value through JSON (%#)", (codec, content, encoded) => {
    expect(createValue({ default: content, codec }).serialize()).toEqual({ value: encoded });
    const value = createValue({ default: null, codec });
    value.hydrate(viaJson({ value: encoded }));
    expect(value.get()).toStrictEqual(content);
  });

  it("encode a record whole", () => {
    const codec = { encode: ({ x, y }) => [x, y], decode: ([x, y]) => ({ x, y }) };
    const record = createRecord({ default: { x: 1, y: 2 }, codec });
    expect(record.serialize()).toEqual([1, 2]);
    record.hydrate([3, 4]);
    expect(record.get()).toEqual({ x: 3, y: 4 });
  });

  it.each([null, 5, "soon", "May 5", "2030-13-01", "2030-01-01T10:00"])("refuse the date %s", (raw) => {
    const value = createValue({ default: new Date(0), codec: dateCodec() });
    expect(() => value.hydrate({ value: raw })).toThrow(/ReactiveValue.hydrate: .*an ISO date/);
    expect(value.get()).toEqual(new Date(0));
  });

  it("copy data that has a cycle", () => {
    const ring = {};
    ring.next = ring;
    const copy = jsonCodec().encode(ring);
    expect([copy === ring, copy.next === copy]).toEqual([false, true]);
  });
});

it.each([
  [() => createCounter(5), /createCounter: expected an options object, got 5/],
  [() => createCounter({ default: NaN }), /createCounter: .*got NaN/],
  [() => createValue({ value: 1 }), /createValue: expected { default: value }, got { value }/],
  [() => createValue({ default: 1, codec: dateCodec }), /createValue: expected a codec/],
  [() => createRecord({ music: 1 }), /createRecord: .*got { music }/],
  [() => createRecord({ default: () => {} }), /createRecord: .*parentheses/],
  [() => createSet(["a"]), /createSet: expected an options object/],
  [() => createSet({ default: "abc" }), /createSet: .*got "abc"/],
  [() => createMap({ default: { a: 1 } }), /createMap: .*iterable/],
  [() => createMap({ default: ["ab"] }), /createMap: .*pair at index 0/],
  [() => createList({ keyBy: "name" }), /createList: expected a function as keyBy/],
])("a factory names the option that is wrong (%#)", (make, message) => {
  expect(make).toThrow(message);
});
