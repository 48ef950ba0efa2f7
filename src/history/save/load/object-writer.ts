// Gives each live object the fields and the members that the file has for it, with what an update changes in those.
import {
  ACCESSOR,
  fieldsOf,
  isStateKey,
  isTransientValue,
  Kind,
  ownKeysOf,
  planOf,
  redefined,
  setFields,
  type ClassPlan,
  type Field,
} from "../../../core/internal.js";
import { generate } from "../../rewind/internal.js";
import type { SavedFields, SavedObject, SavedValue } from "../format/save-data.js";
import type { FieldMerge } from "../update/field-merge.js";
import { FilePaths } from "../update/file-paths.js";
import { externalHashOf } from "../write/state-snapshot.js";
import type { ObjectTable } from "./object-table.js";
import type { Twins } from "./twins.js";
import { choose, readFields, readItems, writeBytes, writeItems, type Reader } from "./write-object.js";

type Target = Record<string, unknown>;
/** The value for a field that holds `present`, where the file has something other than a primitive. */
type Resolve = (saved: SavedValue, present: unknown) => unknown;

/** Generating costs more than it saves on fewer. */
const USES_BEFORE_GENERATING = 64;

/** Assigns one list of ordinary fields to objects of one class. */
class Assigner {
  /** Whether the class inherits none of the names, so that assigning makes a field where there is none. */
  private readonly mayAdd: boolean;
  private uses = 0;

  constructor(
    private readonly names: readonly string[],
    private readonly plan: ClassPlan,
    private readonly resolve: Resolve,
  ) {
    this.mayAdd = names.every((name) => !plan.prototype || !(name in plan.prototype));
  }

  /** Whether assigning would leave an object with just these fields, in this order. */
  fits(target: object): boolean {
    const { names, plan } = this;
    let matched = 0;
    const keys = ownKeysOf(target, plan);
    for (let at = 0; at < keys.length; at++) {
      if (keys[at] === names[matched]) matched++;
      else if (isStateKey(keys[at]!, plan)) return false;
    }
    return matched === names.length || this.mayAdd;
  }

  assign = (target: Target, fields: SavedFields): void => {
    const { names, resolve } = this;
    if (++this.uses === USES_BEFORE_GENERATING) {
      // As JSON, a name is a string literal whatever it holds.
      const steps = names
        .map((name) => JSON.stringify(name))
        .map(
          (key) =>
            `v = f[${key}]; o[${key}] = typeof v !== "object" || v === null ? v : resolve(v, o[${key}]);`,
        );
      this.assign =
        generate(names.length, { resolve }, () => `(o, f) => { let v; ${steps.join("\n")} }`) ?? this.assign;
    }
    for (const name of names) target[name] = resolve(fields[name]!, target[name]);
  };
}

export class ObjectWriter {
  private readonly read: Reader = (value) => this.table.read(value);
  /** By class, then by the file's order or an object's one name. `undefined` where some field is unusual. */
  private readonly assigners = new Map<ClassPlan, Map<number | string | undefined, Assigner | undefined>>();
  /** What was written in a way that may not have held, as through a setter. Kept only if no checksum will tell. */
  private readonly unsure: [index: number, fields: readonly Field[]][] = [];

  constructor(
    private readonly table: ObjectTable,
    private readonly twins: Twins,
    private readonly merge: FieldMerge,
  ) {}

