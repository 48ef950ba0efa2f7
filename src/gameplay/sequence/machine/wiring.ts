import type { ComponentClass, QueryResult, Scene } from "../../../core/index.js";
import { TRANSIENT } from "../../../core/internal.js";
import type { Action } from "./extensions.js";

/** A registered query. Without `candidates`, every entity is one. */
export interface Query {
  readonly candidates: QueryResult | undefined;
  readonly exclude: readonly ComponentClass[];
}

/** A map that is changed in place until a checkpoint shares it. */
class Table<Value> {
  private entries = new Map<string, Value>();
  private shared = false;

  get(name: string): Value | undefined {
    return this.entries.get(name);
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  set(name: string, value: Value): void {
    if (this.shared) this.entries = new Map(this.entries);
    this.shared = false;
    this.entries.set(name, value);
  }

  share(): Map<string, Value> {
    this.shared = true;
    return this.entries;
  }

  adopt(entries: Map<string, Value>): void {
    this.shared = true;
    this.entries = entries;
  }
}

/**
 * The code that a scene's programs name. A load gets it back by running the scene's hooks, so it is kept apart
 * from the sequencer, whose fields a load overwrites. The sequencer's own hook takes it through checkpoints.
 */
export class SceneWiring {
  static readonly transient = true;

  readonly actions = new Table<Action>();
  readonly queries = new Table<Query>();
  warnedOfTransientOwner = false;
}

export function matchesAny(scene: Scene, { candidates, exclude }: Query): boolean {
  const hidden = scene._isTransient ? 0 : TRANSIENT;
  for (const entity of candidates ?? scene.getEntities()) {
    if (entity._scene !== scene || !entity.isActive || entity._flags & hidden) continue;
    if (!exclude.some((type) => entity.has(type))) return true;
  }
  return false;
}
