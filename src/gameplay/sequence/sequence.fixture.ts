import { afterEach } from "vitest";
import { Component, Scene, Transform, createTestEngine } from "reprise";
import * as sequence from "./index.js";

export const STEP_MS = 1000 / 60;

export class Stage extends Scene {
  readonly name = "stage";
}

export class Guard extends Component {}

export class Gauge extends Component {
  value = 0;
  other = 0;
  label = "gauge";
}

const engines = [];
afterEach(() => engines.splice(0).forEach((engine) => engine.destroy()));

let programs = 0;
export const freshName = () => `test.program${++programs}`;

/** A step that writes `label@tick` to the stage's log. */
export const log = (label) => sequence.call("log", label);

/** A running engine with one scene, and short ways to drive it. */
export async function stage(config = {}) {
  const engine = await createTestEngine({ seed: 1, logger: { output() {} }, ...config });
  engines.push(engine);
  const scene = new Stage();
  await engine.scenes.push(scene);
  const logged = [];
  const now = (handle) => sequence.currentStep(scene, sequence.programOf(scene, handle).clock);
  sequence.registerAction(scene, "log", (_, ctx) => logged.push(`${ctx.args[0]}@${now(ctx.handle)}`));
  scene.on(sequence.SequenceEmission, ({ name, handle }) => logged.push(`!${name}@${now(handle)}`));
  return {
    engine,
    scene,
    logged,
    step(frames = 1, ms = STEP_MS) {
      for (let frame = 0; frame < frames; frame++) engine.loop.tick(ms);
    },
    play: (nodes, options = {}, clock = undefined) =>
      sequence.play(scene, sequence.define(freshName(), nodes, { clock }), options),
    animate: (owner, spec, params = undefined, clock = undefined) =>
      sequence.play(scene, sequence.timeline(freshName(), spec, { clock }), { owner, params }),
    status: (handle) => sequence.status(scene, handle),
    state: (handle) => sequence.status(scene, handle)?.state,
    action: (name, body) => sequence.registerAction(scene, name, body),
    actor(x = 0, y = 0, options = {}) {
      const entity = scene.spawn("actor", options);
      entity.add(new Transform({ position: { x, y } }));
      entity.add(new Gauge());
      return entity;
    },
  };
}
