// @own-process
import { describe, expect, it } from "vitest";
import { bothWays } from "./both-ways.fixture.js";

const TRY = "function attempt(f) { try { log(f()); } catch (error) { log('caught', error); } }";
const SPY = `function spy(values, extra = {}) { let i = 0; return { [Symbol.iterator]() { return this; },
  next(v) { log("next", v); return { value: values[i], done: i++ >= values.length }; },
  return(v) { log("closed", v); return { value: v, done: true }; }, ...extra }; }
  function drain(g, ...sent) { for (let i = 0; i < 12 && !log(g.next(sent[i] ?? i)).done; i++); }`;

const programs = {
  names: `const a = () => {}, b = function () {}, c = class {}, d = async () => {}, e = function* own() {};
    let f; f = () => {}; f ||= 1; const [g = () => {}] = []; const s = Symbol("s"); let p; (p) = () => {};
    const o = { h() {}, i: () => {}, [s]() {}, ["j" + 1]: class {}, get k() {}, set k(v) {}, 5() {}, async *m() {}, get [s.description]() {} };
    class K { x = () => {}; #y = () => {}; static z = function () {}; y() { return this.#y; } }
    const { get, set } = Object.getOwnPropertyDescriptor(o, "k");
    log(a, b, c, d, e, f, g, p, o.h, o.i, o[s], o.j1, get, set, o[5], o.m, new K().x, new K().y(), K.z, [() => {}][0]);
    log(Object.getOwnPropertyDescriptor(o, "s").get, Reflect.ownKeys(o));`,
  "lengths and kinds": `async function a(x, { y }, z = 1) {} function* b(x, ...r) {} const c = async ([x], y = f()) => {};
    class K { async m(a) {} static *g() {} async *h() {} }
    for (const f of [a, b, c, K.prototype.m, K.g, K.prototype.h, function* () {}, { m() {} }.m]) {
      log(f.length, f.constructor.name, Object.prototype.toString.call(f)); attempt(() => typeof new f()); }
    log(b() instanceof b, String(b()), b()[Symbol.iterator]().next(), "prototype" in c);`,
  "this, arguments and new.target": `function F() { const f = () => [typeof this, [...arguments], new.target?.name]; log(f()); }
    new F(1); F.call(5, 2, 3); (function () { "use strict"; log((() => this)(), (function () { return this; })()); })();
    function shared(a, b) { const f = () => [a, b]; arguments[0] = 9; a += 1; b = 4; log(f(), arguments[0], arguments[1]); } shared(1); shared(1, 2);
    function* g() { yield arguments.length; yield this.x; } drain(g.call({ x: 1 }, 1, 2));
    let f = function () { return this === globalThis; }; { let h = f; h = f; log((() => [h(), h\`\`, h?.()])()); }`,
  super: `class A { constructor(f) { this.f = f; } m(x) { return "A" + x + this.n; } static s() { return "s"; } set v(x) { log("set", x); } }
    class B extends A { n = 1; early = () => super.m(0);
      constructor() { const peek = () => this.n; attempt(peek); super(() => this.n); log(peek(), this.f()); }
      *g() { super.v = yield super.m(yield); super.w = 2; log(this.w, super.none?.()); } static t = () => super.s(); }
    const b = new B(); log(b.early(), B.t()); drain(b.g());
    const o = { __proto__: { m: () => 1 }, m() { return (() => super.m())() + 1; } }; log(o.m());`,
  "bindings of each turn": `const fs = []; for (let i = 0, first = () => i; i < 3; i++) fs.push(() => i++, first);
    for (let i = 0; i < 2; i++) fs.push(() => i); for (const [k, v = () => k] of [[1], [2]]) fs.push(v);
    for (let k in { a: 1, b: 2 }) { fs.push(() => k); k += "!"; }
    (function () { for (var j = 0; j < 2; j++) { var w = j; fs.push(() => j + w); } for (var q of [1, 2]) fs.push(() => q); })();
    log(fs.map((f) => f()), fs.map((f) => f()));`,
  "the dead zone and constants": `(function () { attempt(() => x); attempt(() => typeof x); attempt(() => (x = 1)); attempt(early); let x = 2; const y = 3;
      function early() { return y; } attempt(early); attempt(() => (y = 4)); attempt(() => y++); attempt(() => (y ||= 1)); attempt(() => new C()); class C {}
      switch (1) { case 0: let z = 1; case 1: attempt(() => z); } })();
    attempt(function f() { (() => { f = 1; })(); return typeof f; }); attempt(function f() { "use strict"; (() => { f = 1; })(); });
    attempt(() => drain((function* () { yield 1; yield a; let a; })())); attempt(() => drain((function* () { const a = yield; a = 1; })()));`,
  "hoisted functions": `(function (p) { log(even(4), typeof p, v); var v = 1; function even(n) { return n ? odd(n - 1) : true; } function odd(n) { return n ? even(n - 1) : false; }
      function p() {} function twice() { return 1; } function twice() { return 2; } log(twice());
      function down(n) { return n && down(n - 1); } log(down(2)); function self() { return self; } const old = self; self = 5; log(old(), old);
      switch (1) { case 1: log(inCase()); function inCase() { return v; } } })(1);
    (function () { { function leaks() { return 1; } } log(leaks()); })();`,
  "private members": `const make = (Base) => class extends Base { #n = 1; static #count = 0; #m() { return this.#n; } get #g() { return 7; }
      inc = () => ++this.#n; has = (o) => #n in o; bound() { return this.#m.bind(this); } same() { return this.#m === this.#m; }
      *run() { this.#n += yield this.#g; yield this.#m(yield); } inner() { const outer = this; return new (class { #k = 5; f = () => outer.#n + this.#k; })(); } };
    const [A, B] = [make(Object), make(Object)], a = new A(); log(a.inc(), a.has(a), a.has(new B()), a.bound()(), a.same(), a.inner().f()); drain(a.run());
    class Top { static #s = 1; static up = () => Top.#s++; } log(Top.up(), Top.up());`,
  classes: `function f() { let n = 0; class A { static [log("key")] = log(++n); static { log(this, A); } static me() { return A; } } const B = A; A = 1; return B.me(); } log(f());
    class T { static me = () => T; } const U = T; T = 2; log(U.me());
    drain((function* () { class K extends (yield, Object) { [yield]() {} } log(Reflect.ownKeys(K.prototype)); })());`,
  "object literals": `const base = { z: 1 }; const o = { a: log(1), get b() { return this.a; }, ...{ c: log(2) }, __proto__: base, set b(v) { this.a = v; }, [log("k")]() {}, a: 3 };
    o.b = 5; log(o, o.z, o.b); (function (__proto__) { __proto__ = 2; log((() => Object.keys({ __proto__ }))(), Object.keys({ __proto__() {} })); })();`,
  "chains and writes": `const o = { list: [], none: undefined, f() { return this; } }; let n = null;
    log(n?.list.push(1), o?.list.push(2), o.f?.().list.push(3), n?.push(1), delete n?.a.b, delete o?.f().none, o); attempt(() => o?.none.push(1));
    [o.a, { b: o.b = 2, ...o.r }] = [1, { c: 3 }]; for (o.k in { z: 1 }); o.a **= 3; o[log("b")] **= 2; n = 2; n **= 5; log(o, n, 2n ** 70n, "3" ** 2, (-8) ** 3, Math.pow("2", 10));
    attempt(() => 1n ** 2); log({ bind: (x) => x }.bind(4), o.f.bind(o, 1), new Proxy({}, { get: () => 1 }).x);
    log(o.f?.bind(5)().valueOf(), o.none?.bind(5), typeof globalThis.performance?.now(), Math?.sin(0)); const { sin, PI } = Math; log(sin(0), PI);`,
  "with and eval": `function f(a) { const g = () => eval("a"); eval("a = 2"); return g(); } log(f(1));
    function h(o) { let x = 1; with (o) { x = 2; return () => x; } } log(h({ x: 0 })(), h({})());`,
  "generator protocol": `function* g() { try { try { yield 1; } catch (e) { yield e; } finally { yield "f"; } } finally { log("out"); } return 9; }
    for (const how of ["next", "throw", "return"]) for (let n = 0; n < 4; n++) { const it = g(); for (let i = 0; i < n; i++) it.next(); attempt(() => it[how]("x")); attempt(() => it.next()); attempt(() => it.next()); }
    const re = (function* () { re.next(); })(); attempt(() => re.next()); attempt(() => (function* ({ a }) {})());`,
  delegation: `for (const extra of [{}, { return: undefined }, { throw: (e) => ({ value: e, done: true }) }, { throw: () => ({ done: false }) }, { return: () => 1 }])
      for (const how of ["next", "throw", "return"]) { const it = (function* () { try { log(yield* spy([1, 2], extra)); } finally { log("end"); } })(); it.next(); attempt(() => it[how]("x")); attempt(() => it.next()); }
    drain((function* () { yield* "a😀"; yield* new Set([1]); yield* new Map([[1, 2]]); yield* new Uint8Array(1); })());`,
  "iterator closing": `drain((function* () { outer: for (const a of spy([1, 2])) for (const b of spy([3, 4])) { yield b; if (a === 1) continue outer; return; } })());
    attempt(() => drain((function* () { for (const a of spy([1], { return() { throw new RangeError(); } })) { yield; throw new TypeError(); } })()));
    const it = (function* () { const [a = yield, , ...r] = spy([undefined, 2, 3]); log(a, r); let { [yield]: b = yield, ...o } = { x: 1 }; log(b, o); [a.b = yield] = spy([]); })(); drain(it);
    const cut = (function* () { [{}[yield]] = spy([1]); })(); cut.next(); log(cut.return(3));
    drain((function* () { const m = new Map([[1, 1], [2, 2]]), o = { a: 1, b: 2, c: 3 }, l = [1]; for (const k of m.keys()) { yield k; if (m.delete(2) && k === 1) m.set(2, 0); } for (const k in o) { yield k; delete o.b; } for (const [i, x] of l.entries()) if (i < 2) yield l.push(x); })());`,
  "order of operands": `drain((function* () { let x = 1; const o = { m(...a) { return [this === o, a]; } }; log(x + (x = 5, yield) + x, [x, ...[x], yield, x++], { [x]: x, ...o, y: yield }, \`\${x}\${yield}\`);
      log(o.m(x, (o.m = null, yield)), o.m?.(yield), o?.[yield], (yield) && (yield), x += yield, x ??= yield); })());`,
  "promise timing": `const tick = (n) => n && Promise.resolve().then(() => (log("tick", n), tick(n - 1), 0)); tick(14);
    (async () => { log(await 1); log(await Promise.resolve(2)); log(await { then: (f) => f(3) }); try { await Promise.reject(4); } catch (e) { log(e); } return Promise.resolve(5); })().then(log);
    (async ({ a }) => {})().catch(log); (async () => { throw 6; })().catch(log);`,
  "async generators": `const tick = (n) => n && Promise.resolve().then(() => (log("tick", n), tick(n - 1), 0)); tick(60);
    async function* g() { try { log(yield 1); yield Promise.resolve(2); log(yield* h()); yield* [Promise.resolve(7)]; } finally { await 0; log("end"); } return Promise.resolve(3); }
    async function* h() { yield 5; return 6; } const it = g(); for (let i = 0; i < 7; i++) it.next(i).then(log);
    const cut = g(); cut.next().then(log); cut.return(Promise.resolve(8)).then(log); g().throw(9).catch(log); g().return(10).then(log);
    return (async () => { for await (const x of g()) if (log(x) === 5) break; for await (const x of spy([Promise.resolve(1), 2])) { log(x); break; } })();`,
};

describe.each(Object.entries(programs))("%s", (_name, body) => {
  it.each([
    ["at the top level", body],
    ["in a closure", `return (() => { ${body} })();`],
    ["in a top-level function", `function main() { ${body} } return main();`],
    ["in an async function", `async function main() { await 0; ${body} } return main();`],
  ])("mean the same compiled, %s", async (_place, program) => {
    const { plain, compiled } = await bothWays(`${TRY}\n${SPY}\n${program}`);
    expect(plain.join()).not.toContain("threw");
    expect(compiled).toEqual(plain);
  });
});

it("closes a plain iterator in async code as ES2025 says, whatever the host does", async () => {
  const { plain, compiled } = await bothWays(`${SPY}
    return (async () => {
      try { for await (const x of spy([Promise.reject(1)])); } catch (error) { log(error); }
      const outer = (async function* () { yield* spy([2]); })();
      await outer.next();
      await outer.throw(3).catch(log);
    })();`);
  const expected = [
    "'next' undefined",
    "'closed' undefined",
    "1",
    "'next' undefined",
    "'closed' undefined",
    "TypeError",
  ];
  expect(compiled).toEqual(expected);
  if (parseInt(process.versions.node) >= 26) expect(plain).toEqual(expected);
});
