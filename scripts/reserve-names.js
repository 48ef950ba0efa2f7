// The engine's own members are stripped from the published types. Those of the classes that every game extends are put
// back with no possible value, so that TypeScript refuses a game's member of the same name. Private ones would also stop
// a `Readonly<Entity>` from being an `Entity`.
import { readFileSync, writeFileSync } from "node:fs";

const FILES = { Scene: "scenes/scene.d.ts", Entity: "world/entity.d.ts", Component: "world/component.d.ts" };

/** Rewrites three declaration files under `core`, the URL of the built core's folder. */
export async function reserveNames(core) {
  const classes = await import(new URL("index.js", core));
  for (const [name, path] of Object.entries(FILES)) {
    const type = classes[name];
    const file = new URL(path, core);
    const text = readFileSync(file, "utf8");
    const members = [...Object.keys(new type()), ...Object.getOwnPropertyNames(type.prototype)]
      .filter((key) => key.startsWith("_") && !new RegExp(`^ +(\\w+ )*${key}\\b`, "m").test(text))
      .map((key) => `    /** @deprecated Reserved by the engine. */\n    readonly ${key}?: never;\n`);
    const head = new RegExp(`^export declare (abstract )?class ${name}\\b.*\\{\\r?\\n`, "m");
    if (!head.test(text)) throw new Error(`${path} does not declare the class ${name}.`);
    writeFileSync(
      file,
      text.replace(head, (line) => line + members.join("")),
    );
  }
}
