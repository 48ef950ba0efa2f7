import {
  easeInOutCubic,
  easeLinear,
  easeOutBack,
  easeOutBounce,
  ProcessComponent,
  Scene,
  Sequence,
  Tween,
} from "reprise";
import { disc, label, show } from "../stage.js";

class Easings extends Scene {
  readonly name = "easings";

  onEnter() {
    Object.entries({ easeLinear, easeInOutCubic, easeOutBack, easeOutBounce }).forEach(
      ([name, easing], row) => {
        const y = 75 + row * 70;
        label(this, 110, y, name);
        const transform = disc(this.spawn(name), 230, y, 14, 0xffd166);
        const slide = (from: number, to: number) =>
          Tween.custom((x) => transform.setPosition(x, y), from, to, 1.2, easing);
        const thereAndBack = new Sequence()
          .then(slide(230, 570))
          .wait(0.4)
          .then(slide(570, 230))
          .wait(0.4)
          .loop();
        transform.entity.add(new ProcessComponent()).run(thereAndBack.build());
      },
    );
  }
}

await show(new Easings());
