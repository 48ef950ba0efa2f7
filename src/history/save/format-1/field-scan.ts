// Lists the objects and functions in an owner's fields, which a file of format 1 names by where a hook left them.
import { Vec2 } from "../../../core/index.js";
import {
  isEngineField,
  isStateKey,
  isTransientValue,
  markOf,
  noteStartUp,
  planOf,
  roleOf,
  type Kernel,
} from "../../../core/internal.js";

/**
 * A depth-first listing, three slots to an entry: its depth, its key in the entry above it, and its value.
 * An entry of depth 0 is the object that the scan began at.
 */
export type FieldScan = unknown[];

/** How far a scan goes below each field of the object that it begins at. */
export interface ScanReach {
  readonly depth: number;
  readonly values: number;
}

/** For entities and components. */
const NEAR: ScanReach = { depth: 6, values: 256 };
/** For scenes and the engine. */
export const FAR: ScanReach = { depth: 24, values: 100_000 };

// Fields of the base classes that lead to other owners or to what `wire` has already seen.
const STRUCTURAL = new Set(
  "entity _scene _components _attached _parent _children _listeners _cleanups _params _pool _pools _entities".split(
    " ",
  ),
);

/** Whether a field of a scene, an entity or a component ties it into the world. */
export const isStructuralField = (key: string): boolean => STRUCTURAL.has(key);

type Members = (holder: object) => Iterable<readonly [unknown, unknown]>;

function* membersNow(holder: object): Generator<[unknown, unknown]> {
  if (!(Array.isArray(holder) || holder instanceof Set || holder instanceof Map)) {
    for (const key of Object.keys(holder))
      yield [key, isStateKey(key, planOf(holder)) ? Reflect.get(holder, key) : undefined];
    return;
  }
  const keys = holder instanceof Map ? [...holder.keys()] : [];
  for (const [index, item] of [...holder.values()].entries())
    yield [typeof keys[index] === "string" || typeof keys[index] === "number" ? keys[index] : index, item];
}

function scan(
  owner: object,
  fields: Iterable<readonly [unknown, unknown]>,
  into: FieldScan | undefined,
  reach: ScanReach,
  membersOf: Members,
): FieldScan {
  const found = into ?? [];
  const seen = new Set<object>();
  let valuesLeft = 0;
  const visit = (depth: number, key: unknown, value: unknown): void => {
    if (Object(value) !== value && typeof value !== "symbol") return;
    const object = value as object;
    const mark = markOf(object);
    if (
      mark?.name !== undefined ||
      isTransientValue(value) ||
      roleOf(value) ||
      (!mark && value instanceof Vec2)
    )
      return;
    found.push(depth, key, value);
    if (
      mark ||
      typeof value !== "object" ||
      depth >= reach.depth ||
      ArrayBuffer.isView(value) ||
      seen.has(object)
    )
      return;
    seen.add(object);
    for (const [inner, item] of membersOf(object)) {
      if (--valuesLeft < 0) break;
      visit(depth + 1, inner, item);
    }
    if (reach !== FAR) seen.delete(object);
  };
  found.push(0, undefined, owner);
  for (const [key, value] of fields) {
    valuesLeft = reach.values;
    visit(1, key, value);
  }
  return found;
}

/** Adds to `into` what `owner`'s fields hold now. */
export function scanFields(owner: object, into: FieldScan | undefined, reach = NEAR): FieldScan {
  const isLeftOut = (key: string): boolean =>
    !isStateKey(key, planOf(owner)) ||
    (!!roleOf(owner) &&
      (isStructuralField(key) || (reach === NEAR && key !== "_tags" && isEngineField(owner, key))));
  return scan(
    owner,
    Object.entries(owner).filter(([key]) => !isLeftOut(key)),
    into,
    reach,
    membersNow,
  );
}

/** What the engine's roots held before its first scene. */
export function scanStartUp(kernel: Kernel): FieldScan {
  const { things } = noteStartUp(kernel);
  return scan({}, kernel.roots, undefined, FAR, (holder) => things.get(holder) ?? []);
}
