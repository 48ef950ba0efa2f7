import { Vec2 } from "../../../core/index.js";
import { Hasher } from "../../rewind/internal.js";
import type { SavedValue } from "./save-data.js";
import { finish, type Steps } from "./steps.js";

/** A value with no identity, as a file holds it; `undefined` for any other. Never pass it a lazy proxy. */
export function writePrimitive(value: unknown): SavedValue | undefined {
  switch (typeof value) {
    case "number":
      if (Object.is(value, -0)) return ["number", "-0"];
      return Number.isFinite(value) ? value : ["number", String(value) as "NaN"];
    case "string":
    case "boolean":
      return value;
    case "undefined":
      return ["undefined"];
    case "bigint":
      return ["bigint", String(value)];
    case "symbol": {
      const key = Symbol.keyFor(value);
      return key === undefined ? undefined : ["symbol", key];
    }
  }
  if (value instanceof Vec2) return ["vec2", writePrimitive(value.x)!, writePrimitive(value.y)!];
  return value === null ? null : undefined;
}

/** Whether a value with no identity is the one that a file holds. */
export function isSavedAs(value: unknown, saved: SavedValue): boolean {
  return JSON.stringify(writePrimitive(value)) === JSON.stringify(saved);
}

/** The number of the object that a value refers to, or -1. */
export function referenceIn(value: SavedValue | undefined): number {
  return Array.isArray(value) && typeof value[0] === "number" ? value[0] : -1;
}

/** The reverse of {@link writePrimitive}. */
export function readPrimitive(value: SavedValue): unknown {
  if (!Array.isArray(value)) return value;
  switch (value[0]) {
    case "number":
      return Number(value[1]);
    case "bigint":
      return BigInt(value[1]);
    case "symbol":
      return Symbol.for(value[1]);
    case "vec2":
      return new Vec2(readPrimitive(value[1]) as number, readPrimitive(value[2]) as number);
  }
  return undefined;
}

/** Defines a field, since assigning `__proto__` would set the prototype. */
export function setField(target: object, key: string, value: unknown): void {
  if (key === "__proto__")
    Reflect.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  else (target as Record<string, unknown>)[key] = value;
}

/** Sixteen hexadecimal digits. It detects accidents and casual edits; it is no defence against a forger. */
export function hashText(text: string): string {
  const hasher = new Hasher();
  hasher.string(text);
  return hasher.digest();
}

/** A multiple of three, so that the base64 of the chunks can be joined. */
const CHUNK = 3 * 0x1000;

export function* base64Steps(bytes: Uint8Array): Steps<string> {
  const parts: string[] = [];
  for (let at = 0; at < bytes.length; at += CHUNK)
    yield void parts.push(
      btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHUNK)) as string),
    );
  return parts.join("");
}

export const toBase64 = (bytes: Uint8Array): string => finish(base64Steps(bytes));

/** How many bytes some base64 stands for. */
export const base64Length = (text: string): number =>
  Math.floor(((text.length - (text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0)) * 3) / 4);

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const VIEWS =
  "Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array DataView ArrayBuffer";

/** Whether this is the name of a typed array, `DataView` or `ArrayBuffer`. */
export function isViewName(name: unknown): boolean {
  return VIEWS.split(" ").includes(name as string);
}

/** The name of a buffer's or a view's built-in class. */
export function viewNameOf(value: object): string {
  return (value as Uint8Array)[Symbol.toStringTag];
}

/** Builds a buffer or a view from its name, which {@link isViewName} has passed. */
export function makeView(name: string, { buffer, byteOffset, length }: Uint8Array<ArrayBuffer>): object {
  if (name === "ArrayBuffer") return buffer;
  const type = (globalThis as unknown as Record<string, typeof Uint8Array>)[name]!;
  return new type(buffer, byteOffset, length / (type.BYTES_PER_ELEMENT ?? 1));
}
