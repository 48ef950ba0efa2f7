import { Component } from "reprise";
import { describe, expect, it, vi } from "vitest";
import { solo, wait } from "../abilities.fixture.js";
import { staggerReaction } from "../index.js";
import { AbilityDriver, AbilityDriverComponent } from "./index.js";

const DEFS = [
  wait("jab", 0.3),
  wait("dash", 0.2, { priority: 5 }),
  wait("shot", 0.2),
  wait("potion", 0.2, { lane: "item" }),
  { id: "guard", phases: { up: { hold: true } } },
  { id: "slow-guard", phases: { raise: { duration: 0.2, next: "up" }, up: { hold: true } } },
  { id: "charge", phases: { wind: { hold: true, on: { loose: "blow" } }, blow: { duration: 0.2 } } },
];
const TAP_OR_HOLD = {
  defaults: { tapWithin: 0.2, holdAt: 0.5 },
  bindings: { attack: { tap: { send: "jab" }, hold: { send: "charge", release: { send: "loose" } } } },
};
const FLINCH = staggerReaction({ direction: { x: 1, y: 0 }, knockback: 0, stun: 0.2 });
const attack = (binding, more = {}) => ({ bindings: { attack: binding }, ...more });

async function driven(options) {
  const world = await solo(DEFS);
  const { input, run } = world;
  const down = (frames = 1, code = "KeyJ") => (input.fireKeyDown(code), run(frames));
  const up = (frames = 1, code = "KeyJ") => (input.fireKeyUp(code), run(frames));
  const tap = (code = "KeyJ") => (down(1, code), up(1, code));
  return { ...world, down, up, tap, driver: options && world.hero.add(new AbilityDriverComponent(options)) };
}

describe("gestures", () => {
  it("sends a press once, as the action goes down", async () => {
    const { down, events } = await driven(attack({ press: { send: "jab" } }));
    down();
    expect(events).toEqual(["start jab"]);
    down(60);
    expect(events).toEqual(["start jab", "end jab"]);
  });

  it.each([
    [0, ["start jab"]],
    [12, ["start jab"]],
    [13, []],
    [30, []],
    [31, ["start charge", "wind > blow"]],
  ])("takes a press of %s frames for %j", async (frames, expected) => {
    const { down, up, events } = await driven(TAP_OR_HOLD);
    down(frames);
    up();
    expect(events).toEqual(expected);
  });

  it.each([
    [18, ["start jab"]],
    [19, ["start jab"]],
    [20, ["start guard", "end guard"]],
  ])("loses no press between a tap and a hold that begins between frames: %s", async (frames, expected) => {
    const { down, up, events } = await driven(
      attack({ tap: { send: "jab" }, hold: { send: "guard", at: 0.31 } }),
    );
    down(frames);
    up();
    expect(events).toEqual(expected);
  });

  it("measures in real seconds, whatever the scene's time does", async () => {
    const { down, scene, events } = await driven(TAP_OR_HOLD);
    scene.timeScale = 0.1;
    down(31);
    expect(events).toEqual(["start charge"]);
  });

  it("makes room for a release that is an ability of its own", async () => {
    const { down, up, events } = await driven(
      attack({ hold: { send: "guard", at: 0, release: { send: "shot" } } }),
    );
    down(5);
    up();
    expect(events).toEqual(["start guard", "end guard", "start shot"]);
  });

  it.each(["guard", "slow-guard"])(
    "releases the hold of a press, even one that is still to come: %s",
    async (send) => {
      const { tap, run, events } = await driven(attack({ press: { send } }));
      tap();
      run(15);
      expect(events.at(-1)).toBe(`end ${send}`);
    },
  );

  it("releases only the run that it owns", async () => {
    const { down, up, abilities } = await driven(attack({ press: { send: "guard" } }));
    down();
    abilities.cancel();
    abilities.send("guard");
    up(5);
    expect(abilities.active().isHolding).toBe(true);
  });

  it("takes a loss of focus for neither a tap nor a release", async () => {
    const { down, input, run, events } = await driven(TAP_OR_HOLD);
    for (const frames of [2, 40]) {
      down(frames);
      input.clearAll();
      run();
    }
    expect(events).toEqual(["start charge", "end charge"]);
  });

  it("lets go of a hold whose release came while the scene was paused", async () => {
    const { down, up, run, scene, events } = await driven(TAP_OR_HOLD);
    down(40);
    scene.paused = true;
    up(3);
    scene.paused = false;
    run();
    expect(events).toEqual(["start charge", "end charge"]);
  });

  it.each([
    [true, ["start dash", "end dash", "start guard"]],
    [false, ["start dash", "end dash"]],
  ])("with fromNeutral: %s, a hold in a busy lane gives %j", async (fromNeutral, expected) => {
    const { down, abilities, events } = await driven(attack({ hold: { send: "guard", at: 0, fromNeutral } }));
    abilities.send("dash");
    down(30);
    expect(events).toEqual(expected);
  });

  it.each([
    [true, "guard"],
    [false, null],
  ])("with resume: %s, an interrupted hold is followed by %s", async (resume, id) => {
    const { down, up, run, abilities } = await driven(attack({ hold: { send: "guard", at: 0, resume } }));
    down(5);
    abilities.force(FLINCH);
    run(20);
    expect(abilities.activeId()).toBe(id);
    up();
    expect(abilities.isActive()).toBe(false);
  });
});

