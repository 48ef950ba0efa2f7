import { lineageOf } from "./engine-classes.js";

/**
 * How an engine class's fields depart from the default, which is "restored, walked, hashed and saved".
 * A class states its own in `static _fields`; the rules accumulate through inheritance.
 */
export interface FieldRules {
  /** Left alone by restore, checksum and save, like the names in a game's `static transient`. */
  readonly transient?: readonly string[];
  /** Restored by reference, but not walked, hashed or saved. The value is replaced, never changed. */
  readonly held?: readonly string[];
  /** Containers made on first use, even by a read: an empty one hashes and saves as an absent one. */
  readonly lazy?: readonly string[];
  /** Like `lazy`, for arrays that may have transient members. A restore keeps the present ones and brings none back. */
  readonly mixed?: readonly string[];
  /**
   * A plain array or an engine object that the game never sees, and that no other owned field holds. A walk reads it
   * along with its owner, and keeps no record of it. Such a field may be `lazy` too.
   */
  readonly owned?: readonly string[];
}

/** The rule for one field. */
export type FieldRule = Exclude<keyof FieldRules, "owned">;

/** What a class and each of its bases state, `static transient` lists included. */
function statedBy(type: unknown): FieldRules[] {
  const stated: FieldRules[] = [];
  for (const at of lineageOf(type)) {
    const statics = at as { transient?: unknown; _fields?: FieldRules };
    if (Object.hasOwn(at, "transient") && Array.isArray(statics.transient)) {
      stated.push({ transient: statics.transient });
    }
    if (Object.hasOwn(at, "_fields") && statics._fields) stated.push(statics._fields);
  }
  return stated;
}

/** Collects a class's field rules, those of its bases included. */
export function fieldRulesOf(type: unknown): Map<string, FieldRule> {
  const rules = new Map<string, FieldRule>();
  for (const [rule, names] of statedBy(type).flatMap((each) => Object.entries(each))) {
    if (rule === "owned") continue;
    for (const name of names as string[]) if (!rules.has(name)) rules.set(name, rule as FieldRule);
  }
  return rules;
}

/** The names of a class's `owned` fields. */
export function ownedFieldsOf(type: unknown): string[] {
  return statedBy(type).flatMap(({ owned }) => owned ?? []);
}
