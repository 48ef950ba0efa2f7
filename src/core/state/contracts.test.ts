import { describe, expect, it, vi } from "vitest";
import { stateClasses } from "./classes.js";
import { createCounter, STATE_KIND } from "./index.js";
import { shapes } from "./shapes.fixture.js";

function scribbleOn(data) {
  if (typeof data !== "object") return;
  Object.values(data).forEach(scribbleOn);
  if (Array.isArray(data)) data.push("scribble");
  else data.scribble = true;
}

describe.each(Object.entries(shapes))("a %s", (kind, { make, change, bad }) => {
  it("is branded with its kind, and has a class that a save can name and build", () => {
    expect(make()[STATE_KIND]).toBe(kind);
    const type = stateClasses[`Reactive${kind[0].toUpperCase()}${kind.slice(1)}`];
    expect(make()).toBeInstanceOf(type);
    expect(new type()[STATE_KIND]).toBe(kind);
  });

  it("notifies once for a change, a hydrate and a reset, until unsubscribed", () => {
    const source = make();
    const listener = vi.fn();
    const stop = source.subscribe(listener);
    change(source, 1);
    source.hydrate(make().serialize());
    source.reset();
    expect(listener.mock.calls).toEqual([[], [], []]);
    stop();
    change(source, 2);
    expect(listener).toHaveBeenCalledTimes(3);
  });

  it("survives JSON, and goes on as the original does", () => {
    const [source, copy] = [make(), make()];
    change(source, 1);
    change(source, 2);
    change(copy, 4);
    copy.hydrate(JSON.parse(JSON.stringify(source.serialize())));
    change(source, 3);
    change(copy, 3);
    expect(copy.serialize()).toEqual(source.serialize());
  });

  it("shares no data with what it serialized or was hydrated from", () => {
    const source = make();
    const raw = source.serialize();
    source.hydrate(raw);
    scribbleOn(raw);
    scribbleOn(source.serialize());
    expect(source.serialize()).toEqual(make().serialize());
  });

  it("resets to its default, any number of times", () => {
    const source = make();
    for (const n of [1, 2]) {
      change(source, n);
      expect(source.serialize()).not.toEqual(make().serialize());
      source.reset();
      expect(source.serialize()).toEqual(make().serialize());
    }
  });

  it("refuses bad data by name, changing nothing and notifying nobody", () => {
    const source = make();
    change(source, 1);
    const before = source.serialize();
    const listener = vi.fn();
    source.subscribe(listener);
    for (const raw of [null, undefined, ...bad])
      expect(() => source.hydrate(raw)).toThrow(/^Reactive\w+\.hydrate/);
    expect(source.serialize()).toEqual(before);
    expect(listener).not.toHaveBeenCalled();
  });

  it("has methods that work when destructured", () => {
    const source = make();
    const loose = new Proxy(source, {
      get: (target, name) =>
        typeof target[name] === "function" ? target[name].bind(undefined) : target[name],
    });
    const listener = vi.fn();
    loose.subscribe(listener);
    change(loose, 1);
    loose.hydrate(loose.serialize());
    loose.reset();
    expect(listener).toHaveBeenCalledTimes(3);
  });
});

describe("subscriptions", () => {
  it("are separate even for the same function, and stopping twice is harmless", () => {
    const counter = createCounter();
    const listener = vi.fn();
    const stop = counter.subscribe(listener);
    counter.subscribe(listener);
    stop();
    stop();
    counter.increment();
    expect(listener).toHaveBeenCalledTimes(1);
  });

  it("skip a listener that was removed or added during the same notification", () => {
    const counter = createCounter();
    const listener = vi.fn();
    counter.subscribe(() => {
      stop();
      counter.subscribe(listener);
    });
    const stop = counter.subscribe(listener);
    counter.increment();
    expect(listener).not.toHaveBeenCalled();
  });

  it("all hear of a change before a listener's error is thrown", () => {
    const counter = createCounter();
    const heard = [];
    counter.subscribe(() => {
      throw new Error("broken view");
    });
    counter.subscribe(() => heard.push(counter.value()));
    expect(() => counter.set(4)).toThrow("broken view");
    expect(heard).toEqual([4]);
  });

  it("need a function", () => {
    expect(() => createCounter().subscribe(undefined)).toThrow(
      "subscribe: expected a function, got undefined.",
    );
  });
});
