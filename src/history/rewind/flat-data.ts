import { isPlainObject } from "../../core/internal.js";

/** A value in a {@link FlatData} table: itself, or `["row", index]`, `["given", index]` or `["odd", name]`. */
export type FlatCell = null | boolean | number | string | [kind: string, which: number | string];

/** Plain objects, arrays and maps as JSON-safe rows, each after the rows that it refers to. The root is the last. */
export type FlatData = [kind: string, ...cells: FlatCell[]][];

const ODD_VALUES = new Map<string, unknown>([
  ["undefined", undefined],
  ["NaN", NaN],
  ["Infinity", Infinity],
  ["-Infinity", -Infinity],
  ["-0", -0],
]);

/** Keeps which objects are shared, as the checksum does. Those in `given` are only referred to. No cycles. */
export function flatten(root: unknown, given: readonly unknown[]): FlatData {
  const rows: FlatData = [];
  const places = new Map<object, number>();
  const cellOf = (value: unknown): FlatCell => {
    for (const [name, odd] of ODD_VALUES) if (Object.is(value, odd)) return ["odd", name];
    if (typeof value !== "object" || value === null) return value as FlatCell;
    const kind = Array.isArray(value) ? "array" : value instanceof Map ? "map" : "object";
    if (kind === "object" && !isPlainObject(value)) return ["given", given.indexOf(value)];
    if (!places.has(value)) {
      const pairs = (): unknown[] => (value instanceof Map ? [...value] : Object.entries(value)).flat();
      const cells = (Array.isArray(value) ? value : pairs()).map(cellOf);
      places.set(value, rows.push([kind, ...cells]) - 1);
    }
    return ["row", places.get(value)!];
  };
  cellOf(root);
  return rows;
}

/** The inverse of {@link flatten}. What a damaged table refers to in vain is `undefined`. */
export function unflatten(rows: FlatData, given: readonly unknown[]): unknown {
  const made: unknown[] = [];
  const valueOf = (cell: FlatCell): unknown => {
    if (!Array.isArray(cell)) return cell;
    const [kind, which] = cell;
    return kind === "odd" ? ODD_VALUES.get(String(which)) : (kind === "row" ? made : given)[Number(which)];
  };
  for (const [kind, ...cells] of rows) {
    const values = cells.map(valueOf);
    const pairs = values.flatMap((key, i): [unknown, unknown][] =>
      i % 2 === 0 ? [[key, values[i + 1]]] : [],
    );
    if (kind === "array") made.push(values);
    else
      made.push(
        kind === "map"
          ? new Map(pairs)
          : Object.fromEntries(pairs.map(([key, value]) => [typeof key === "string" ? key : "", value])),
      );
  }
  return made.at(-1);
}
