import { Component, Entity, RandomKey, Scene, Transform, Vec2 } from "reprise";
import { disc, show } from "../stage.js";

class Bounce extends Component {
  private readonly transform = this.sibling(Transform);
  velocity = Vec2.ZERO;

  onAdd() {
    this.velocity = Vec2.fromAngle(this.use(RandomKey).range(0, 2 * Math.PI), 160);
  }

  update(dt: number) {
    const { x, y } = this.transform.position.add(this.velocity.scale(dt));
    if (x < 12 || x > 628) this.velocity = this.velocity.multiply({ x: -1, y: 1 });
    else if (y < 12 || y > 348) this.velocity = this.velocity.multiply({ x: 1, y: -1 });
    else this.transform.setPosition(x, y);
  }
}

class Ball extends Entity {
  setup({ color }: { color: number }) {
    disc(this, 320, 180, 12, color);
    this.add(new Bounce());
  }
}

class Box extends Scene {
  readonly name = "box";

  onEnter() {
    for (const color of [0xff6b81, 0xffd166, 0x5ee6a8, 0x7fd8ff]) {
      for (let i = 0; i < 4; i++) this.spawn(Ball, { color });
    }
  }
}

await show(new Box());
