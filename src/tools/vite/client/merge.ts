// A plain load would write the old code's values over the edited ones. So the old page rehearses a load to learn
// which values play has left as the code gave them, and the new page leaves those to the new code.
import { engineClassName } from "../../../core/internal.js";
import {
  fieldOf,
  isOwner,
  isPlain,
  itemsOf,
  keysOf,
  lineageOf,
  listNote,
  notesOf,
  referenceIn,
  writePrimitive,
  type ObjectTable,
  type SavedObject,
  type SavedValue,
} from "../../../history/save/internal.js";
import type { Modules } from "./modules.js";

/** By the number of a saved object: the fields that play has not changed, or `true` for all of some plain data. */
export type Untouched = Record<number, string[] | true>;

/** By owner and hook: what the hook made, in order. */
export type Census = Record<string, string[]>;

/** Rapier has its own copy of what these hold. */
const PHYSICS = new Set<unknown>(["RigidBodyComponent", "ColliderComponent", "PhysicsWorld"]);

const isSame = (a: SavedValue | undefined, b: SavedValue | undefined): boolean =>
  a === b || JSON.stringify(a) === JSON.stringify(b);

function isMadeByHooks({ origin, start, external, class: name }: SavedObject): boolean {
  // A playback keeps the program that it began with, and so must keep its place in it.
  if (name === "reprise:SequencePlayback") return false;
  return !!start || external !== undefined || (origin?.from === "hook" && origin.owner !== undefined);
}

/** Compares module-level objects with how their modules left them. */
export function untouchedInModules({ objects, live }: ObjectTable, { initial }: Modules): Untouched {
  const untouched: Untouched = {};
  objects.forEach(({ origin, kind }, index) => {
    const object = live[index] as object;
    const before = origin?.from === "name" && kind !== "code" ? initial.get(object) : undefined;
    if (!before) return;
    const keys = Object.keys(before);
    const same = keys.filter((key) => Object.is(before[key], fieldOf(object, key)));
    untouched[index] =
      same.length === keys.length && keys.length === Object.keys(object).length ? true : same;
  });
  return untouched;
}

/** Compares the saved objects with what the hooks have just made again. */
export function untouchedByPlay({ objects, live }: ObjectTable): Untouched {
  const untouched: Untouched = {};
  const holds = (saved: SavedValue, value: unknown): boolean =>
    referenceIn(saved) < 0
      ? isSame(saved, writePrimitive(value))
      : live[referenceIn(saved)] === value && isPlain(value);
  objects.forEach((saved, index) => {
    const object = live[index] as object | undefined;
    if (!object || saved.kind === "code" || saved.copyOf !== undefined || !isMadeByHooks(saved)) return;
    const { fields = {}, items = [] } = saved;
    const keys = Object.keys(fields);
    const same = keys.filter((key) => holds(fields[key]!, fieldOf(object, key)));
    const members = itemsOf(object) ?? [];
    const isWhole =
      isPlain(object) &&
      same.length === keys.length &&
      keys.length === keysOf(object).length &&
      items.length === members.length &&
      items.every((item, at) => holds(item, members[at]));
    untouched[index] = isWhole || same;
  });
  return untouched;
}

/** Makes a load keep the new code's values wherever play had kept the old code's. */
export function leaveToNewCode(table: ObjectTable, untouched: Untouched): void {
  // The result is meant to differ from the saved game, so its checksum proves nothing.
  table.definitionsDiffer = true;
  let isPhysicsEdited = false;
  for (const [at, keys] of Object.entries(untouched)) {
    const index = Number(at);
    const object = table.live[index] as object | undefined;
    if (!object) continue;
    if (keys === true) {
      table.fixed.add(index);
      continue;
    }
    const { fields = {} } = table.objects[index]!;
    for (const key of keys) {
      const value = Object.hasOwn(object, key) ? writePrimitive(fieldOf(object, key)) : undefined;
      if (value === undefined || referenceIn(fields[key]) >= 0 || isSame(value, fields[key])) continue;
      fields[key] = value;
      isPhysicsEdited ||= lineageOf(object.constructor).some((type) => PHYSICS.has(engineClassName(type)));
    }
  }
  // With no snapshot, the world is built again from the components' fields.
  if (isPhysicsEdited)
    for (const saved of table.objects) if (saved.class === "reprise:PhysicsWorld") saved.external = null;
}

/** Lists the entities, components, listeners and definitions that the hooks have just made. */
export function takeCensus({ live, types }: ObjectTable): Census {
  const census: Census = {};
  live.forEach((owner, index) => {
    if (!isOwner(owner)) return;
    for (const note of notesOf(owner)) {
      const made = listNote(types, owner, note).filter(
        ({ label, value }) => label !== undefined || note.components?.includes(value as object),
      );
      if (made.length > 0)
        census[`${index} ${owner.constructor.name}.${note.hook}`] = made.map(({ value, label }) =>
          isOwner(value) ? value.constructor.name : label!.replace(/^\w+:|#$|\\/g, ""),
        );
    }
  });
  return census;
}

/** Says how the hooks' work differs. A load keeps exactly what the save lists, which would hide such an edit. */
export function differenceOf(before: Census, after: Census): string | undefined {
  for (const key of Object.keys({ ...before, ...after })) {
    const [old = [], now = []] = [before[key], after[key]];
    if (old.join() === now.join()) continue;
    const count = (list: string[], name: string): number => list.filter((each) => each === name).length;
    const changes = [...new Set([...old, ...now])].flatMap((name) => {
      const gain = count(now, name) - count(old, name);
      return gain === 0 ? [] : `${Math.abs(gain)} ${gain > 0 ? "more" : "fewer"} of "${name}"`;
    });
    return `${key.replace(/^\d+ /, "")} now makes ${changes.join(", ") || "its things in another order"}.`;
  }
}
