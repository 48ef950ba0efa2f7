import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const { exports: entries } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** Vite aliases that point each public import at its source, so examples and tests need no build. */
export const sourceAliases = Object.entries(entries)
  .filter(([, target]) => typeof target === "object")
  .map(([subpath, target]) => ({
    find: new RegExp(`^reprise${subpath.slice(1)}$`),
    replacement: fileURLToPath(new URL(target.default.replace("dist/", "src/").replace(/js$/, "ts"), root)),
  }));
