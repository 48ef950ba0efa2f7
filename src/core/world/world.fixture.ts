import { Component, createTestEngine, ErrorBoundaryKey, QueryCacheKey, Scene } from "reprise";

export class Level extends Scene {
  name = "level";
}

/** A started engine with one empty scene, whose log goes to `logged` and not to the console. */
export async function startWorld(config = {}, plugins = []) {
  const logged = [];
  const engine = await createTestEngine(
    { seed: 1, logger: { output: (entry) => logged.push(entry) }, ...config },
    plugins,
  );
  const scene = new Level();
  await engine.scenes.push(scene);
  const boundary = engine.context.resolve(ErrorBoundaryKey);
  return {
    engine,
    scene,
    logged,
    boundary,
    queries: engine.context.resolve(QueryCacheKey),
    errors: () => boundary.getCallbackErrors(),
  };
}

/** An instance of a component class of its own, with these members. */
export function probe(members = {}) {
  class Probe extends Component {}
  return Object.assign(new Probe(), members);
}

/** A component that notes each of its lifecycle hooks in `log`. */
export function spy(log, label = "") {
  const note = (hook) => [hook, () => void log.push(label ? `${label}.${hook}` : hook)];
  return probe(Object.fromEntries(["onAdd", "onEnable", "onDisable", "onDestroy"].map(note)));
}

export function fail(message = "boom") {
  throw new Error(message);
}
