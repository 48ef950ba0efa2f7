// @own-process
import { afterEach, describe, expect, it } from "vitest";
import * as core from "../../core/index.js";
import { checkpoint, checksum, restore } from "../../history/rewind/index.js";
import { loadGame, saveGame } from "../../history/save/index.js";
import { bothWays, load } from "./both-ways.fixture.js";

// Stands for a module that exports aliases, which the game's own source then says nothing about.
const { value: imported } = load(
  `const { assign, defineProperty } = Object, O = Object;
  return { Clock: Date, Later: Promise, assign, defineProperty, put: Reflect.set, remove: Reflect.deleteProperty,
    freeze: O.freeze, O, R: Reflect, push: [].push };`,
  { id: "aliases.js" },
);
globalThis.givenForTests = { ...core, ...imported };

const engines = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.destroy()));

/** A game whose every frame is `update`, and that has a function `outside`. */
async function begin({ top = "", update, outside = "" }) {
  const { value } = load(
    `const { Component, Scene, ${Object.keys(imported)} } = givenForTests; ${top}
    class Part extends Component { frame = 0; update() { this.frame++; ${update} } }
    class Room extends Scene { name = "room"; onEnter() { this.part = this.spawn("a").add(new Part()); } }
    return { Room, outside() { ${outside} } };`,
  );
  const engine = await core.createTestEngine({ seed: 1 });
  engines.push(engine);
  await engine.scenes.push(new value.Room());
  const play = (frames) => (core.advanceFrames(engine, frames), engine.scenes.active.part.out);
  return { engine, play, outside: value.outside };
}

describe("the simulation's clock is read by", () => {
  it.each([
    ["a variable", "const D = Date;", "new D()"],
    ["an import", "", "new Clock"],
    ["a parameter", "const make = (Type, ...args) => new Type(...args);", "make(Date)"],
    ["a date's constructor", "", "new (new Date(5).constructor)()"],
    ["an empty spread", "", "new Date(...[])"],
    ["Reflect.construct", "", "Reflect.construct(Clock, [])"],
    ["a subclass", "class Stamp extends Date {}", "new Stamp()"],
    ["a subclass's super()", "class Stamp extends Clock { constructor() { super(); } }", "new Stamp()"],
    ["a subclass's now()", "class Stamp extends Date {}", "Stamp.now()"],
    ["a mixin", "const mix = (Base) => class extends Base {};", "new (mix(Date))()"],
    ["a call with no new", "const call = (f) => f();", "call(Clock)"],
    ["a call with arguments", "", "Date(1)"],
    ["a call of a field", "const clocks = { wall: Date };", "clocks.wall()"],
    ["a pattern", "const { now, UTC } = Date;", "now() + UTC(1970)"],
    ["a parameter's pattern", "const read = ({ now } = Date) => now();", "read()"],
  ])("%s", async (_how, top, read) => {
    const { play } = await begin({ top, update: `this.out = +new Date(${read});` });
    expect(play(60)).toBe(Date.UTC(2000, 0, 1, 0, 0, 1));
  });
});

it("makes state of the other built-in classes and timers under another name", async () => {
  const { engine, play } = await begin({
    top: "const make = (Type, ...args) => new Type(...args), { setTimeout: after, NaN: nan } = globalThis;",
    update: `if (this.frame === 1) {
        this.out = [];
        this.held = [make(WeakMap, [[this, 1]]), make(Proxy, { n: 2 }, {}), make(EventTarget), make(AbortController)];
        this.held[2].addEventListener("ring", () => this.out.push("rung"));
        make(Later, (done) => after(done, 100)).then(() => Later.all([3])).then(([n]) => this.out.push(n));
      }
      if (this.frame === 9) {
        this.held[2].dispatchEvent(new Event("ring"));
        this.out.push(this.held[0].get(this), this.held[1].n, this.held[3].signal.aborted);
      }`,
  });
  play(2);
  await loadGame(engine, saveGame(engine));
  expect(play(9)).toEqual([3, "rung", 1, 2, false]);
});

