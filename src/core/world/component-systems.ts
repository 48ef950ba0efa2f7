import { ambient } from "../capture/wiring.js";
import { componentInfo, isThenable } from "../diagnostics/error-boundary.js";
import type { Kernel } from "../engine/kernel.js";
import { Phase, System } from "../engine/system.js";
import type { Scene } from "../scenes/scene.js";
import type { Component } from "./component.js";
import type { EntityList } from "./entity-list.js";
import type { Entity } from "./entity.js";
import { ACTIVE, FIXED_UPDATES, LIVE, TRANSIENT, UPDATES } from "./flags.js";

/** Calls one per-frame method on the components of every running scene. The loops allocate nothing. */
abstract class ComponentPass extends System {
  override readonly priority = 1000;
  override readonly runs = "always";
  /** A component runs when its state, under this mask, equals `wanted`. */
  private mask = LIVE;
  private wanted = LIVE;
  /** A field that has held `null` keeps its number boxed, so passing it on allocates nothing. */
  private dt: number | null = null;

  constructor(
    private readonly kernel: Kernel,
    private readonly fixed: boolean,
  ) {
    super();
  }

  update(dt: number): void {
    const { simulating, presenting, guests } = this.kernel;
    this.mask = simulating && presenting ? LIVE : LIVE | TRANSIENT;
    this.wanted = simulating ? LIVE : LIVE | TRANSIENT;
    const scenes = this.kernel.stage.running;
    for (let i = 0; i < scenes.length; i++) {
      const scene = scenes[i]!;
      if (!scene._isActive || scene.isPaused) continue;
      if (simulating || guests.hasHosts) this.runList(scene, scene._entities, dt);
      if (presenting) this.runList(scene, scene._transientEntities, dt);
    }
  }

  private runList(scene: Scene, list: EntityList, dt: number): void {
    const time = scene._time!;
    const items = list.items;
    const pass = this.fixed ? FIXED_UPDATES : UPDATES;
    // Read once: a hitstop asked for during the pass takes the next pass, for every entity alike.
    const sceneDt = dt * time.effectiveScale;
    const perEntity = time._hasEntityEffects;
    for (let i = 0, isSceneDt = false; i < items.length; i++) {
      const entity = items[i];
      if (!entity || !(entity._passes & pass) || !(entity._flags & ACTIVE)) continue;
      if (perEntity || entity._timeScale !== 1) {
        this.dt = (perEntity ? dt * time.effectiveScaleForUpdates(entity) : sceneDt) * entity._timeScale;
        isSceneDt = false;
      } else if (!isSceneDt) {
        this.dt = sceneDt;
        isSceneDt = true;
      }
      this.runEntity(entity);
    }
  }

  private runEntity(entity: Entity): void {
    let order = entity._order;
    const isLiveList = order === entity._attached;
    for (let i = 0; i < order.length; i++) this.runComponent(order[i]!);
    // Components added meanwhile run in this pass too, unless priorities had fixed the order beforehand.
    while (entity._order !== order && isLiveList) {
      const seen = order;
      order = entity._order;
      for (const component of order) if (!seen.includes(component)) this.runComponent(component);
    }
  }

  private runComponent(component: Component): void {
    const method = this.fixed ? component.fixedUpdate : component.update;
    if (method === undefined) return;
    const state = component._state;
    if ((state & this.mask) !== this.wanted) return;
    try {
      if (state & TRANSIENT) ambient.transient = true;
      const result: unknown = method.call(component, this.dt!);
      if (isThenable(result)) this.kernel.boundary.watch(result, componentInfo(component));
    } catch (error) {
      throw this.kernel.boundary.blame(error, componentInfo(component));
    } finally {
      if (state & TRANSIENT) ambient.transient = false;
    }
  }
}

/** Calls each component's `update`. */
export class ComponentUpdateSystem extends ComponentPass {
  readonly phase = Phase.Update;

  constructor(kernel: Kernel) {
    super(kernel, false);
  }
}

/** Calls each component's `fixedUpdate`. */
export class ComponentFixedUpdateSystem extends ComponentPass {
  readonly phase = Phase.FixedUpdate;

  constructor(kernel: Kernel) {
    super(kernel, true);
  }
}
