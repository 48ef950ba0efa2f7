// Decides, field by field, between the saved value and this build's. Play's changes are kept; the rest follows.
import { Transform, Vec2, type Component, type Entity } from "../../../core/index.js";
import {
  engineClassName,
  isCompiled,
  isEngineField,
  isTransientValue,
  Kind,
  lineageOf,
  markOf,
  planOf,
  roleOf,
  snapshotOf,
  subtree,
  type Field,
  type Key,
  type Snapshot,
} from "../../../core/internal.js";
import { classNamesOf } from "../load/builder.js";
import type { HookLog } from "../load/hook-log.js";
import type { ObjectTable } from "../load/object-table.js";
import type { Twins } from "../load/twins.js";
import { isThing } from "../names/things.js";
import type { Edit } from "./build-diff.js";
import { tokenOf, VARYING } from "./build-facts.js";
import { isBookkeeping } from "./bookkeeping.js";
import { FilePaths } from "./file-paths.js";
import { OptionEdits } from "./option-edits.js";
import { isNamedList, mergeNamed } from "./definitions.js";
import { referenceIn } from "../format/primitives.js";
import { ABSENT, isSameValue } from "./setup-diff.js";

/** An edited statement that may have given a field its value, and whether anything but its class says so. */
interface Suspect extends Edit {
  readonly isLoose: boolean;
}

