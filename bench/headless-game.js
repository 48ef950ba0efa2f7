// The game whose bundle is weighed: the loop, entities and transforms.
import { Component, Engine, Entity, Scene, Transform } from "reprise";

class Drift extends Component {
  update(dt) {
    this.entity.get(Transform).translate(dt, 0);
  }
}

class Mob extends Entity {
  setup() {
    this.add(new Transform());
    this.add(new Drift());
  }
}

class Field extends Scene {
  name = "field";
  onEnter() {
    this.spawn(Mob);
  }
}

const engine = new Engine();
await engine.start();
await engine.scenes.push(new Field());
engine.loop.tick(16);
