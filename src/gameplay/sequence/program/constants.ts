import { Component, Vec2 } from "../../../core/index.js";
import { describeValue, constantNamed, isPlainData, markOf } from "../../../core/internal.js";

/** Enough for the deepest timeline. */
const MAX_DATA_DEPTH = 256;

/** A frozen copy of the plain data in a value. Anything else in it is kept by reference. */
export function frozenCopy(where: string, value: unknown, depth = 0): unknown {
  if (!isPlainData(value)) return value;
  if (depth > MAX_DATA_DEPTH) {
    throw new RangeError(
      `${where}: an argument nests more than ${MAX_DATA_DEPTH} deep. Does it contain itself?`,
    );
  }
  const copy = (item: unknown) => frozenCopy(where, item, depth + 1);
  return Object.freeze(
    Array.isArray(value)
      ? Array.from(value, copy)
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)])),
  );
}

/**
 * A constant as a save file carries it. A primitive stands for itself, and so does a component class, which
 * the save knows by its key in `types`. All else is an array that begins with its kind.
 */
export function encode(value: unknown): unknown {
  if (typeof value === "symbol") return ["foreign", "a symbol"];
  if (Object(value) !== value) return value;
  const mark = markOf(value as object);
  if (mark?.kind === "constant" && mark.name !== undefined) return ["named", mark.name];
  if (mark) return ["foreign", "an object"];
  if (value instanceof Vec2) return ["vec2", value.x, value.y];
  if (typeof value === "function" && value.prototype instanceof Component) return value;
  if (!isPlainData(value))
    return ["foreign", typeof value === "function" ? "a function" : "a class instance"];
  if (Array.isArray(value)) return ["array", ...value.map(encode)];
  return ["object", ...Object.entries(value).map(([key, item]) => [key, encode(item)])];
}

/** The reverse of {@link encode}. It throws for a value that only its own definition can supply. */
export function decode(encoded: unknown): unknown {
  if (!Array.isArray(encoded)) return encoded;
  const [kind, ...parts] = encoded as unknown[];
  if (kind === "vec2") return new Vec2(parts[0] as number, parts[1] as number);
  if (kind === "array") return Object.freeze(parts.map(decode));
  if (kind === "object") {
    const entries = (parts as [string, unknown][]).map(([key, item]) => [key, decode(item)]);
    return Object.freeze(Object.fromEntries(entries));
  }
  const found = kind === "named" && constantNamed(parts[0] as string);
  if (found) return found;
  throw new Error(
    kind === "named" ? `the constant ${describeValue(parts[0])} is gone` : `it holds ${String(parts[0])}`,
  );
}

/** Text that is equal for equal content, whatever the order of keys and the names of classes. */
function canonical(encoded: unknown): string {
  if (typeof encoded === "function") return "class";
  if (typeof encoded === "string") return JSON.stringify(encoded);
  if (typeof encoded === "bigint") return `${encoded}n`;
  if (!Array.isArray(encoded)) return Object.is(encoded, -0) ? "-0" : String(encoded);
  const parts = encoded.slice(1).map((part) => {
    const entry = part as [string, unknown];
    return encoded[0] === "object" ? `${JSON.stringify(entry[0])}:${canonical(entry[1])}` : canonical(part);
  });
  return `${String(encoded[0])}(${(encoded[0] === "object" ? parts.sort() : parts).join()})`;
}

/** A 64-bit hash of an encoded value. Save files carry it, so it never changes. */
export function fingerprint(encoded: unknown): string {
  const text = canonical(encoded);
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(((high << 5) | (high >>> 27)) ^ low, 0x9e3779b1);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
