import { Component, createCounter, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { disc, show } from "../stage.js";

const presses = createCounter();
presses.subscribe(() => (document.querySelector("output")!.value = String(presses.value())));

class Inflate extends Component {
  // A module's store is rewound once a field of the game reaches it.
  private readonly presses = presses;

  update() {
    if (this.use(InputManagerKey).isJustPressed("act")) this.presses.increment();
    const size = 1 + (this.presses.value() % 20) / 4;
    this.entity.get(Transform).setScale(size, size);
  }
}

class Party extends Scene {
  readonly name = "party";

  onEnter() {
    disc(this.spawn("balloon"), 320, 180, 28, 0xff6b81).entity.add(new Inflate());
  }
}

await show(new Party());