describe("a setting is not undone by a rewind when it is written by", () => {
  it.each([
    ["an imported assign", "assign(SETTINGS, { 0: 7 })"],
    ["an imported defineProperty", "defineProperty(SETTINGS, 0, { value: 7 })"],
    ["an imported Reflect.set", "put(SETTINGS, 0, 7)"],
    ["a callback", "[SETTINGS, { 0: 7 }].reduce((a, b) => ((f) => f(a, b))(Object.assign))"],
    ["apply", "Object.assign.apply(null, [SETTINGS, { 0: 7 }])"],
    ["a spread", "Object.assign(...[SETTINGS, { 0: 7 }])"],
    ["a computed name", `Object["ass" + "ign"](SETTINGS, { 0: 7 })`],
    ["an alias of Object", "O.defineProperties(SETTINGS, { 0: { value: 7 } })"],
    ["an alias of Reflect", "R.set(SETTINGS, 0, 7)"],
    ["globalThis.Object", "globalThis.Object.assign(SETTINGS, { 0: 7 })"],
    ["a borrowed method", "push.call(SETTINGS, 7)"],
    ["one of two methods", `SETTINGS[SETTINGS.length ? "pop" : "push"](7)`],
  ])("%s", async (_how, write) => {
    const game = { top: "const SETTINGS = [];", update: "this.out = SETTINGS[0];", outside: write };
    const { engine, play, outside } = await begin(game);
    const before = checkpoint(engine);
    outside();
    restore(engine, before);
    expect(play(1)).toBe(7);
  });
});

it("rewinds and saves what simulated code defines or freezes through an alias, and the alias", async () => {
  const { engine, play } = await begin({
    top: "const TABLE = { n: 0, hidden: 1 };",
    update: `this.own ??= { n: 0, hidden: 1 };
      this.merge ??= Object.assign;
      for (const each of [TABLE, this.own]) {
        if (this.frame < 4) this.merge(each, { n: this.frame });
        if (this.frame === 3) defineProperty(each, "hidden", { enumerable: false });
        if (this.frame === 3) Object.defineProperty(each, "fixed", { value: 1 });
        if (this.frame === 3) O.defineProperties(each, { got: { get: () => 1 } });
        if (this.frame === 4) freeze(each);
      }
      this.out = JSON.stringify([TABLE, this.own, this.merge === assign, "fixed" in TABLE, "got" in this.own]);`,
  });
  play(1);
  const [from, file] = [checkpoint(engine), saveGame(engine)];
  const run = () => [1, 1, 1].flatMap(() => [play(1), checksum(engine)]);
  const first = run();
  expect(first[2]).toBe('[{"n":3},{"n":3},true,true,true]');
  restore(engine, from);
  expect(run()).toEqual(first);
  await loadGame(engine, file);
  expect(run()).toEqual(first);
});

it("leaves what aliases mean outside the simulation", async () => {
  const { plain, compiled } = await bothWays(`const D = Date, O = Object, R = Reflect, P = Promise;
    class Stamp extends D { static of() { return new this(5); } } const { assign, freeze, keys } = Object;
    log(new D(0), new D(2000, 1), new D().constructor === D, Stamp.of(), new Stamp() instanceof D, typeof D(), Stamp.UTC(1970));
    log(assign, assign.length, assign === O.assign, assign === Object.assign, keys(assign({}, { a: 1 })), O.isFrozen(freeze({})));
    log(R.preventExtensions({}), R.set({}, "a", 1), R.construct(D, [3]), R.construct(D, [3], Stamp), P.resolve(1) instanceof P);
    const own = { set: (...args) => args, assign: 1, wall: D, resolve() { return this === own; } };
    log(own.set(1, 2, 3), own.assign, own.resolve(), typeof own.wall());
    class Other extends D { constructor(own) { if (own) super(); else return new P((done) => done(typeof D())); } } new Other(); new (class extends D { constructor() { return new O(); } })();
    let f = () => 1; log(f(), (() => f())()); f = 2; for (const run of [() => f(), () => new f(), () => new P()]) try { run(); } catch (e) { log(e); }
    return (async () => log(new D(await 4), O.assign({}, await { b: 1 }), own.set(1, 2, await 3), own.resolve(await 0)))();`);
  expect(plain.join()).not.toContain("threw");
  expect(compiled).toEqual(plain);
});
