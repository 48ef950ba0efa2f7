// How a compiled module describes itself.
import { madePrototypes } from "../capture/object-state.js";
import type { Code } from "../code/closures.js";
import { readPrototype, writePrototype } from "../code/made-prototypes.js";
import { trackModules } from "../code/module-state.js";
import { moduleTracker } from "../code/module-tracker.js";
import { settleModule, watchModule } from "../code/module-watch.js";
import {
  compiledModules,
  symbolKeys,
  type CompiledModule,
  type Literal,
  type Site,
} from "../code/modules.js";

type CodeRow = [id: string, hash: string, captures: string[], make: Code["make"], shape?: string];
type SiteRow = [
  name: string,
  hash: string,
  literals: Record<string, (() => unknown) | 0>,
  owner?: string,
  field?: string,
  loop?: Site["loop"],
];

function evaluate(literals: SiteRow[2]): Record<string, Literal> {
  const entries = Object.entries(literals).flatMap(([name, read]) => {
    try {
      const value = read ? read() : undefined;
      return [[name, value]];
    } catch {
      // It names something that is not declared yet.
      return [];
    }
  });
  return Object.fromEntries(entries) as Record<string, Literal>;
}

export function defineModule(
  id: string,
  hash: string,
  isPackage: boolean,
  isSymbolFree: boolean,
  scope: object,
  imports: object,
  codeRows: CodeRow[],
  siteRows: SiteRow[] = [],
  fields: CompiledModule["fields"] = {},
  written: string[] = [],
): CompiledModule {
  symbolKeys.areRuledOut = isSymbolFree && symbolKeys.areRuledOut !== false;
  let sites: Site[] | undefined;
  return {
    id,
    hash,
    isPackage,
    scope,
    imports,
    fields,
    written,
    codes: codeRows.map(([name, hash, captures, make, shape]) => ({
      module: id,
      id: name,
      hash,
      captures,
      shape,
      make,
    })),
    get sites() {
      return (sites ??= siteRows.map(([name, hash, literals, owner, field, loop]) => ({
        id: `${id}:${name}`,
        label: name.replace(/#\d+$/, ""),
        hash,
        class: owner,
        field,
        loop,
        literals: evaluate(literals),
      })));
    },
  };
}

export function beginModule(module: CompiledModule): void {
  compiledModules.set(module.id, module);
  trackModules(moduleTracker);
  madePrototypes.read = readPrototype;
  madePrototypes.write = writePrototype;
  watchModule(module);
}

/** Returns its sites, which are read now, before play can change a table that they name. */
export function endModule(module: CompiledModule): unknown {
  const { sites } = module;
  settleModule(module);
  return sites;
}
