import { requireInteger } from "../diagnostics/checks.js";
import { Engine, type EngineConfig } from "../engine/engine.js";
import type { Plugin } from "../engine/plugin.js";
import type { SceneRegistry } from "../scenes/scene-registry.js";

/** A started engine whose frames run only when the test asks, in a browser too. */
export async function createTestEngine<Registry extends SceneRegistry = SceneRegistry>(
  config?: EngineConfig<Registry>,
  plugins: readonly Plugin[] = [],
): Promise<Engine<Registry>> {
  const engine = new Engine<Registry>({ autoRun: false, ...config });
  for (const plugin of plugins) engine.use(plugin);
  await engine.start();
  return engine;
}

/** Runs `frames` frames of `dtMs` milliseconds each. */
export function advanceFrames(engine: Pick<Engine, "loop">, frames: number, dtMs = 1000 / 60): void {
  requireInteger("advanceFrames", "frames", frames, 0);
  for (let i = 0; i < frames; i++) engine.loop.tick(dtMs);
}
