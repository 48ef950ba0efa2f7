import { type EngineContext, Phase, type Plugin, System, type SystemScheduler } from "../../core/index.js";
import { kernelOf } from "../../core/internal.js";
import { StageKey } from "../renderer/internal.js";
import { EmittersKey, type ParticleEmitterComponent } from "./emitter-component.js";
import { providePixi } from "./shapes.js";

class ParticleSystem extends System {
  readonly phase = Phase.LateUpdate;
  override readonly runs = "presentation";

  update(dt: number): void {
    for (const emitter of this.use(EmittersKey)) emitter._tick(dt);
  }
}

/** Moves particles, once per shown frame. A headless game may leave it out. */
export class ParticlesPlugin implements Plugin {
  readonly name = "particles";
  readonly version = "1.0.0";
  private context: EngineContext | undefined;
  private undo: (() => void)[] = [];

  install(context: EngineContext): void {
    const kernel = kernelOf({ context });
    const emitters = kernel.provide(EmittersKey, new Set<ParticleEmitterComponent>());
    let restored = false;
    this.context = context;
    this.undo = [
      kernel.onRestored.add(() => void (restored = true)),
      // Not at the restore itself: until a frame is simulated, a later checkpoint can bring that future back.
      kernel.frames.onStart.add(() => {
        if (restored) for (const emitter of emitters) emitter._forgetFrom(kernel.counters.frame + 1);
        restored = false;
      }),
      () => context.unregister(EmittersKey),
    ];
  }

  registerSystems(scheduler: SystemScheduler): void {
    scheduler.add(new ParticleSystem());
  }

  onStart(): void {
    const stage = this.context!.tryResolve(StageKey);
    if (stage) providePixi(stage.pixi);
  }

  onDestroy(): void {
    for (const undo of this.undo.splice(0)) undo();
    this.context = undefined;
  }
}
