import { Entity, externalState, Phase, Scene, ServiceKey, System } from "../../../core/index.js";
import { ambient, devWarn, engineClasses, kernelOf, type Kernel, TRANSIENT } from "../../../core/internal.js";
import { refuse } from "../checks.js";
import type { ClockId } from "../program/registry.js";
import { Machine } from "./machine.js";
import { Persistence } from "./persistence.js";
import { deliver, tick } from "./ticks.js";
import { SceneWiring } from "./wiring.js";

const SequencerKey = new ServiceKey<Sequencer>("sequencer", { scope: "scene" });
const WiringKey = new ServiceKey<SceneWiring>("sequencerWiring", { scope: "scene" });

/** A scene's machine, joined to the engine. */
export class Sequencer extends Machine {
  nominalFrameSeconds = 1 / 60;

  get wiring(): SceneWiring {
    let wiring = this.scene.tryResolveScoped(WiringKey);
    if (!wiring) this.scene.registerScoped(WiringKey, (wiring = new SceneWiring()));
    return wiring;
  }

  secondsPerTick(clock: ClockId): number {
    return clock === "fixed" ? kernelOf(this.scene).frames.fixedTimestep : this.nominalFrameSeconds;
  }

  checkOwner(where: string, owner: Entity): void {
    if (!(owner instanceof Entity)) refuse(where, "owner", "an entity", owner);
    if (owner._scene !== this.scene && !owner.isDestroyed) {
      const place = owner._scene ? "another scene" : "no scene";
      throw new Error(
        `${where}: "${owner.name}" is in ${place}. An owner must be in "${this.scene.name}", which plays it.`,
      );
    }
    if (owner._flags & TRANSIENT && !this.scene._isTransient && !this.wiring.warnedOfTransientOwner) {
      this.wiring.warnedOfTransientOwner = true;
      devWarn(
        `${where}: the owner "${owner.name}" is transient, but playbacks are simulation state, so rewinds and saves will go wrong. Use a Tween, or animate a simulated entity that it follows.`,
      );
    }
  }

  fixedStep(seconds: number): void {
    const clock = this.clocks.fixed;
    const ticks = clock.accrue(seconds, this.scene._time!.effectiveScale);
    clock.dt = seconds;
    // Even in a hitstop, for the sake of the presentation clock.
    deliver(this);
    for (let done = 0; done < ticks && !this.scene.isPaused; done++) {
      if (done > 0) deliver(this);
      tick(this, "fixed");
    }
  }

  frame(seconds: number): void {
    const ticks = this.clocks.frame.accrue(seconds, this.scene._time!.effectiveScale);
    for (let done = 0; done < ticks && !this.scene.isPaused; done++) tick(this, "frame");
    this.clocks.presentation.dt = seconds;
    tick(this, "presentation");
  }

  [externalState](): Persistence {
    return new Persistence(this, this.wiring);
  }

  /** A load may bring a sequencer to an engine that has had none. */
  _afterRestore(): void {
    if (this.scene._kernel) addSystems(this.scene._kernel);
  }
}

/** Ticks the sequencers of all running scenes. */
class SequencerSystem extends System {
  // Just after input. A system that is added during a phase misses that run of it, but would not on a
  // resimulation; coming before all game code makes the two agree.
  override readonly priority = -8000;
  override readonly runs = "always";

  constructor(
    private readonly kernel: Kernel,
    readonly phase: Phase,
  ) {
    super();
  }

  update(dt: number): void {
    const { simulating, presenting, stage } = this.kernel;
    for (const scene of stage.running) {
      const sequencer = scene.tryResolveScoped(SequencerKey);
      if (!sequencer || !scene._isActive || scene.isPaused) continue;
      if (!(scene._isTransient ? presenting : simulating)) continue;
      ambient.transient = scene._isTransient;
      if (this.phase === Phase.FixedUpdate) sequencer.fixedStep(dt);
      else sequencer.frame(dt);
      ambient.transient = false;
    }
  }
}

function addSystems(kernel: Kernel): void {
  if (kernel.scheduler.getSystems(Phase.Update).some((system) => system instanceof SequencerSystem)) return;
  kernel.scheduler.add(new SequencerSystem(kernel, Phase.FixedUpdate));
  kernel.scheduler.add(new SequencerSystem(kernel, Phase.Update));
  kernel.onLifeEnded.add((entity) =>
    entity._scene?.tryResolveScoped(SequencerKey)?.cancelOwnedBy(entity, "targetLost"),
  );
}

function find(where: string, scene: Scene): Sequencer | undefined {
  if (!(scene instanceof Scene)) refuse(where, "scene", "a Scene", scene);
  return scene.tryResolveScoped(SequencerKey);
}

/** A scene's sequencer, which is installed on first use. */
export function sequencerOf(where: string, scene: Scene): Sequencer {
  const known = find(where, scene);
  if (known) return known;
  addSystems(kernelOf(scene));
  const sequencer = new Sequencer(scene);
  // A scene that has exited keeps nothing for its next run.
  if (scene._exiting) return sequencer;
  scene.registerScoped(SequencerKey, sequencer);
  // Anew, in case a restore undid an earlier install.
  scene.registerScoped(WiringKey, new SceneWiring());
  return sequencer;
}

/** As {@link sequencerOf}, but a view's question installs nothing, since that would change the checksum. */
export function sequencerToRead(where: string, scene: Scene): Sequencer {
  return (
    find(where, scene) ??
    (ambient.transient && !scene._isTransient ? new Sequencer(scene) : sequencerOf(where, scene))
  );
}

engineClasses({ Sequencer });
