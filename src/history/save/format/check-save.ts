import { describeValue, isRecord } from "../../../core/internal.js";
import { isCount } from "../../json-checks.js";
import { isPossibleLength } from "./byte-arrays.js";
import { LoadError } from "./errors.js";
import { integrityOf } from "./integrity.js";
import { base64Length, isViewName } from "./primitives.js";
import {
  FORMAT_NAME,
  FORMAT_VERSION,
  SAVE_LIMITS,
  type SaveData,
  type SavedBuild,
  type SavedBytes,
  type SavedColumn,
  type SavedObject,
  type SavedTable,
} from "./save-data.js";
import { rowCounts, TABLE_LIMITS, valuesOf } from "./tables.js";

type Rule = (value: unknown) => boolean;
/** A name that ends in `?` may be absent. */
type Shape = Readonly<Record<string, Rule>>;

const isText: Rule = (value) => typeof value === "string";
const isTrue: Rule = (value) => value === true;
const isBase64: Rule = (value) =>
  typeof value === "string" &&
  value.length % 4 === 0 &&
  !/[^A-Za-z0-9+/]/.test(value.slice(0, value.endsWith("==") ? -2 : value.endsWith("=") ? -1 : undefined));
const SPECIAL_NUMBERS = ["-0", "NaN", "Infinity", "-Infinity"];
const KINDS = [
  "object",
  "array",
  "map",
  "set",
  "date",
  "bytes",
  "regexp",
  "weak",
  "symbol",
  "closure",
  "code",
];
// Parsing a BigInt takes more than linear time.
const MAX_BIGINT_DIGITS = 100_000;

function isNumber(value: unknown): boolean {
  if (!Array.isArray(value)) return Number.isFinite(value);
  return value.length === 2 && value[0] === "number" && SPECIAL_NUMBERS.includes(value[1] as string);
}

/** Turns a shape into a function that gives the first key at fault. */
function faultFinder(shape: Shape): (value: unknown) => string | undefined {
  const rules = new Map(Object.entries(shape).map(([key, rule]) => [key.replace("?", ""), rule]));
  const required = Object.keys(shape).filter((key) => !key.endsWith("?"));
  return (value) => {
    if (!isRecord(value)) return "content";
    for (const key of Object.keys(value)) if (!rules.get(key)?.(value[key])) return key;
    return required.find((key) => !Object.hasOwn(value, key));
  };
}

function shaped(shape: Shape): Rule {
  const fault = faultFinder(shape);
  return (value) => fault(value) === undefined;
}

