// Decides which scenes, entities and components a load must start by itself, and in what order.
import { Component, Entity, Scene } from "../../../core/index.js";
import { engineClassName, isStructuralField, noteOf } from "../../../core/internal.js";
import { isTransientValue } from "../../rewind/internal.js";
import { classOf, isOwner, isPlain, isThing, kindOf, ruleOf, type Owner, type Thing } from "./contents.js";
import { notesOf, ownersIn } from "./hook-paths.js";

/** Where a start goes in time. An entity's id is its date, and the others fall just before the id then next. */
export function orderOf(kind: "scene" | "entity" | "component", idOrAt: number): number {
  return idOrAt - { scene: 0.75, component: 0.5, entity: 0 }[kind];
}

/** The next entity id when an owner was started. */
export function startedAt(owner: Owner): number {
  if (owner instanceof Entity) return noteOf(owner, "setup")?.at ?? owner.id + 1;
  return noteOf(owner, "new")?.at || (owner instanceof Component ? owner.entity.id + 1 : 0);
}

/** The scene that an entity is in, or was set up in. */
export function sceneOf(entity: Entity): Scene | undefined {
  return entity._scene ?? (entity._wiring?.scene as Scene | undefined);
}

let baseKeys: Set<string> | undefined;

/** Whether a field is one that the engine keeps on every scene or component. */
export function isEngineField(key: string): boolean {
  baseKeys ??= new Set(
    [Scene, Component].flatMap((type) => Object.keys(Reflect.construct(type, []) as object)),
  );
  return isStructuralField(key) || (key.startsWith("_") && baseKeys.has(key));
}

/** The fields that a scene or a component had before its first hook, or an entity's parent. */
export function givenTo(owner: Owner): [string, unknown][] {
  const given = noteOf(owner, owner instanceof Entity ? "setup" : "new")?.given;
  if (!given) return [];
  return Object.entries(given)
    .filter(
      ([key, value]) => !isEngineField(key) && ruleOf(owner, key) !== "transient" && !isTransientValue(value),
    )
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

function isWrapper(thing: Thing): boolean {
  const name = kindOf(thing) === "object" ? engineClassName(classOf(thing as object)) : undefined;
  return name === "BlueprintParams" || name === "EntityHandle";
}

/** Everything that these values hold through plain objects, arrays and handles, themselves included. */
export function thingsIn(...values: unknown[]): Set<Thing> {
  const things = new Set(values.filter(isThing));
  for (const thing of things) {
    if (!isPlain(thing) && !isWrapper(thing)) continue;
    for (const value of Object.values(thing as object)) if (isThing(value)) things.add(value);
  }
  return things;
}

/** The owners that a load runs hooks for, and among them those that no hook makes. */
export class Starts {
  /** In the order that they happened. */
  readonly list: Owner[];
  private readonly wanted = new Set<Owner>();
  private readonly made = new Set<Owner>();

  /** `revived` are the dead whose hooks made something that lives on. */
  constructor(
    private readonly scenes: readonly Scene[],
    entities: Iterable<Entity>,
    revived: Iterable<Owner>,
  ) {
    for (const scene of scenes) this.want(scene);
    for (const entity of entities) {
      this.want(entity);
      for (const component of entity._components) this.want(component);
    }
    for (const owner of revived) this.revive(owner);
    for (const owner of this.wanted) {
      if (this.made.has(owner)) continue;
      // A hook may read what it is given, as in `params.shooter.get(Transform)`, and that may since have died.
      const given = [
        owner instanceof Entity ? owner._params : undefined,
        ...givenTo(owner).map(([, value]) => value),
      ];
      for (const thing of thingsIn(...given)) if (isOwner(thing)) this.revive(thing);
      for (const component of noteOf(owner, "setup")?.consulted ?? []) this.revive(component as Component);
    }
    const order = (owner: Owner): number =>
      owner instanceof Entity
        ? orderOf("entity", owner.id)
        : orderOf(owner instanceof Scene ? "scene" : "component", startedAt(owner));
    this.list = [...this.wanted].filter((owner) => !this.made.has(owner)).sort((a, b) => order(a) - order(b));
  }

  /** Every owner whose hooks a load runs. */
  all(): Owner[] {
    return [...this.list, ...this.made];
  }

  /** Whether a load runs this owner's hooks. */
  has(owner: Owner): boolean {
    return this.wanted.has(owner) || this.made.has(owner);
  }

  /** Whether a dead owner's hooks could run again. */
  canRevive(owner: Owner): boolean {
    if (owner instanceof Scene || isTransientValue(owner)) return false;
    if (owner instanceof Component)
      return !!owner.entity && (this.has(owner.entity) || this.canRevive(owner.entity));
    return this.scenes.includes(sceneOf(owner)!);
  }

  private revive(owner: Owner): void {
    if (this.has(owner) || !this.canRevive(owner)) return;
    if (owner instanceof Component) this.revive(owner.entity);
    this.want(owner);
  }

  private want(owner: Owner): void {
    const isKnown = this.has(owner);
    this.wanted.add(owner);
    if (isKnown) return;
    for (let makers = [owner], maker; (maker = makers.pop());) {
      for (const made of notesOf(maker).flatMap(ownersIn)) {
        if (!this.has(made)) makers.push(made);
        this.made.add(made);
      }
    }
  }
}
