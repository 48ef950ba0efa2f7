/** A value as an error message shows it. Never throws. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `function ${value.name || "(anonymous)"}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.length === 0 ? "an empty array" : "an array";
  const type = (Object.getPrototypeOf(value) as object | null)?.constructor?.name;
  return type && type !== "Object" ? `an instance of ${type}` : "an object";
}

/** The message of whatever was thrown. Never throws. */
export function messageOf(error: unknown): string {
  try {
    return error instanceof Error ? error.message : String(error);
  } catch {
    return describeValue(error);
  }
}

/** Whether a value is an object with named fields, as JSON has them. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a value is an object literal, from any realm, or has no prototype. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function mustBe(call: string, name: string, rule: string, value: unknown, fix?: string): string {
  return `${call}: ${name} must be ${rule}, got ${describeValue(value)}.${fix ? ` ${fix}` : ""}`;
}

function refuse(call: string, name: string, rule: string, value: unknown, fix?: string): never {
  const message = mustBe(call, name, rule, value, fix);
  throw typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

/** Throws the `TypeError` for a bad argument. */
export function refuseArgument(
  call: string,
  name: string,
  rule: string,
  value: unknown,
  fix?: string,
): never {
  throw new TypeError(mustBe(call, name, rule, value, fix));
}

/** Throws unless `value` is a finite number. */
export function requireFinite(call: string, name: string, value: number, fix?: string): void {
  if (!Number.isFinite(value)) refuse(call, name, "a finite number", value, fix);
}

/** Throws unless `value` is finite and above 0. */
export function requirePositive(call: string, name: string, value: number, fix?: string): void {
  if (!(Number.isFinite(value) && value > 0)) refuse(call, name, "a finite number above 0", value, fix);
}

/** Throws unless `value` is finite and at least 0. */
export function requireNonNegative(call: string, name: string, value: number, fix?: string): void {
  if (!(Number.isFinite(value) && value >= 0)) refuse(call, name, "a finite number >= 0", value, fix);
}

/** Throws unless `value` is a whole number of at least `min`. */
export function requireInteger(call: string, name: string, value: number, min: number, fix?: string): void {
  if (!(Number.isInteger(value) && value >= min)) refuse(call, name, `an integer >= ${min}`, value, fix);
}

/** Throws unless `value` is a function. */
export function requireFunction(call: string, name: string, value: unknown, fix?: string): void {
  if (typeof value !== "function") refuse(call, name, "a function", value, fix);
}

/** Throws unless `value` is a string with something in it. */
export function requireName(call: string, name: string, value: unknown, fix?: string): void {
  if (typeof value !== "string" || value === "") refuse(call, name, "a non-empty string", value, fix);
}

/** Throws unless `value` is an object other than an array. An `example` is shown in the message. */
export function requireObject(call: string, name: string, value: unknown, example?: string): void {
  if (!isRecord(value))
    refuseArgument(call, name, example ? `an object such as ${example}` : "an object", value);
}

/** Throws unless `value` is an array. */
export function requireArray(call: string, name: string, value: unknown): void {
  if (!Array.isArray(value)) refuseArgument(call, name, "an array", value);
}

/** Throws unless `value` is one of `choices`. */
export function requireOneOf(call: string, name: string, value: unknown, choices: readonly string[]): void {
  if (!choices.includes(value as string))
    refuseArgument(call, name, `one of ${choices.map(describeValue).join(", ")}`, value);
}
