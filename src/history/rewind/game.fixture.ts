import { advanceFrames, Component, createTestEngine, Entity, RandomKey, Scene, Transform } from "reprise";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { checksum } from "reprise/rewind";

export class Steer extends Component {
  input = this.service(InputManagerKey);
  transform = this.sibling(Transform);
  shots = 0;

  fixedUpdate(dt) {
    this.transform.translate(this.input.getAxis("left", "right") * 100 * dt, this.use(RandomKey).float());
    if (this.input.isJustPressed("fire")) this.scene.spawn(Shot, { life: ++this.shots * 5 });
  }
}

export class Fade extends Component {
  constructor(public life = 0) {
    super();
  }

  update() {
    if (--this.life <= 0) this.entity.destroy();
  }
}

export class Shot extends Entity {
  setup({ life }) {
    this.add(new Fade(life));
  }
}

export class Ship extends Entity {
  setup() {
    this.add(new Transform());
    this.add(new Steer());
  }
}

export class Space extends Scene {
  name = "space";
  onEnter() {
    this.spawn(Ship, { key: "ship" });
  }
}

export class Empty extends Scene {
  name = "empty";
}

/** A started engine with input, standing in `scene`. */
export async function startGame({ scene = new Space(), plugins = [], config = { seed: 7 } } = {}) {
  const actions = { left: ["KeyA"], right: ["KeyD"], fire: ["Space"], rewind: ["KeyR"] };
  const engine = await createTestEngine({ logger: { output() {} }, ...config }, [
    new InputPlugin({ actions }),
    ...plugins,
  ]);
  await engine.scenes.push(scene);
  return { engine, scene, input: engine.context.resolve(InputManagerKey) };
}

/** Presses keys in a fixed pattern, as a function of the frame. */
export function press(input, frame) {
  input.setActionHeld("left", frame % 50 < 15);
  input.setActionHeld("right", frame % 70 > 30);
  input.setActionHeld("fire", frame % 23 === 0);
}

/** Plays the pattern, and gives the checksum after each frame by its number. */
export function play({ engine, input }, frames, dtMs = () => 1000 / 60) {
  const sums = new Map();
  for (let i = 0; i < frames; i++) {
    press(input, engine.loop.frameCount);
    advanceFrames(engine, 1, dtMs(i));
    sums.set(engine.loop.frameCount, checksum(engine));
  }
  return sums;
}

/** A component of a class made on the spot, added to a new entity. */
export function spawnWith(scene, members, name = "thing") {
  class Probe extends Component {}
  return scene.spawn(name).add(Object.assign(new Probe(), members));
}
