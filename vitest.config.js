import { defineConfig } from "vitest/config";
import { sourceAliases } from "./scripts/source-aliases.js";

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ["{src,tests,examples}/**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/templates/**"],
    execArgv: ["--expose-gc"],
    // Generous on purpose: a timeout here catches a hang, and speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
