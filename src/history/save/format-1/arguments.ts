// What hooks are given while a load repeats them: params, scene data, and the fields of what no hook makes.
import { Entity } from "../../../core/index.js";
import { applySnapshot, planOf, snapshotOf } from "../../../core/internal.js";
import { readPrimitive, referenceIn, setField } from "../format/primitives.js";
import { ENGINE_PREFIX, type SavedFields, type SavedValue } from "../format/save-data.js";
import { incompatible } from "../format/errors.js";
import { build, takesArguments } from "./builder.js";
import { fieldOf, isOwnerClass, isPlain } from "./contents.js";
import { describeOrigin, type ObjectTable } from "./object-table.js";
import { isEngineField } from "./starts.js";
import { MISSING, writeField, writeObject } from "./write-object.js";

interface Occasion {
  /** The object whose hook is about to run. */
  readonly owner?: number;
  /** The running game must not be touched yet. */
  readonly isEarly?: boolean;
  /** Throw, where a hook would otherwise be handed less than it was. */
  readonly isStrict?: boolean;
}

/** These values are provisional: every object that the game still holds is written again at the end. */
export class Arguments {
  /** What puts back each write to an object that the load did not build, oldest first. */
  readonly undo: (() => void)[] = [];
  /** Runs whatever hook would make this object, if one is due. */
  runHookFor: (index: number) => void = () => {};
  private readonly unfinished = new Set<number>();
  private readonly building = new Set<number>();

  constructor(private readonly table: ObjectTable) {}

  /** Builds a saved object, empty unless a `create` of the game's fills it. */
  build(index: number): object {
    this.building.add(index);
    const made = this.table.build(index, () => {
      const fields = {};
      for (const [key, saved] of Object.entries(this.table.objects[index]!.fields ?? {})) {
        const value = this.isOwner(index) && isEngineField(key) ? MISSING : this.provide(saved, {}, false);
        if (value !== MISSING) setField(fields, key, value);
      }
      return fields;
    });
    this.building.delete(index);
    if (made instanceof Entity) this.identify(index, made);
    return made;
  }

  /** The live value for a saved one, or `MISSING`. It builds what no hook will, but waits for what one may. */
  provide(value: SavedValue, occasion: Occasion, isDirect = true): unknown {
    return this.fill(occasion, (read) => read(value, isDirect));
  }

  /** Saved plain data as new objects, whatever stands for it already. */
  copyOf(value: SavedValue, depth = 16): unknown {
    const index = referenceIn(value);
    if (index < 0) return readPrimitive(value);
    const { kind, class: type, items = [], fields = {} } = this.table.objects[index]!;
    if (depth === 0 || type !== undefined || (kind !== "array" && kind !== "object"))
      return this.table.find(index);
    if (kind === "array") return items.map((item) => this.copyOf(item, depth - 1));
    return Object.fromEntries(
      Object.entries(fields).map(([key, item]) => [key, this.copyOf(item, depth - 1)]),
    );
  }

  /** Gives a service its saved contents, since `onEnter` often builds the level that a service names. */
  prefill(roots: Iterable<number>, isReady: (index: number) => boolean): void {
    const { objects, live, fixed } = this.table;
    const all = new Set(roots);
    for (const index of all) {
      const { kind, fields = {}, items = [] } = objects[index]!;
      if (kind === "code" || fixed.has(index) || !isReady(index) || this.table.find(index) === undefined)
        continue;
      this.fill({}, (_, queue) => queue.push([index, live[index] as object, false]));
      for (const inner of [...Object.values(fields), ...items].map(referenceIn))
        if (inner >= 0) all.add(inner);
    }
  }

