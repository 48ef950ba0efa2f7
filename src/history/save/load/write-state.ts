// The step of a load that decides the result: every saved field goes into the live objects.
import type { Component, Entity } from "../../../core/index.js";
import {
  BlueprintParams,
  BoundMethod,
  contentOf,
  externalStateOf,
  fieldsOf,
  isPlainObject,
  markConstant,
  markOf,
  ModuleState,
  planOf,
  weakEntriesOf,
  type ModuleChange,
} from "../../../core/internal.js";
import { afterWriting, type Restorable } from "../../rewind/internal.js";
import { damaged } from "../format/check-save.js";
import { incompatible } from "../format/errors.js";
import { referenceIn, setField } from "../format/primitives.js";
import type { SavedObject, SavedValue } from "../format/save-data.js";
import { definitionKeysOf } from "../names/things.js";
import type { ObjectTable } from "./object-table.js";
import type { ObjectWriter } from "./object-writer.js";

/** Gives the engine those of some saved changes whose targets this build has. Returns what it has left out. */
export function applyModuleChanges({ kernel }: ObjectTable, changes: unknown): ModuleChange[] {
  const all = (Array.isArray(changes) ? changes : []) as ModuleChange[];
  const kept = all.filter((change) => change?.target && contentOf(change.target)?.base);
  kernel.modules.changes = kept.map((change) => {
    // A module has no place for a variable that it does not declare.
    const fields = change.fields.filter(
      (field) => contentOf(change.target)!.parent || field.key in change.target,
    );
    return fields.length < change.fields.length ? { ...change, fields } : change;
  });
  return all.filter((change) => !kept.includes(change));
}

/** Leaves an entity with the notes that the next save needs, as it had them in the saved game. */
function writeParams(table: ObjectTable, index: number, entity: Entity): void {
  const saved = table.objects[index]!;
  // A statement that has been edited has given it this build's params.
  if (table.diff.isEdited(entity._madeAt) || table.reparamed.has(index)) return;
  const params = (entity._params = table.read(saved.start?.params ?? ["undefined"]));
  const now = params && !markOf(params) && params instanceof BlueprintParams ? params.params : params;
  const isCopied = !markOf(now as object) && isPlainObject(now);
  entity._paramsThen = isCopied ? { ...now } : now;
  for (const [key, value] of isCopied && saved.start?.given ? Object.entries(saved.start.given) : [])
    setField(entity._paramsThen as object, key, table.read(value));
  const given = saved.start?.params;
  const dead: [Entity, Component[]][] = [];
  for (const member of [given, ...Object.values(table.objects[referenceIn(given)]?.fields ?? {})]) {
    const remains = Array.isArray(member) && table.objects[referenceIn(member)]?.start?.remains;
    if (remains)
      dead.push([table.read(member) as Entity, remains.map((each) => table.read(each) as Component)]);
  }
  const living =
    entity._consulted?.filter(
      (pair) => table.indexOf(pair[0]) >= 0 && !dead.some(([each]) => each === pair[0]),
    ) ?? [];
  entity._consulted = dead.length + living.length > 0 ? [...living, ...dead] : undefined;
}

function writeNotes(table: ObjectTable, saved: SavedObject, target: object, isTwin: boolean): void {
  const plan = planOf(target);
  // Another statement may make it now.
  const isMoved = plan.role && (target as Entity)._madeAt !== undefined && table.diff.isRemoved(saved.site);
  if (plan.rules?.has("_madeAt") && !isMoved) (target as Entity)._madeAt = table.diff.siteNow(saved.site);
  if (plan.role === "component") (target as Component)._services = undefined;
  if (plan.role === "entity") {
    const entity = target as Entity;
    (entity as { name: string }).name = entity._label ?? entity.constructor.name;
    entity._maker = saved.start?.maker;
    if (!entity._scene) entity._attached = entity._components;
  }
  if (saved.held && !isTwin) {
    for (const key of definitionKeysOf(target.constructor))
      setField(target, key, table.read(saved.held[key] ?? ["undefined"]) ?? Reflect.get(target, key));
  }
  if (target instanceof BoundMethod && target.method in Object.prototype)
    throw damaged("loadGame", `an object calls ${JSON.stringify(target.method)}`);
}

