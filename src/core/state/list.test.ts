import { describe, expect, it, vi } from "vitest";
import { createList } from "./index.js";

describe("a list", () => {
  it("finds, updates and removes by the id that add returns", () => {
    const { add, get, update, remove, list, size } = createList();
    const note = { text: "a", read: false };
    const [first, second] = [add(note), add({ text: "b" })];
    expect([update(first, { read: true }), update(99, {})]).toEqual([true, false]);
    expect([get(first), note.read]).toEqual([{ text: "a", read: true }, false]);
    expect([remove(second), remove(second), get(second), size()]).toEqual([true, false, undefined, 1]);
    expect(list()).toEqual([get(first)]);
  });

  it("never gives an id twice, across remove, clear and hydrate", () => {
    const list = createList();
    list.remove(list.add("a"));
    list.add("b");
    list.clear();
    const copy = createList();
    copy.hydrate(list.serialize());
    expect(copy.add("c")).toBe(3);
    expect(copy.serialize()).toEqual({ items: [{ id: 3, value: "c" }], nextId: 4 });
  });

  it("keeps an updated item's class, and replaces an item that has no fields", () => {
    class Potion {
      doses = 1;
    }
    const list = createList({ default: [new Potion(), "old"] });
    list.update(1, { doses: 2 });
    list.update(2, "new");
    expect(list.list()).toStrictEqual([Object.assign(new Potion(), { doses: 2 }), "new"]);
  });

  it("is silent when nothing changes", () => {
    const list = createList({ default: [{ n: 1 }] });
    const listener = vi.fn();
    list.subscribe(listener);
    list.update(1, { n: 1 });
    list.remove(7);
    expect(listener).not.toHaveBeenCalled();
  });

  it.each(["findId", "getByKey", "upsert"])("throws from %s without keyBy", (method) => {
    expect(() => createList()[method]("a", {})).toThrow(`ReactiveList.${method}: this list has no keyBy`);
  });
});

describe("a keyed list", () => {
  const bag = () =>
    createList({ default: () => [{ name: "rope" }, { name: "lamp" }], keyBy: (item) => item.name });

  it("upserts by replacing whole and in place, or by appending", () => {
    const list = bag();
    list.upsert("rope", { name: "rope", frayed: true });
    expect(list.upsert("rope", { name: "rope", count: 2 })).toBe(1);
    expect(list.upsert("__proto__", { name: "__proto__" })).toBe(3);
    expect(list.list()).toEqual([{ name: "rope", count: 2 }, { name: "lamp" }, { name: "__proto__" }]);
    expect([list.findId("lamp"), list.getByKey("rope").count, list.findId("axe")]).toEqual([2, 2, undefined]);
  });

  it.each([
    [(list) => list.add({ name: "rope" }), /add: duplicate key "rope"/],
    [(list) => list.update(2, { name: "rope" }), /update: duplicate key "rope"/],
    [(list) => list.update(2, null), /update: .*got null/],
    [(list) => list.upsert("axe", { name: "rope" }), /upsert: the key is "axe", but keyBy\(item\) is "rope"/],
    [(list) => list.add({ title: "axe" }), /add: expected keyBy to give a string .*got undefined/],
  ])("refuses a second item for a key, or a wrong key, and changes nothing (%#)", (call, message) => {
    const list = bag();
    expect(() => call(list)).toThrow(message);
    expect(list.serialize()).toEqual(bag().serialize());
    expect([list.findId("rope"), list.findId("lamp")]).toEqual([1, 2]);
  });

  it("keeps its keys right through update, remove, clear, reset and hydrate", () => {
    const list = bag();
    const ids = () => ["rope", "lamp", "whip"].map(list.findId);
    list.update(1, { name: "whip" });
    const saved = list.serialize();
    list.remove(2);
    expect(ids()).toEqual([undefined, undefined, 1]);
    list.clear();
    expect(ids()).toEqual([undefined, undefined, undefined]);
    list.reset();
    expect(ids()).toEqual([1, 2, undefined]);
    list.hydrate(saved);
    expect(ids()).toEqual([undefined, 2, 1]);
  });

  it("refiles an item that was edited in place and handed back", () => {
    const list = bag();
    list.update(1, Object.assign(list.get(1), { name: "whip" }));
    expect(["rope", "whip"].map(list.findId)).toEqual([undefined, 1]);
  });

  it("looks a key up without visiting the items", () => {
    const keyBy = vi.fn((n) => n);
    const list = createList({ keyBy });
    for (let n = 0; n < 1000; n++) list.add(n);
    expect(list.getByKey(999)).toBe(999);
    expect(keyBy).toHaveBeenCalledTimes(1000);
  });
});
