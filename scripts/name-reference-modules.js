// A TypeDoc plugin. It titles each module with its import, `reprise/physics`, in place of its folder.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { Converter, ReflectionKind } from "typedoc";

const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
      const entry = Object.entries(manifest.exports).find(
        ([, target]) => target.default === `./dist/${module.name}/index.js`,
      );
      if (entry) module.name = posix.join(manifest.name, entry[0]);
    }
  });
}
