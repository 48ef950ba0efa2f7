// Writes random programs that mix closures, scopes, jumps, `try` and suspensions, and log what they see.
import { createRandomService } from "../../core/index.js";

const NAMES = ["a", "b", "c", "d"];

const PRELUDE = `
let fuel = 400; const kept = [];
const box = { n: 0, list: [], m(x, y) { return log("m", this === box, x, y), x; } };
function* each(list) { yield* list; }
function* count(n) { try { for (let i = 0; i < n; i++) yield i; } finally { log("closed", n); } }
function keep(f) { kept.push(f); return 1; }
function drive(it, plan) {
  for (let i = 0; i < 30; i++) try { if (log(it[plan[i] ?? "next"](i)).done) return i; } catch (e) { log("out", e); }
}
async function driveAsync(it, plan) {
  for (let i = 0; i < 30; i++) try { if (log(await it[plan[i] ?? "next"](i)).done) return i; } catch (e) { log("out", e); }
}
(function tick(n) { if (n < 80) Promise.resolve().then(() => (log("tick", n), tick(n + 1))); })(0);
var a = 1, b = 2, c = 3, d = 4;`;

export function randomProgram(seed) {
  const random = createRandomService(seed);
  const int = (below) => Math.floor(random.float() * below);
  const pick = (options) => options[int(options.length)];
  const choose = (...makers) => pick(makers.filter(Boolean))();
  const some = (most, make) => Array.from({ length: 1 + int(most) }, make);
  const name = () => pick(NAMES);
  const plan = () => JSON.stringify(some(6, () => pick(["next", "next", "next", "next", "throw", "return"])));
  let labels = 0;

  function expression(at, depth) {
    if (depth <= 0)
      return choose(
        name,
        name,
        () => String(int(5)),
        () => "box.n",
      );
    const e = () => expression(at, depth - 1 - int(2));
    const suspend =
      (at.isAsync || at.isGenerator) &&
      (() => `(${at.isAsync && (!at.isGenerator || int(2)) ? "await" : "yield"} ${e()})`);
    return choose(
      suspend,
      suspend,
      suspend,
      // Hosts differ in what an async generator does with an array's iterator, which has no `throw`.
      at.isGenerator && (() => `(yield* ${pick(["count(2)", `${at.isAsync ? "each" : ""}([${e()}])`])})`),
      () => `(${e()} ${pick(["+", "-", "<", "&&", "||", "??", ","])} ${e()})`,
      () => `(${e()} ? ${e()} : ${e()})`,
      () =>
        `(${pick([name(), "box.n", `box[${e()} ? "n" : "k"]`])} ${pick(["=", "+=", "||=", "&&="])} ${e()})`,
      () => `${name()}++`,
      () => `log(${e()}, ${e()})`,
      () => `${pick(["box.m", "box?.m", "box.none?.m", "box.m?.", "box?.list.push"])}(${e()}, ...[${e()}])`,
      () => `({ x: ${e()}, get y() { return ${name()}; }, [${e()}]: ${e()} }).${pick(["x", "y"])}`,
      () => `\`\${${e()}}-\${${e()}}\`.length`,
      () => `([${name()} = ${e()}, box.n] = ${pick(["count(3)", "[undefined, 2]"])}, 0)`,
      () => `({ x: ${name()} = ${e()} } = { y: 1 }).y`,
      () => `keep(() => ${expression({}, depth - 1)})`,
      () => `[1, 2].map((${name()}) => ${expression({}, depth - 1)})[1]`,
      () => `new (class { #p = ${expression({}, depth - 2)}; f = () => this.#p + ${name()}; })().f()`,
    );
  }

  function call(at, depth) {
    const inner = { isAsync: int(2) === 0, isGenerator: int(3) > 0, jumps: [] };
    const parameter = name();
    const body = block(inner, depth - 1, [parameter]);
    const [prefix, star] = [inner.isAsync ? "async " : "", inner.isGenerator ? "*" : ""];
    const rest = `(${parameter}${pick(["", " = 7"])}) ${body}`;
    const own = `g${labels++}`;
    const callee = choose(
      () => `(${prefix}function${star} ${rest})`,
      () => `({ ${prefix}${star}m${rest} }).m`,
      at.declarations && (() => (at.declarations.push(`${prefix}function${star} ${own}${rest}`), own)),
      at.declarations &&
        (() => (at.declarations.push(`class ${own} { ${prefix}${star}m${rest} }`), `new ${own}().m`)),
    );
    const made = `${callee}(${expression(at, 1)})`;
    if (inner.isGenerator) return `${inner.isAsync ? "driveAsync" : "drive"}(${made}, ${plan()});`;
    return inner.isAsync ? `${made}.then(log, log);` : `log(${made});`;
  }

  function statement(at, depth) {
    const e = () => expression(at, 1 + int(3));
    if (depth <= 0 || int(3) === 0)
      return choose(
        () => `log(${e()});`,
        () => `log(${e()}, ${name()});`,
        () => `keep(() => ${name()}${pick(["", "++"])});`,
        () => `if (${e()}) ${pick([...at.jumps, ...at.jumps, `return ${e()}`, `throw ${e()}`])};`,
      );
    const label = `l${labels++}`;
    const inLoop = {
      ...at,
      jumps: [...at.jumps, "break", "continue", `break ${label}`, `continue ${label}`],
    };
    const turn = (taken) => `{ if (--fuel < 0) break; ${block(inLoop, depth - 1, taken)} }`;
    const inner = (taken) => block(at, depth - 1, taken);
    const v = name();
    return choose(
      inner,
      () => `if (${e()}) ${inner()} else ${inner()}`,
      () => `${label}: for (let ${v} = 0; ${v} < 2; ${v}++) ${turn()}`,
      () =>
        `${label}: for ${at.isAsync && int(2) ? "await " : ""}(${pick(["const ", "let ", ""])}${v} of ${pick(["count(2)", "[5, 6]", "new Set([1, 2]).keys()"])}) ${turn()}`,
      () => `${label}: for (let ${v} in { p: 1, q: 2 }) ${turn()}`,
      () => `${label}: do ${turn()} while (fuel % 3 && ${e()});`,
      () => `${label}: ${block({ ...at, jumps: [...at.jumps, `break ${label}`] }, depth - 1)}`,
      () => `try ${inner()} catch (${pick([v, `{ name: ${v} }`])}) { log(${v}); ${inner([v])} }`,
      () => `try ${inner()} finally ${inner()}`,
      () => `try ${inner()} catch { log("caught"); } finally ${inner()}`,
      () => {
        const line = () => statement({ ...at, jumps: [...at.jumps, "break"] }, depth - 1);
        return `switch (${e()}) { case ${e()}: ${line()} default: ${line()} case 1: ${line()} }`;
      },
      () => call(at, depth),
    );
  }

  function block(at, depth, taken = []) {
    const lines = some(3, () => statement(at, depth));
    for (const v of NAMES) {
      if (taken.includes(v) || int(6) > 0) continue;
      const value = () => (int(3) ? String(int(9)) : expression(at, 2));
      const declaration = choose(
        () => `let ${v} = ${value()};`,
        () => `let ${v};`,
        () => `const ${v} = ${value()};`,
        () => `let [${v} = ${value()}] = [];`,
      );
      lines.splice(int(4) ? 0 : int(lines.length), 0, declaration);
    }
    if (int(6) === 0) lines.push(`function f() { return ${expression({}, 2)}; }`, "keep(f);");
    return `{ ${lines.join("\n")} }`;
  }

  const declarations = [];
  const calls = some(3, () => `try { ${call({ declarations }, 4)} } catch (e) { log("threw", e); }`);
  const replay = `for (const f of kept.slice(0, 40)) try { log(f()); } catch (e) { log(e); }`;
  return `"use strict"; ${PRELUDE}\n${[...declarations, ...calls].join("\n")}\n${replay}\nlog(a, b, c, d, box.n);`;
}
