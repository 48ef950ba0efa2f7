// Gives a path to everything in a hook's note.
import { Component, Entity } from "../../../core/index.js";
import { isTransientValue, markOf, type Thing } from "../../../core/internal.js";
import { step } from "../format/paths.js";
import { classOf, kindOf, type Owner } from "./contents.js";
import type { Note } from "./notes.js";
import type { TypeTable } from "../names/type-table.js";

/** One thing that a hook made or left in a field. */
export interface Noted {
  readonly path: string;
  readonly value: Thing;
  /** The path up to its ordinal, if the hook made it. */
  readonly label?: string;
}

function labelOf(types: TypeTable, value: object, given: unknown): string {
  if (value instanceof Entity && value.key !== undefined) return step(`key:${value.key}`);
  if (value instanceof Entity && value.constructor === Entity) return step(`entity:${value._label ?? ""}`);
  const isCode = kindOf(value) === "code";
  const kind = isCode
    ? typeof value === "function"
      ? "function"
      : "constant"
    : types.classNameOf(classOf(value));
  return step(given === undefined ? (kind ?? "object") : `${kind ?? "object"}:${String(given)}`);
}

/** Everything in a note, by paths such as `this.onHit`, `Brain#.timer` and `function:hit#2`. */
export function listNote(types: TypeTable, owner: Owner | undefined, note: Note): Noted[] {
  const all: Noted[] = [];
  const roots = new Map<unknown, string>([[owner, "this"]]);
  const componentStep = (component: object): string => `${labelOf(types, component, undefined)}#`;
  for (const value of note.components ?? []) {
    const path = componentStep(value);
    roots.set(value, path);
    all.push({ path, value });
  }
  const counts = new Map<string, number>();
  for (let i = 0; note.made && i < note.made.length; i += 2) {
    const value = note.made[i] as object;
    if (isTransientValue(value) || markOf(value)?.kind === "lazy") continue;
    const label = `${labelOf(types, value, note.made[i + 1])}#`;
    const ordinal = counts.get(label) ?? 0;
    counts.set(label, ordinal + 1);
    if (!roots.has(value)) roots.set(value, label + ordinal);
    all.push({ path: label + ordinal, value, label });
  }

  const scan = note.fields ?? [];
  const paths: (string | undefined)[] = [];
  for (let i = 0; i < scan.length; i += 3) {
    const depth = scan[i] as number;
    const value = scan[i + 2] as object;
    if (depth === 0) {
      const host = value instanceof Component ? roots.get(value.entity) : undefined;
      paths[0] = owner ? (roots.get(value) ?? (host && `${host}.${componentStep(value)}`)) : "this";
    } else if (paths[0] !== undefined) {
      const path = (paths[depth] = `${paths[depth - 1]}.${step(scan[i + 1])}`);
      all.push({ path, value });
    }
  }
  return all;
}
