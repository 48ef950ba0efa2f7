import { Component, Scene, SceneTimeKey, Transform, Vec2 } from "reprise";
import { InputManagerKey } from "reprise/input";
import { disc, show } from "../stage.js";

class Circle extends Component {
  angle = 0;

  constructor(private readonly radius = 100) {
    super();
  }

  update(dt: number) {
    this.angle += (240 / this.radius) * dt;
    this.entity.get(Transform).position = Vec2.fromAngle(this.angle, this.radius).add({ x: 320, y: 180 });
  }
}

class BulletTime extends Component {
  update() {
    if (!this.use(InputManagerKey).isJustPressed("act")) return;
    this.use(SceneTimeKey).scaleBy(0.15, { for: 2, key: "bullet-time", excludeUpdates: [this.entity] });
  }
}

class Rings extends Scene {
  readonly name = "rings";

  onEnter() {
    for (let radius = 30; radius < 150; radius += 20)
      disc(this.spawn("drone"), 0, 0, 7, 0x7fd8ff).entity.add(new Circle(radius));
    const hero = disc(this.spawn("hero"), 0, 0, 11, 0xff6b81).entity;
    hero.add(new Circle(160));
    hero.add(new BulletTime());
  }
}

await show(new Rings());
