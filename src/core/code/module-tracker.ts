// Finds what each engine's simulation has done to what modules hold, and puts one engine's changes in place at a time.
import { classParts, type Field } from "../capture/object-state.js";
import { applySnapshot, isSurelyAs, snapshotOf, type Snapshot } from "../capture/snapshots.js";
import { contentOf, type Content } from "./content.js";
import type { ModuleChange, ModuleState, ModuleTracker } from "./module-state.js";
import {
  baseOf,
  catchUp,
  differingKeys,
  ITEMS,
  lateObjects,
  moduleRecords,
  PARENT,
  pin,
  pinned,
  touch,
} from "./module-watch.js";
import { inPlace } from "./weak-keys.js";

function changed(
  base: Snapshot,
  { fields, removed, order, items, bytes, prototype }: ModuleChange,
): Snapshot {
  const all = new Map([...base.fields, ...fields].map((field) => [field.key, field]));
  for (const key of removed ?? []) all.delete(key);
  const keys = new Set([...(order ?? []), ...all.keys()]);
  return {
    plan: prototype === undefined ? base.plan : { ...base.plan, prototype },
    fields: [...keys].flatMap((key) => all.get(key) ?? []),
    items: items ?? base.items,
    bytes: bytes ?? base.bytes,
  };
}

function changeOf(content: Content): ModuleChange | undefined {
  const target = content.thing as object;
  if (isSurelyAs(target, content.base!) && !pinned.has(content)) return undefined;
  const [base, now] = [baseOf(content)!, snapshotOf(target)];
  const differing = differingKeys(base, now);
  const isInOrder = (fields: readonly Field[]): boolean =>
    fields.every(({ key }, at) => key === now.fields[at]?.key);
  if (differing.length === 0 && !pinned.has(content) && isInOrder(base.fields)) return undefined;
  const keys = new Set([...differing, ...(pinned.get(content) ?? [])]);
  const fields = now.fields.filter(({ key }) => keys.delete(key));
  const change: ModuleChange = {
    target,
    fields,
    ...(keys.delete(ITEMS) && (now.bytes ? { bytes: now.bytes } : { items: now.items! })),
    ...(keys.delete(PARENT) && { prototype: now.plan.prototype }),
    ...(keys.size > 0 && { removed: [...keys] }),
  };
  return isInOrder(changed(base, change).fields)
    ? change
    : { ...change, order: now.fields.map(({ key }) => key) };
}

function findChanges(): ModuleChange[] {
  const changes: ModuleChange[] = [];
  // Sorted, since modules that are imported on demand run in another order on each machine.
  for (const id of [...moduleRecords.keys()].sort()) {
    for (const content of moduleRecords.get(id)!.watched) {
      const change = content.base && changeOf(content);
      if (change) changes.push(change);
    }
  }
  return changes;
}

function replace(state: ModuleState, present: readonly ModuleChange[]): void {
  inPlace.modules = state;
  state.isPending = false;
  pinned.clear();
  for (const { target } of present) {
    const content = contentOf(target);
    if (content?.base) applySnapshot(target, baseOf(content)!);
  }
  for (const change of state.changes) {
    const content = contentOf(change.target);
    const base = content && baseOf(content);
    if (!base) continue;
    const wanted = changed(base, change);
    applySnapshot(change.target, wanted);
    const differing = new Set(differingKeys(base, wanted));
    const keys = [...change.fields.map(({ key }) => key), ...(change.items || change.bytes ? [ITEMS] : [])];
    for (const key of keys.filter((each) => !differing.has(each))) {
      pin(content, key);
      const group = lateObjects.get(content)?.get(key);
      if (group) group.takenBy ??= state;
    }
  }
}

function update(state: ModuleState): void {
  if (inPlace.modules !== state || state.isPending) return;
  catchUp();
  for (const [content, groups] of lateObjects) {
    for (const [key, group] of groups) {
      const isChanged = ([object, base]: [object, Snapshot]): boolean =>
        !isSurelyAs(object, base) && differingKeys(base, snapshotOf(object)).length > 0;
      if (group.takenBy === undefined && [...group.bases].some(isChanged)) group.takenBy = state;
      if (group.takenBy === state) pin(content, key);
    }
  }
  state.changes = findChanges();
}

/** The targets that may have restore hooks. Those of a prototype are for its instances. */
const instancesIn = (changes: readonly ModuleChange[]): Set<object> =>
  new Set(changes.map(({ target }) => target).filter(isInstance));

const isInstance = (target: object): boolean => typeof target === "function" || !classParts.has(target);

function enter(state: ModuleState): void {
  catchUp();
  const current = inPlace.modules as ModuleState | undefined;
  if (current === state) return;
  if (current) update(current);
  const present = current?.changes ?? [];
  replace(state, present);
  for (const target of instancesIn([...present, ...state.changes]))
    (target as { _afterRestore?(): void })._afterRestore?.();
}

function beforeRestore(state: ModuleState): void {
  enter(state);
  update(state);
  for (const groups of lateObjects.values()) {
    for (const group of groups.values()) {
      if (group.takenBy !== state) continue;
      for (const [object, base] of group.bases) applySnapshot(object, base);
      group.takenBy = undefined;
    }
  }
  state.isPending = true;
}

function putInPlace(state: ModuleState): Set<object> {
  const present = findChanges();
  replace(state, present);
  const written = instancesIn([...present, ...state.changes]);
  // A store hears of a change to the collection inside it.
  for (const object of written) {
    const holder = contentOf(object)?.parent;
    if (holder?.base && holder.parent && isInstance(holder.thing as object))
      written.add(holder.thing as object);
  }
  return written;
}

function weakCollections(): object[] {
  return [...moduleRecords.values()].flatMap(({ weak }) => weak);
}

export const moduleTracker: ModuleTracker = {
  enter,
  update,
  beforeRestore,
  putInPlace,
  weakCollections,
  touch,
};
