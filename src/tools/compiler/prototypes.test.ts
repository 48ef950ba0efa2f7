// @own-process
import { afterEach, describe, expect, it, vi } from "vitest";
import * as core from "../../core/index.js";
import { checkpoint, checksum, restore } from "../../history/rewind/index.js";
import { integrityOf } from "../../history/save/format/integrity.js";
import { loadGame, saveGame } from "../../history/save/index.js";
import { load } from "./both-ways.fixture.js";

globalThis.coreForTests = core;

const engines = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.destroy()));

/** Runs a game's module afresh, as a new process would. `change` runs on frames 3 and 5. */
function build(top, change, read) {
  return load(
    `const { Component, Entity, Scene } = coreForTests; ${top}
    class Part extends Component {
      frame = 0;
      update() { const n = ++this.frame; const read = () => ${read}; read(); if (n === 3 || n === 5) { ${change} } this.out = String(read()); }
      walk() { return "walk"; } fly() { return "fly"; } onRestore() { this.entity.name; }
    }
    class Holder extends Entity { setup() { this.part = this.add(new Part()); } }
    class Room extends Scene { name = "room"; onEnter() { this.holder = this.spawn(Holder); } }
    return { Room, Part, set(value) { Part.prototype.speed = value; } };`,
  ).value;
}

async function begin(Room?) {
  const engine = await core.createTestEngine({ seed: 1 });
  engines.push(engine);
  if (Room) await engine.scenes.push(new Room());
  return engine;
}

const shown = (engine) => (core.advanceFrames(engine, 1), engine.scenes.active.holder.part.out);
const play = (engine, frames) => Array.from({ length: frames }, () => [shown(engine), checksum(engine)]);

const GOBLIN = `class Goblin { #hp = 1; get hp() { return this.#hp; } set hp(hp) { this.#hp = hp; } cry() { return 0; }
  static make() { return 0; } static get all() { throw new Error("read"); } static set all(_) {} }`;
const MADE = "(this.made ??= new (make())())";
const ofMade = `Object.getPrototypeOf(${MADE})`;

describe("rewinds and saves", () => {
  it.each([
    ["a new value on a prototype", GOBLIN, "Goblin.prototype.speed = n;", "new Goblin().speed"],
    [
      "a prototype that a variable holds",
      `${GOBLIN} const base = Goblin.prototype;`,
      "base.n = n;",
      "base.n",
    ],
    ["a component's prototype", "", "Object.getPrototypeOf(this).count = n;", "this.count"],
    ["an entity's", "", "Holder.prototype.count = [n];", "this.entity.count"],
    ["a scene's", "", "this.scene.__proto__.count = n;", "this.scene.count"],
    ["a collection's", "class Bag extends Map {}", "Bag.prototype.limit = n;", "new Bag().limit"],
    ["a function's", "function Old() {} Old.prototype.n = 1;", "Old.prototype.n++;", "new Old().n"],
    ["a function's new prototype", "function Old() {}", "Old.prototype = { n };", "new Old().n"],
    [
      "a list on a component's",
      "class A extends Component {} A.prototype.all = [];",
      "new A().all.push(n);",
      "new A().all",
    ],
    ["a deleted method", GOBLIN, "delete Goblin.prototype.cry;", "'cry' in new Goblin()"],
    ["a replaced method", GOBLIN, "Goblin.prototype.cry = () => n;", "new Goblin().cry()"],
    ["a replaced static method", GOBLIN, "Goblin.make = () => n;", "Goblin.make()"],
    [
      "a replaced getter",
      GOBLIN,
      "Object.defineProperty(Goblin.prototype, 'hp', { get: () => n });",
      "new Goblin().hp",
    ],
    ["swapped methods", "", "const p = Part.prototype; [p.walk, p.fly] = [p.fly, p.walk];", "this.walk()"],
    ["a wrapped method", "", "const { walk } = this; Part.prototype.walk = () => walk() + n;", "this.walk()"],
    [
      "a mixin's prototype and variable",
      "const mix = (Base, k = 0) => class M extends Base { up() { M.prototype.n = ++k; } }; class A extends mix(Object) {}",
      "new A().up();",
      "new A().n",
    ],
    [
      "the prototype of a module's one instance",
      "const one = new (class {})();",
      "one.__proto__.n = n;",
      "one.n",
    ],
    [
      "an instance beside its class",
      "class World { n = 0; } const world = new World();",
      "world.n++;",
      "world.n",
    ],
    [
      "one above its function",
      "var world = new World(); function World() { this.n = 0; }",
      "world.n++;",
      "world.n",
    ],
    ["a table's template", "const row = Object.create({ n: 0 });", "row.__proto__.n++;", "row.n"],
    ["another prototype for a table", "const row = {};", "Object.setPrototypeOf(row, { n });", "row.n"],
    [
      "the prototype of a class made in play",
      "const make = () => class {};",
      `${ofMade}.n = n;`,
      `${MADE}.n`,
    ],
    [
      "a method of a class made in play",
      "const make = () => class { cry() { return 0; } };",
      `${ofMade}.cry = () => n;`,
      `${MADE}.cry()`,
    ],
    [
      "the prototype of a function made in play",
      "const make = () => function () {};",
      `${ofMade}.n = n;`,
      `[${MADE}.n, new (${MADE}.constructor)().n]`,
    ],
    [
      "one that inherits from another",
      `function make() { function A() {} function B() {} A.prototype.n = 0;
        B.prototype = Object.create(A.prototype); B.prototype.constructor = B; return B; }`,
      `${ofMade}.__proto__.n++;`,
      `[${MADE}.n, ${MADE} instanceof ${MADE}.constructor, new (${MADE}.constructor)().n]`,
    ],
    ["an object made from a template", "const row = Object.create({ n: 0 });", "row.n++;", "row.n"],
    [
      "an instance of a bare function",
      "const make = () => function () {};",
      `${MADE}.n = n;`,
      `[${MADE}.n, ${MADE} instanceof ${MADE}.constructor]`,
    ],
  ])("%s", async (_what, top, change, read) => {
    const engine = await begin(build(top, change, read).Room);
    const [[before]] = play(engine, 2);
    const early = checkpoint(engine);
    const first = play(engine, 1);
    expect(first[0][0]).not.toBe(before);
    const [late, file] = [checkpoint(engine), JSON.stringify(saveGame(engine))];
    const rest = play(engine, 3);

    restore(engine, early);
    engine.scenes.active.holder.part.frame--;
    expect(shown(engine)).toBe(before);
    restore(engine, late);
    expect(play(engine, 3)).toEqual(rest);

    await loadGame(engine, JSON.parse(file));
    expect(play(engine, 3)).toEqual(rest);
    build(top, change, read);
    const other = await begin();
    await loadGame(other, JSON.parse(file));
    expect(play(other, 3)).toEqual(rest);
  });
});

