import {
  createCounter,
  createList,
  createMap,
  createRecord,
  createSet,
  createStore,
  createValue,
} from "./index.js";

/** Every shape: how to make one, a change that differs for each `n`, and data that it must refuse. */
export const shapes = {
  value: {
    make: () => createValue({ default: "dawn" }),
    change: (value, n) => value.set(`day ${n}`),
    bad: [5, [], { day: 1 }],
  },
  counter: {
    make: () => createCounter({ default: 3 }),
    change: (counter, n) => counter.increment(n),
    bad: ["5", NaN, Infinity, {}],
  },
  record: {
    make: () => createRecord({ default: () => ({ music: 0, keys: { jump: "Space" } }) }),
    change: (record, n) => record.set({ music: n }),
    bad: [5, "text", [], new Map()],
  },
  map: {
    make: () => createMap({ default: [["rope", { count: 0 }]] }),
    change: (map, n) => map.set(n % 2 ? "rope" : `gem ${n}`, { count: n }),
    bad: [{}, "ab", [["a", 1], "bc"], [["a"]]],
  },
  set: {
    make: () => createSet({ default: [0] }),
    change: (set, n) => set.add(n),
    bad: [{}, "abc", 5],
  },
  list: {
    make: () => createList({ default: () => [{ name: "map" }], keyBy: (item) => item.name }),
    change: (list, n) => list.add({ name: `page ${n}` }),
    bad: [
      [],
      { items: [] },
      { items: [null], nextId: 2 },
      { items: [{ id: 1, value: null }], nextId: 2 },
      { items: [{ id: 2, value: { name: "a" } }], nextId: 2 },
      { items: ["a", "b"].map((name) => ({ id: 1, value: { name } })), nextId: 3 },
      { items: [1, 2].map((id) => ({ id, value: { name: "a" } })), nextId: 3 },
    ],
  },
  store: {
    make: () => createStore((s) => ({ gold: s.counter(), seen: s.set() })),
    change: (store, n) => (n % 2 ? store.gold.increment(n) : store.seen.add(n)),
    bad: [[], 5, { gold: 9, seen: "cave" }, { version: 1, data: { gold: 9 } }],
  },
};
