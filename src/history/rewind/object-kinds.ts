// Decides once per class how its instances are captured, so that checkpoint, checksum and save agree.
import { externalState, Vec2 } from "../../core/index.js";
import { fieldRulesOf, type FieldRule, TRANSIENT } from "../../core/internal.js";

/** How an object's contents are reached. */
export enum Kind {
  /** Own enumerable fields. */
  Fields,
  Array,
  Map,
  Set,
  Date,
  /** A typed array, a `DataView` or an `ArrayBuffer`. */
  Bytes,
  /** Immutable: restored by reference, hashed and saved by value. */
  Value,
  /** A promise, a weak collection, or an object of the platform, Pixi or Rapier: held by reference. */
  Host,
  /** Of a class with `static transient = true`. */
  Transient,
}

/** What all objects with one prototype have in common. */
export interface ClassPlan {
  readonly kind: Kind;
  /** `undefined` when every field is ordinary. */
  readonly rules: ReadonlyMap<string, FieldRule> | undefined;
  /** A subclass of `Array`, `Map`, `Set` or `Date`, whose instances may have fields as well. */
  readonly hasFields: boolean;
  readonly hasExternalState: boolean;
}

const plans = new WeakMap<object, ClassPlan>();
const BARE: ClassPlan = { kind: Kind.Fields, rules: undefined, hasFields: true, hasExternalState: false };
const COLLECTIONS = [Array, Map, Set, Date] as const;
const COLLECTION_KINDS = [Kind.Array, Kind.Map, Kind.Set, Kind.Date];

function isNativeClass(type: unknown): boolean {
  return (
    typeof type === "function" &&
    type !== Object &&
    /\{\s*\[native code\]\s*\}\s*$/.test(Function.prototype.toString.call(type))
  );
}

// Libraries are recognised by their shape, since importing them here would load them into every game.
function isLibraryObject(value: object): boolean {
  const has = (...names: string[]): boolean => names.every((name) => name in value);
  const isEmitter = has("_events", "_eventsCount");
  const isPixi =
    (isEmitter && (has("uid") || has("destroy"))) ||
    has("_observer", "_x", "_y") ||
    has("renderPipeId") ||
    has("_head", "deltaMS") ||
    has("stage", "renderer", "render");
  const isRapier =
    has("__wbg_ptr") ||
    has("raw", "free") ||
    has("rawSet", "handle") ||
    has("colliderSet", "handle") ||
    has("narrowPhase", "broadPhase");
  return isPixi || isRapier;
}

function kindOf(value: object, prototype: object): Kind {
  if ((prototype.constructor as { transient?: unknown } | undefined)?.transient === true)
    return Kind.Transient;
  if (value instanceof Vec2) return Kind.Value;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return Kind.Bytes;
  if (Array.isArray(value)) return Kind.Array;
  const collection = COLLECTIONS.findIndex((type) => value instanceof type);
  if (collection >= 0) return COLLECTION_KINDS[collection]!;
  if (Object.getPrototypeOf(prototype) === null) return Kind.Fields;
  // Node writes some of its platform classes in JavaScript, so they do not look native.
  if (value instanceof EventTarget || value instanceof URL || value instanceof AbortController)
    return Kind.Host;
  for (let at: object | null = prototype; at !== null; at = Object.getPrototypeOf(at) as object | null) {
    if (Object.hasOwn(at, "constructor") && isNativeClass(at.constructor)) return Kind.Host;
  }
  // Generators and iterators have a tag, but no constructor that is a function.
  if (Symbol.toStringTag in value && "next" in value) return Kind.Host;
  return !("_wiring" in value) && isLibraryObject(value) ? Kind.Host : Kind.Fields;
}

/** The plan for an object's class. Never pass it a lazy proxy: ask `markOf` first. */
export function planOf(value: object): ClassPlan {
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === null || prototype === Object.prototype) return BARE;
  let plan = plans.get(prototype);
  if (plan === undefined) {
    const kind = kindOf(value, prototype);
    const rules = fieldRulesOf(prototype.constructor);
    const isSubclass = COLLECTION_KINDS.includes(kind) && !isNativeClass(prototype.constructor);
    plan = {
      kind,
      rules: rules.size > 0 ? rules : undefined,
      hasFields: kind === Kind.Fields || isSubclass,
      hasExternalState: externalState in prototype,
    };
    plans.set(prototype, plan);
  }
  return plan;
}

/** Whether a component is transient by the entity that it is on, which leaves no mark of its own. */
export function isTransientComponent(value: object): boolean {
  const { _state, entity } = value as { _state?: unknown; entity?: unknown };
  return (
    typeof _state === "number" && entity !== undefined && "_wiring" in value && (_state & TRANSIENT) !== 0
  );
}

/** The bytes of a typed array, a `DataView` or an `ArrayBuffer`, not copied. */
export function bytesOf(value: object): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}

/** Whether a field is an index of an array, and so is not one of its named fields. */
export function isElementKey(value: object, key: string): boolean {
  return Array.isArray(value) && String(Number(key) >>> 0) === key;
}