it("keeps one engine's prototype from another, and a setting on it through a rewind", async () => {
  const { Room, set } = build("", "Part.prototype.count = n;", "[this.count, this.speed]");
  const [one, two] = [await begin(Room), await begin(Room)];
  const start = checkpoint(one);
  play(one, 3);
  set(9);
  expect([shown(two), shown(one)]).toEqual([",9", "3,9"]);
  restore(one, start);
  expect(shown(one)).toBe(",9");
});

it("leaves a test's spy on a method, and out of the state", async () => {
  const { Room, Part } = build("", "Part.prototype.count = n;", "this.walk()");
  const first = await begin(Room);
  const start = checkpoint(first);
  const spy = vi.spyOn(Part.prototype, "walk").mockReturnValue("spied");
  play(first, 3);
  saveGame(first);
  restore(first, start);
  expect([shown(first), shown(await begin(Room))]).toEqual(["spied", "spied"]);
  spy.mockRestore();
  expect([shown(first), shown(await begin(Room))]).toEqual(["walk", "walk"]);
});

it("fills a module's instance from a save of a build that did not follow its changes", async () => {
  const top = "class Purse { gold = 0 } const purse = new Purse();";
  const make = (field) => build(top, `this.purse ??= ${field}; this.purse.gold += n`, "purse.gold");
  const first = await begin(make("new Purse()").Room);
  for (let frame = 0; frame < 4; frame++) first.loop.tick(16);
  // Such a build wrote the instance as any other object, with the variable as its origin.
  const save = JSON.parse(JSON.stringify(saveGame(first)));
  const saved = save.objects.find((each) => each.class === "Purse");
  saved.origin = { from: "content", module: save.build.classes.Purse[0], path: ["purse"] };
  save.checksum = "";
  save.integrity = integrityOf(save);

  make("new Purse()");
  const second = await begin();
  await loadGame(second, save);
  const loaded = checkpoint(second);
  for (let round = 0; round < 2; round++) {
    second.loop.tick(16);
    expect(second.scenes.active.holder.part.out).toBe("8");
    restore(second, loaded);
  }
});
