import { devWarn } from "../diagnostics/dev.js";
import type { ServiceKey } from "../services/service-key.js";
import type { Engine } from "./engine.js";

// The id of the inspector's own key, repeated so that an engine without an inspector bundles none.
const inspectorOf = (engine: Engine): unknown =>
  engine.context.tryResolve({ id: "inspector" } as ServiceKey<unknown>);

/** Sets `globalThis.__reprise__`. Returns the function that takes it away again. */
export function publishDebugGlobal(engine: Engine, starting: () => Promise<void> | undefined): () => void {
  const host = globalThis as { __reprise__?: unknown };
  const published = (host.__reprise__ = {
    engine,
    logger: engine.logger,
    get inspector() {
      return inspectorOf(engine);
    },
    // Made on demand, so that a failed start leaves no second rejection that nobody handles.
    get ready() {
      return Promise.resolve().then(starting);
    },
  });
  return () => {
    if (host.__reprise__ === published) delete host.__reprise__;
  };
}

/** `debug: true` is of little use without an inspector, so say so. */
export function warnIfNoInspector(engine: Engine): void {
  if (!inspectorOf(engine)) {
    devWarn("Engine.start: debug is true but no Inspector is installed. Add DebugPlugin or InspectorPlugin.");
  }
}
