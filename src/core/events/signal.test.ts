import { expect, it, vi } from "vitest";
import { Signal } from "./signal.js";

it("calls each listener once and in order, and a once listener only the first time", () => {
  const heard: string[] = [];
  const listener = (word) => heard.push(`add ${word}`);
  const signal = new Signal<[string]>()
    .add(listener)
    .add(listener)
    .once((word) => heard.push(`once ${word}`));
  signal.dispatch("a");
  signal.dispatch("b");
  expect(heard).toEqual(["add a", "once a", "add b"]);
});

it("skips a listener that is removed or added during a dispatch", () => {
  const [removed, added] = [vi.fn(), vi.fn()];
  const signal = new Signal();
  signal.add(() => signal.remove(removed).add(added)).add(removed);
  signal.dispatch();
  expect([removed.mock.calls.length, added.mock.calls.length]).toEqual([0, 0]);
});

it("refuses a listener that is not a function", () => {
  expect(() => new Signal().add(undefined)).toThrow(/Signal.add: listener must be a function/);
});