  /** Gives a scene or a component, built without arguments, the fields that it had before its first hook. */
  give(index: number, given: SavedFields, isEarly = false): void {
    const { table } = this;
    const target = table.live[index] as object;
    const hasArguments = takesArguments(target.constructor);
    for (const [key, saved] of Object.entries(given)) {
      const present = fieldOf(target, key);
      const inner = referenceIn(saved);
      const original = table.objects[inner]?.copyOf ?? inner;
      if (inner >= 0 && table.live[original] === undefined && table.fits(original, present)) {
        // The constructor's own work stays, as its closures may have captured it. An argument's stand-in goes.
        if (!isPlain(present) ? !this.isOwner(inner) : table.looksLike(saved, present)) continue;
        if (!hasArguments && isEarly) continue;
        if (!hasArguments && table.bind(original, present) && !table.fixed.has(original)) {
          this.fill({ owner: index }, (_, queue) => queue.push([inner, present as object, false]));
          continue;
        }
      }
      const value = this.provide(saved, { owner: index, isEarly });
      if (value === MISSING || isEngineField(key)) continue;
      // A held field may keep a constructor's argument until `onAdd` uses it.
      if (planOf(target).rules?.get(key) === "held") setField(target, key, value);
      else writeField(target, key, value);
    }
  }

  /** Lets a handle in some params resolve, as it did when they were given. */
  private honour(handle: number): void {
    const entity = this.table.live[this.table.referenceAt(handle, "entity")];
    const generation = Number(this.table.primitiveAt(handle, "generation"));
    if (entity instanceof Entity && generation >= 0) entity._generation = generation;
  }

  private isOwner(index: number): boolean {
    return isOwnerClass(this.table.typeOf(index));
  }

  private identify(index: number, entity: Entity): void {
    const [id, key, label] = ["id", "key", "_label"].map((name) => this.table.primitiveAt(index, name));
    Object.assign(entity, { id, key, _label: label, name: label ?? entity.name });
  }

  private fill(
    { owner, isEarly, isStrict }: Occasion,
    begin: (
      read: (value: SavedValue, isDirect: boolean) => unknown,
      queue: [number, object, boolean][],
    ) => unknown,
  ): unknown {
    const { table } = this;
    const queue: [index: number, target: object, isDirect: boolean][] = [];
    const seen = new Map<number, unknown>();
    const visit = (index: number, target: object, isDirect: boolean): object => {
      seen.set(index, target);
      queue.push([index, target, isDirect]);
      return target;
    };
    const read = (value: SavedValue, isDirect: boolean): unknown => {
      const index = referenceIn(value);
      if (index < 0) return readPrimitive(value);
      if (seen.has(index)) return seen.get(index);
      const saved = table.objects[index]!;
      const { copyOf, origin, kind, start } = saved;
      if (copyOf !== undefined) {
        // The original, with its contents of the time: closures may share it with the rest of the game.
        if (isEarly || copyOf === index)
          return visit(
            index,
            build(table.types, saved, () => ({})),
            isDirect,
          );
        const original = (table.find(copyOf) ?? this.build(copyOf)) as object;
        return table.fixed.has(copyOf) ? original : visit(index, original, isDirect);
      }
      if (isDirect && !isEarly) this.runHookFor(index);
      if (isDirect && isStrict && saved.class === `${ENGINE_PREFIX}EntityHandle`) this.honour(index);
      const found = table.find(index);
      if (found !== undefined)
        return this.unfinished.delete(index) ? visit(index, found as object, isDirect) : found;
      const isAwaited =
        origin?.from === "hook" && (this.isOwner(index) || (!isDirect && origin.owner !== owner));
      if (kind === "code" || isAwaited || this.building.has(index)) {
        if (isStrict && isDirect && origin)
          throw incompatible(
            `the save needs ${describeOrigin(table.objects, origin)}, and this game has no such thing.`,
          );
        return MISSING;
      }
      return start
        ? this.build(index)
        : visit(index, this.build(index), isDirect && saved.class === undefined);
    };

    const result = begin(read, queue);
    for (const [index, target, isDirect] of queue) {
      const saved = table.objects[index]!;
      const bound = table.indexOf(target);
      if (bound >= 0 && !table.built.has(bound)) {
        const before = snapshotOf(target);
        this.undo.push(() => applySnapshot(target, before));
      }
      let isWhole = true;
      writeObject(
        target,
        saved,
        (value) => {
          const live = read(value, isDirect);
          isWhole &&= live !== MISSING;
          return live;
        },
        (key) => table.isPlayed(target, key),
      );
      if (!table.built.has(index)) continue;
      if (!isWhole) this.unfinished.add(index);
      else if (saved.frozen) table.fixed.add(table.indexOf(Object.freeze(target)));
    }
    return result;
  }
}
