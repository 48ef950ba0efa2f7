import type { Component, Entity, Vec2Like } from "../../core/index.js";
import { describeValue, requireFinite } from "../../core/internal.js";

/** Far inside the range of Rapier's 32-bit floats, whose squares and products must stay finite. */
const LARGEST = 1e12;

/** A call as an error names it: with the entity, once the component has one. */
export function callOn(component: Component, call: string): string {
  const entity = component.entity as Entity | undefined;
  return entity ? `${call} on "${entity.name}"` : call;
}

/** Whether Rapier can hold a number. The hot paths ask this first, and build a message only if not. */
export function fits(value: number): boolean {
  return typeof value === "number" && Math.abs(value) <= LARGEST;
}

/** Throws unless Rapier can hold a number. */
export function requireFits(call: string, name: string, value: number): void {
  if (fits(value)) return;
  requireFinite(call, name, value);
  throw new RangeError(`${call}: ${name} must be between -${LARGEST} and ${LARGEST}, got ${value}.`);
}

/** Throws unless `value` has a usable `x` and `y`. */
export function requireVector(call: string, name: string, value: Vec2Like): void {
  if (typeof value !== "object" || value === null) {
    throw new TypeError(`${call}: ${name} must be a vector { x, y }, got ${describeValue(value)}.`);
  }
  if (fits(value.x) && fits(value.y)) return;
  requireFits(call, `${name}.x`, value.x);
  requireFits(call, `${name}.y`, value.y);
}

/** The unit vector along `value`. Throws on a zero vector. */
export function requireDirection(call: string, name: string, value: Vec2Like): Vec2Like {
  requireVector(call, name, value);
  const length = Math.sqrt(value.x * value.x + value.y * value.y);
  if (length === 0) throw new RangeError(`${call}: ${name} must be a non-zero vector, got (0, 0).`);
  return { x: value.x / length, y: value.y / length };
}
