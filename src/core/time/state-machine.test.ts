import { describe, expect, it, vi } from "vitest";
import { Component, defineStates, StateMachine } from "reprise";
import { fail, timeWorld } from "./time.fixture.js";

/** A machine whose hooks and events all write to one log. `take` empties it. */
function traced(states, initial) {
  const log = [];
  const hooked = (table) =>
    Object.fromEntries(
      Object.entries(table).map(([name, state]) => [
        name,
        {
          enter: () => log.push(`+${name}`),
          exit: () => log.push(`-${name}`),
          ...state,
          states: state.states && hooked(state.states),
        },
      ]),
    );
  const machine = new StateMachine(defineStates(hooked(states)), initial);
  machine.on(machine.events.entered, ({ state, from }) => log.push(`entered(${state},${from})`));
  machine.on(machine.events.exited, ({ state, to }) => log.push(`exited(${state},${to})`));
  machine.on(machine.events.changed, ({ from, to }) => log.push(`changed(${from},${to})`));
  return { machine, take: () => log.splice(0).join(" ") };
}

function started(states, initial) {
  const result = traced(states, initial);
  result.machine.start();
  result.take();
  return result;
}

const door = {
  shut: { to: ["open"] },
  open: { to: ["shut", "open"], for: 1, next: "shut" },
  broken: { fromAny: true },
  locked: {},
};
const cast = (more = {}) => ({
  rest: { to: ["cast"] },
  cast: {
    to: ["rest"],
    start: "chant",
    states: { chant: { to: ["blast"], for: 1, next: "blast" }, blast: { to: ["cast"] } },
    ...more,
  },
});