function rulesFor(count: number, isFormatOne: boolean) {
  const isIndex: Rule = (value) => isCount(value) && (value as number) < count;
  const isValue: Rule = (value) => {
    if (!Array.isArray(value))
      return value === null || isText(value) || typeof value === "boolean" || isNumber(value);
    const [tag, first, second] = value as unknown[];
    if (value.length === 1) return tag === "undefined" || isIndex(tag);
    const isFunction = (each: unknown): boolean => Array.isArray(each) && each.length === 1 && isValue(each);
    if (tag === "accessors") return value.length === 3 && isFunction(first) && isFunction(second);
    if (tag === "transient") return isFunction(first) && Array.isArray(second) && second.every(isText);
    if (tag === "vec2") return value.length === 3 && isNumber(first) && isNumber(second);
    if (value.length !== 2 || typeof first !== "string") return false;
    if (tag === "bigint") return first.length <= MAX_BIGINT_DIGITS && /^-?\d+$/.test(first);
    return tag === "symbol" || isNumber(value);
  };
  const listOf =
    (rule: Rule): Rule =>
    (value) => {
      if (!Array.isArray(value)) return false;
      // Not `every`, which passes over holes.
      for (let at = 0; at < value.length; at++) if (!rule(value[at])) return false;
      return true;
    };
  const isFields: Rule = (value) => isRecord(value) && Object.values(value).every(isValue);
  const recordOf =
    (rule: Rule): Rule =>
    (value) =>
      isRecord(value) && Object.values(value).every(rule);
  const pairOf =
    (a: Rule, b: Rule): Rule =>
    (value) =>
      Array.isArray(value) && value.length === 2 && a(value[0]) && b(value[1]);
  const isTexts = listOf(isText);
  const isBuild = shaped({
    layout: isCount,
    modules: recordOf(
      shaped({
        hash: isText,
        "sites?": listOf(
          shaped({
            id: isText,
            hash: isText,
            "class?": isText,
            "field?": isText,
            "literals?": recordOf(isText),
          }),
        ),
        "fields?": recordOf(isTexts),
      }),
    ),
    classes: recordOf(pairOf(isText, isText)),
    codes: listOf(
      shaped({
        module: isText,
        id: isText,
        hash: isText,
        captures: isTexts,
        "peers?": isTexts,
        "shape?": isText,
      }),
    ),
    listeners: isFields,
    services: isTexts,
  });
  const from = (name: string, shape: Shape) => shaped({ from: (value) => value === name, ...shape });
  const origins = [
    from("hook", {
      "owner?": isIndex,
      hook: isText,
      path: isText,
      "peers?": isCount,
      "source?": isText,
      "data?": isText,
    }),
    from("content", { module: isText, path: isTexts }),
    from("global", { name: isText }),
    from("rerun", { what: isText }),
    from("name", { name: isText, "path?": isText }),
    from("constant", { name: isText }),
    from("within", { owner: isIndex, path: isText }),
    from("service", { name: isText, "owner?": isIndex }),
  ];
  const columnOf = (rule: Rule, length: number): Rule => {
    const isList = (value: unknown, each: Rule): boolean =>
      listOf(each)(value) && (value as unknown[]).length === length;
    let index = 0;
    const isStep: Rule = (step) => Number.isInteger(step) && isIndex((index += step as number));
    const forms = [
      shaped({ all: rule }),
      shaped({ values: (values) => isList(values, rule) }),
      shaped({
        floats: (text) => rule === isValue && isBase64(text) && base64Length(text as string) === length * 8,
      }),
      shaped({ steps: (steps) => ((index = 0), rule === isValue && isList(steps, isStep)) }),
    ];
    return (value) => forms.some((form) => form(value));
  };
  const isLength: Rule = (value) => isCount(value) && (value as number) <= TABLE_LIMITS.items;
  const totalOf = (lengths: unknown, rows: number): number =>
    (valuesOf(lengths as SavedColumn, rows) as number[]).reduce((sum, length) => sum + length, 0);
  const isKind: Rule = (value) => KINDS.includes(value as string);
  const isStartOf = (rows: number): Rule =>
    shaped({
      at: columnOf(isCount, rows),
      "scene?": columnOf(isIndex, rows),
      "params?": columnOf(isValue, rows),
      "maker?": columnOf(Number.isInteger, rows),
      "ordinal?": columnOf(isCount, rows),
    });
  return {
    table: (rows: number) =>
      faultFinder({
        shared: shaped({
          kind: isKind,
          "class?": isText,
          "order?": isCount,
          "code?": isCount,
          "site?": isText,
          "spare?": isTrue,
          "frozen?": isTrue,
        }),
        "fields?": (value) =>
          recordOf(columnOf(isValue, rows))(value) &&
          Object.keys(value as object).length <= TABLE_LIMITS.fields,
        "items?": (value) =>
          pairOf(columnOf(isLength, rows), (items) =>
            columnOf(isValue, totalOf((value as unknown[])[0], rows))(items),
          )(value),
        "start?": (value) =>
          isStartOf(rows)(value) && "maker" in (value as object) === "ordinal" in (value as object),
      }),
    header: faultFinder({
      format: isText,
      formatVersion: (value) => value === 1 || value === FORMAT_VERSION,
      version: (value) => isCount(value) && value !== 0,
      frame: isCount,
      fixedTimestep: Number.isFinite,
      checksum: isText,
      build: isFormatOne ? isText : isBuild,
      stage: isValue,
      roots: isFields,
      objects: Array.isArray,
      "tables?": (value) => !isFormatOne && Array.isArray(value),
      "orders?": listOf(listOf((value) => isText(value) || pairOf(isText, isCount)(value))),
      "weak?": listOf(isValue),
      integrity: isText,
    }),
    object: faultFinder({
      kind: isKind,
      "class?": isText,
      "fields?": isFields,
      "items?": listOf(isValue),
      "holes?": listOf(isCount),
      "bytes?": (value) => {
        const [view, text, length = 0, extra] = Array.isArray(value) ? (value as unknown[]) : [];
        return (
          isViewName(view) &&
          isBase64(text) &&
          isCount(length) &&
          extra === undefined &&
          isPossibleLength(value as SavedBytes)
        );
      },
      "prototype?": isValue,
      "order?": isCount,
      "keys?": isFields,
      "shares?": pairOf(isCount, (value) => isCount(value) && (value as number) <= SAVE_LIMITS.textBytes),
      "text?": isText,
      "code?": isCount,
      "site?": isText,
      "frozen?": isTrue,
      "sealed?": isTrue,
      "closed?": isTrue,
      "constant?": isTrue,
      "ofHook?": isTrue,
      "map?": shaped({
        layers: listOf((value) => value === null || isText(value)),
        objects: recordOf((each) => Array.isArray(each) && each.length === 4),
        "loops?": recordOf(
          shaped({
            listed: isCount,
            spawned: listOf((each) => listOf(Number.isFinite)(each) && (each as number[]).length === 3),
            "objects?": listOf((id) => isText(id) || Number.isFinite(id)),
            "byCount?": isTrue,
            "lists?": listOf(isText),
          }),
        ),
        "order?": isText,
      }),
      "bare?": isTrue,
      "spare?": isTrue,
      "held?": isFields,
      "external?": isValue,
      "externalHash?": isText,
      "origin?": (value) => origins.some((rule) => rule(value)),
      "copyOf?": isIndex,
      "start?": shaped({
        at: isCount,
        "scene?": isIndex,
        "params?": isValue,
        "given?": isFields,
        "maker?": pairOf(Number.isInteger, isCount),
        "remains?": listOf(isValue),
      }),
      "draws?": listOf(shaped({ hook: isText, stream: isIndex, fields: isFields })),
    }),
  };
}

