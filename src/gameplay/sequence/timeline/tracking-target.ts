import { Component, type Entity, type EntityHandle } from "../../../core/index.js";
import { engineClasses } from "../../../core/internal.js";

/** Tells `sourceTracking` which entity this one follows. Change it at any time. */
export class TrackingTarget extends Component {
  /** The scene key of the entity to follow. It counts only while no `target` has been set. */
  key: string;
  private life: EntityHandle | undefined;

  /** The option `entity` is another name for `target`. */
  constructor(options: { target?: Entity; entity?: Entity; key?: string } = {}) {
    super();
    this.key = options.key ?? "";
    this.target = options.target ?? options.entity;
  }

  /** The entity to follow, for its present life. Assign `undefined` to go back to `key`. */
  get target(): Entity | undefined {
    return this.life?.current;
  }

  set target(entity: Entity | undefined) {
    this.life = entity?.handle();
  }

  /** @internal */
  _resolve(): Entity | undefined {
    if (this.life) return this.life.current;
    return this.key === "" ? undefined : this.scene.findByKey(this.key);
  }
}

engineClasses({ TrackingTarget });
