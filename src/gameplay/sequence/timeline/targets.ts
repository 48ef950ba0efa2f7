import {
  Color,
  Component,
  Transform,
  type ComponentClass,
  type Entity,
  type EntityHandle,
} from "../../../core/index.js";
import { requireOneOf } from "../../../core/internal.js";
import { checkName, refuse } from "../checks.js";

/** The names of a component's numeric fields. A `Transform` offers its local position, rotation and scale. */
export type NumericField<C> =
  | (C extends Transform ? "x" | "y" | "scaleX" | "scaleY" : never)
  | Exclude<{ [K in keyof C]-?: C[K] extends number ? K : never }[keyof C] & string, keyof Component>;

/** The fields of the animated entity that a timeline operation writes. It holds no state, so share it. */
export interface Target {
  /** A built-in's name, or the component's name and the fields, joined by dots. */
  readonly id: string;
  /** The name of the component's class. */
  readonly componentName: string;
  /** The component's class. */
  readonly component: ComponentClass;
  /** One to four fields, in the order of the destinations. */
  readonly fields: readonly string[];
  /** `"angle"` turns the short way round. */
  readonly mode: "linear" | "angle";
}

/** Where a tracking operation reads its destination. */
export interface TrackSource {
  /** How the source entity is found. */
  readonly kind: "own" | "key" | "related" | "tracking";
  /** The scene key, for the kind `"key"`. */
  readonly key?: string;
  /** The name of the relationship's class, for the kind `"related"`. */
  readonly relationshipName?: string;
  /** The relationship's class, for the kind `"related"`. */
  readonly relationship?: ComponentClass;
  /** The name of the class that is read. */
  readonly componentName: string;
  /** The class that is read. */
  readonly component: ComponentClass;
  /** The fields that are read, in the order of the target's. */
  readonly fields: readonly string[];
}

/** A component that points at another entity. */
export type Relationship = Component & { readonly target?: Entity | EntityHandle | null };

/** A target that needs no constructor. `color.*` adds a white `Color` to an entity that has none. */
export type TargetName =
  | "transform.x"
  | "transform.y"
  | "transform.xy"
  | "transform.rotation"
  | "transform.rotationShortest"
  | "transform.scaleX"
  | "transform.scaleY"
  | "transform.scaleXY"
  | "color.a"
  | "color.rgba";

const BUILT_IN_FIELDS: Readonly<Record<TargetName, readonly string[]>> = {
  "transform.x": ["x"],
  "transform.y": ["y"],
  "transform.xy": ["x", "y"],
  "transform.rotation": ["rotation"],
  "transform.rotationShortest": ["rotation"],
  "transform.scaleX": ["scaleX"],
  "transform.scaleY": ["scaleY"],
  "transform.scaleXY": ["scaleX", "scaleY"],
  "color.a": ["a"],
  "color.rgba": ["r", "g", "b", "a"],
};

export function checkClass(where: string, what: string, value: unknown): void {
  if (typeof value !== "function" || !(value.prototype instanceof Component)) {
    refuse(where, what, "a class that extends Component", value);
  }
}

function checkFields(where: string, component: unknown, fields: readonly string[]): void {
  checkClass(where, "component", component);
  if (!Array.isArray(fields) || fields.length < 1 || fields.length > 4) {
    refuse(where, "fields", "an array of one to four names", fields);
  }
  for (const field of fields) checkName(where, "a field", field);
}

/** Checks a target, and looks up one that is given by name. */
export function toTarget(where: string, target: TargetName | Target): Target {
  if (typeof target === "object" && target !== null) {
    checkFields(where, target.component, target.fields);
    return target;
  }
  requireOneOf(where, "target", target, Object.keys(BUILT_IN_FIELDS));
  const isColor = target.startsWith("color.");
  return {
    id: target,
    componentName: isColor ? "Color" : "Transform",
    component: isColor ? Color : Transform,
    fields: BUILT_IN_FIELDS[target],
    mode: target === "transform.rotationShortest" ? "angle" : "linear",
  };
}

function makeTarget(
  where: string,
  component: ComponentClass,
  fields: string[],
  mode: Target["mode"],
): Target {
  checkFields(where, component, fields);
  const componentName = component.name;
  return Object.freeze({ id: [componentName, ...fields].join("."), componentName, component, fields, mode });
}

/** Moves one numeric field of a component. */
export function targetField<C extends Component>(
  component: ComponentClass<C>,
  field: NumericField<C>,
): Target {
  return makeTarget("sequence.targetField", component, [field], "linear");
}

/** Moves two numeric fields of a component at once. */
export function targetField2<C extends Component>(
  component: ComponentClass<C>,
  first: NumericField<C>,
  second: NumericField<C>,
): Target {
  return makeTarget("sequence.targetField2", component, [first, second], "linear");
}

/** Turns a field in radians the short way round. It may land whole turns away from the number given. */
export function targetAngle<C extends Component>(
  component: ComponentClass<C>,
  field: NumericField<C>,
): Target {
  return makeTarget("sequence.targetAngle", component, [field], "angle");
}

export function checkSource(where: string, source: TrackSource): void {
  if (!["own", "key", "related", "tracking"].includes(source?.kind)) {
    refuse(where, "from", "a source", source, "Build one with sequence.sourceKey or its like.");
  }
  if (source.kind === "key") checkName(where, "key", source.key);
  if (source.kind === "related") checkClass(where, "relationship", source.relationship);
  checkFields(where, source.component, source.fields);
}

function makeSource(where: string, parts: Omit<TrackSource, "componentName">): TrackSource {
  const source = { ...parts, componentName: parts.component?.name };
  checkSource(where, source);
  return Object.freeze(source);
}

/** Reads the destination from the animated entity. */
export function sourceOwn<C extends Component>(
  component: ComponentClass<C>,
  fields: readonly NumericField<C>[],
): TrackSource {
  return makeSource("sequence.sourceOwn", { kind: "own", component, fields });
}

/** Reads the destination from whichever live entity holds a scene key on that tick. */
export function sourceKey<C extends Component>(
  key: string,
  component: ComponentClass<C>,
  fields: readonly NumericField<C>[],
): TrackSource {
  return makeSource("sequence.sourceKey", { kind: "key", key, component, fields });
}

/** Reads the destination from the `target` of the animated entity's `relationship` component. */
export function sourceRelated<C extends Component>(
  relationship: ComponentClass<Relationship>,
  component: ComponentClass<C>,
  fields: readonly NumericField<C>[],
): TrackSource {
  const related = { relationship, relationshipName: relationship?.name };
  return makeSource("sequence.sourceRelated", { kind: "related", ...related, component, fields });
}

/** Reads the destination from the entity that the animated entity's `TrackingTarget` names. */
export function sourceTracking<C extends Component>(
  component: ComponentClass<C>,
  fields: readonly NumericField<C>[],
): TrackSource {
  return makeSource("sequence.sourceTracking", { kind: "tracking", component, fields });
}