describe("buffers", () => {
  it.each([
    [0.2, 2],
    [0.1, 1],
  ])("a buffer of %s s, 0.15 s early, makes %s starts", async (buffer, starts) => {
    const { tap, run, events } = await driven(attack({ press: { send: "jab", buffer } }));
    tap();
    run(7);
    tap();
    run(60);
    expect(events.filter((event) => event === "start jab")).toHaveLength(starts);
  });

  it.each([
    [0, "cancel jab"],
    [1, "end jab"],
  ])("a higher priority with a buffer of %s leads to: %s", async (buffer, ending) => {
    const { tap, run, abilities, events } = await driven(attack({ press: { send: "dash", buffer } }));
    abilities.send("jab");
    tap();
    run(20);
    expect(events.slice(1, 3)).toEqual([ending, "start dash"]);
  });

  it("keeps the latest wish of each lane", async () => {
    const press = (send) => ({ press: { send, buffer: 1 } });
    const { tap, run, abilities, events } = await driven({
      bindings: { attack: press("jab"), dash: press("shot"), guard: press("potion") },
    });
    abilities.send("dash");
    abilities.send("potion");
    for (const code of ["KeyL", "KeyJ", "KeyK"]) tap(code);
    run(60);
    expect(events.filter((event) => event.startsWith("start")).slice(2)).toEqual([
      "start potion",
      "start shot",
    ]);
  });

  it("captures data at the edge, though the send comes later", async () => {
    const data = vi.fn(({ heldFor }) => heldFor);
    const { down, up, run, abilities } = await driven(
      attack({ hold: { send: "guard", at: 0.1, release: { send: "shot", buffer: 1, data } } }),
    );
    down(30);
    const activation = abilities.active();
    abilities.force(FLINCH);
    up();
    expect(data).toHaveBeenCalledOnce();
    run(12);
    const { activation: owned, ...context } = data.mock.calls[0][0];
    expect(context).toEqual({
      action: "attack",
      gesture: "release",
      intent: "shot",
      lane: "main",
      heldFor: expect.closeTo(0.5),
    });
    expect([owned === activation, abilities.active().payload, data.mock.calls.length]).toEqual([
      true,
      expect.closeTo(0.5),
      1,
    ]);
  });

  it("asks the gate again while it waits, and spends once, only for a send that is admitted", async () => {
    let stamina = 0;
    const spent = [];
    const beforeFire = ({ data }) => spent.push([data, (stamina -= data), abilities.activeId()]);
    const { tap, run, abilities } = await driven(
      attack({ press: { send: "jab", buffer: 0.1, data: 3 }, gate: () => stamina >= 3 }, { beforeFire }),
    );
    tap();
    expect(spent).toEqual([]);
    stamina = 9;
    run();
    tap();
    run(60);
    expect(spent).toEqual([[3, 6, null]]);
  });
});

describe("lifecycle", () => {
  it.each([
    ["the component", ({ driver }, on) => (driver.enabled = on)],
    ["the entity", ({ hero }, on) => hero.setActive(on)],
  ])("releases its hold when %s is disabled, and starts afresh", async (_name, turn) => {
    const world = await driven(TAP_OR_HOLD);
    world.down(40);
    turn(world, false);
    world.run(3);
    turn(world, true);
    world.run(40);
    world.up();
    world.tap();
    expect(world.events).toEqual(["start charge", "end charge", "start jab"]);
  });

  it("replace drops buffers and ownership, so that a held action must be pressed again", async () => {
    const { down, up, tap, run, driver, events } = await driven({
      bindings: { attack: { press: { send: "guard" } }, dash: { press: { send: "jab", buffer: 9 } } },
    });
    down();
    tap("KeyK");
    driver.replace(attack({ hold: { send: "charge", at: 0.1 } }));
    run(30);
    expect(events).toEqual(["start guard", "end guard"]);
    up();
    down(10);
    expect(events.at(-1)).toBe("start charge");
  });

  it("does not hand the press of the frame of a replace to the new bindings", async () => {
    const { input, driver, tap, events } = await driven(TAP_OR_HOLD);
    input.onAction("attack", () => driver.replace(attack({ press: { send: "shot" } })));
    tap();
    expect(events).toEqual([]);
  });

  it("drops a buffered intent that the definitions have lost", async () => {
    const { tap, run, abilities, events } = await driven(attack({ press: { send: "jab", buffer: 9 } }));
    abilities.send("guard");
    tap();
    abilities.replaceDefinitions([]);
    run(5);
    expect(events).toEqual(["start guard", "cancel guard"]);
  });

  it("reads any player, and keeps that player through a replace", async () => {
    const { tap, driver, events } = await driven({ ...TAP_OR_HOLD, player: 1 });
    driver.replace(attack({ press: { send: "shot" } }));
    tap();
    expect(events).toEqual([]);
    tap("KeyP");
    expect(events).toEqual(["start shot"]);
  });

  it("works as a plain object that its owner updates and disposes", async () => {
    const { input, abilities, hero, down, up, events } = await driven();
    const driver = new AbilityDriver(input, abilities, attack({ press: { send: "guard" } }));
    class Owner extends Component {
      update() {
        driver.update();
      }
    }
    hero.add(new Owner());
    down();
    driver.dispose();
    up();
    down();
    expect(events).toEqual(["start guard", "end guard"]);
  });

  it("refuses wrong bindings by name, and keeps the old ones", async () => {
    const { driver, tap, events, scene } = await driven(TAP_OR_HOLD);
    expect(() => driver.replace(attack({ tap: { send: "jab", buffer: -1 } }))).toThrow(
      'action "attack", tap: buffer must be',
    );
    expect(() => driver.replace(attack({ pres: { send: "jab" } }))).toThrow('has no option "pres"');
    expect(() => driver.replace({ bindings: {}, player: 99 })).toThrow("input.player");
    expect(() => scene.spawn("rock").add(new AbilityDriverComponent(TAP_OR_HOLD))).toThrow(
      "has no Abilities",
    );
    tap();
    expect(events).toEqual(["start jab"]);
  });
});
