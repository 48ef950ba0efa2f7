import { describeValue } from "../../../core/internal.js";
import { checkShape } from "./check-save.js";
import { LoadError, messageOf } from "./errors.js";
import { step, stepsOf } from "./paths.js";
import { readPrimitive, referenceIn, setField, writePrimitive } from "./primitives.js";
import type { SaveData, SavedFields, SavedObject, SavedValue } from "./save-data.js";

/** An object of a save that is being migrated. */
export interface MigratingObject {
  /** Its field names, or its indexes if it is an array. */
  keys(): string[];
  /** A field. One that holds another object gives its {@link MigratingObject}. */
  get(field: string): unknown;
  /** Sets a field to a primitive, a `Vec2`, plain data, or another object of this save. */
  set(field: string, value: unknown): void;
  /** Takes a field out, so that it keeps the value that its class starts it with. */
  delete(field: string): void;
}

/** A copy of a save, as a migration changes it. Classes go by their keys in `types`. */
export interface MigratingSave {
  /** The objects of exactly this class. */
  instances(className: string): MigratingObject[];
  /** Follows a change of key in `types`. */
  renameClass(from: string, to: string): void;
  /** Follows a change of name of one of a class's fields. */
  renameField(className: string, from: string, to: string): void;
  /** The copy itself, for whatever the methods do not cover. */
  readonly data: SaveData;
}

/** Each key is a version of the game, and its function lifts a save to it from the version before. */
export type Migrations = Readonly<Record<number, (save: MigratingSave) => void>>;

class ObjectEditor implements MigratingObject {
  constructor(
    private readonly save: SaveEditor,
    readonly index: number,
  ) {}

  private get fields(): SavedFields {
    const object = this.save.data.objects[this.index]!;
    return (object.items as unknown as SavedFields | undefined) ?? (object.fields ??= {});
  }

  keys(): string[] {
    return Object.keys(this.fields);
  }

  get(field: string): unknown {
    if (!Object.hasOwn(this.fields, field)) return undefined;
    const value = this.fields[field]!;
    return referenceIn(value) < 0 ? readPrimitive(value) : new ObjectEditor(this.save, referenceIn(value));
  }

  set(field: string, value: unknown): void {
    setField(this.fields, field, this.save.write(value));
  }

  delete(field: string): void {
    const { items, start } = this.save.data.objects[this.index]!;
    if (items) items.splice(Number(field), 1);
    else delete this.fields[field];
    delete start?.given?.[field];
  }
}

class SaveEditor implements MigratingSave {
  constructor(readonly data: SaveData) {}

  instances(className: string): MigratingObject[] {
    return this.data.objects.flatMap((object, index) =>
      object.class === className && object.fields ? [new ObjectEditor(this, index)] : [],
    );
  }

  renameClass(from: string, to: string): void {
    const [before, after] = [`${step(from)}#`, `${step(to)}#`];
    for (const object of this.data.objects) {
      if (object.class === from) object.class = to;
      const { origin } = object;
      if (origin?.from === "name" && origin.name === from) origin.name = to;
      if (origin?.from !== "hook") continue;
      const steps = stepsOf(origin.path);
      origin.path = steps
        .map((each) => (each.startsWith(before) ? after + each.slice(before.length) : each))
        .join(".");
    }
  }

  renameField(className: string, from: string, to: string): void {
    const { objects } = this.data;
    const places = new Set<string>();
    for (const [index, object] of objects.entries()) {
      if (object.class !== className) continue;
      for (const fields of [object.fields, object.start?.given]) {
        if (!fields || !Object.hasOwn(fields, from)) continue;
        setField(fields, to, fields[from]);
        delete fields[from];
      }
      places.add(`${index} this`);
      if (object.origin?.from === "hook") places.add(`${object.origin.owner} ${object.origin.path}`);
    }
    // What a hook left in the field is found by a path through it.
    for (const { origin } of objects) {
      if (origin?.from !== "hook") continue;
      const steps = stepsOf(origin.path);
      const isRenamed = (each: string, at: number): boolean =>
        each === step(from) &&
        (places.has(`${origin.owner} ${steps.slice(0, at).join(".")}`) ||
          steps[at - 1] === `${step(className)}#`);
      origin.path = steps.map((each, at) => (isRenamed(each, at) ? step(to) : each)).join(".");
    }
  }

  write(value: unknown): SavedValue {
    if (value instanceof ObjectEditor) return [value.index];
    const primitive = writePrimitive(value);
    if (primitive !== undefined) return primitive;
    const object: SavedObject = { kind: Array.isArray(value) ? "array" : "object" };
    if (Array.isArray(value)) object.items = Array.from(value, (item) => this.write(item));
    else if (Object.getPrototypeOf(value) === Object.prototype)
      object.fields = Object.fromEntries(
        Object.entries(value as object).map(([key, item]) => [key, this.write(item)]),
      );
    else {
      throw new TypeError(
        `set: expected a primitive, a Vec2, plain data or an object of this save, got ${describeValue(value)}.`,
      );
    }
    return [this.data.objects.push(object) - 1];
  }
}

/** Lifts a save to `version`. It is returned as it is when no migration applies, and is never changed. */
export function migrate(data: SaveData, version: number, migrations: Migrations = {}): SaveData {
  if (data.version > version) {
    throw new LoadError(
      "newer",
      `loadGame: the save is from version ${data.version} of the game, which is newer than this one (${version}). Update the game, or pass its version to loadGame.`,
    );
  }
  const due = Object.keys(migrations)
    .map(Number)
    .filter((to) => to > data.version && to <= version)
    .sort((a, b) => a - b);
  if (due.length === 0) return data;
  const editor = new SaveEditor(JSON.parse(JSON.stringify(data)) as SaveData);
  for (const to of due) {
    try {
      migrations[to]!(editor);
      checkShape("the check after it", editor.data);
    } catch (cause) {
      throw new LoadError("failed", `loadGame: the migration to version ${to} failed: ${messageOf(cause)}`, {
        cause,
      });
    }
  }
  return editor.data;
}
