import { type MessageFormatElement, parse } from "@formatjs/icu-messageformat-parser";
import { isRecord, messageOf } from "../../core/internal.js";
import { diagnose, type Diagnostic, fail, FormatError, quote } from "../format-error.js";
import { checkNesting } from "../limits.js";
import { decodeText, parseJson } from "../text.js";

/** The messages of one file, by key. The keys of nested objects are joined by dots. */
export type MessageTable = ReadonlyMap<string, MessageFormatElement[]>;

const REASONS: Readonly<Record<string, string>> = {
  MISSING_OTHER_CLAUSE: 'a plural or a select needs an "other" case',
  EXPECT_ARGUMENT_CLOSING_BRACE: 'a "{" is not closed',
  EMPTY_ARGUMENT: '"{}" names no value',
  MALFORMED_ARGUMENT: "a value's name must be one word, as in {name}",
};

/** Reads a JSON object of ICU messages. An empty string or `null`, as tools write for an untranslated key, is left out. */
export function readMessages(bytes: Uint8Array, file: string, locale: string): MessageTable {
  const json = parseJson(decodeText(bytes, file), file);
  if (!isRecord(json)) {
    fail("wrong-format", { file }, `expected an object such as { "play": "Play" }, got ${quote(json)}.`);
  }
  const table = new Map<string, MessageFormatElement[]>();
  const faults: Diagnostic[] = [];
  const fault = (key: string, cause: string): void =>
    void faults.push(diagnose("error", "invalid-value", { file }, `${quote(key)} ${cause}`));
  // The library needs the locale for date skeletons. Tags are not markup here: "<b>" is three characters.
  const options = { ignoreTag: true, locale: new Intl.Locale(locale) };

  const visit = (group: object, prefix: string, depth: number): void => {
    checkNesting(depth, "groups of messages", { file });
    for (const [name, value] of Object.entries(group)) {
      const key = prefix + name;
      if (isRecord(value)) visit(value, `${key}.`, depth + 1);
      else if (value === "" || value === null) continue;
      else if (typeof value !== "string") fault(key, `must be a string or an object, got ${quote(value)}.`);
      else if (table.has(key)) fault(key, "is there twice, nested and with dots. Remove one.");
      else {
        try {
          table.set(key, parse(value, options));
        } catch (error) {
          const code = messageOf(error);
          const reason = REASONS[code] ?? code.toLowerCase().replaceAll("_", " ");
          fault(key, `is not an ICU message (${reason}): ${quote(value)}. For a plain brace, write '{'.`);
        }
      }
    }
  };
  visit(json, "", 0);
  if (faults[0]) throw new FormatError([faults[0], ...faults.slice(1)]);
  return table;
}

/** Every element of a message, those in the cases of its plurals and selects too. */
export function* elementsOf(message: readonly MessageFormatElement[]): Generator<MessageFormatElement> {
  for (const element of message) {
    yield element;
    if ("options" in element)
      for (const { value } of Object.values(element.options)) yield* elementsOf(value);
  }
}
