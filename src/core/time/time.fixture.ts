import {
  advanceFrames,
  Component,
  createTestEngine,
  ErrorBoundaryKey,
  ProcessComponent,
  ProcessSystemKey,
  Scene,
  SceneTimeKey,
} from "reprise";

export class Stage extends Scene {
  name = "stage";
}

/** Adds up the time that its updates are given. */
export class Meter extends Component {
  frame = 0;
  fixed = 0;
  update(dt) {
    this.frame += dt;
  }
  fixedUpdate(dt) {
    this.fixed += dt;
  }
}

/** A running engine with one scene and one entity that has a `ProcessComponent`. `tick` runs a frame of seconds. */
export async function timeWorld() {
  const engine = await createTestEngine({ seed: 1 });
  const scene = new Stage();
  await engine.scenes.push(scene);
  const entity = scene.spawn("actor");
  return {
    engine,
    scene,
    entity,
    pc: entity.add(new ProcessComponent()),
    time: scene.use(SceneTimeKey),
    system: scene.use(ProcessSystemKey),
    log: [],
    frames: (count = 1) => advanceFrames(engine, count),
    tick: (seconds, count = 1) => advanceFrames(engine, count, seconds * 1000),
    errors: () => scene.use(ErrorBoundaryKey).getCallbackErrors(),
  };
}

export function fail() {
  throw new Error("boom");
}
