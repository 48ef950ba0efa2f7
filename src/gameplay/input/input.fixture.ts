import { onTestFinished } from "vitest";
import { Component, createTestEngine, Scene, SceneTimeKey } from "../../core/index.js";
import { InputManagerKey, InputPlugin } from "./index.js";

export const ACTIONS = {
  jump: ["Space", "KeyW", "GamepadA"],
  left: ["KeyA", "GamepadLeftStickLeft"],
  right: ["KeyD", "GamepadLeftStickRight"],
  fire: ["MouseLeft", "GamepadRT"],
  zoom: ["WheelUp"],
  confirm: ["Enter"],
};

export class Level extends Scene {
  readonly name = "level";
}

/** Asks its question in every update and every fixed step, and keeps the answers. */
class Probe extends Component {
  frames = [];
  steps = [];

  constructor(readonly ask) {
    super();
  }

  update() {
    this.frames.push(this.ask());
  }

  fixedUpdate() {
    this.steps.push(this.ask());
  }
}

export async function startGame(options = {}, plugins = []) {
  const engine = await createTestEngine({}, [...plugins, new InputPlugin({ actions: ACTIONS, ...options })]);
  onTestFinished(() => engine.destroy());
  const scene = new Level();
  await engine.scenes.push(scene);
  return {
    engine,
    scene,
    input: engine.context.resolve(InputManagerKey),
    clock: scene.use(SceneTimeKey),
    probe: (ask, where = scene) => where.spawn("probe").add(new Probe(ask)),
    run(frames = 1, hertz = 60) {
      for (let frame = 0; frame < frames; frame++) engine.loop.tick(1000 / hertz);
    },
  };
}

/** The positions of the true answers. */
export const when = (answers) => answers.flatMap((answer, at) => (answer ? [at] : []));
