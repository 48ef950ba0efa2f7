// What kind of thing an object is, decided once for each class.
import { partsOf } from "../code/closures.js";
import { instancePrivates, type PrivateFields } from "../code/modules.js";
import { Vec2 } from "../math/vec2.js";
import { TRANSIENT } from "../world/flags.js";
import { lineageOf } from "./engine-classes.js";
import { externalState } from "./external-state.js";
import { fieldRulesOf, type FieldRule } from "./field-rules.js";
import { hostPrototypeOf } from "./host-classes.js";
import { markOf } from "./marks.js";

/** What an object holds apart from its fields. The kinds from `Value` on have no fields that are state. */
export enum Kind {
  Fields,
  Array,
  Map,
  Set,
  Date,
  /** A typed array, a `DataView` or an `ArrayBuffer`. */
  Bytes,
  RegExp,
  /** The variables that it captured, if the compiler saw it. */
  Function,
  /** Immutable: restored by reference, hashed and saved by value. */
  Value,
  /** A promise, a weak collection, or an object of the platform or of a library: held by reference. */
  Host,
  /** Of a class with `static transient = true`. */
  Transient,
}

/** The three classes whose code the engine runs. */
export type Role = "scene" | "entity" | "component";

/** What all objects with one prototype have in common. */
export interface ClassPlan {
  readonly prototype: object | null;
  readonly kind: Kind;
  readonly role: Role | undefined;
  /** `undefined` when every field is ordinary. */
  readonly rules: ReadonlyMap<string | symbol, FieldRule> | undefined;
  /** The `#private` fields of its class and of that class's bases, outermost base first. */
  readonly privates: readonly PrivateFields[] | undefined;
  readonly hasExternalState: boolean;
  /** What its instances lead to by their prototype: a class that a function made, or a prototype that is no class's. */
  readonly madeBy: object | undefined;
}

function plain(prototype: object | null, kind: Kind): ClassPlan {
  return {
    prototype,
    kind,
    role: undefined,
    rules: undefined,
    privates: undefined,
    hasExternalState: false,
    madeBy: undefined,
  };
}

const LITERAL = /* @__PURE__ */ plain(Object.prototype, Kind.Fields);
const BARE = /* @__PURE__ */ plain(null, Kind.Fields);
const FUNCTION = /* @__PURE__ */ plain(Function.prototype, Kind.Function);
/** For a function or a class that a module holds. Its static methods count among its fields. */
export const DECLARED_FUNCTION = /* @__PURE__ */ plain(Function.prototype, Kind.Function);
const plans = new WeakMap<object, ClassPlan>();

function kindOf(value: object, prototype: object): Kind {
  if ((prototype.constructor as { transient?: unknown } | undefined)?.transient === true)
    return Kind.Transient;
  if (value instanceof Vec2) return Kind.Value;
  // By `instanceof` too, since the first value that is asked about may be a subclass's prototype.
  const byteClasses = [ArrayBuffer, DataView, Object.getPrototypeOf(Uint8Array) as typeof Uint8Array];
  if (ArrayBuffer.isView(value) || byteClasses.some((type) => value instanceof type)) return Kind.Bytes;
  if (Array.isArray(value) || value instanceof Array) return Kind.Array;
  if (value instanceof Map) return Kind.Map;
  if (value instanceof Set) return Kind.Set;
  if (value instanceof Date) return Kind.Date;
  if (value instanceof RegExp) return Kind.RegExp;
  if (value instanceof Error) return Kind.Fields;
  const host = hostPrototypeOf(prototype);
  return host === undefined || (host === EventTarget.prototype && host !== prototype)
    ? Kind.Fields
    : Kind.Host;
}

function makePlan(value: object, prototype: object): ClassPlan {
  const type = prototype.constructor as { _role?: Role } | undefined;
  const rules: Map<string | symbol, FieldRule> = fieldRulesOf(type);
  // A stack trace differs from one platform to the next, and Node keeps an event target's listeners in symbols.
  const unseen = value instanceof EventTarget ? Reflect.ownKeys(new AbortController().signal) : [];
  for (const key of value instanceof Error ? ["stack"] : unseen) rules.set(key, "transient");
  const isOfClass = typeof type === "function" && (type as { prototype: unknown }).prototype === prototype;
  const privates = lineageOf(type)
    .reverse()
    .flatMap((each) => instancePrivates.get(each) ?? []);
  return {
    prototype,
    kind: kindOf(value, prototype),
    role: type?._role,
    rules: rules.size > 0 ? rules : undefined,
    privates: privates.length > 0 ? privates : undefined,
    hasExternalState: externalState in prototype,
    madeBy: !isOfClass ? prototype : partsOf(type!) && type,
  };
}

/** The plan for an object's class. Never pass it a proxy that has a mark: ask `markOf` first. */
export function planOf(value: object): ClassPlan {
  if (typeof value === "function") return FUNCTION;
  const prototype = Object.getPrototypeOf(value) as object | null;
  if (prototype === Object.prototype) return LITERAL;
  if (prototype === null) return BARE;
  let plan = plans.get(prototype);
  if (plan === undefined) plans.set(prototype, (plan = makePlan(value, prototype)));
  return plan;
}

/** The plan for a class or a prototype that a module holds. {@link planOf} takes a prototype for an instance of its base. */
export function planOfClassPart(part: object): ClassPlan {
  return typeof part === "function"
    ? DECLARED_FUNCTION
    : plain(Object.getPrototypeOf(part) as object | null, Kind.Fields);
}

/** Whether a value is a scene, an entity or a component, and which. Safe on any value. */
export function roleOf(value: unknown): Role | undefined {
  return typeof value === "object" && value !== null && markOf(value)?.kind !== "lazy"
    ? planOf(value).role
    : undefined;
}

/** Whether a value is transient in any of the ways that it can be. Safe on any value. */
export function isTransientValue(value: unknown): boolean {
  if (Object(value) !== value) return false;
  const mark = markOf(value as object);
  if (mark) return mark.kind === "transient";
  const { kind, role } = planOf(value as object);
  // A component may be transient by the entity that it is on, which leaves no mark.
  return (
    kind === Kind.Transient || (role === "component" && !!((value as { _state: number })._state & TRANSIENT))
  );
}
