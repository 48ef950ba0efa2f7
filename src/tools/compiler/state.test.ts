// @own-process
import { describe, expect, it } from "vitest";
import { blankInstance } from "../../core/code/blank.js";
import { Cell, closure, partsOf } from "../../core/code/closures.js";
import { instancePrivates, position, staticPrivates } from "../../core/code/modules.js";
import { Script } from "../../core/runtime/script.js";
import { compile, load } from "./both-ways.fixture.js";

const capturesOf = (made) => {
  const [code, ...values] = partsOf(made);
  return Object.fromEntries(code.captures.map((name, i) => [name, values[i]]));
};

/** Copies state as a save and a load would: through fields and parts alone. */
function copy(value, seen = new Map()) {
  if (Object(value) !== value) return value;
  if (seen.has(value)) return seen.get(value);
  const parts = partsOf(value);
  if (parts)
    return seen.set(value, closure(parts[0], ...parts.slice(1).map((part) => copy(part, seen)))).get(value);
  if (typeof value === "function") return value;
  const made = Array.isArray(value) ? [] : Object.create(Object.getPrototypeOf(value));
  seen.set(value, made);
  for (const key of Object.keys(value)) made[key] = copy(value[key], seen);
  return made;
}

describe("a closure", () => {
  it("captures by value what never changes, in a cell what does, and nothing of its module", () => {
    const { value } = load(`const table = 1;
      function make(step) { let n = 0; return [() => (n += step * table), () => n]; } return make(2);`);
    expect(capturesOf(value[0])).toEqual({ "&n": new Cell(0), step: 2 });
    const [add, read] = copy(value);
    expect([add(), add(), read(), value[1]()]).toEqual([2, 4, 4, 0]);
  });

  it("keeps its id and hash when other code, comments and layout change", () => {
    const boss = "class Boss { onAdd() { this.on(Hit, () => 1); this.on(Hit, () => 2); } hit = () => 3; }";
    const table = `const MOVES = [{ id: "jab", fire() {} }], states = { idle: { enter: () => {} } };`;
    const codesOf = (source) =>
      Object.fromEntries(load(source).module.codes.map(({ id, hash }) => [id, hash]));
    const first = codesOf(boss + table);
    expect(Object.keys(first)).toEqual([
      "Boss.onAdd/on(Hit)",
      "Boss.onAdd/on(Hit)#2",
      "Boss.hit",
      "MOVES.jab.fire",
      "states.idle.enter",
    ]);
    expect(codesOf(`[0].map(() => 0); ${table} ${boss.replace("=> 1", "=>\n/* one */ 1.0")}`)).toMatchObject(
      first,
    );
    expect(codesOf(boss.replace("3", "4"))["Boss.hit"]).not.toBe(first["Boss.hit"]);
  });

  it("is stamped when a game's own map method is given it, as are bound functions, proxies and accessors", () => {
    const { value } = load(`const own = { map: (f) => f }, o = { get x() { return 1; } };
      return [own.map(() => 1), own.map.bind(own, 1), new Proxy({}, {}), Object.getOwnPropertyDescriptor(o, "x").get];`);
    expect(value.map((made) => partsOf(made)[0].id)).toEqual(["map()", "bind", "proxy", "o.x:get"]);
  });

  it("makes a class again on the same base, without running its static initializers", () => {
    const { value } = load(`let runs = 0; const mix = (Base) => class extends Base {};
      function make(n) { return class extends mix(Object) { static id = ++runs; get n() { return n; } }; }
      return [make(5), () => runs];`);
    const again = closure(...partsOf(value[0]));
    expect([new again().n, value[1]()]).toEqual([5, 1]);
    expect(Object.getPrototypeOf(again)).toBe(Object.getPrototypeOf(value[0]));
  });
});

describe("a class with #private members", () => {
  const { value } = load(`const ran = [];
    class Base { #a = ran.push("a"); constructor({ x } = ran.push("default")) { ran.push("base"); } a() { return this.#a; } }
    class Middle extends Base { open = ran.push("open"); }
    class Top extends Middle { #b = ran.push("b"); static #count = 4; #m() { return this.#b; } method() { return this.#m; } later() { return () => this.#b; } }
    class Bag extends Map { #size = 1; }
    return { ran, Base, Top, Bag };`);

  it("has blank instances, for which none of its code runs", () => {
    const { ran, Base, Top, Bag } = value;
    ran.length = 0;
    const blank = blankInstance(Top);
    expect([ran, Object.keys(blank), blank instanceof Top]).toEqual([[], [], true]);
    expect(instancePrivates.get(Top).read(blank)).toEqual([undefined]);
    instancePrivates.get(Base).write(blank, [7]);
    expect(blank.a()).toBe(7);
    expect(blankInstance(Bag).set(1, 2).size).toBe(1);
    expect(staticPrivates.get(Top).read(Top)).toEqual([4]);
    expect(new Top().open).toBe(4);
  });

  it("has closures and methods that can be made again", () => {
    const top = new value.Top();
    expect(closure(...partsOf(top.later()))()).toBe(top.later()());
    expect(closure(...partsOf(top.method()))).toBe(top.method());
  });
});

