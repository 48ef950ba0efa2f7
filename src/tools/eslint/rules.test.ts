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
  ["no-async-hooks", "sequence", hero("async update() {}")],
  ["no-async-hooks", "generator", hero("*fixedUpdate() {}")],
  ["no-async-hooks", "sequence", hero("update = async () => {}")],
];

describe("reprise/eslint", () => {
  it.each(FLAGGED)("%s names %s: %s", async (rule, replacement, code) => {
    expect(await lint(code)).toMatchObject([
      { ruleId: `reprise/${rule}`, severity: 2, message: expect.stringContaining(replacement) },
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
    hero("async load() {} #think() {} static transient = ['seen']; seen = new WeakMap()"),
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