  /** Returns whether the object is one that is written. `isNew` says that the load has built it. */
  write(index: number, target: object, isNew: boolean): boolean {
    const { table, merge, read } = this;
    const saved = table.objects[index]!;
    if (saved.kind === "code" || saved.kind === "symbol" || this.twins.fixed.has(index)) return false;
    // A weak collection has no fields, and its own `set` or `add` is what notes its keys.
    if (saved.kind === "weak") return false;
    if (saved.kind === "closure" && (!saved.fields || table.gaps.has(target) || table.strangers.has(target)))
      return false;
    if (merge.leavesAsSaved(index, target) && this.assign(saved, target, isNew)) return true;
    const present = new Map(fieldsOf(target).map(({ key, value }) => [key, value]));
    const fields = readFields(table.data, saved, read).map((field) => ({
      ...field,
      value: choose(present.get(field.key), field.value),
    }));
    const merged = merge.fields(index, target, fields);
    // A new one was built with its bytes, unless it shares them or a hook has had it since.
    if (saved.bytes && (!isNew || saved.shares || table.builder.standIns.has(index)))
      writeBytes(target, saved);
    if (saved.items && saved.kind !== "closure")
      writeItems(target, merge.items(index, readItems(saved, read)));
    setFields(target, merged);
    if (table.data.checksum === "" && !saved.spare) this.unsure.push([index, merged]);
    return true;
  }

  /** For a file with no checksum: says what is not as the file has it, if anything. */
  findMismatch(): string | undefined {
    const { table } = this;
    const pathOf = (index: number): string => new FilePaths(table).pathOf(index);
    const changed = table.objects.findIndex(
      ({ externalHash }, index) =>
        externalHash !== undefined && externalHash !== externalHashOf(table.live[index] as object),
    );
    if (changed >= 0) return `the external state of ${pathOf(changed)} is not as it was saved`;
    for (const [index, fields] of this.unsure) {
      const present = new Map(fieldsOf(table.live[index] as object).map(({ key, value }) => [key, value]));
      const wrong = fields.find(
        ({ key, value, flags }) =>
          !(flags & ACCESSOR) &&
          value !== undefined &&
          Object(value) !== value &&
          !Object.is(present.get(key), value),
      );
      if (wrong) return `${pathOf(index)}.${String(wrong.key)} is not as it was saved`;
    }
    return undefined;
  }

  /** Writes an ordinary array or object by plain assignments, which take a tenth of the time of defining each field. */
  private assign(saved: SavedObject, target: object, isNew: boolean): boolean {
    const { kind, fields, items } = saved;
    const plan = planOf(target);
    if (kind === "array" && plan.kind === Kind.Array && items && !fields && !saved.holes) {
      const array = target as unknown[];
      if (!isNew && (!Object.isExtensible(array) || ownKeysOf(array, plan).length > 0)) return false;
      if (plan.prototype !== Array.prototype || array.some(isTransientValue)) return false;
      array.length = items.length;
      for (let at = 0; at < items.length; at++) array[at] = this.read(items[at]!);
      return true;
    }
    // A literal that a hook made may have a getter where the file has a value.
    if (kind !== "object" || !fields || items || saved.keys || (!isNew && saved.class === undefined))
      return false;
    const assigner = plan.kind === Kind.Fields && this.assignerOf(saved, plan);
    if (!assigner || redefined.objects?.has(target) || !assigner.fits(target)) return false;
    try {
      assigner.assign(target as Target, fields);
      return true;
    } catch (error) {
      // A field is read-only.
      if (error instanceof TypeError) return false;
      throw error;
    }
  }

  private assignerOf({ order, fields }: SavedObject, plan: ClassPlan): Assigner | undefined {
    let known = this.assigners.get(plan);
    if (!known) this.assigners.set(plan, (known = new Map()));
    const key = order ?? Object.keys(fields!).join();
    if (known.has(key)) return known.get(key);
    const names = order === undefined ? Object.keys(fields!) : this.table.data.orders?.[order];
    const isOrdinary = (name: unknown): name is string =>
      typeof name === "string" && Object.hasOwn(fields!, name) && !/^(__proto__|constructor)$/.test(name);
    const resolve: Resolve = (value, present) => {
      const next = this.read(value);
      return next === present ? next : choose(present, next);
    };
    const isSimple =
      !plan.privates && names?.length === Object.keys(fields!).length && names.every(isOrdinary);
    return known.set(key, isSimple ? new Assigner(names, plan, resolve) : undefined).get(key);
  }
}
