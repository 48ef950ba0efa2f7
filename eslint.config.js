import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const platformMaths =
  "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow hypot cbrt";
const clock = "Simulation code reads no clock. Sum the dt that the frame gives you.";
const timer = "Timers ignore pause and rewind. Use a Process.";

export default typescript.config(
  { ignores: ["**/dist/", "docs/reference/", "**/.cache/", ".test-build/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    // `import { type A }` still loads the module, which dependency-cruiser would not count.
    files: ["src/**/*.ts"],
    rules: { "@typescript-eslint/no-import-type-side-effects": "error" },
  },
  {
    // The engine is not compiled, so it does by hand what the compiler does for a game.
    files: ["src/{core,gameplay,history}/**/*.ts"],
    ignores: ["**/*.test.ts", "**/*.fixture.ts"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...platformMaths.split(" ").map((property) => ({
          object: "Math",
          property,
          message: "It differs between JavaScript engines. Use PortableMath.",
        })),
        { object: "Math", property: "random", message: "It cannot be replayed. Use the scene's RandomKey." },
        { object: "Date", property: "now", message: clock },
        { object: "performance", property: "now", message: clock },
      ],
      "no-restricted-globals": [
        "error",
        { name: "setTimeout", message: timer },
        { name: "setInterval", message: timer },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "[operator=/^\\*\\*=?$/]",
          message: "** differs between JavaScript engines. Use PortableMath.pow.",
        },
        { selector: "NewExpression[callee.name='Date'][arguments.length=0]", message: clock },
        {
          selector: "PrivateIdentifier",
          message: "A #private field is not restored. Use TypeScript's private.",
        },
      ],
    },
  },
);
