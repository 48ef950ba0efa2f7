import { engineClasses } from "../capture/engine-classes.js";
import type { FieldRules } from "../capture/field-rules.js";
import { requireFunction } from "../diagnostics/checks.js";
import type { ComponentClass } from "./component.js";
import type { Entity } from "./entity.js";
import { QueryIndex } from "./query-index.js";

/** The active entities that have every component of a filter, in the order of their spawning. */
export class QueryResult {
  /** @internal */
  static readonly _fields: FieldRules = { transient: ["index"] };
  /** @internal The members, once it no longer follows the world. */
  _frozen: readonly Entity[] | undefined = undefined;
  private index: QueryIndex | undefined = undefined;

  /** @internal */
  constructor(
    private readonly cache: QueryCache,
    /** @internal */ readonly _filter: readonly ComponentClass[],
  ) {}

  /** How many entities match. */
  get size(): number {
    if (this._frozen) return this._frozen.length;
    const { simulated, transient } = this.current();
    return simulated.members.size + transient.members.size;
  }

  /** The oldest match, or `undefined`. */
  get first(): Entity | undefined {
    return this[Symbol.iterator]().next().value as Entity | undefined;
  }

  /** Whether an entity is among the matches. */
  has(entity: Entity): boolean {
    return this._frozen ? this._frozen.includes(entity) : this.current().has(entity);
  }

  /** The matches as they are now. */
  toArray(): Entity[] {
    return [...this];
  }

  /** Entities may be spawned and destroyed during the walk; one that stops matching is not visited. */
  *[Symbol.iterator](): IterableIterator<Entity> {
    if (this._frozen) return yield* this._frozen;
    for (const side of ["simulated", "transient"] as const) {
      const members = this.current()[side].inOrder();
      for (const entity of members) {
        if (this.index![side].members === members || this.current().has(entity)) yield entity;
        this.cache._settle();
      }
    }
  }

  private current(): QueryIndex {
    return this.cache._refresh((this.index ??= this.cache._indexFor(this._filter)));
  }
}

/** Keeps queries current as entities and components come and go. */
export class QueryCache {
  /** @internal Every entity that queries may see. Without it, the cache knows those it has been told of. */
  _world: (() => Iterable<Entity>) | undefined = undefined;
  private readonly told = new Set<Entity>();
  private readonly indexes: QueryIndex[] = [];
  /** The entity that is being built. The queries look at it once, when they are read or another entity changes. */
  private growing: Entity | undefined = undefined;

  /** A live query. A class in the filter matches its subclasses too. */
  register(filter: readonly ComponentClass[]): QueryResult {
    if (!Array.isArray(filter)) {
      throw new TypeError(
        "QueryCache.register: filter must be an array of component classes, as in [Transform].",
      );
    }
    for (const type of filter) requireFunction("QueryCache.register", "each entry of the filter", type);
    return new QueryResult(this, [...filter]);
  }

  /** Stops updating a query. It keeps the members that it has. */
  unregister(result: QueryResult): void {
    if (result._frozen) return;
    result._frozen = result.toArray();
    this._indexFor(result._filter).forget();
  }

  /** The entities that match now, never updated. */
  queryOnce(filter: readonly ComponentClass[]): QueryResult {
    const result = this.register(filter);
    const wasIdle = this._indexFor(filter).stale;
    result._frozen = result.toArray();
    if (wasIdle) this._indexFor(filter).forget();
    return result;
  }

  /** Reviews an entity that has gained a component. `Entity.add` keeps the engine's own cache current. */
  onComponentAdded(entity: Entity): void {
    this.review(entity);
  }

  /** Called by the engine when an entity loses a component. */
  onComponentRemoved(entity: Entity): void {
    this.review(entity);
  }

  /** Called by the engine when an entity wakes or joins a scene. */
  onEntityActivated(entity: Entity): void {
    this.review(entity);
  }

  /** Called by the engine when an entity goes dormant or is destroyed. */
  onEntityDeactivated(entity: Entity): void {
    this._settle();
    if (!this._world) this.told.delete(entity);
    for (let i = 0; i < this.indexes.length; i++)
      if (!this.indexes[i]!.stale) this.indexes[i]!.remove(entity);
  }

  /** Takes an entity out of every query. */
  onEntityDestroyed(entity: Entity): void {
    this.onEntityDeactivated(entity);
  }

  /** @internal An entity has joined its scene or gained a component: it may match more queries, never fewer. */
  _onGrown(entity: Entity): void {
    if (this.growing === entity || !entity._scene!._isActive) return;
    this._settle();
    this.growing = entity;
  }

  /** @internal Lets the queries look at the entity that was being built. */
  _settle(): void {
    const entity = this.growing;
    if (entity === undefined) return;
    this.growing = undefined;
    for (let i = 0; i < this.indexes.length; i++) if (!this.indexes[i]!.stale) this.indexes[i]!.offer(entity);
  }

  /** @internal The world changed wholesale: by a restore, or because a scene became active or stopped being so. */
  _invalidate(): void {
    // A walk that is under way keeps the old members, and must find the newest entity among them.
    this._settle();
    for (const index of this.indexes) index.forget();
  }

  /** @internal */
  _indexFor(filter: readonly ComponentClass[]): QueryIndex {
    let index = this.indexes.find(
      (each) => each.filter.length === filter.length && each.filter.every((type, i) => type === filter[i]),
    );
    if (!index) this.indexes.push((index = new QueryIndex(filter)));
    return index;
  }

  /** @internal */
  _refresh(index: QueryIndex): QueryIndex {
    this._settle();
    if (index.stale) {
      index.stale = false;
      for (const entity of this._world?.() ?? this.told) index.review(entity);
    }
    return index;
  }

  private review(entity: Entity): void {
    this._settle();
    if (!this._world) this.told.add(entity);
    else if (!entity._scene?._isActive) return;
    for (let i = 0; i < this.indexes.length; i++)
      if (!this.indexes[i]!.stale) this.indexes[i]!.review(entity);
  }
}

engineClasses({ QueryResult });
