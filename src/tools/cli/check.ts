import { parseArgs } from "node:util";
import { FormatError, resolvePath } from "../../formats/index.js";
import { findLocalFile, readLocalFile } from "./local-files.js";
import { summarize, type Contents } from "./summaries.js";
import { UsageError } from "./usage-error.js";

/** What was found in one file. It has `contents` unless it has errors. */
export interface Findings {
  contents?: Contents;
  errors: string[];
  warnings: string[];
}

/** `reprise check`: summaries go to standard output, faults to standard error. Gives 1 if a file cannot be read. */
export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: "boolean" } },
    allowPositionals: true,
  });
  if (positionals.length === 0) throw new UsageError("name at least one file.");
  let exitCode = 0;
  for (const file of positionals) {
    const { contents, errors, warnings } = await checkFile(file);
    if (values.json) console.log(JSON.stringify(contents?.summary ?? { file, error: errors.join("\n") }));
    else if (contents) console.log(printable(`${file}: ${contents.description}`));
    for (const warning of warnings) console.error(printable(`warning: ${warning}`));
    for (const error of errors) console.error(printable(`error: ${error}`));
    if (errors.length > 0) exitCode = 1;
  }
  return exitCode;
}

/** Reads a file from disk with all that it refers to, and looks for its images. */
export async function checkFile(file: string): Promise<Findings> {
  const warnings: string[] = [];
  const find = (path: string) => {
    const found = findLocalFile(path);
    if (found !== undefined && found !== path) {
      warnings.push(
        `${file}: "${path}" is spelled "${found}" on disk, so most web servers will not find it. Rename one of them.`,
      );
    }
    return found;
  };
  try {
    const bytes = readLocalFile(findLocalFile(file) ?? resolvePath("", file));
    const contents = await summarize(bytes, file, (path) => readLocalFile(find(path) ?? path));
    for (const warning of contents.warnings) warnings.push(warning.message);
    for (const [path, what] of new Map(contents.needs)) {
      if (path === undefined || /^(?:data|https?):/i.test(path) || find(path) !== undefined) continue;
      warnings.push(`${file}: the ${what} "${path}" is missing.`);
    }
    return { contents, errors: [], warnings };
  } catch (error) {
    if (error instanceof FormatError)
      return { errors: error.diagnostics.map((fault) => fault.message), warnings };
    return { errors: [`${file}: cannot be read (${(error as Error).message}).`], warnings };
  }
}

/** Names come from the files, and must not send escape sequences to the terminal. */
function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, "\uFFFD");
}
