import { Component, Entity, Transform } from "reprise";
import { AnimatedSpriteComponent } from "reprise/renderer";
import { dress } from "./assets.js";

export class Vanish extends Component {
  update() {
    if (!this.entity.get(AnimatedSpriteComponent).isPlaying) this.entity.destroy();
  }
}

/** An animation that plays once. It is simulated like everything else, so a rewind plays it backward. */
export class Puff extends Entity {
  setup({ look, x, y }: { look: string; x: number; y: number }) {
    this.add(new Transform({ position: { x, y } }));
    dress(this, look, 4).play({ loop: false });
    this.add(new Vanish());
  }
}
