import { enterHook, leaveHook } from "../capture/wiring.js";
import { isThenable } from "../diagnostics/error-boundary.js";
import { wallClockMs } from "../diagnostics/wall-clock.js";
import type { Kernel } from "../engine/kernel.js";
import { Phase, System } from "../engine/system.js";
import type { FrameBudget, SceneSystem } from "./scene-systems.js";
import type { Scene } from "./scene.js";

/** The director's frame entry points. */
export type FrameEntries = Record<keyof SceneSystem, (dt: number, budget: FrameBudget) => unknown>;

// After input, after the components, before the renderer mirrors the scenes, and last of all.
const PLACES = [
  ["preFrame", Phase.EarlyUpdate, -50],
  ["fixedUpdate", Phase.FixedUpdate, 1100],
  ["update", Phase.Update, 1100],
  ["draw", Phase.Render, -100],
  ["postFrame", Phase.EndOfFrame, 10_000],
] as const;

const LONGEST_BUDGET_SECONDS = 1 / 60;

class SceneEntrySystem extends System {
  override readonly runs = "always";

  constructor(
    readonly phase: Phase,
    override readonly priority: number,
    readonly update: (dt: number) => void,
  ) {
    super();
  }
}

/** Runs `scene.systems`. A game that has none pays for none: the five systems are scheduled on first need. */
export class SceneFrames {
  entries: FrameEntries | undefined = undefined;
  private scheduled = false;
  private deadlineMs = 0;
  private readonly budget: FrameBudget = {
    timeRemaining: () => Math.max(0, this.deadlineMs - wallClockMs()) / 1000,
  };

  constructor(private readonly kernel: Kernel) {}

  readonly schedule = (): void => {
    if (this.scheduled) return;
    this.scheduled = true;
    for (const [entry, phase, priority] of PLACES) {
      const update = (dt: number): void => void this.entries?.[entry](dt, this.budget);
      this.kernel.scheduler.add(new SceneEntrySystem(phase, priority, update));
    }
  };

  startFrame(dt: number, isHeard: boolean): void {
    const scenes = this.kernel.stage.running;
    // A constructor or a load can give a scene systems that no `add` has announced.
    for (let i = 0; i < scenes.length && !isHeard; i++) {
      const { _simulated, _views } = scenes[i]!._systems;
      isHeard = _simulated.length > 0 || _views !== undefined;
    }
    if (isHeard) this.schedule();
    if (!this.scheduled) return;
    // A slow frame must not earn a larger budget, or the next one would be slower still.
    this.deadlineMs = wallClockMs() + Math.min(dt, LONGEST_BUDGET_SECONDS) * 1000;
  }

  run(entry: keyof SceneSystem, dt: number, budget?: FrameBudget): void {
    const { stage, simulating, presenting } = this.kernel;
    const shows = entry === "draw" || entry === "postFrame";
    const scenes = stage.running;
    let first = entry === "draw" ? scenes.length - 1 : 0;
    while (first > 0 && (scenes[first]!.transparentBelow || scenes[first]!.isTransitioning)) first--;
    for (let i = Math.max(first, 0); i < scenes.length; i++) {
      const scene = scenes[i]!;
      if (!scene._isActive || (scene.isPaused && !shows)) continue;
      const { _simulated, _views } = scene._systems;
      const sceneDt = shows ? dt : dt * scene._time!.effectiveScale;
      const isView = shows || scene._isTransient;
      if (isView ? presenting : simulating) this.runList(scene, _simulated, isView, entry, sceneDt, budget);
      if (_views && presenting) this.runList(scene, _views, true, entry, sceneDt, budget);
    }
  }

  private runList(
    scene: Scene,
    systems: readonly SceneSystem[],
    isView: boolean,
    entry: keyof SceneSystem,
    dt: number,
    budget: FrameBudget | undefined,
  ): void {
    const { boundary } = this.kernel;
    if (isView) enterHook(null, true);
    try {
      for (let i = 0; i < systems.length; i++) {
        const system = systems[i]!;
        if (!system[entry] || !scene._systems.has(system)) continue;
        const result: unknown = system[entry](dt, budget!);
        if (isThenable(result)) boundary.watch(result, { kind: `Scene system ${entry}`, scene: scene.name });
      }
    } catch (error) {
      throw boundary.blame(error, { kind: `Scene system ${entry}`, scene: scene.name });
    } finally {
      if (isView) leaveHook();
    }
  }
}