const lastName = (path: string): string => path.slice(path.lastIndexOf(".") + 1).replace(/^[_#]|#\d+$/g, "");
const nameOf = (key: Key): string => String(key).replace(/^[_#]/, "");

/** How many members an array literal has at each of its places in a statement. */
function lengthsOf(literals: Edit["old"]): Map<string, number> {
  const lengths = new Map<string, number>();
  for (const path of Object.keys(literals)) {
    for (const { 1: at, index } of path.matchAll(/\.(\d+)(?=\.|$)/g))
      lengths.set(path.slice(0, index), Math.max(lengths.get(path.slice(0, index)) ?? 0, Number(at) + 1));
  }
  return lengths;
}

export class FieldMerge {
  private readonly paths: FilePaths;
  private readonly options: OptionEdits;
  /** The new values of the components that must pass them on to something, such as a physics world. */
  private readonly deferred = new Map<Component, Record<string, unknown>>();
  private readonly isSeen = new Map<unknown, boolean>();
  private readonly moved: Entity[] = [];

  /** `given` are the components whose fields were the file's before their hooks ran, and `changes` are known already. */
  constructor(
    private readonly table: ObjectTable,
    private readonly twins: Twins,
    private readonly log: HookLog,
    private readonly given: ReadonlySet<number>,
    private readonly deleted: ReadonlySet<string>,
    private readonly changes: ReadonlyMap<number, ReadonlyMap<Key, unknown>>,
  ) {
    this.paths = new FilePaths(table);
    this.options = new OptionEdits(table);
  }

  /** Whether an object is sure to end up just as the file has it. */
  leavesAsSaved(index: number, target: object): boolean {
    const { table } = this;
    if (!table.isUnchanged) return false;
    const type = planOf(target).prototype?.constructor;
    // Of a class that was not compiled, nothing says that it has not been edited.
    if (!this.isSeen.has(type))
      this.isSeen.set(
        type,
        type === Object ||
          type === Array ||
          type === undefined ||
          isCompiled(type) ||
          engineClassName(type) !== undefined,
      );
    return this.isSeen.get(type)! || table.objects[index]!.kind === "closure";
  }

  /** The fields that an object is to have. `target` has not been written yet, unless provisionally. */
  fields(index: number, target: object, saved: Field[]): Field[] {
    const { table } = this;
    if (table.objects[index]!.spare || this.leavesAsSaved(index, target)) return saved;
    const type = planOf(target).prototype?.constructor;
    const fresh = new Map((this.freshOf(index, target)?.fields ?? []).map((field) => [field.key, field]));
    const classes = classNamesOf(type);
    const suspects = this.suspectsOf(index);
    const known = this.changes.get(index);
    const staying = saved.filter(({ key }) => {
      const isDropped = known?.get(key) === ABSENT || this.isDropped(target, classes, suspects, key, fresh);
      if (isDropped) this.note("dropped", index, key);
      return !isDropped;
    });
    const values = new Map(
      staying.map((field) => [
        field.key,
        known?.has(field.key)
          ? known.get(field.key)
          : isBookkeeping(target, field)
            ? field.value
            : this.valueOf(index, classes, suspects, field, fresh.get(field.key)),
      ]),
    );
    // What play has moved along one axis stays put along both.
    const isPlace = !markOf(target) && target instanceof Transform;
    if (isPlace && ["_x", "_y"].some((key) => values.get(key) !== fresh.get(key)?.value))
      for (const { key, value } of staying) if (key === "_x" || key === "_y") values.set(key, value);
    const kept = staying.map((field) => this.take(index, target, field, values.get(field.key)));
    const keys = new Set(saved.map(({ key }) => key));
    for (const field of fresh.values()) {
      if (
        keys.has(field.key) ||
        !(
          known?.has(field.key) ||
          this.deleted.has(`${index} ${String(field.key)}`) ||
          this.isGained(target, classes, suspects, field)
        )
      )
        continue;
      kept.push(field);
      table.differs = true;
      if (!String(field.key).startsWith("_") && !isTransientValue(field.value))
        this.note("added", index, field.key);
    }
    return kept;
  }

  /** The members that a collection is to have. */
  items(index: number, saved: unknown[]): unknown[] {
    const { table } = this;
    const { plan, items: fresh } = this.twins.fresh.get(index) ?? {};
    if (!fresh || table.objects[index]!.spare || plan!.kind === Kind.Date) return saved;
    // An entity or a component joins the lists that make up the world when it is brought back.
    if (this.paths.holdersOf(index).some(({ key }) => /^_(entities|components|children)$/.test(key ?? "")))
      return saved;
    // So does a listener, which would otherwise be heard twice.
    const holder = this.paths.holdersOf(index).at(-2);
    if (holder?.key === "later" && /^reprise:.*Channel$/.test(table.objects[holder.index]!.class ?? ""))
      return saved;
    const suspects = this.suspectsOf(index);
    if (plan!.kind === Kind.Map) {
      const keys = new Set(saved.filter((_, at) => at % 2 === 0));
      for (let i = 0; i < fresh.length; i += 2)
        if (!keys.has(fresh[i]) && (this.isAddition(fresh[i]) || this.isAddition(fresh[i + 1])))
          saved.push(fresh[i], fresh[i + 1]);
      return saved;
    }
    const savedIds = table.objects[index]!.items!.map((item) =>
      table.objects[referenceIn(item)]?.constant ? table.primitiveAt(referenceIn(item), "id") : undefined,
    );
    if (isNamedList(fresh) || (fresh.length === 0 && (isNamedList(saved) || savedIds.some(Boolean)))) {
      const named = mergeNamed(
        saved,
        fresh,
        suspects.filter(({ isLoose }) => !isLoose),
        savedIds,
      );
      if (named.length !== saved.length || named.some((member, at) => member !== saved[at]))
        return (this.noteRetuned(index, "length", saved.length, named.length), named);
    }
    const merged = saved.map((value, at) => {
      const next = at < fresh.length ? this.retuned([], suspects, String(at), value, fresh[at]) : value;
      if (!Object.is(next, value)) this.noteRetuned(index, String(at), value, next);
      return next;
    });
    const isResized = ({ old, now, isLoose }: Suspect): boolean =>
      !isLoose &&
      [...lengthsOf(now)].some(
        ([path, length]) => length === fresh.length && (lengthsOf(old).get(path) ?? 0) === saved.length,
      );
    if (saved.length !== fresh.length && suspects.some(isResized)) {
      this.noteRetuned(index, "length", saved.length, fresh.length);
      return [...merged.slice(0, fresh.length), ...fresh.slice(saved.length)];
    }
    return [...merged, ...fresh.filter((member) => this.isAddition(member) && !merged.includes(member))];
  }

  /** Lets what components keep outside their fields follow, once all of the file has been written. */
  announce(): void {
    for (const index of this.twins.redefined)
      this.table.report.retuned.push({
        path: this.paths.pathOf(index),
        from: "the old definition",
        to: "the new one",
      });
    for (const [component, fields] of this.deferred) component._retune!(fields);
    for (const entity of new Set(this.moved.flatMap((root) => subtree(root))))
      for (const component of entity._components) component._relocated?.();
  }

  /** The field to write, given the value that it is to end up with. */
  private take(index: number, target: object, field: Field, value: unknown): Field {
    if (isSameValue(value, field.value)) return field;
    const { table } = this;
    const component = roleOf(target) === "component" ? (target as Component) : undefined;
    const retunable = (target.constructor as { _retunable?: string[] } | undefined)?._retunable;
    const isDeferred =
      !!component?._retune && !table.diff.isDeclared(classNamesOf(target.constructor), String(field.key));
    if (isDeferred && !retunable!.includes(field.key as string)) return field;
    if (!this.log.additions.has(value)) this.noteRetuned(index, field.key, field.value, value);
    if (component instanceof Transform) this.moved.push(table.live[this.paths.entityOf(index)] as Entity);
    if (!isDeferred) return { ...field, value };
    this.deferred.set(component, { ...this.deferred.get(component), [field.key]: value });
    return field;
  }

  private freshOf(index: number, target: object): Snapshot | undefined {
    const { twins, table } = this;
    return twins.fresh.get(index) ?? (table.builder.standIns.has(index) ? undefined : snapshotOf(target));
  }

  /** Whether a member of a list is something that a new statement made, or is the entry that holds such a thing. */
  private isAddition(member: unknown): boolean {
    const { additions } = this.log;
    if (
      additions.size === 0 ||
      !isThing(member) ||
      typeof member === "symbol" ||
      this.table.indexOf(member) >= 0
    )
      return false;
    const addition = additions.get(member);
    // A process and a listener know their own places, and are put back by other means.
    if (addition)
      return markOf(member) !== undefined || !("_place" in member || "tick" in member || "awaited" in member);
    const isEntry = !markOf(member) && planOf(member).prototype === Object.prototype;
    return isEntry && Object.values(member).some((value) => additions.has(value));
  }

  /** The edited statements that could have made an object, or given it its values. */
  private suspectsOf(index: number): Suspect[] {
    const { table, paths } = this;
    if (table.diff.edits.length === 0) return [];
    const chain = paths.holdersOf(index);
    const entity = paths.entityOf(index);
    const around = [
      ...chain.map(({ index }) => index),
      entity,
      table.objects[entity]?.start?.scene ?? -1,
    ].filter((at) => at >= 0);
    const sites = new Set(
      around.flatMap((at) => table.diff.siteNow(table.objects[at]!.site)?.split("\n") ?? []),
    );
    const classes = new Set(around.flatMap((at) => classNamesOf(table.typeOf(at))));
    const fields = new Set(
      chain.flatMap(({ index: holder, key }) =>
        classNamesOf(table.typeOf(holder)).map((name) => `${name}.${key}`),
      ),
    );
    return table.diff.edits.flatMap((edit) => {
      const { id, class: name, field } = edit.site;
      if (sites.has(id) || (field !== undefined && fields.has(`${name}.${field}`)))
        return { ...edit, isLoose: false };
      return field === undefined && classes.has(name!) ? { ...edit, isLoose: true } : [];
    });
  }

  private valueOf(
    index: number,
    classes: string[],
    suspects: Suspect[],
    { key, value }: Field,
    fresh: Field | undefined,
  ): unknown {
    const isVacant =
      (value ?? null) === null ||
      this.table.diff.isRemoved(this.table.objects[this.table.indexOf(value)]?.site);
    if (isVacant && this.log.additions.has(fresh?.value)) return fresh!.value;
    const own = this.table.diff.edits.filter(
      ({ site }) => site.field === key && classes.includes(site.class!),
    );
    for (const { old, now, values } of own) {
      const [was, is] = [old[key as string], now[key as string]];
      if (was !== tokenOf(value) || was === is || was === VARYING) continue;
      // A constructor's argument or a hook may have overruled the initializer.
      const isEvidence = fresh && !this.given.has(index) && this.table.roleOf(index) !== "scene";
      const next = is === undefined || is === VARYING ? fresh?.value : values[key as string];
      if ((isEvidence && tokenOf(fresh.value) !== tokenOf(next)) || (next === undefined && !fresh)) continue;
      return next;
    }
    const all = [...suspects, ...own.map((edit) => ({ ...edit, isLoose: false }))];
    if (!fresh) return value;
    if (!this.given.has(index) && this.options.follows(index, key, value, fresh.value, suspects))
      return fresh.value;
    return this.retuned(classes, all, key, value, fresh.value);
  }

  /** `fresh`, if an edit took the value from `saved` to that. */
  private retuned(classes: string[], suspects: Suspect[], key: Key, saved: unknown, fresh: unknown): unknown {
    if (suspects.length === 0 || Object.is(saved, fresh)) return saved;
    const isVector = (value: unknown): value is Vec2 => !isThing(value) && value instanceof Vec2;
    const follows = (name: string, from: unknown, to: unknown): boolean => {
      const [was, is] = [tokenOf(from), tokenOf(to)];
      if (was === is || was === VARYING || is === VARYING) return false;
      return suspects.some(({ old, now, isLoose }) => {
        const paths = Object.keys(now).filter((path) => old[path] === was && now[path] === is);
        if (paths.length === 0 || paths.some((path) => lastName(path) === name)) return paths.length > 0;
        // With no name to go by, the new value must have no other source, and the old one must be no common value.
        const isExplained =
          Object.keys(now).some((path) => lastName(path) === name && now[path] === is) ||
          this.table.diff.literalsOf(classes, String(key)).includes(is);
        return !isExplained && !(isLoose && (typeof from !== "number" || Math.abs(from) <= 1));
      });
    };
    let next = follows(nameOf(key), saved, fresh) ? fresh : saved;
    if (next === saved && isVector(saved) && isVector(fresh)) {
      const [x, y] = (["x", "y"] as const).map(
        (axis) => (follows(axis, saved[axis], fresh[axis]) ? fresh : saved)[axis],
      ) as [number, number];
      if (x !== saved.x || y !== saved.y) next = new Vec2(x, y);
    }
    return next;
  }

  private isGained(target: object, classes: string[], suspects: Suspect[], { key, value }: Field): boolean {
    const { table } = this;
    const { prototype } = planOf(target);
    if (this.log.additions.has(value) || isTransientValue(value)) return true;
    const fate = typeof key === "string" ? table.diff.fieldFate(classes, key) : undefined;
    if (fate === "added") return true;
    const lineage = lineageOf(prototype?.constructor);
    const isEngines = roleOf(target) ? isEngineField(target, key) : false;
    if (
      isEngines ||
      lineage.some((type) => engineClassName(type) !== undefined && String(key).startsWith("_")) ||
      engineClassName(lineage[0]) !== undefined
    )
      return !table.diff.isSameEngine;
    // Of a class that was not compiled, nothing says that it has not gained the field.
    if (
      table.objects[table.indexOf(target)]?.class !== undefined &&
      (!isCompiled(lineage[0]!) || table.strangers.has(lineage[0]))
    )
      return true;
    const isNew = ({ old, now }: Suspect): boolean =>
      Object.keys(now).some(
        (path) =>
          !(path in old) &&
          path.split(".").includes(String(key)) &&
          !Object.keys(old).some((was) =>
            was.startsWith(path.slice(0, path.indexOf(String(key)) + String(key).length)),
          ),
      );
    return suspects.some((suspect) => !suspect.isLoose && isNew(suspect));
  }

  private isDropped(
    target: object,
    classes: string[],
    suspects: Suspect[],
    key: Key,
    fresh: Map<Key, Field>,
  ): boolean {
    const member = key in target && !Object.hasOwn(target, key) ? inherited(target, key) : undefined;
    const { table } = this;
    // It has become an accessor.
    if (
      member &&
      (member.get || member.set) &&
      !["update", "fixedUpdate"].includes(key as string) &&
      !table.diff.isSame
    )
      return true;
    if (typeof key !== "string" || fresh.has(key)) return false;
    if (table.diff.fieldFate(classes, key) === "removed" && !table.diff.isAssigned(key)) return true;
    const has = (literals: Edit["old"]): boolean =>
      Object.keys(literals).some((path) => path.split(".").slice(1).includes(key));
    return (
      fresh.size > 0 &&
      classes.length === 0 &&
      planOf(target).prototype === Object.prototype &&
      suspects.some(({ old, now, isLoose }) => !isLoose && has(old) && !has(now))
    );
  }

  private note(list: "added" | "dropped", index: number, key: Key): void {
    this.table.differs = true;
    this.table.report[list].push(`${this.paths.pathOf(index)}.${String(key)}`);
  }

  private noteRetuned(index: number, key: Key, from: unknown, to: unknown): void {
    const { table, paths } = this;
    const show = (value: unknown): string => tokenOf(value).replace(/^&/, "");
    table.differs = true;
    table.report.retuned.push({
      path: `${paths.pathOf(index)}.${String(key)}`,
      from: show(from),
      to: show(to),
    });
  }
}

function inherited(target: object, key: Key): PropertyDescriptor | undefined {
  for (let at: unknown = target; at; at = Object.getPrototypeOf(at)) {
    const descriptor = Object.getOwnPropertyDescriptor(at, key);
    if (descriptor) return descriptor;
  }
  return undefined;
}
