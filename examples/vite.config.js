import { defineConfig } from "vite";
import { sourceAliases } from "../scripts/source-aliases.js";

export default defineConfig({
  appType: "mpa",
  resolve: { alias: sourceAliases },
});
