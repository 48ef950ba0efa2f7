import { markService } from "../capture/marks.js";
import type { Wiring } from "../capture/wiring.js";
import { ErrorBoundary } from "../diagnostics/error-boundary.js";
import type { Logger } from "../diagnostics/logger.js";
import { Callbacks } from "../events/callbacks.js";
import type { EngineEvents } from "../events/engine-events.js";
import { EventBus } from "../events/event-bus.js";
import type { Scene } from "../scenes/scene.js";
import { EngineContext } from "../services/engine-context.js";
import { ServiceKey } from "../services/service-key.js";
import type { Entity } from "../world/entity.js";
import { Guests } from "../world/guests.js";
import { QueryCache } from "../world/query-cache.js";
import { FrameRunner } from "./frame-runner.js";
import { SystemScheduler } from "./system-scheduler.js";

/** What the frame and the history need from the scene stack and the director. */
export interface Stage {
  /** The scenes that frames visit, bottom first. The array is replaced on each change. */
  readonly running: readonly Scene[];
  /** The scenes that a checkpoint covers: every simulated one that is active or suspended, in a stable order. */
  simulated(): Scene[];
  /** Whether a transition is under way, during which there is no checkpoint and no save. */
  readonly inTransition: boolean;
  /** At the start of every frame, before EarlyUpdate. */
  tick(dt: number): void;
  /** One bit per simulated scene on the stack that a transient overlay or a hidden tab holds still. */
  sampleHeld(): number;
  /** Holds and frees simulated scenes to match `held`, running their pause hooks. */
  applyHeld(held: number): void;
}

/** Lets a replay or a netplay session decide when a change of the simulated scenes happens. */
export interface SceneGate {
  /**
   * A change was asked for. `begin` starts its loading, and is not called for a request that is undone. It
   * resolves when the request is over, which for one that is refused or fails to load is with no `beforeCommit`.
   */
  admit(begin: () => void | Promise<void>): void;
  /** Loading is done. The change touches simulation state only once this has settled. */
  beforeCommit(): void | Promise<void>;
}

/** The numbers that the loop counts. They are simulation state. */
export interface Counters {
  frame: number;
  fixedStep: number;
  /** Seconds that no fixed step has used yet. */
  accumulator: number;
  nextEntityId: number;
}

/** How a feature finds the kernel. */
export const KernelKey = new ServiceKey<Kernel>("kernel", { missingHint: "Use the context of an Engine." });

const EMPTY_STAGE: Stage = {
  running: [],
  simulated: () => [],
  inTransition: false,
  tick() {},
  sampleHeld: () => 0,
  applyHeld() {},
};

/** What the parts of one engine share. Features use it; games never see it. */
export class Kernel {
  readonly context = new EngineContext();
  readonly bus = new EventBus<EngineEvents>();
  readonly queries = new QueryCache();
  readonly scheduler = new SystemScheduler();
  readonly guests = new Guests(this);
  readonly boundary: ErrorBoundary;
  readonly frames: FrameRunner;
  readonly counters: Counters = { frame: 0, fixedStep: 0, accumulator: 0, nextEntityId: 1 };
  /** Simulation state outside the scenes, by a name that saves use. A feature adds its own at install. */
  readonly roots = new Map<string, object>();
  stage: Stage = EMPTY_STAGE;
  nextTransientId = -1;
  destroyed = false;
  /** What the roots held before the first scene. A save names the callbacks of start-up code by it. */
  boot: Wiring | undefined = undefined;

  /** False only during a frame that is shown without being simulated. */
  simulating = true;
  /** False only during a frame that is simulated without being shown. */
  presenting = true;
  /** True while a load runs hooks again: no event is delivered and no sound starts. */
  muted = false;
  /** True once a checkpoint has been taken, so that the past may come back. */
  keepsHistory = false;
  /** For how many shown frames the transient parts of a destroyed entity wait for a restore. */
  historyFrames = 3600;
  /** True in netplay, where one player's overlay or hidden tab must not pause the match. */
  ignoresOutsidePause = false;
  sceneGate: SceneGate | undefined = undefined;
  /** What is moving the game through time, such as "a netplay session". The rewind history stands aside for it. */
  timeOwner: string | undefined = undefined;

  /** The simulated scenes have changed, between frames. Older checkpoints are of no more use. */
  readonly onSceneCommit = new Callbacks();
  /** A saved game is about to replace the running one. */
  readonly onLoading = new Callbacks();
  /** A restore or a load has finished. */
  readonly onRestored = new Callbacks();
  /** An entity has been destroyed or released to its pool. Its own hooks have yet to run. */
  readonly onLifeEnded = new Callbacks<[entity: Entity]>();
  /** An entity or a scene is emitting an event. For tools. */
  readonly onGameEvent = new Callbacks<
    [name: string, data: unknown, scene: Scene, entity: Entity | undefined]
  >();

  constructor(
    readonly logger: Logger,
    fixedTimestep: number,
    maxFixedSteps: number,
  ) {
    this.boundary = new ErrorBoundary(logger);
    this.frames = new FrameRunner(this, fixedTimestep, maxFixedSteps);
    this.bus._context = this;
    this.scheduler._kernel = this;
    this.queries._world = () =>
      this.stage.running.flatMap((scene) => (scene._isActive ? [...scene.getEntities()] : []));
    this.roots
      .set("counters", this.counters)
      .set("bus", this.bus._host)
      .set("services", this.context._simulated);
    markService(this.context, "context");
    this.provide(KernelKey, this);
  }

  /** Registers one of the engine's own services: a game may point at it, and no checkpoint walks it. */
  provide<T extends object>(key: ServiceKey<T>, service: T): T {
    this.context.register(key, markService(service, key.id));
    return service;
  }

  /** Everything that a checkpoint, a checksum and a save start from. */
  simulationState(): { scenes: Scene[]; [root: string]: object } {
    return { ...Object.fromEntries(this.roots), scenes: this.stage.simulated() };
  }

  /** Throws unless the whole simulation is at rest, as a checkpoint, a restore and a save need. */
  requireAtRest(call: string): void {
    if (this.destroyed) throw new Error(`${call}: the engine is destroyed.`);
    if (this.frames.running) {
      const where = this.scheduler.currentPhase ? `the ${this.scheduler.currentPhase} phase` : "a frame";
      throw new Error(`${call}: cannot run inside ${where}. Call it between frames.`);
    }
    if (this.stage.inTransition)
      throw new Error(`${call}: a scene transition is under way. Wait until it has ended.`);
  }
}

/** The kernel of an engine, a scene or anything else with its context. */
export function kernelOf(owner: { readonly context: EngineContext }): Kernel {
  return owner.context.resolve(KernelKey);
}
