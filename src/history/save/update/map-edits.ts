// What has become of the objects of a map since a save was written.
import type { Component, Entity } from "../../../core/index.js";
import { isPlainObject, markOf, type SpawnLoop } from "../../../core/internal.js";
import { hashState } from "../../rewind/internal.js";
import type { SavedMap } from "../format/save-data.js";
import { nameOfOwner } from "../write/problems.js";
import type { BuildDiff } from "./build-diff.js";
import { compareLoops, describeLoop, hashIds, type LoopMember } from "./loop-edits.js";
import type { LoadReport } from "./report.js";

const hashes = new WeakMap<object, string>();

/** What a save records of the map that a component shows, if it shows one. */
export function describeMap(component: Component, isKept: (entity: Entity) => boolean): SavedMap | undefined {
  const source = component._mapSource?.();
  if (!source) return undefined;
  const objects = source.objects.map(([key, object]) => {
    if (!hashes.has(object)) hashes.set(object, hashState([JSON.stringify(object)]));
    return [key, [object.iid ?? object.id, hashes.get(object)!, object.x, object.y]];
  });
  const loops = [...loopsOf(component)].map(([site, loop]) => [site, describeLoop(loop, isKept)]);
  return {
    layers: source.layers,
    objects: Object.fromEntries(objects) as SavedMap["objects"],
    ...(loops.length > 0 && {
      loops: Object.fromEntries(loops) as NonNullable<SavedMap["loops"]>,
      order: hashIds(source.objects.map(([key]) => key)),
    }),
  };
}

/** The id of a map object, given the fields of what may be one or a copy of one. */
export function mapObjectId(field: (key: string) => unknown): number | string | undefined {
  const isObject =
    ["id", "x", "y", "width", "height", "rotation"].every((key) => typeof field(key) === "number") &&
    typeof field("visible") === "boolean";
  // The oldest files of Tiled give every object the id 0.
  return isObject ? ((field("iid") ?? field("id")) as number | string) || undefined : undefined;
}

/** The id of the map object that an entity was given as its params. */
export const objectIdOf = ({ _params }: Entity): number | string | undefined =>
  markOf(_params as object)?.kind !== "lazy" && isPlainObject(_params)
    ? mapObjectId((key) => _params[key])
    : undefined;

/** Entities that have their objects as params are known by those. */
const loopsOf = (component: Component): Map<string, SpawnLoop> =>
  new Map(
    [...(component._mapSource?.()?.loops ?? [])].filter(
      (entry): entry is [string, SpawnLoop] =>
        !!entry[1] && objectIdOf(entry[1].spawned[0]![0]) === undefined,
    ),
  );

/** Lets the components of a loaded game bring what they keep of a map, such as its outlines, up to date with the file. */
export function followMaps(components: readonly Component[], report: LoadReport): void {
  for (const component of components)
    if (component.entity?._scene && component._followMap?.())
      report.retuned.push({ path: nameOfOwner(component), from: "the old tiles", to: "the new tiles" });
}

export type ObjectFate = "added" | "edited" | "removed" | "kept";

export class MapEdits {
  /** Whether any object is not as it was. */
  isEdited = false;
  /** How far objects have been moved, along either axis. */
  readonly shifts = new Set<number>();
  private readonly byKey = new Map<string, ObjectFate>();
  /** An id that the maps disagree about has no fate. */
  private readonly byId = new Map<number | string, ObjectFate | undefined>();

  private isReordered = false;
  private readonly maps: [SavedMap, Component][] = [];
  /** By site, then by the entity of the second run. */
  private readonly loops = new Map<string, Map<Entity | undefined, LoopMember>>();

  constructor(private readonly diff: () => BuildDiff) {}

  compare(saved: SavedMap, component: Component): void {
    this.maps.push([saved, component]);
    const present = describeMap(component, () => false);
    this.isReordered ||= !!saved.order && !!present?.order && saved.order !== present.order;
    const [old, now] = [saved, present].map((map) => new Map(Object.entries(map?.objects ?? {})));
    for (const [key, [id]] of new Map([...old!, ...now!])) {
      const [was, is] = [old!.get(key), now!.get(key)];
      const fate = !was ? "added" : !is ? "removed" : was[1] === is[1] ? "kept" : "edited";
      this.byKey.set(key, fate);
      this.byId.set(id, !this.byId.has(id) || this.byId.get(id) === fate ? fate : undefined);
      this.isEdited ||= fate !== "kept";
      if (was && is) this.shifts.add(is[2] - was[2]).add(is[3] - was[3]);
    }
  }

  /** Lets the tiles that play has changed follow their layers. Call it once the file has been written. */
  followLayers(): void {
    for (const [{ layers }, component] of this.maps) component._followLayers?.(layers);
  }

  /** What an entity of the second run stands for, if a loop over a map's objects or shapes has spawned it. */
  memberOf(entity: Entity): LoopMember | undefined {
    const site = entity._madeAt;
    if (site === undefined || this.maps.length === 0) return undefined;
    if (!this.loops.has(site))
      this.loops.set(site, new Map(this.members(site).map((each) => [each.entity, each])));
    return this.loops.get(site)!.get(entity);
  }

  /** The members of the loop at one site, or of all loops. */
  members(only?: string): LoopMember[] {
    const isEdited = (id: number | string): boolean => this.byId.get(id) !== "kept";
    return this.maps.flatMap(([saved, component]) => {
      const old = new Map(
        Object.entries(saved.loops ?? {}).map(([site, loop]) => [this.diff().siteNow(site)!, loop]),
      );
      const now = loopsOf(component);
      const sites = only === undefined ? new Set([...old.keys(), ...now.keys()]) : [only];
      return [...sites].flatMap((site) => {
        const isAtRisk = (this.isEdited || this.isReordered) && this.diff().mayLoopOverMap(site);
        return compareLoops(site, old.get(site), now.get(site), isAtRisk ? isEdited : undefined);
      });
    });
  }

  /** The fate of the object that an entity stands for, told by the entity's key or else by the id in its params. */
  fateOf(key: unknown, id: number | string | undefined): ObjectFate | undefined {
    return this.byKey.get(key as string) ?? (id === undefined ? undefined : this.byId.get(id));
  }
}