/** The error for a file that is not as it was written. */
export function damaged(call: string, why: string, cause?: unknown): LoadError {
  return new LoadError("damaged", `${call}: the save is damaged: ${why}. Use another copy of it.`, { cause });
}

/** Throws unless every part has its documented shape and every reference leads to an object. */
export function checkShape(call: string, data: SaveData): void {
  const count = Array.isArray(data.objects) ? data.objects.length : 0;
  if (count > SAVE_LIMITS.objects) {
    throw new LoadError(
      "too-large",
      `${call}: the save has ${count} objects, over the limit of ${SAVE_LIMITS.objects}.`,
    );
  }
  const rules = rulesFor(count, data.formatVersion === 1);
  const wrong = (key: string): string => `${JSON.stringify(key.slice(0, 40))} is missing or malformed`;
  const fault = rules.header(data);
  if (fault !== undefined) throw damaged(call, `its ${wrong(fault)}`);
  const { objects, tables = [] } = data;
  /** The key that does not go with an object's kind. */
  const misfit = (
    { kind, origin, code, bytes }: SavedObject,
    lengths: readonly number[],
  ): string | undefined => {
    if (kind === "code" && !origin) return "origin";
    if (kind === "closure" && !(data.build as SavedBuild).codes?.[code ?? -1]) return "code";
    if ((kind === "bytes") !== (bytes !== undefined)) return "bytes";
    return kind === "map" && lengths.some((length) => length % 2 !== 0) ? "items" : undefined;
  };
  for (let index = 0; index < count; index++) {
    const object = objects[index]!;
    const key =
      typeof object === "number"
        ? object in tables
          ? undefined
          : "table"
        : (rules.object(object) ?? misfit(object, [object.items?.length ?? 0]));
    if (key !== undefined) throw damaged(call, `in object ${index}, ${wrong(key)}`);
  }
  rowCounts(objects, tables).forEach((rows, index) => {
    const table = tables[index]!;
    const lengthsOf = ({ items }: SavedTable) => (items ? (valuesOf(items[0], rows) as number[]) : []);
    const key = !rows ? "rows" : (rules.table(rows)(table) ?? misfit(table.shared, lengthsOf(table)));
    if (key !== undefined) throw damaged(call, `in table ${index}, ${wrong(key)}`);
  });
}

/** Throws a `LoadError` with the cause unless `data` is a whole, unedited save that this engine can read. */
export function checkSave(call: string, data: unknown): asserts data is SaveData {
  if (!isRecord(data) || data.format !== FORMAT_NAME) {
    const isEncoded = typeof data === "string" || data instanceof Uint8Array;
    const fix = isEncoded
      ? "Pass it through decodeSave first."
      : "Pass what saveGame or decodeSave returned.";
    const got = typeof data === "string" ? "a string" : describeValue(data);
    throw new LoadError("foreign", `${call}: this is not a Reprise save, got ${got}. ${fix}`);
  }
  if (typeof data.formatVersion === "number" && data.formatVersion > FORMAT_VERSION) {
    throw new LoadError(
      "newer",
      `${call}: the save is in format ${data.formatVersion}, from a newer engine; this one reads up to ${FORMAT_VERSION}. Update the game.`,
    );
  }
  const save = data as unknown as SaveData;
  checkShape(call, save);
  if (integrityOf(save) !== save.integrity)
    throw damaged(call, "it fails its integrity check, so it was edited or corrupted after it was written");
}
