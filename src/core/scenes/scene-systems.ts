import { engineClasses } from "../capture/engine-classes.js";
import type { FieldRules } from "../capture/field-rules.js";
import { isTransient } from "../capture/marks.js";
import { ambient, wire } from "../capture/wiring.js";
import { describeValue, requireFunction } from "../diagnostics/checks.js";
import type { Scene } from "./scene.js";

/** How much of the running frame is unspent. */
export interface FrameBudget {
  /** Seconds, and 0 once the frame is overdue. Each call reads the clock again. */
  timeRemaining(): number;
}

/** Per-frame work that belongs to one scene. Times are in seconds. */
export interface SceneSystem {
  /** Before the fixed steps. This and the next two follow the scene's pause and time scale. */
  preFrame?(dt: number): void;
  /** On each fixed step, after the components. */
  fixedUpdate?(dt: number): void;
  /** On each frame, after the components. */
  update?(dt: number): void;
  /** Before the scene is drawn, even while it is paused. Only reads the simulation. */
  draw?(): void;
  /** After the frame is drawn, with the time that is left. Only reads the simulation. */
  postFrame?(dt: number, budget: FrameBudget): void;
}

const PHASES = ["preFrame", "fixedUpdate", "update", "draw", "postFrame"] as const;

/** A scene's systems, which run in the order that they were added and end with the scene. */
export class SceneSystems {
  /** @internal */
  static readonly _fields: FieldRules = { transient: ["_views"] };
  /** @internal Both lists are replaced on each change. */
  _simulated: readonly SceneSystem[] = [];
  /** @internal Those that only show things. They are no part of a checkpoint. */
  _views: readonly SceneSystem[] | undefined = undefined;

  /** @internal */
  constructor(private readonly scene: Scene) {}

  /** Adds a system and returns it. One with `preFrame`, `fixedUpdate` or `update` is simulation state. */
  add<S extends SceneSystem>(system: S): S {
    const phases = PHASES.filter((phase) => system?.[phase] !== undefined);
    if (phases.length === 0) {
      throw new TypeError(
        `scene.systems.add: expected an object with one of ${PHASES.join(", ")}, got ${describeValue(system)}.`,
      );
    }
    for (const phase of phases) requireFunction("scene.systems.add", phase, system[phase]);
    if (this.has(system)) return system;
    const kernel = this.scene._kernel;
    if (PHASES.indexOf(phases[0]!) < PHASES.indexOf("draw") && !ambient.transient && !isTransient(system)) {
      for (const phase of phases) if (Object.hasOwn(system, phase)) wire(system[phase]);
      this._simulated = [...this._simulated, wire(system)];
    } else if (!kernel?.frames.resimulating) this._views = [...(this._views ?? []), system];
    this.scene._run?.needSystems();
    return system;
  }

  /** Whether the system has been added. */
  has(system: SceneSystem): boolean {
    return this._simulated.includes(system) || !!this._views?.includes(system);
  }

  /** Removes a system at once. False if it was not there. */
  remove(system: SceneSystem): boolean {
    if (!this.has(system)) return false;
    this._simulated = this._simulated.filter((each) => each !== system);
    this._views = this._views?.filter((each) => each !== system);
    return true;
  }
}

engineClasses({ SceneSystems });
