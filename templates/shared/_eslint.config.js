import reprise from "reprise/eslint";
import typescript from "typescript-eslint";

export default [
  // Scripts that make art are not part of the running game.
  { ignores: ["dist/", "art/"] },
  ...typescript.configs.recommended,
  ...reprise,
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
];
