// Finds, in this build, what a file names by its place in a compiled module.
import {
  contentOf,
  homeOf,
  laterStep,
  moduleRecords,
  showStep,
  type Content,
  type Thing,
} from "../../../core/internal.js";
import type { Origin } from "../format/save-data.js";

export type ContentOrigin = Extract<Origin, { from: "content" }>;

export function originOfContent(content: Content): ContentOrigin {
  return { from: "content", module: content.module.id, path: content.path };
}

export function showContent({ module, path }: ContentOrigin): string {
  return path.length === 0
    ? `the variables of ${module}`
    : `${path.map(showStep).join("").slice(1)} in ${module}`;
}

/** The package that a module's id is in, or `""` for the game's own. */
function packageOf(id: string): string {
  if (moduleRecords.get(id)?.module.isPackage === false) return "";
  const name = /^(@[^/]+\/)?[^/]+/.exec(id)![0];
  const isPackage = ({ module }: { module: { id: string; isPackage: boolean } }): boolean =>
    module.isPackage && module.id.startsWith(`${name}/`);
  return [...moduleRecords.values()].some(isPackage) ? name : "";
}

/**
 * Where to look for what was in a module: there, and else in the rest of its package, or of the game. A game's file
 * may have been moved, and a package may be other files in a browser than in Node.
 */
export function modulesLike(id: string): Content[] {
  const name = packageOf(id);
  return [...moduleRecords.values()]
    .filter(
      ({ module }) =>
        module.id !== id && (name === "" ? !module.isPackage : module.id.startsWith(`${name}/`)),
    )
    .map(({ root }) => root);
}

/**
 * Why something of a package's module is missing, if this program runs other files of that package than the one that
 * saved did. `savedIds` are the modules of that one.
 */
export function describeOtherFiles(id: string | undefined, savedIds: readonly string[]): string | undefined {
  if (id === undefined || moduleRecords.has(id)) return undefined;
  const name = packageOf(id);
  const other = name && modulesLike(id).findLast(({ module }) => !savedIds.includes(module.id));
  return other
    ? `which this program lacks because it runs other files of the package ${name}, such as ${other.module.id}. Node and a bundler may each pick another of a package's builds, as from "main" and "module" in its package.json. Import one file by its path in both, and use one version of the package.`
    : undefined;
}

/** A top-level variable or import, if one alone has this name. */
export function variableNamed(name: string, module?: string): Thing | undefined {
  const there = module === undefined ? undefined : moduleRecords.get(module)?.root.children?.get(name);
  if (there !== undefined) return there;
  const found = new Set(modulesLike(module ?? "?").flatMap((root) => root.children?.get(name) ?? []));
  return found.size === 1 ? [...found][0] : undefined;
}

/** What these steps lead to from a thing. */
export function follow(start: Thing | undefined, steps: readonly string[]): Thing | undefined {
  let at = start;
  for (const step of steps) {
    const children = at === undefined ? undefined : (contentOf(at) ?? homeOf(at as object))?.children;
    at = children?.get(step) ?? children?.get(laterStep(step, children.keys()) ?? step);
  }
  return at;
}

/** The variables of a module, or of the one module that now has all of those named. */
export function variablesOf(module: string, names: readonly string[]): Thing | undefined {
  const hasAll = (root: Content): boolean => names.every((name) => name in (root.thing as object));
  const moved = names.length > 0 ? modulesLike(module).filter(hasAll) : [];
  return (moduleRecords.get(module)?.root ?? (moved.length === 1 ? moved[0] : undefined))?.thing;
}
