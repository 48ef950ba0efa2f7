import { Component, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { disc, show } from "../stage.js";

class Spin extends Component {
  constructor(private readonly radiansPerSecond = 1) {
    super();
  }

  update(dt: number) {
    this.entity.get(Transform).rotate(this.radiansPerSecond * dt);
  }
}

class Eclipse extends Component {
  update() {
    const planet = this.entity.getChild("planet");
    if (this.use(InputManagerKey).isJustPressed("act")) planet.setActive(!planet.activeSelf);
  }
}

class Orrery extends Scene {
  readonly name = "orrery";

  onEnter() {
    const sun = this.spawn("sun");
    disc(sun, 320, 180, 36, 0xffd166);
    sun.add(new Spin(0.6));
    sun.add(new Eclipse());
    const planet = sun.spawnChild("planet");
    disc(planet, 120, 0, 14, 0x7fd8ff);
    planet.add(new Spin(3));
    disc(planet.spawnChild("moon"), 34, 0, 5, 0xdfe5ff);
  }
}

await show(new Orrery());
