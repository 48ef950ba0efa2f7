import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { describe, expect, it } from "vitest";
import { PortableMath } from "../../core/index.js";
import config, { reprise } from "./index.js";

const eslint = new ESLint({
  cwd: fileURLToPath(new URL("../../../", import.meta.url)),
  overrideConfigFile: true,
  overrideConfig: [{ ...typescript.configs.base, files: ["**/*.ts"] }, ...config],
});
const lint = async (code, filePath = "game.ts") => (await eslint.lintText(code, { filePath }))[0].messages;
const hero = (members) => `class Hero extends Component { ${members} }`;
const inUpdate = (code) => hero(`update() { ${code} }`);

const FLAGGED = [
  ["portable-math", "PortableMath.sin", inUpdate("Math.sin(1)")],
  ["portable-math", "PortableMath.cos", inUpdate("[1].map(globalThis.Math['cos'])")],
  ["portable-math", "PortableMath.hypot", inUpdate("const { hypot, sqrt } = Math")],
  ["portable-math", "PortableMath.pow", inUpdate("this.x ** 2")],
  ["portable-math", "PortableMath.pow", inUpdate("this.x **= 2")],
  ["no-random", "RandomKey", inUpdate("Math.random()")],
  ["no-random", "RandomKey", inUpdate("crypto.randomUUID()")],
  ["no-clock", "sum of dt", inUpdate("Date.now()")],
  ["no-clock", "sum of dt", inUpdate("window.performance.now()")],
  ["no-clock", "sum of dt", inUpdate("new Date()")],
  ["no-timers", "Process", inUpdate("setTimeout(() => {})")],
  ["no-timers", "Process", inUpdate("window.setInterval(() => {})")],
  ["no-timers", "Process", inUpdate("requestAnimationFrame(() => {})")],
  ["no-private-fields", "private hp", hero("#hp = 1; hurt() { this.#hp-- }")],
  ["no-hidden-state", "field", `let score = 0; ${inUpdate("score++")}`],
  ["no-hidden-state", "field", `let score = 0; ${inUpdate("[1].forEach((n) => (score += n))")}`],
  ["no-hidden-state", "field", `let next = 0; ${hero("id = next++")}`],
  ["no-hidden-state", "captured", hero("onAdd() { let hits = 0; this.on(Hit, () => hits++) }")],
  [
    "no-hidden-state",
    "captured",
    hero("onAdd() { let n = 0; const up = () => n++; this.on(Hit, () => up()) }"),
  ],
  ["no-hidden-state", "Use a Map", hero("seen = new WeakMap()")],
  ["no-hidden-state", "Use a Set", hero("onAdd() { this.seen = new WeakSet() }")],
  ["no-hidden-state", "Use a Map", `const hits = new WeakMap(); ${inUpdate("hits.set(this, 1)")}`],
  ["no-hidden-state", "static field Hero.count", hero("static count = 0; onAdd() { Hero.count++ }")],
  ["no-hidden-state", "static field this.best", hero("static best = 0; static earn() { this.best += 1 }")],
  ["no-async", "sequence", hero("async update() {}")],
  ["no-async", "generator", hero("*fixedUpdate() {}")],
  ["no-async", "sequence", hero("update = async () => {}")],
  ["no-async", "sequence", hero("async attack() { await this.swing; this.hp-- }")],
  ["no-async", "sequence", hero("onAdd() { this.on(Hit, async () => {}) }")],
  ["no-async", "Sequence.call", inUpdate("this.swing.toPromise().then(() => this.hp--)")],
  ["no-async", "generator", hero("*patrol() {} onAdd() { this.script = this.patrol() }")],
  ["no-async", "generator", `function* patrol() {} ${hero("script = patrol()")}`],
];

describe("reprise/eslint", () => {
  it.each(FLAGGED)("%s names %s: %s", async (rule, replacement, code) => {
    expect(await lint(code)).toMatchObject([
      { ruleId: `reprise/${rule}`, severity: 2, message: expect.stringContaining(replacement) },
    ]);
  });

  it.each(["init", "onEnter", "onResume"])("flags a scene's async %s, which nothing awaits", async (hook) => {
    expect(await lint(`class Level extends Scene { async ${hook}() {} }`)).toMatchObject([
      { ruleId: "reprise/no-async", message: expect.stringContaining("load") },
    ]);
  });

  it("exempts a transient class and its subclasses, but not a class with transient fields", async () => {
    for (const [, , code] of FLAGGED) {
      const marked = (mark) => code.replace("Component {", `Component { static transient = ${mark};`);
      expect(await lint(marked("true"))).toEqual([]);
      expect(await lint(`class Component { static override transient = true as const } ${code}`)).toEqual([]);
      expect(await lint(marked("['cache']"))).toHaveLength(1);
    }
  });

  it.each([
    `let score = 0; function earn() { score++ } ${inUpdate("earn()")}`,
    "let score = 0; export const earn = () => score++",
  ])("follows a module variable through a function: %s", async (code) => {
    expect(await lint(code)).toMatchObject([{ ruleId: "reprise/no-hidden-state" }]);
  });

  it.each([
    inUpdate("Math.sqrt(Math.abs(Math.PI)); new Date(0)"),
    inUpdate("let sum = 0; for (let i = 0; i < 3; i++) sum += i; [1].forEach((n) => (sum += n))"),
    inUpdate("let sum = 0; const add = (n) => (sum += n); add(1)"),
    inUpdate("this.on(Hit, transient(() => Math.random()))"),
    `import { PortableMath as Math } from "reprise"; Math.sin(1)`,
    "function wait(setTimeout) { setTimeout() }",
    "function redraw() { requestAnimationFrame(redraw) }",
    "link.oncopy = () => setTimeout(blur); link.addEventListener('cut', () => setTimeout(blur))",
    "let timer: ReturnType<typeof setTimeout>",
    "let isMuted = false; button.onclick = () => (isMuted = !isMuted)",
    hero("*around() {} update() { this.near = [...this.around()] }"),
    "class Level extends Scene { async load() {} async unload() {} }",
    "class Scores { async init() { await fetch('a').then(String) } }",
    "class Hero { static speed = 1 } Hero.speed = 2",
    "const labels = new WeakMap(); button.onclick = () => labels.set(button, 1)",
    hero("#think() {} static transient = ['seen']; seen = new WeakMap()"),
  ])("allows %s", async (code) => {
    expect(await lint(code)).toEqual([]);
  });

  it("names only replacements that PortableMath has", async () => {
    const messages = await lint(
      Object.getOwnPropertyNames(Math)
        .map((name) => `Math.${name};`)
        .join(""),
    );
    const named = messages.flatMap(({ message }) => /PortableMath\.(\w+)/.exec(message)?.[1] ?? []);
    expect(named).toHaveLength(22);
    expect(named.filter((name) => !(name in PortableMath))).toEqual([]);
  });

  it("leaves tests and config files alone, and lints JavaScript", async () => {
    expect(reprise).toBe(config);
    for (const file of ["a.test.ts", "tests/a.ts", "vite.config.ts"])
      expect(await lint("Date.now()", file)).toEqual([]);
    expect(await lint("Date.now()", "a.js")).toHaveLength(1);
  });

  it("passes the example games", async () => {
    const results = await eslint.lintFiles("examples/games/**/*.ts");
    expect(results.length).toBeGreaterThan(10);
    const problems = results.flatMap(({ filePath, messages }) =>
      messages
        .filter(({ ruleId, fatal }) => fatal || ruleId?.startsWith("reprise/"))
        .map(({ line, message }) => `${filePath}:${line} ${message}`),
    );
    expect(problems).toEqual([]);
  });
});
