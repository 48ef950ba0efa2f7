import { Component, Entity, Scene, Transform, Vec2 } from "../../../core/index.js";
import {
  excludedNames,
  fieldsOf as stateOf,
  setFields,
  engineClassName,
  isTransientValue,
  Kind,
  markOf,
  planOf,
  type AnyClass,
} from "../../../core/internal.js";
import { RigidBodyComponent } from "../../../gameplay/physics/index.js";
import { dataFields } from "./preview.js";

/** One named value of an object, as the panel lists it. */
export interface Field {
  readonly name: string;
  readonly value: unknown;
  /** Absent when it cannot be edited. */
  readonly write?: ((value: unknown) => void) | undefined;
}

type Holder = Record<string, unknown>;

const MOST_MEMBERS = 100;
const BASES: unknown[] = [Object.prototype, Component.prototype, Entity.prototype, Scene.prototype];
const NEVER_SHOWN = ["entity", "id", "name", "key"];

const isFixed = (value: object): boolean => Object.isFrozen(value) || markOf(value)?.kind === "constant";
const isLazy = (value: unknown): boolean =>
  Object(value) === value && markOf(value as object)?.kind === "lazy";
const setter = (holder: object, name: string) => (value: unknown) => {
  // A symbol's or a private field's name is not its key.
  const fields = name in holder ? [] : stateOf(holder);
  if (!fields.some(({ key }) => String(key) === name)) (holder as Holder)[name] = value;
  else
    setFields(
      holder,
      fields.map((field) => (String(field.key) === name ? { ...field, value } : field)),
    );
};

/** Whether a value has members worth listing beneath it. */
export function canOpen(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const kind = markOf(value)?.kind;
  if (kind === "lazy" || kind === "service") return false;
  if (value instanceof Entity || value instanceof Component || value instanceof Scene) return false;
  return [Kind.Fields, Kind.Array, Kind.Map, Kind.Set].includes(planOf(value).kind);
}

/**
 * The engine's getters only read. A game's may not, so one is shown only when a `_field` of its name is
 * there to read in its place.
 */
function accessorsOf(holder: object): Field[] {
  const fields: Field[] = [];
  const own = new Map(dataFields(holder));
  for (let at = Object.getPrototypeOf(holder); at && !BASES.includes(at); at = Object.getPrototypeOf(at)) {
    const isSafe = isTransientValue(holder) || engineClassName(at.constructor as AnyClass) !== undefined;
    for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if (!get || name.startsWith("_") || !(isSafe || own.has(`_${name}`))) continue;
      try {
        const value: unknown = isSafe ? get.call(holder) : own.get(`_${name}`);
        fields.push({ name, value, write: set && setter(holder, name) });
      } catch {
        // A getter that needs a renderer or a body, where there is none, has nothing to show.
      }
    }
  }
  return fields;
}

/** A body owns its entity's pose, and would undo a write to the transform on the next step. */
function bodyFields(holder: object): Field[] {
  if (!(holder instanceof Transform || holder instanceof RigidBodyComponent)) return [];
  const body = holder.entity.tryGet(RigidBodyComponent);
  if (!body?.effectiveEnabled) return [];
  const move = (to: unknown): void => body.setPosition((to as Vec2).x, (to as Vec2).y);
  const pose: Field[] = [
    { name: "position", value: body.position, write: move },
    { name: "rotation", value: body.rotation, write: (to) => body.setRotation(to as number) },
  ];
  if (holder instanceof Transform) return pose;
  return [
    ...pose,
    { name: "velocity", value: body.getVelocity(), write: (to) => body.setVelocity(to as Vec2) },
    { name: "gravityScale", value: body.gravityScale, write: (to) => body.setGravityScale(to as number) },
  ];
}

function baseFields(holder: object): Field[] {
  if (holder instanceof Component)
    return [{ name: "enabled", value: holder.enabled, write: setter(holder, "enabled") }];
  if (!(holder instanceof Entity)) return [];
  return [
    { name: "active", value: holder.activeSelf, write: (on) => holder.setActive(on as boolean) },
    { name: "timeScale", value: holder.timeScale, write: setter(holder, "timeScale") },
  ];
}

/** Members that repeat another in a different form. */
function repeats(holder: object): string[] {
  if (holder instanceof Transform)
    return holder.entity.parent ? [] : ["worldPosition", "worldRotation", "worldScale"];
  return holder instanceof RigidBodyComponent
    ? ["positionX", "positionY", "velocityX", "velocityY", "speedSquared"]
    : [];
}

function membersOf(holder: object): Field[] {
  if (holder instanceof Set) return [...holder].map((value, i) => ({ name: String(i), value }));
  if (holder instanceof Map) {
    return [...(holder as Map<unknown, unknown>)].map(([key, value], i) => ({
      name: Object(key) === key ? `(key ${i})` : String(key),
      value,
      write: (next) => void holder.set(key, next),
    }));
  }
  const isPart = holder instanceof Entity || holder instanceof Scene;
  const hidden = [
    ...excludedNames(holder),
    ...repeats(holder),
    ...(isPart ? NEVER_SHOWN : holder instanceof Component ? ["entity"] : []),
  ];
  const own = dataFields(holder).map(([name, value]) => ({ name, value, write: setter(holder, name) }));
  const accessors = Array.isArray(holder) ? [] : accessorsOf(holder);
  const seen = new Set(hidden);
  return [...bodyFields(holder), ...own, ...accessors, ...baseFields(holder)].filter(
    ({ name }) => !name.startsWith("_") && !seen.has(name) && seen.add(name),
  );
}

/** What the panel shows of an object. Listing changes nothing. A definition, and all within it, is read-only. */
export function fieldsOf(holder: object, readOnly = false): Field[] {
  const fields = membersOf(holder)
    .filter(({ value }) => typeof value !== "function" && !isLazy(value))
    .slice(0, MOST_MEMBERS);
  return readOnly || isFixed(holder) ? fields.map(({ name, value }) => ({ name, value })) : fields;
}

/** The field that some names lead to, the outermost first. */
export function fieldAt(start: object | undefined, names: readonly string[]): Field | undefined {
  let holder = start;
  let field: Field | undefined;
  for (const name of names) {
    field = holder && fieldsOf(holder).find((each) => each.name === name);
    holder = canOpen(field?.value) ? field.value : undefined;
  }
  return field;
}

/** Whether what lies beneath this value is part of a definition. */
export function isDefinition(value: object): boolean {
  return markOf(value)?.kind === "constant";
}

/** Reads what was typed for a number. A comma, as many keyboards have it, serves as the point. */
export function parseNumber(name: string, text: string): number {
  const value = text.trim() === "" ? NaN : Number(text.replace(/^(\s*-?\d*),(\d{1,2}\s*)$/, "$1.$2"));
  if (Number.isFinite(value)) return value;
  throw new RangeError(`${name} must be a finite number, got ${JSON.stringify(text)}. It keeps its value.`);
}
