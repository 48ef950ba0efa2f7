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
}

/** The rule for one field. */
export type FieldRule = keyof FieldRules;

/** Collects a class's field rules, those of its bases and its `static transient` lists included. */
export function fieldRulesOf(type: unknown): Map<string, FieldRule> {
  const rules = new Map<string, FieldRule>();
  for (let at = type; typeof at === "function"; at = Object.getPrototypeOf(at)) {
    const statics = at as { transient?: unknown; _fields?: FieldRules };
    const own: FieldRules[] = [];
    if (Object.hasOwn(at, "transient") && Array.isArray(statics.transient)) {
      own.push({ transient: statics.transient });
    }
    if (Object.hasOwn(at, "_fields") && statics._fields) own.push(statics._fields);
    for (const [rule, names] of own.flatMap((each) => Object.entries(each))) {
      for (const name of names as string[]) if (!rules.has(name)) rules.set(name, rule as FieldRule);
    }
  }
  return rules;
}
