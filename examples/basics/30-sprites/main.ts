import { Component, Entity, RandomKey, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import {
  AnimatedSpriteComponent,
  AnimationController,
  GraphicsComponent,
  spritesheet,
} from "reprise/renderer";
import { show } from "../stage.js";

const atlas = spritesheet("slime.json", { scaleMode: "nearest" });

class Hopper extends Component {
  private readonly animations = this.sibling(AnimationController);

  update() {
    const pressed = this.use(InputManagerKey).isJustPressed("act");
    if (pressed || this.use(RandomKey).float() < 0.004) this.animations.playOneShot("hop");
    // Does nothing while the hop holds its lock.
    this.animations.play("idle");
  }
}

class Slime extends Entity {
  setup({ x, size, speed }: { x: number; size: number; speed: number }) {
    const idle = { atlas, animation: "idle" };
    this.add(
      new Transform({ position: { x, y: 260 + size }, scale: { x: x < 400 ? size : -size, y: size } }),
    );
    this.add(new AnimatedSpriteComponent({ source: idle, anchor: { x: 0.5, y: 1 } }));
    this.add(
      new AnimationController({ idle: { source: idle }, hop: { source: { atlas, animation: "hop" } } }),
    ).speed = speed;
    this.add(new Hopper());
  }
}

class Pond extends Scene {
  readonly name = "pond";
  readonly preload = [atlas];

  onEnter() {
    this.spawn("ground")
      .add(new GraphicsComponent())
      .draw((g) => g.rect(0, 260, 640, 100).fill(0x2a3052));
    this.spawn(Slime, { x: 110, size: 4, speed: 1.3 });
    this.spawn(Slime, { x: 290, size: 7, speed: 0.8 });
    this.spawn(Slime, { x: 460, size: 5, speed: 1 });
    this.spawn(Slime, { x: 565, size: 3, speed: 1.7 });
  }
}

await show(new Pond());