describe("a script", () => {
  it("goes on from a copy of its fields, at every step", () => {
    const { value: start } = load(`function* inner(n) { try { yield* [n, n + 1]; } finally { yield "left"; } }
      return function* () { let sum = 0; const add = (n) => (sum += n);
        for (const [i, word] of ["a", "b"].entries()) for (const letter of word + "!") { add(yield letter); yield* inner(i); }
        try { return sum; } finally { yield "last"; } };`);
    const [plain, expected, got] = [start(), [], []];
    let copied = start();
    for (let i = 0; !expected.at(-1)?.done; i++) {
      expected.push(plain.next(i));
      got.push((copied = copy(copied)).next(i));
    }
    expect(got).toEqual(expected);
    expect(expected.at(-1).value).toBe(28);
  });

  it("holds only the locals that it will use again, by name", () => {
    const { value } = load(
      `function* g() { const used = 1, dead = new WeakMap(); dead.has(g); { const used = 2; yield used; } yield used; } return g();`,
    );
    value.next();
    expect(value).toBeInstanceOf(Script);
    expect(value.locals).toEqual({ used: 1 });
  });

  function relocated(before, after, steps) {
    const start = (body) => load(`const said = []; function* g() { ${body} } return [g(), said];`).value;
    const [[old], [script, said]] = [start(before), start(after)];
    for (let i = 0; i < steps; i++) old.next();
    Object.assign(script, { position: old.position, locals: old.locals });
    return script.relocate(partsOf(old.body)[0].shape) && ([...script], said.join(" "));
  }
  const line = (word, seconds = 5) => `yield ${seconds}; said.push("${word}");`;
  const [a, b] = [line("a"), line("b")];

  it.each([
    ["a new line above", a + b, line("new", 1) + a + b, "b"],
    ["a line above with the same wait", a + b, line("new") + a + b, "b"],
    ["a line below", a + b, a + b + line("c"), "b c"],
    ["the line above removed", a + b, b, "b"],
    ["its wait retuned", a + b, a + line("b", 6), "b"],
    ["what follows edited", a + b, a + line("B"), "B"],
    [
      "its loop's bound changed",
      `for (let i = 0; i < 2; i++) { ${a} }`,
      `for (let i = 0; i < 3; i++) { ${a} }`,
      "a a",
    ],
    ["its line removed", a + b, a, false],
    ["its line removed and another added above", a + b, line("new") + a, false],
    ["a loop put around it", a + b, `${a} for (const i of [1]) { ${b} }`, false],
    ["a local that it lacks", a + b, `const x = 1; ${a + b} said.push(x);`, false],
  ])(
    "that waits at its second yield follows an edit with %s, or refuses",
    (_edit, before, after, expected) => {
      expect(relocated(before, after, 2)).toBe(expected);
    },
  );
});

describe("a module", () => {
  it("shows its variables, with setters for those that are assigned", () => {
    const { scope } = load(
      "let n = 0; const T = {}; class A {} function up() { return ++n; } module.exports = up;",
    ).module;
    scope.n = 4;
    expect([Object.keys(scope), scope.exports()]).toEqual([["n", "T", "A", "up", "exports"], 5]);
    expect(Object.keys(scope).filter((name) => Object.getOwnPropertyDescriptor(scope, name).set)).toEqual([
      "n",
    ]);
  });

  it("announces each write, and after a suspension announces it late", () => {
    const touched = [];
    globalThis.spyingRuntime = {
      ...globalThis.runtimeForTests,
      touch: (target) => (touched.push(target.name ?? "other"), target),
    };
    const source = `let n = 0; const o = { name: "o" }, list = Object.assign([], { name: "list" });
      class A { constructor() { this.name = "a"; } set() { delete this.x; } }
      return (function* () { o.x = yield; o.x++; [o.y] = [1]; list?.push(1); [].push.call(o, 1); new A().set(); (() => n++)(); })();`;
    const { value } = load(source, { runtime: { globalKey: "spyingRuntime" } });
    delete globalThis.spyingRuntime;
    value.next();
    touched.length = 0;
    value.next();
    expect(touched).toEqual(["o", "o", "o", "list", "o", "a", "a", "other"]);
  });

  it("lists its sites with their constants, and says which is running", () => {
    const { value, module } = load(`const SPEED = 150; class Health {}
      class Moves { speed = SPEED * 2; constructor() { this.coins = 0; } slot() {} add() {} spawn() {}
        onAdd(scene) { this.swing = this.slot({ duration: 0.3, from: scene }); this.add(new Health(5)); }
        update() { this.spawn("bat", { key: "one" }); this.ticks = 1; } }
      return new Moves();`);
    expect(module.sites.map(({ label, field, literals }) => [label, field, literals])).toEqual([
      ["Moves.speed", "speed", { speed: 300 }],
      ["Moves.coins", "coins", { coins: 0 }],
      ["Moves.onAdd/swing=slot()", "swing", { "swing.duration": 0.3, "swing.from": undefined }],
      ["Moves.onAdd/add(Health)", undefined, { "Health.0": 5 }],
      ["Moves.update/spawn(bat)[one]", undefined, { 0: "bat", key: "one" }],
    ]);
    expect(module.fields.Moves).toEqual(["speed", "coins", "swing", "ticks"]);
    value.onAdd();
    value.update();
    expect(position).toEqual({
      hookSite: "main.js:Moves.onAdd/add(Health)",
      callSite: "main.js:Moves.update/spawn(bat)[one]",
    });
    position.hookSite = position.callSite = undefined;
  });

  it("that cannot be compiled gives its name and line", () => {
    expect(() => compile("let a;\nlet b = ;")).toThrow("/game/main.js:2:9");
    expect(() => compile("type A = 1;\n\nlet b: A = ;", { file: "/game/main.ts" })).toThrow(
      "/game/main.ts:3",
    );
    expect(compile("\nfunction f() { eval(''); }").warnings).toEqual([
      expect.stringContaining("/game/main.js:2: because of a direct eval"),
    ]);
  });
});
