// What the two halves of `reprise/register` share: one loads ES modules, and the other CommonJS.
import { writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { needsStripping, Project, type CompilerOptions } from "./files.js";
import type { Compiled } from "./transform.js";

export interface NodeSettings extends CompilerOptions {
  readonly root: string;
  readonly runtimeNames: string[];
}

/**
 * Compiled code takes the runtime from this property of `globalThis`, or from the module of this name, which reads it
 * there. CommonJS cannot import it, and a package may resolve another copy than a test runner has loaded.
 */
export const RUNTIME_KEY = "reprise:runtime";

export const projectOf = (settings: NodeSettings): Project => new Project(settings.root, settings);

/** Prints the warnings of a game's file, and returns the code with its source map. Refuses what Node cannot run. */
export function forNode(
  { code, map, warnings, decoratorLine }: Compiled,
  file: string,
  isPackage: boolean,
): string {
  if (decoratorLine !== undefined) {
    const setting = needsStripping(file)
      ? 'Set "experimentalDecorators": true in the "compilerOptions" of a tsconfig.json that includes the file, or call'
      : "Call";
    throw new SyntaxError(
      `${file}:${decoratorLine}: Node cannot run a standard decorator. ${setting} the decorator after the class: trait(T)(Class).`,
    );
  }
  if (!isPackage) for (const warning of warnings) writeSync(2, `Reprise: ${warning}\n`);
  const json = JSON.stringify({ ...map, sources: [pathToFileURL(file).href], sourcesContent: undefined });
  return `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(json).toString("base64")}`;
}
