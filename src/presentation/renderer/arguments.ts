import { describeValue, isPlainObject } from "../../core/internal.js";

function refuse(field: string, wanted: string, value: unknown): never {
  throw new RangeError(`${field} must be ${wanted}, got ${describeValue(value)}.`);
}

// Each check returns its value. `field` names the call too: "SpriteComponent: alpha".

export function finite(field: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(field, "a finite number", value);
}

export function positive(field: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : refuse(field, "a finite number above 0", value);
}

export function nonNegative(field: string, value: number): number {
  return Number.isFinite(value) && value >= 0 ? value : refuse(field, "a finite number, 0 or more", value);
}

export function fraction(field: string, value: number): number {
  return Number.isFinite(value) && value >= 0 && value <= 1 ? value : refuse(field, "from 0 to 1", value);
}

export function whole(field: string, value: number, min: number, max = Infinity): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return refuse(
    field,
    `a whole number${max === Infinity ? `, ${min} or more` : ` from ${min} to ${max}`}`,
    value,
  );
}

export function oneOf<const T extends string>(field: string, value: T, choices: readonly T[]): T {
  return choices.includes(value)
    ? value
    : refuse(field, `one of ${choices.map(describeValue).join(", ")}`, value);
}

export function nonEmpty(field: string, value: string): string {
  return typeof value === "string" && value !== "" ? value : refuse(field, "a non-empty string", value);
}

export function callable<T>(field: string, value: T): T {
  return typeof value === "function" ? value : refuse(field, "a function", value);
}

/** Copies a point. */
export function point(
  field: string,
  value: { readonly x: number; readonly y: number },
): { x: number; y: number } {
  if (typeof value !== "object" || value === null) refuse(field, "a point { x, y }", value);
  return { x: finite(`${field}.x`, value.x), y: finite(`${field}.y`, value.y) };
}

/** A colour: `0xff8800`, `"#ff8800"` or `"#f80"`. */
export type ColorValue = number | string;

/** Turns a colour into `0xRRGGBB`. */
export function rgb(field: string, value: ColorValue): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= 0xffffff) return value;
  const digits = typeof value === "string" ? /^#([\da-f]{3}|[\da-f]{6})$/i.exec(value)?.[1] : undefined;
  if (digits === undefined) refuse(field, 'a colour such as 0xff8800 or "#ff8800"', value);
  return parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16);
}

/** An axis-aligned rectangle. */
export interface Rect {
  /** The left edge. */
  readonly x: number;
  /** The top edge. */
  readonly y: number;
  /** From the left edge to the right. */
  readonly width: number;
  /** From the top edge to the bottom. */
  readonly height: number;
}

/** Copies a rectangle that has an area. */
export function rectangle(field: string, value: Rect): Rect {
  return {
    ...point(field, value),
    width: positive(`${field}.width`, value.width),
    height: positive(`${field}.height`, value.height),
  };
}

/** Copies plain objects and arrays deeply, so that the caller's later edits change nothing here. */
export function copyData<T>(field: string, value: T): T {
  if (typeof value === "number") return finite(field, value) as T;
  if (Array.isArray(value)) return value.map((item, i) => copyData(`${field}[${i}]`, item)) as T;
  if (!isPlainObject(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, copyData(`${field}.${key}`, item)]);
  return Object.fromEntries(entries) as T;
}