/** Leaves each weak collection with the file's entries, and none that the hooks' second run gave a saved key. */
function writeWeakEntries(table: ObjectTable): void {
  const { weak = [] } = table.data;
  const saved = table.objects.flatMap(({ kind }, index) =>
    kind === "weak" ? [table.live[index] as object] : [],
  );
  const ofModules = ModuleState.weakCollections().filter((collection) => table.indexOf(collection) >= 0);
  for (const entries of [...saved, ...ofModules].flatMap((each) => weakEntriesOf(each) ?? [])) {
    for (const key of entries.ownKeys())
      if (contentOf(key) ? !entries.isModules : table.indexOf(key) >= 0) entries.collection.delete(key);
  }
  for (let i = 0; i < weak.length; i += 3) {
    const [collection, key, value] = weak.slice(i, i + 3).map((each) => table.read(each)) as object[];
    if (collection && key) weakEntriesOf(collection)?.set(key, value);
  }
}

/** Writes the saved state. Returns the objects that it has written. */
export function writeState(table: ObjectTable, writer: ObjectWriter): object[] {
  const { objects, kernel, builder } = table;
  const isTwin = table.live.map((thing) => thing !== undefined);
  const read = (value: SavedValue): unknown => table.read(value);
  /** The numbers of the objects. */
  const written: number[] = [];
  kernel.modules.beforeRestore();
  for (let index = 0; index < objects.length; index++) {
    const target = table.get(index) as object | undefined;
    if (target === undefined || !writer.write(index, target, !isTwin[index] && !builder.borrowed.has(target)))
      continue;
    writeNotes(table, objects[index]!, target, isTwin[index]!);
    written.push(index);
  }
  writeWeakEntries(table);
  objects.forEach(({ constant: isConstant, ofHook = false, frozen, sealed, closed }, index) => {
    const target = table.live[index] as object | undefined;
    if (isConstant && target && !markOf(target)) markConstant(target, ofHook);
    if (frozen || sealed || closed)
      void (frozen ? Object.freeze(target) : sealed ? Object.seal(target) : Object.preventExtensions(target));
  });
  for (const index of written)
    if (planOf(table.live[index] as object).role === "entity")
      writeParams(table, index, table.live[index] as Entity);
  // The game's own data, which `init` was given a stand-in for.
  for (const part of table.read(table.data.stage) as { scene: { _run: object }; data: unknown }[])
    Object.assign(part.scene._run, { data: part.data });

  // What the file holds whole, and this build follows as a module's, becomes a change to that module.
  const whole = written
    .filter((index) => objects[index]!.kind === "object" && objects[index]!.origin?.from === "content")
    .map((index) => table.live[index] as object)
    .flatMap((target) => (contentOf(target)?.base ? { target, fields: fieldsOf(target) } : []));
  const { changes } = kernel.modules;
  for (const { target } of applyModuleChanges(
    table,
    Array.isArray(changes) ? [...changes, ...whole] : whole,
  )) {
    const problem = table.gaps.get(target) ?? "a module's state, which this build does not have.";
    if (table.diff.isSame) throw incompatible(`the save needs ${problem}`);
    table.report.dropped.push(`The changes to ${problem.replace(/, which .*/s, "")}`);
  }
  const inState: object[] = [];
  for (const index of written) {
    const { external, spare } = objects[index]!;
    const target = table.live[index] as object;
    if (spare) continue;
    inState.push(target);
    if (external !== undefined && planOf(target).hasExternalState)
      externalStateOf(target).load(read(external));
  }
  afterWriting(kernel, inState.slice() as Restorable[]);
  return inState;
}
