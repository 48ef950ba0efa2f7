import fc from "fast-check";
import { defineEvent } from "reprise";
import { expect, it } from "vitest";
import { arena, circle, swing } from "./abilities.fixture.js";
import {
  AbilityEnded,
  AbilityPhaseChanged,
  AbilityStarted,
  block,
  createReportingDelivery,
  defineStep,
  HealthDamaged,
  HitDealt,
  HitGuarded,
  HitReceived,
  invulnerable,
  parry,
  slowmo,
} from "./index.js";

const Hooked = defineEvent("test:hooked");
const HOOKS = { enter: "(", tick: "t", onDisable: "-", onEnable: "+", exit: ")" };
// Each hook emits, so that the random acts also come from inside hooks.
const probe = defineStep(
  "probe",
  Object.fromEntries(
    Object.entries(HOOKS).map(([hook, letter]) => [
      hook,
      (_params, ctx) => {
        if (hook === "enter") ctx.entity.log.push((ctx.state = []));
        ctx.state.push(letter);
        ctx.entity.emit(Hooked);
      },
    ]),
  ),
);

const blow = (from, to, more) =>
  swing(from, to, { damage: 1, knockback: 9, stun: 0.05 }, { shape: circle(60), ...more });
const whole = { from: 0, to: "end" };
const DEFS = [
  {
    id: "attack",
    cancels: [{ from: 0.03, into: ["dodge"] }],
    phases: {
      one: {
        duration: 0.1,
        timeline: [probe(whole), blow(0.02, 0.021)],
        on: { attack: { to: "two", until: 0.2 } },
      },
      two: {
        timeline: [blow(0, 0.1, { every: 0.03, follow: true }), probe({ from: 0, to: 0.1, every: 0.02 })],
      },
    },
  },
  {
    id: "charge",
    phases: {
      wind: {
        hold: { max: 0.3 },
        next: "blow",
        timeline: [slowmo({ ...whole, scale: 0.5 }), probe(whole), block(whole)],
      },
      blow: { priority: 110, timeline: [probe({ from: 0, to: 0.001 }), blow(0, 0.1)] },
    },
  },
  { id: "dodge", cooldown: 0.1, duration: 0.1, timeline: [invulnerable(whole), probe(whole)] },
  {
    id: "parry",
    lane: "left",
    duration: 0.1,
    timeline: [probe(whole), parry({ ...whole, punish: { stun: 0.1 } })],
  },
];

const ACTS = [
  ...[...DEFS, ...DEFS, DEFS[0]].map(
    ({ id }) =>
      ({ abilities }) =>
        abilities.send(id),
  ),
  ({ abilities }) => abilities.release("charge"),
  ({ abilities }) => abilities.cancel(),
  ({ abilities }) => abilities.cancelAll(),
  ({ abilities }) => abilities.replaceDefinitions(DEFS),
  ({ abilities }) => (abilities.enabled = !abilities.enabled),
  (fighter) => fighter.setActive(!fighter.activeSelf),
  (fighter) => (fighter.setActive(true), (fighter.abilities.enabled = true)),
  (fighter, source) =>
    createReportingDelivery({ source, data: { damage: 1, stun: 0.05 } }).deliver(fighter, { x: 0, y: 0 }),
  (fighter) => fighter.destroy(),
];
const EVENTS = [
  AbilityStarted,
  AbilityPhaseChanged,
  AbilityEnded,
  HitDealt,
  HitGuarded,
  HitReceived,
  HealthDamaged,
  Hooked,
];

const act = fc.tuple(fc.nat(ACTS.length - 1), fc.nat(2));
/** An act, frames to run, and acts that wait for the next emit of an event. */
const turn = fc.tuple(act, fc.nat(4), fc.array(fc.tuple(fc.nat(EVENTS.length - 1), act), { maxLength: 2 }));

it("closes every window once, ends every start once, and leaves nothing, whatever happens", async () => {
  const totals = { windows: 0, runs: 0, nested: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { minLength: 20, maxLength: 60 }), async (turns) => {
      const { scene, fighter, run, named, time, engine } = await arena();
      const everyone = [];
      const arrive = (seat) => everyone[everyone.push(fighter({ x: seat * 30, defs: DEFS })) - 1];
      const seats = [0, 1, 2].map(arrive);
      const perform = ([index, seat]) => ACTS[index](seats[seat], seats[(seat + 1) % 3]);
      const lives = new Map();
      const note =
        (letter) =>
        ({ activation }) =>
          lives.set(activation, (lives.get(activation) ?? "") + letter);
      [AbilityStarted, AbilityPhaseChanged, AbilityEnded].forEach((token, i) =>
        scene.on(token, note("(p)"[i])),
      );
      const waiting = EVENTS.map((token, i) => {
        scene.on(token, () => waiting[i].length > 0 && (totals.nested++, perform(waiting[i].shift())));
        return [];
      });

      for (const [now, frames, later] of turns) {
        for (const [event, each] of later) waiting[event].push(each);
        perform(now);
        run(frames);
        for (const seat of [0, 1, 2]) if (seats[seat].isDestroyed) seats[seat] = arrive(seat);
      }
      for (const queue of waiting) queue.length = 0;
      for (const each of seats) {
        each.setActive(true);
        each.abilities.enabled = true;
      }
      run(120);

      const windows = everyone.flatMap(({ log }) => log.map((letters) => letters.join("")));
      for (const story of windows) expect(story).toMatch(/^\((t|-\+)*-?\)$/);
      for (const story of lives.values()) expect(story).toMatch(/^\(p*\)$/);
      expect([...scene.getEntities()].length).toBe(3);
      expect([named("hitbox"), time.effectiveScale]).toEqual([[], 1]);
      for (const { receiver, stagger } of everyone)
        expect([receiver._guards, receiver._shields, stagger.active]).toEqual([[], 0, false]);
      totals.windows += windows.length;
      totals.runs += lives.size;
      await engine.destroy();
    }),
    { seed: 8, numRuns: 150 },
  );
  for (const total of Object.values(totals)) expect(total).toBeGreaterThan(1000);
});
