import { isRecord } from "../core/internal.js";
import { fail, quote, type Place } from "./format-error.js";

/** An object as a file holds it, not yet checked. */
export type RawObject = Record<string, unknown>;

/**
 * Checked access to an object of a file. `null` counts as absent, and a field without a fallback is required.
 * Numbers and flags may be spelled as text, as XML always does and the JSON of these tools sometimes does.
 */
export class Fields {
  readonly raw: RawObject;

  constructor(
    value: unknown,
    readonly what: string,
    readonly place: Place,
  ) {
    if (!isRecord(value)) fail("invalid-value", place, `${what} must be an object, got ${quote(value)}.`);
    this.raw = value;
  }

  /** The same object, blamed under a more exact place or name. */
  at(place: Partial<Place>, what = this.what): Fields {
    return new Fields(this.raw, what, { ...this.place, ...place });
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  number(key: string, fallback?: number): number {
    const value = this.raw[key] ?? fallback;
    const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
    return typeof number === "number" && Number.isFinite(number) ? number : this.refuse(key, "a number");
  }

  /** A whole number that is not negative. */
  count(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    return Number.isInteger(value) && value >= 0 ? value : this.refuse(key, "a whole number, 0 or more");
  }

  /** A number that is not negative. Packers that scale a sheet leave fractions of a pixel. */
  length(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    return value >= 0 ? value : this.refuse(key, "a number, 0 or more");
  }

  /** A whole number above zero. */
  size(key: string, fallback?: number): number {
    const value = this.number(key, fallback);
    return Number.isInteger(value) && value > 0 ? value : this.refuse(key, "a whole number above 0");
  }

  text(key: string, fallback?: string): string {
    const value = this.raw[key] ?? fallback;
    if (typeof value === "number" || typeof value === "boolean") return String(value);
    return typeof value === "string" ? value : this.refuse(key, "text");
  }

  /** Text, or `undefined` if it is absent or empty. */
  optionalText(key: string): string | undefined {
    return this.text(key, "") || undefined;
  }

  flag(key: string, fallback: boolean): boolean {
    const value = this.raw[key] ?? fallback;
    if (value === true || value === 1 || value === "1" || value === "true") return true;
    if (value === false || value === 0 || value === "0" || value === "false") return false;
    return this.refuse(key, "true or false");
  }

  oneOf<const T extends string>(key: string, choices: readonly T[], fallback?: T): T {
    const value = this.raw[key] || fallback;
    return choices.find((choice) => choice === value) ?? this.refuse(key, `one of ${choices.join(", ")}`);
  }

  /** A list, which is empty if it is absent. */
  list(key: string): unknown[] {
    const value = this.raw[key] ?? [];
    return Array.isArray(value) ? value : this.refuse(key, "a list");
  }

  texts(key: string): string[] {
    return this.list(key).map((item) =>
      typeof item === "string" ? item : this.refuse(key, "a list of text"),
    );
  }

  /** Two numbers written as `[x, y]`. */
  pair(key: string, fallback?: Point): Point {
    if (fallback && !this.has(key)) return fallback;
    const [x, y] = this.list(key);
    return typeof x === "number" && typeof y === "number" ? { x, y } : this.refuse(key, "two numbers");
  }

  /** An object, which is empty if it is absent. */
  child(key: string): Fields {
    return new Fields(this.raw[key] ?? {}, `"${key}" in ${this.what}`, this.place);
  }

  children(key: string, what: string): Fields[] {
    return this.list(key).map((item) => new Fields(item, what, this.place));
  }

  refuse(key: string, expected: string): never {
    const got = this.has(key) ? `got ${quote(this.raw[key])}` : "but it is missing";
    fail("invalid-value", this.place, `"${key}" of ${this.what} must be ${expected}, ${got}.`);
  }
}

/** A position, with y pointing down. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle in pixels, from its top left. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** Reads `{ x, y }`. */
export function readPoint(point: Fields): Point {
  return { x: point.number("x"), y: point.number("y") };
}

/** Reads `{ x, y, w, h }`. */
export function readRect(rect: Fields): Rect {
  return { ...readPoint(rect), width: rect.length("w"), height: rect.length("h") };
}
