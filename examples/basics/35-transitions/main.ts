import {
  type AnySceneTransition,
  Component,
  easeInQuad,
  Scene,
  SceneManagerKey,
  type SessionTransition,
} from "reprise";
import { InputManagerKey } from "reprise/input";
import {
  chessboard,
  crossFade,
  fade,
  flash,
  GraphicsComponent,
  iris,
  irisReveal,
  type RenderedTransitionFrame,
  slidePush,
} from "reprise/renderer";
import { label, show } from "../stage.js";

/** Switches at once, and lets a snapshot of the old scene fall off the new one. */
const fall: SessionTransition = {
  outgoingFrame: "snapshot",
  createSession(environment) {
    environment.commit();
    return {
      placement: "scene",
      get done() {
        return environment.elapsed >= 0.9;
      },
      update() {},
      render({ container, pixi, outgoing, height }: RenderedTransitionFrame) {
        const picture = container.children[0] ?? container.addChild(new pixi.Sprite(outgoing));
        const fallen = easeInQuad(environment.elapsed / 0.9);
        picture.y = fallen * height * 1.1;
        picture.rotation = fallen * 0.5;
      },
    };
  },
};

const SHOWS: [name: string, color: number, AnySceneTransition][] = [
  ["fade", 0x3d4a9e, fade({ duration: 0.8 })],
  ["flash", 0xb8435f, flash({ duration: 0.5 })],
  ["crossFade", 0x23836b, crossFade({ duration: 0.8 })],
  ["iris", 0xb5722a, iris({ duration: 1 })],
  ["irisReveal", 0x6d45a8, irisReveal()],
  ["chessboard", 0x217a9e, chessboard({ duration: 1 })],
  ["slidePush", 0xa8452f, slidePush()],
  ["a snapshot that falls", 0x4c7a2d, fall],
];

class Next extends Component {
  constructor(private readonly index: number) {
    super();
  }

  update() {
    if (this.scene.isTransitioning || !this.use(InputManagerKey).isJustPressed("act")) return;
    const next = new Card((this.index + 1) % SHOWS.length);
    void this.use(SceneManagerKey).replace(next, { transition: SHOWS[this.index]![2] });
  }
}

class Card extends Scene {
  readonly name = "card";

  constructor(private readonly index: number) {
    super();
  }

  onEnter() {
    const [name, color] = SHOWS[this.index]!;
    const card = this.spawn("card");
    card.add(new GraphicsComponent()).draw((g) => {
      g.rect(0, 0, 640, 360).fill(color);
      g.regularPoly(320, 180, 150, 3 + this.index).fill({ color: 0xffffff, alpha: 0.12 });
    });
    card.add(new Next(this.index));
    label(this, 320, 150, "Press Space for");
    label(this, 320, 190, name).mergeStyle({ fontSize: 40, fontWeight: "bold", fill: 0xffffff });
  }
}

await show(new Card(0));
