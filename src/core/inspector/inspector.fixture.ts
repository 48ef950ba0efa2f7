import { onTestFinished } from "vitest";
import {
  advanceFrames,
  Component,
  createTestEngine,
  InspectorKey,
  InspectorPlugin,
  Scene,
} from "../index.js";
import { attachInspectorClock, kernelOf } from "../internal.js";

export class Level extends Scene {
  constructor(readonly name = "level") {
    super();
  }
}

/** A component made of the given hooks. */
export const script = (hooks) => Object.assign(new (class Script extends Component {})(), hooks);

/** An inspected engine with one scene, and a ticker that the test turns as a display would. */
export async function inspected({ clock = true, plugins = [] } = {}) {
  const engine = await createTestEngine({ seed: 1 }, [...plugins, new InspectorPlugin()]);
  onTestFinished(() => engine.destroy());
  const scene = new Level();
  await engine.scenes.push(scene);
  let display;
  engine.loop.attachTicker((tick) => ((display = tick), () => {}));
  const inspector = engine.context.resolve(InspectorKey);
  return {
    engine,
    scene,
    inspector,
    time: inspector.time,
    events: inspector.events,
    kernel: kernelOf(engine),
    detach: clock ? attachInspectorClock(engine.context) : undefined,
    run: (frames = 1, dtMs = undefined) => advanceFrames(engine, frames, dtMs),
    displayTick: () => display(16),
  };
}
