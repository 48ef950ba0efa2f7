/** The kind of a fault, for code that treats some of them differently. */
export type DiagnosticCode =
  | "syntax"
  | "wrong-format"
  | "invalid-value"
  | "too-large"
  | "xml-entities"
  | "missing-file"
  | "unresolved-tileset"
  | "unresolved-template"
  | "unresolved-reference"
  | "template-cycle"
  | "unknown-tile"
  | "data-length"
  | "damaged-data"
  | "compression-bomb";

/** Where in an artist's files something is. */
export interface Place {
  file: string;
  level?: string;
  layer?: string;
  tileset?: string;
}

/** One fault. An error stops a file from loading; a warning does not. */
export interface Diagnostic extends Place {
  code: DiagnosticCode;
  severity: "error" | "warning";
  /** The place and the cause, ready to print. */
  message: string;
}

/** Describes a fault at a place. */
export function diagnose(
  severity: Diagnostic["severity"],
  code: DiagnosticCode,
  place: Place,
  cause: string,
): Diagnostic {
  const inside = (["level", "layer", "tileset"] as const)
    .filter((part) => place[part] !== undefined)
    .map((part) => `, ${part} ${quote(place[part])}`);
  return { ...place, code, severity, message: `${place.file}${inside.join("")}: ${cause}` };
}

/** A file that cannot be read. The message has one line for each fault; the fields describe the first. */
export class FormatError extends Error {
  override readonly name = "FormatError";
  readonly code: DiagnosticCode;
  readonly file: string;
  readonly layer: string | undefined;

  constructor(readonly diagnostics: readonly [Diagnostic, ...Diagnostic[]]) {
    super(diagnostics.map((fault) => fault.message).join("\n"));
    this.code = diagnostics[0].code;
    this.file = diagnostics[0].file;
    this.layer = diagnostics[0].layer;
  }
}

/** Throws a {@link FormatError} with one fault. */
export function fail(code: DiagnosticCode, place: Place, cause: string): never {
  throw new FormatError([diagnose("error", code, place, cause)]);
}

/** A value as a message shows it: quoted, and cut short if it is long. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > 120 ? `${value.slice(0, 120)}...` : value);
}
