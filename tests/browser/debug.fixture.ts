import { Component, defineEvent, Engine, InspectorKey, Scene, Transform } from "reprise";
import { Abilities, Facing, hitbox } from "reprise/abilities";
import { DebugPlugin, DebugRegistryKey, ScrubberKey } from "reprise/debug";
import { InputPlugin } from "reprise/input";
import { ColliderComponent, PhysicsPlugin, RigidBodyComponent } from "reprise/physics";
import { CameraComponent, GraphicsComponent, RendererPlugin } from "reprise/renderer";
import { checksum } from "reprise/rewind";
import * as sequence from "reprise/sequence";

export const HOSTILE = '<img src=x onerror="window.hacked=true">';
const Shouted = defineEvent(HOSTILE);
const shape = { type: "box", width: 40, height: 40 };
const JAB = {
  id: "jab",
  duration: 4,
  timeline: [hitbox({ from: 0, to: 3, shape, offset: { x: 60, y: 0 }, hit: {} })],
};

/** Two pixels to the right on each frame. */
class Runner extends Component {
  speed = 2;
  motto = HOSTILE;
  bag = { coins: 3 };

  update() {
    const transform = this.entity.get(Transform);
    transform.translate(this.speed, 0);
    if (transform.position.x === 60) this.entity.emit(Shouted, { text: HOSTILE });
  }
}

class Track extends Scene {
  name = "track";

  constructor(private readonly withSequence) {
    super();
  }

  onEnter() {
    const runner = this.spawn(HOSTILE);
    runner.add(new Transform({ position: { x: 20, y: 150 } }));
    runner.add(new GraphicsComponent()).draw((g) => g.rect(-10, -10, 20, 20).fill(0xff00ff));
    runner.add(new Runner());
    ["dynamic", "static", "kinematic", "sensor"].forEach((name, i) => {
      const entity = this.spawn(name);
      entity.add(new Transform({ position: { x: 50 + 60 * i, y: 250 } }));
      entity.add(new RigidBodyComponent({ type: name === "sensor" ? "static" : name, gravityScale: 0 }));
      entity.add(new ColliderComponent({ shape, sensor: name === "sensor" }));
    });
    const boxer = this.findEntity("sensor");
    boxer.add(new Facing());
    boxer.add(new Abilities([JAB])).send("jab");
    if (this.withSequence)
      sequence.play(
        this,
        sequence.define("intro", [sequence.wait(0.1), sequence.waitSignal("go"), sequence.wait(1)]),
      );
  }
}

export let game;

/** A 400 by 300 game in the page's top left corner, frozen after `frames` frames. */
export async function start({ renderer = true, withSequence = false, frames = 120, ...options } = {}) {
  const engine = new Engine({ seed: 1 });
  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = "width: 400px; height: 300px";
  if (renderer) engine.use(new RendererPlugin({ width: 400, height: 300, container, backgroundColor: 0 }));
  engine.use(new InputPlugin()).use(new PhysicsPlugin());
  engine.use(new DebugPlugin({ startEnabled: true, startFrozen: true, ...options }));
  await engine.start();
  const scene = new Track(withSequence);
  await engine.scenes.push(scene);
  const [inspector, registry, scrubber] = [InspectorKey, DebugRegistryKey, ScrubberKey].map((key) =>
    engine.context.resolve(key),
  );
  await inspector.time.stepAsync(frames, { render: "last" });
  game = { engine, scene, inspector, registry, scrubber, runner: scene.findEntity(HOSTILE).get(Runner) };
}

export const sum = () => checksum(game.engine);

export function addCamera(options) {
  game.scene.spawn("camera").add(new CameraComponent(options));
}
