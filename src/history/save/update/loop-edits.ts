// Follows a loop that spawns one entity, with no key, for each of a map's objects or collision shapes.
import type { Entity } from "../../../core/index.js";
import { isPlainObject, markOf, type ListedItem, type SpawnLoop } from "../../../core/internal.js";
import { hashState } from "../../rewind/internal.js";
import { incompatible } from "../format/errors.js";
import type { SavedLoop } from "../format/save-data.js";

type Spawned = SpawnLoop["spawned"][number];
type ObjectId = ListedItem["id"];

/** Whether an entity was given an item or its place, or was put at the item's corner or centre. */
function isMadeOf([{ _paramsThen: params }, x, y]: Spawned, { item }: ListedItem): boolean {
  const given =
    markOf(params as object)?.kind !== "lazy" && isPlainObject(params)
      ? (params as Record<string, unknown>)
      : {};
  const isAt = (atX: unknown, atY: unknown): boolean =>
    (atX === item.x && atY === item.y) ||
    (atX === item.x + (item.width ?? 0) / 2 && atY === item.y + (item.height ?? 0) / 2);
  return isAt(given.x, given.y) || isAt(x, y) || Object.values(given).includes(item);
}

/** The item that each entity was made of, if they are in the list's order. The loop may have left some out. */
function trace(spawned: readonly Spawned[], list: readonly ListedItem[]): ListedItem[] | undefined {
  const found: ListedItem[] = [];
  for (const listed of list)
    if (found.length < spawned.length && isMadeOf(spawned[found.length]!, listed)) found.push(listed);
  return found.length === spawned.length ? found : undefined;
}

export const hashIds = (ids: readonly ObjectId[]): string => hashState([ids.join()]);

/** What a save records of a loop. `isKept` says whether an entity is still in the game. */
export function describeLoop({ spawned, lists }: SpawnLoop, isKept: (entity: Entity) => boolean): SavedLoop {
  const traced = lists.map((list) => trace(spawned, list)).find(Boolean);
  const items = traced ?? lists.find((list) => list.length === spawned.length);
  // The oldest files of Tiled give every object the id 0.
  const objects = items?.every(({ id }) => id !== 0) && items.map(({ id }) => id);
  return {
    listed: lists.reduce((sum, list) => sum + list.length, 0),
    spawned: spawned.map(([entity, x, y]) => [isKept(entity) ? entity.id : 0, x + 0, y + 0]),
    ...(objects && { objects, ...(!traced && { byCount: true }) }),
    ...(!(objects && traced) && { lists: lists.map((list) => hashIds(list.map(({ id }) => id))) }),
  };
}

/** An object's id and, since a tile has several shapes, how many of that object came before. */
function keysOf(objects: readonly ObjectId[] = []): string[] {
  const counts = new Map<ObjectId, number>();
  return objects.map((id) => `${id} ${counts.set(id, (counts.get(id) ?? 0) + 1).get(id)}`);
}

/** What one entity of a loop stands for. */
export interface LoopMember {
  readonly object: ObjectId;
  /** Its record in the saved game, if that loop had it. */
  readonly was: SavedLoop["spawned"][number] | undefined;
  /** The entity of the second run, if this build's loop has it. */
  readonly entity: Entity | undefined;
}

/** Whether a hook's lists have gained or lost an object, have another order, or hold an object that was edited. */
function areListsChanged(old: SavedLoop, { lists }: SpawnLoop, isEdited: (id: ObjectId) => boolean): boolean {
  const ids = lists.map((list) => list.map(({ id }) => id));
  const hashes = new Set(ids.map(hashIds));
  return ids.flat().some(isEdited) || (old.lists ?? []).some((hash) => !hashes.has(hash));
}

/**
 * Pairs a loop's entities in two builds. With no result they go by their order, like any others. `isEdited` is given
 * only if the map has changed, and the loop may be one over its objects.
 */
export function compareLoops(
  site: string,
  old: SavedLoop | undefined,
  loop: SpawnLoop | undefined,
  isEdited: ((id: ObjectId) => boolean) | undefined,
): LoopMember[] {
  const now = loop && describeLoop(loop, () => true);
  const [oldKeys, newKeys] = [keysOf(old?.objects), keysOf(now?.objects)];
  if (old && now) {
    const growth = now.spawned.length - old.spawned.length;
    // One entity, such as a hero at its spawn point, is the same whatever it was placed by.
    if (growth === 0 && now.spawned.length === 1) return [];
    const isTraced = old.objects && now.objects;
    const isUnclear = isTraced
      ? growth === 0 && (old.byCount || now.byCount) && !isSameSet(oldKeys, newKeys)
      : growth * (now.listed - old.listed) > 0 || (isEdited && areListsChanged(old, loop, isEdited));
    if (isUnclear)
      throw incompatible(
        `the map has gained or lost objects, or had some edited, and it cannot be told which of them each entity of ${site.replace(/^[^:]*:/gm, "").replace("\n", ", ")} was made of. Restart the scene with a migration, and give each a key, as forEachObject does, or its shape as params.`,
      );
    if (!isTraced) return [];
  }
  const members = new Map<string, LoopMember>(
    oldKeys.map((key, at) => [key, { object: old!.objects![at]!, was: old!.spawned[at], entity: undefined }]),
  );
  newKeys.forEach((key, at) =>
    members.set(key, {
      object: now!.objects![at]!,
      was: members.get(key)?.was,
      entity: loop!.spawned[at]![0],
    }),
  );
  return [...members.values()];
}

const isSameSet = (a: readonly string[], b: readonly string[]): boolean =>
  new Set([...a, ...b]).size === a.length;
