import { describe, expect, it, vi } from "vitest";
import { createStore, dateCodec } from "./index.js";

const makeGame = () =>
  createStore((s) => ({
    gold: s.counter({ default: 5 }),
    bag: s.map(),
    seen: s.set(),
    log: s.list(),
    options: s.record({ default: () => ({ music: 1 }) }),
    started: s.value({ default: () => new Date(0), codec: dateCodec() }),
  }));

describe("a compound store", () => {
  it("is encoded as each leaf's encoding under its name", () => {
    expect(makeGame().serialize()).toEqual({
      gold: 5,
      bag: [],
      seen: [],
      log: { items: [], nextId: 1 },
      options: { music: 1 },
      started: { value: "1970-01-01T00:00:00.000Z" },
    });
  });

  it("tells its own subscribers of every leaf, and a leaf's subscribers of that leaf only", () => {
    const game = makeGame();
    const [all, gold] = [vi.fn(), vi.fn()];
    game.subscribe(all);
    game.gold.subscribe(gold);
    game.gold.increment();
    game.seen.add("cave");
    expect([all.mock.calls.length, gold.mock.calls.length]).toEqual([2, 1]);
  });

  it("notifies only once every leaf is hydrated or reset", () => {
    const game = makeGame();
    const heard = [];
    game.gold.subscribe(() => heard.push([game.gold.value(), game.seen.size()]));
    game.hydrate({ ...game.serialize(), gold: 9, seen: ["cave"] });
    game.reset();
    expect(heard).toEqual([
      [9, 1],
      [5, 0],
    ]);
  });

  it("changes no leaf when the last one refuses its data, and names that leaf", () => {
    const game = makeGame();
    const raw = { ...game.serialize(), gold: 9, started: { value: "soon" } };
    expect(() => game.hydrate(raw)).toThrow(/ReactiveStore.hydrate, leaf "started": .*"soon"/);
    expect(game.gold.value()).toBe(5);
  });

  it("gives a leaf that the data lacks its default, and ignores a name that it has no leaf for", () => {
    const game = makeGame();
    game.seen.add("cave");
    game.hydrate({ gold: 9, retired: 1 });
    expect(game.serialize()).toEqual({ ...makeGame().serialize(), gold: 9 });
  });

  it.each(["__proto__", "constructor", "name", "subscriptions"])(
    "treats %s as just a leaf's name",
    (name) => {
      const make = () => createStore((s) => ({ [name]: s.counter() }));
      const [store, copy] = [make(), make()];
      store[name].set(4);
      copy.hydrate(JSON.parse(JSON.stringify(store.serialize())));
      expect([Object.keys(copy), copy[name].value()]).toEqual([[name], 4]);
    },
  );

  it.each(["subscribe", "serialize", "hydrate", "reset", "onRestore"])("refuses a leaf named %s", (name) => {
    expect(() => createStore((s) => ({ [name]: s.counter() }))).toThrow(`the name "${name}" is reserved`);
  });

  it("refuses anything but a function that returns leaves", () => {
    expect(() => createStore({ gold: 0 })).toThrow(/createStore: expected a function/);
    expect(() => createStore(() => {})).toThrow(/createStore: .*object of leaves, got undefined/);
    expect(() => createStore(() => ({ gold: 0 }))).toThrow(/createStore: expected "gold" to be .*got 0/);
  });
});
