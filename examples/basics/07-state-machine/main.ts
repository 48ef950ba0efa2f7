import { Component, defineStates, Scene } from "reprise";
import { InputManagerKey } from "reprise/input";
import { GraphicsComponent } from "reprise/renderer";
import { disc, show } from "../stage.js";

const lights = defineStates({
  stop: { to: ["go"], for: 2, next: "go" },
  slow: { to: ["stop"], for: 0.8, next: "stop" },
  go: { to: ["slow"], for: 6, next: "slow" },
});

class Controller extends Component {
  readonly light = this.stateMachine(lights, "go");

  onAdd() {
    this.listen(this.light, this.light.events.entered, ({ state }) => {
      for (const [name, lamp] of this.entity.children)
        lamp.get(GraphicsComponent).alpha = name === state ? 1 : 0.12;
    });
  }

  update(dt: number) {
    if (this.use(InputManagerKey).isJustPressed("act") && this.light.canGo("slow")) this.light.go("slow");
    this.light.tick(dt);
  }
}

class Crossing extends Scene {
  readonly name = "crossing";

  onEnter() {
    const post = this.spawn("post");
    Object.entries({ stop: 0xff6b81, slow: 0xffd166, go: 0x5ee6a8 }).forEach(([name, color], row) => {
      disc(post.spawnChild(name), 320, 90 + row * 90, 36, color);
    });
    post.add(new Controller());
  }
}

await show(new Crossing());