describe("StateMachine", () => {
  it("runs no hook until start or the first tick, and enters once", () => {
    const { machine, take } = traced(door, "shut");
    expect(take()).toBe("");
    machine.tick(0);
    machine.start();
    expect(take()).toBe("+shut entered(shut,null)");
  });

  it("orders a transition: exit, exited, enter, entered, changed", () => {
    const { machine, take } = traced(door, "shut");
    machine.go("open");
    expect(take()).toBe(
      "+shut entered(shut,null) -shut exited(shut,open) +open entered(open,shut) changed(shut,open)",
    );
  });

  it("throws for an undeclared edge or an unknown state before any hook runs", () => {
    const { machine, take } = traced(door, "shut");
    expect(() => machine.go("locked")).toThrow(/no transition from "shut" to "locked"/);
    expect(() => machine.go("constructor")).toThrow(/unknown state "constructor"/);
    expect(take()).toBe("");
  });

  it("restarts the current state only if that lists itself", () => {
    const { machine, take } = started(door, "shut");
    machine.go("shut");
    expect(take()).toBe("");
    machine.go("open");
    machine.tick(0.5);
    take();
    machine.go("open");
    expect([take(), machine.elapsed]).toEqual([
      "-open exited(open,open) +open entered(open,open) changed(open,open)",
      0,
    ]);
  });

  it("moves once per tick and discards the excess", () => {
    const { machine } = started(
      { a: { to: ["b"], for: 0.25, next: "b" }, b: { to: ["a"], for: 0.25, next: "a" } },
      "a",
    );
    machine.tick(10);
    expect([machine.state, machine.elapsed]).toEqual(["b", 0]);
    for (let i = 0; i < 15; i++) machine.tick(1 / 60);
    expect(machine.state).toBe("a");
    expect(() => machine.tick(NaN)).toThrow(/StateMachine.tick: dt .* got NaN/);
  });

  it("asks a for function on each entry, and stays put if the answer is bad", () => {
    const answers = [2, 0];
    const { machine, take } = started(
      { ...door, open: { ...door.open, for: () => answers.shift() } },
      "open",
    );
    machine.tick(1.5);
    expect(machine.state).toBe("open");
    machine.tick(0.5);
    take();
    expect(() => machine.go("open")).toThrow(/state "open": the result of "for" .* got 0/);
    expect([machine.state, take()]).toEqual(["shut", ""]);
  });

  it("lets every other state enter a fromAny state, and canGo says so", () => {
    const { machine } = started(door, "shut");
    expect(["open", "broken", "shut", "locked", "nope"].map((state) => machine.canGo(state))).toEqual([
      true,
      true,
      false,
      false,
      false,
    ]);
    machine.go("broken");
    expect(machine.canGo("broken")).toBe(false);
  });

  it.each(["go", "tick", "start", "hydrate"])(
    "refuses %s from its own hooks and handlers, but not another's",
    (method) => {
      const call = (machine) =>
        machine[method]({ go: "broken", tick: 0, hydrate: { state: "shut", elapsed: 0 } }[method]);
      const other = started(door, "shut").machine;
      const refuse = vi.fn(() => {
        call(other);
        expect(() => call(machine)).toThrow(`StateMachine.${method}: cannot be called`);
      });
      const { machine } = started(
        { ...door, shut: { ...door.shut, exit: refuse }, open: { enter: refuse } },
        "shut",
      );
      machine.on(machine.events.changed, refuse);
      machine.go("open");
      expect(refuse).toHaveBeenCalledTimes(3);
    },
  );

  it("keeps the source when an exit hook throws, and the target when an enter hook does", () => {
    const leaving = started({ a: { to: ["b"], exit: fail }, b: {} }, "a").machine;
    const arriving = started({ a: { to: ["b"] }, b: { to: ["a"], enter: fail } }, "a").machine;
    for (const machine of [leaving, arriving]) expect(() => machine.go("b")).toThrow("boom");
    expect([leaving.state, arriving.state, arriving.canGo("a")]).toEqual(["a", "b", true]);
  });

  it("hydrates without hooks or events, and exits the restored state later", () => {
    const { machine, take } = traced(door, "shut");
    machine.hydrate({ state: "open", elapsed: 0.75 });
    expect([take(), machine.serialize()]).toStrictEqual(["", { state: "open", elapsed: 0.75 }]);
    machine.tick(0.25);
    expect(take()).toMatch(/^-open /);
  });

  it("resumes on a saved duration, and asks for one only when there is none", () => {
    const ask = vi.fn(() => 5);
    const { machine } = traced({ ...door, open: { ...door.open, for: ask } }, "shut");
    machine.hydrate({ state: "open", elapsed: 1, duration: 2 });
    expect([machine.serialize().duration, ask.mock.calls.length]).toEqual([2, 0]);
    machine.hydrate({ state: "open", elapsed: 1 });
    expect(machine.serialize().duration).toBe(5);
  });

  it.each([
    null,
    { state: "nope", elapsed: 0 },
    { state: "cast", elapsed: 0 },
    { state: "chant", elapsed: -1 },
    { state: "chant", elapsed: 0, parentElapsed: NaN },
    { state: "chant", elapsed: 0, duration: 0 },
  ])("refuses to hydrate %j, and changes nothing", (data) => {
    const { machine } = started(cast(), "rest");
    expect(() => machine.hydrate(data)).toThrow(/^StateMachine.hydrate: /);
    expect(machine.serialize()).toEqual({ state: "rest", elapsed: 0 });
  });

  it.each([
    [{ a: { to: ["x"] } }, /unknown state "x"/],
    [{ a: { for: 1 } }, /both "for" and "next"/],
    [{ a: { to: ["a"], for: 1, next: "a" } }, /"next" that leaves it/],
    [{ a: { for: 1, next: "b" }, b: {} }, /cannot reach its "next"/],
    [{ a: { to: ["b"], for: 0, next: "b" }, b: {} }, /for must be .* got 0/],
    [{ a: { states: { b: {} } } }, /as "start"/],
    [{ a: { start: "a", states: { a: {} } } }, /two states are named "a"/],
    [{ a: { start: "b", states: { b: { fromAny: true } } } }, /only a top-level state/],
    [{ a: { start: "b", states: { b: { start: "c", states: { c: {} } } } } }, /one level deep/],
    [
      { a: { start: "b", states: { b: { to: ["d"] } } }, c: { start: "d", states: { d: {} } } },
      /"d", a child of "c"/,
    ],
    [{ a: { to: ["b"], for: 1, next: "b", start: "b", states: { b: {} } } }, /"next" that leaves it/],
    [{ b: {} }, /unknown state "a"/],
  ])("refuses an unsound table when it is built (%#)", (states, message) => {
    expect(() => new StateMachine(states, "a")).toThrow(message);
  });
});

