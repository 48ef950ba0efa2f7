// Loader hooks that take the engine from the test build, and strip the types of other files. They suit either of Node's kinds.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { transformSync } from "rolldown/utils";
import { sourceAliases } from "../../scripts/source-aliases.js";
import { builtFileOf } from "./test-build.js";

export function resolve(specifier, context, nextResolve) {
  const alias = sourceAliases.find(({ find }) => find.test(specifier))?.replacement;
  const url = /^([./]|file:)/.test(specifier) && new URL(specifier, context.parentURL ?? "file:///");
  const path = alias ?? (url.protocol === "file:" ? fileURLToPath(url) : "");
  const typed = path.replace(/\.js$/, ".ts");
  const found = builtFileOf(path) ?? (!existsSync(path) && existsSync(typed) && typed);
  return found ? { url: pathToFileURL(found).href, shortCircuit: true } : nextResolve(specifier, context);
}

export function load(url, context, nextLoad) {
  if (!/^file:.*\.ts$/.test(url)) return nextLoad(url, context);
  const file = fileURLToPath(url);
  const tsconfig = fileURLToPath(new URL("../../tsconfig.json", import.meta.url));
  const { code } = transformSync(file, readFileSync(file, "utf8"), { tsconfig });
  return { format: "module", source: code, shortCircuit: true };
}
