import { isPlainObject, describeValue, isRecord } from "../../core/internal.js";
import { callable, copyData, finite, nonNegative, oneOf, point } from "../renderer/internal.js";

/** Throws unless `value`, which is never `undefined`, suits the prop. `field` names the call too. */
export type Check = (field: string, value: never) => unknown;

/** The check of each prop that an element has. */
export type Checks = Readonly<Record<string, Check>>;

export function refuse(field: string, wanted: string, value: unknown): never {
  throw new TypeError(`${field} must be ${wanted}, got ${describeValue(value)}.`);
}

export const flag: Check = (field, value: unknown) =>
  typeof value === "boolean" || refuse(field, "true or false", value);

export const text: Check = (field, value: unknown) =>
  typeof value === "string" || refuse(field, "a string", value);

export const wording: Check = (field, value: unknown) =>
  typeof value === "string" || typeof value === "number" || refuse(field, "a string or a number", value);

export const handler: Check = callable;

export const numberOrPoint: Check = (field, value: number | { x: number; y: number }) =>
  typeof value === "number" ? finite(field, value) : point(field, value);

export const choice =
  (...choices: string[]): Check =>
  (field, value: string) =>
    oneOf(field, value, choices);

export const orNull =
  (check: Check): Check =>
  (field, value) =>
    value === null || check(field, value);

/** An object whose fields pass their checks. Those in `required` must be there. */
export const shape =
  (checks: Checks, ...required: string[]): Check =>
  (field, value: Record<string, never>) => {
    if (!isRecord(value)) refuse(field, `an object with ${Object.keys(checks).join(", ")}`, value);
    for (const [name, check] of Object.entries(checks))
      if (value[name] !== undefined || required.includes(name)) check(`${field}.${name}`, value[name]!);
  };

export const listOf =
  (check: Check): Check =>
  (field, value: unknown) =>
    Array.isArray(value)
      ? value.forEach((item, i) => check(`${field}[${i}]`, item as never))
      : refuse(field, "an array", value);

/** One value for all four sides, or `{ top, right, bottom, left }`. */
export const sides =
  (check: Check): Check =>
  (field, value) =>
    (typeof value === "object" ? shape({ top: check, right: check, bottom: check, left: check }) : check)(
      field,
      value,
    );

const lengthLike =
  (pixels: Check, pattern: RegExp): Check =>
  (field, value: unknown) =>
    typeof value === "number"
      ? pixels(field, value as never)
      : (typeof value === "string" && pattern.test(value)) ||
        refuse(field, 'a number of pixels or a percentage such as "50%"', value);

export const extent = lengthLike(nonNegative, /^(\d*\.)?\d+%$/);
export const extentOrAuto = lengthLike(nonNegative, /^((\d*\.)?\d+%|auto)$/);
export const distance = lengthLike(finite, /^-?(\d*\.)?\d+%$/);

/** Checks the props that `checks` knows, and returns a copy of them that the caller's later edits cannot reach. */
export function readProps<P extends object>(call: string, props: P, checks: Checks): P {
  if (typeof props !== "object" || props === null) refuse(`${call}: props`, "an object", props);
  const copy: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(props)) {
    if (!Object.hasOwn(checks, name)) continue;
    if (value !== undefined) checks[name]!(`${call}: ${name}`, value as never);
    copy[name] = copyData(`${call}: ${name}`, value);
  }
  return copy as P;
}

/** Compares plain objects and arrays by content, and anything else by identity. */
export function sameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => sameData(item, b[i]));
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => sameData(a[key], b[key]));
}
