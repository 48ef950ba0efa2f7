import type { FieldRule } from "../../core/internal.js";
import { isElementKey, type ClassPlan } from "./object-kinds.js";

/** An object as a bag of fields. */
export type Fields = Record<string, unknown>;

/** What a copier tells of the objects that it meets. */
export interface Reacher {
  reach(value: object): void;
  reachMixed(array: object): void;
}

/** Copies an object's fields to the tape at `at`. Gives the next free slot, or -1 if it has other fields now. */
type Read = (source: Fields, tape: unknown[], at: number, reacher: Reacher) => number;
/** The reverse, with the same result. */
type Write = (target: Fields, tape: unknown[], at: number) => number;

// Compiling costs more than it saves on a shape that is seldom met, such as one state of a dictionary.
const USES_BEFORE_COMPILING = 32;
const MOST_COMPILED_FIELDS = 128;
const SHAPES_PER_CLASS = 16;
let mayCompile = true;

/** One list of own fields, of one class. Objects of a class may have several. */
export class Shape {
  readonly rules: readonly (FieldRule | undefined)[];
  readonly type: unknown;
  readonly hasRestoreHooks: boolean;
  /** Whether `transient` moves such an object out of the engine's lists, which a restore undoes. */
  readonly mayLeave: boolean;
  read: Read = (source, tape, at, reacher) => this.readByName(source, tape, at, reacher);
  write: Write = (target, tape, at) => this.writeByName(target, tape, at);
  private uses = 0;

  constructor(
    readonly keys: readonly string[],
    readonly plan: ClassPlan,
    sample: object,
  ) {
    this.rules = keys.map((key) => plan.rules?.get(key));
    this.type = sample.constructor;
    this.hasRestoreHooks = "_afterRestore" in sample || "onRestore" in sample;
    this.mayLeave = "_becomeTransient" in sample;
  }

  /** Copies the fields of an object that is known to have this shape. */
  readKnown(source: Fields, tape: unknown[], start: number, reacher: Reacher): number {
    const { keys, rules } = this;
    let at = start;
    for (let i = 0; i < keys.length; i++) {
      if (rules[i] === "transient") continue;
      const value = (tape[at++] = source[keys[i]!]);
      if (typeof value !== "object" || value === null || rules[i] === "held") continue;
      if (rules[i] === "mixed") reacher.reachMixed(value);
      else reacher.reach(value);
    }
    return at;
  }

  private fits(object: Fields): boolean {
    if (++this.uses === USES_BEFORE_COMPILING) this.compile();
    let count = 0;
    for (const key in object) if (key !== this.keys[count++]) return false;
    return count === this.keys.length;
  }

  private readByName(source: Fields, tape: unknown[], at: number, reacher: Reacher): number {
    return this.fits(source) ? this.readKnown(source, tape, at, reacher) : -1;
  }

  private writeByName(target: Fields, tape: unknown[], start: number): number {
    if (!this.fits(target)) return -1;
    let at = start;
    this.keys.forEach((key, i) => {
      if (this.rules[i] === "transient") return;
      const value = tape[at++];
      // Comparing first skips most writes, and every write to an object that was frozen all along.
      if (!Object.is(target[key], value)) target[key] = value;
    });
    return at;
  }

  /**
   * Replaces `read` and `write` with the same steps written out, in which each field access sees one hidden
   * class. Where a content security policy forbids that, they stay as they are.
   */
  private compile(): void {
    if (!mayCompile || this.keys.length > MOST_COMPILED_FIELDS) return;
    // As JSON, a key is a string literal whatever it holds.
    const fields = this.keys
      .map((key, i) => ({ place: `o[${JSON.stringify(key)}]`, rule: this.rules[i] }))
      .filter(({ rule }) => rule !== "transient");
    const fits = `let n = 0, v; for (const k in o) if (k !== keys[n++]) return -1; if (n !== ${this.keys.length}) return -1;`;
    const reads = fields.map(({ place, rule }, i) => {
      const reach = `if (typeof v === "object" && v !== null) r.${rule === "mixed" ? "reachMixed" : "reach"}(v);`;
      return `t[a + ${i}] = v = ${place}; ${rule === "held" ? "" : reach}`;
    });
    // `Object.is` would be a call. This tells 0 from -0 too, and only writes a NaN once more than it need.
    const writes = fields.map(
      ({ place }, i) =>
        `v = t[a + ${i}]; if (${place} !== v || (v === 0 && 1 / ${place} !== 1 / v)) ${place} = v;`,
    );
    const body = (steps: string[]): string =>
      `{ ${fits}\n${steps.join("\n")}\nreturn a + ${fields.length}; }`;
    try {
      const source = `"use strict"; return [(o, t, a, r) => ${body(reads)}, (o, t, a) => ${body(writes)}];`;
      [this.read, this.write] = (new Function("keys", source) as (keys: unknown) => [Read, Write])(this.keys);
    } catch {
      mayCompile = false;
    }
  }
}

// A cache of code, not of state: losing it would change no result.
const recentShapes = new WeakMap<ClassPlan, Map<string, Shape[]>>();
const MOST_FIRST_KEYS = 1024;

/** The shape that an object has now. */
export function shapeOf(value: object, plan: ClassPlan): Shape {
  const keys = Object.keys(value).filter((key) => !isElementKey(value, key));
  let byFirstKey = recentShapes.get(plan);
  if (!byFirstKey || byFirstKey.size > MOST_FIRST_KEYS) recentShapes.set(plan, (byFirstKey = new Map()));
  const known = byFirstKey.get(keys[0] ?? "") ?? [];
  let shape = known.find(
    (each) => each.keys.length === keys.length && each.keys.every((key, i) => key === keys[i]),
  );
  if (!shape)
    byFirstKey.set(keys[0] ?? "", [
      (shape = new Shape(keys, plan, value)),
      ...known.slice(0, SHAPES_PER_CLASS),
    ]);
  return shape;
}