describe("child states", () => {
  it("enter parent then child, exit child then parent, and change once", () => {
    const { machine, take } = started(cast(), "rest");
    machine.go("cast");
    expect(take()).toBe(
      "-rest exited(rest,chant) +cast entered(cast,rest) +chant entered(chant,rest) changed(rest,chant)",
    );
    expect([machine.state, machine.is("cast"), machine.is("chant"), machine.is("rest")]).toEqual([
      "chant",
      true,
      true,
      false,
    ]);
    machine.go("rest");
    expect(take()).toBe(
      "-chant exited(chant,rest) -cast exited(cast,rest) +rest entered(rest,chant) changed(chant,rest)",
    );
  });

  it("move between siblings without the parent's hooks or a reset of its clock", () => {
    const { machine, take } = started(cast(), "cast");
    machine.tick(1.5);
    expect(take()).toBe("-chant exited(chant,blast) +blast entered(blast,chant) changed(chant,blast)");
    expect(machine.toJSON()).toEqual({
      state: "blast",
      elapsed: 0,
      parent: "cast",
      parentElapsed: 1.5,
      lastTransition: { from: "chant", to: "blast" },
    });
  });

  it("move first, and then the parent's deadline ends the whole", () => {
    const { machine, take } = started(cast({ for: 2, next: "rest" }), "cast");
    machine.tick(2);
    expect(take().match(/changed\S+/g)).toEqual(["changed(chant,blast)", "changed(blast,rest)"]);
  });

  it("start over, deadline and all, when the parent is entered again", () => {
    const { machine, take } = started(cast({ for: 2, next: "rest" }), "cast");
    machine.tick(1.5);
    take();
    machine.go("cast");
    expect(take().match(/[+-]\w+/g)).toEqual(["-blast", "-cast", "+cast", "+chant"]);
    machine.tick(0.75);
    expect(machine.serialize()).toEqual({ state: "chant", elapsed: 0.75, parentElapsed: 0.75 });
  });

  it("hydrate with their parent and its computed deadline", () => {
    const source = started(cast({ for: () => 3, next: "rest" }), "cast").machine;
    source.tick(2);
    const { machine } = traced(cast({ for: fail, next: "rest" }), "rest");
    machine.hydrate(JSON.parse(JSON.stringify(source.serialize())));
    expect(machine.is("cast")).toBe(true);
    machine.tick(1);
    expect(machine.state).toBe("rest");
  });
});

describe("Component.stateMachine", () => {
  class Door extends Component {
    quiet = this.stateMachine(defineStates(door), "shut");
    loud = this.stateMachine(defineStates(door), "shut", { events: "door" });
    faulty = this.stateMachine(defineStates({ a: { enter: fail } }), "a");
  }

  it("publishes on the entity and the scene only under an events name", async () => {
    const { scene, entity, log } = await timeWorld();
    const { quiet, loud } = entity.add(new Door());
    for (const machine of [quiet, loud]) {
      entity.on(machine.events.changed, ({ to }) => log.push(`entity ${to}`));
      scene.on(machine.events.changed, ({ to }) => log.push(`scene ${to}`));
    }
    quiet.go("broken");
    loud.go("open");
    expect([log, loud.events.changed.name]).toEqual([["entity open", "scene open"], "door:changed"]);
  });

  it("drops a listen with its component, and an on when asked", async () => {
    const { entity, log } = await timeWorld();
    const { quiet } = entity.add(new Door());
    const view = entity.add(new (class extends Component {})());
    view.listen(quiet, quiet.events.changed, ({ to }) => log.push(to));
    const off = quiet.on(quiet.events.changed, ({ to }) => log.push(to));
    quiet.go("open");
    view.destroy();
    off();
    quiet.go("shut");
    expect(log).toEqual(["open", "open"]);
  });

  it("blames hook and handler failures on the component", async () => {
    const { entity, errors } = await timeWorld();
    const { quiet, faulty } = entity.add(new Door());
    quiet.on(quiet.events.changed, fail);
    expect(() => faulty.start()).toThrow("boom");
    expect(() => quiet.go("open")).toThrow("boom");
    expect(errors()).toMatchObject([
      { kind: "Component Door", entity: "actor" },
      { kind: "Component Door", event: "stateMachine:changed" },
    ]);
  });
});
