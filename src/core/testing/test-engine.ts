import { requireInteger } from "../diagnostics/checks.js";
import { Engine, type EngineConfig } from "../engine/engine.js";
import type { Plugin } from "../engine/plugin.js";

/** A started engine whose frames run only when the test asks, in a browser too. */
export async function createTestEngine(
  config?: EngineConfig,
  plugins: readonly Plugin[] = [],
): Promise<Engine> {
  const engine = new Engine({ autoRun: false, ...config });
  for (const plugin of plugins) engine.use(plugin);
  await engine.start();
  return engine;
}

/** Runs `frames` frames of `dtMs` milliseconds each. */
export function advanceFrames(engine: Pick<Engine, "loop">, frames: number, dtMs = 1000 / 60): void {
  requireInteger("advanceFrames", "frames", frames, 0);
  for (let i = 0; i < frames; i++) engine.loop.tick(dtMs);
}
