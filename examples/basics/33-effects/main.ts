import { Component, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import {
  bloom,
  crt,
  type DrawContext,
  GraphicsComponent,
  graphicsMask,
  hitFlash,
  SceneRenderTreeKey,
} from "reprise/renderer";
import { label, show } from "../stage.js";

class Spin extends Component {
  update(dt: number) {
    this.entity.get(Transform).rotate(dt * 0.7);
  }
}

class Pulse extends Component {
  private wait = 0;

  update(dt: number) {
    if ((this.wait -= dt) > 0) return;
    this.wait = 1;
    this.entity.get(GraphicsComponent).fx.findEffect(hitFlash)?.trigger();
  }
}

class Television extends Component {
  private on = false;

  update() {
    if (!this.use(InputManagerKey).isJustPressed("act")) return;
    const { fx } = this.use(SceneRenderTreeKey);
    const effect = fx.findEffect(crt) ?? fx.addEffect(crt({ lineWidth: 3, lineContrast: 0.4 }));
    this.on = !this.on;
    if (this.on) effect.fadeIn(0.4);
    else effect.fadeOut(0.4);
  }
}

class Showroom extends Scene {
  readonly name = "showroom";

  onEnter() {
    const struck = this.exhibit(120, "hitFlash", (g) => g.star(0, 0, 5, 64, 32).fill(0xff6b81));
    struck.fx.addEffect(hitFlash({ duration: 0.35 }));
    struck.entity.add(new Pulse());

    const neon = this.exhibit(320, "bloom", (g) =>
      g
        .regularPoly(0, 0, 56, 6)
        .regularPoly(0, 0, 28, 3)
        .stroke({ color: 0x3fb8ff, width: 7, join: "round" }),
    );
    neon.fx.addEffect(bloom({ bloomScale: 1.6, blur: 12, quality: 6 }));

    const stripes = this.exhibit(520, "graphicsMask", (g) => {
      for (let i = 0; i < 10; i++) g.rect(-70 + i * 14, -70, 14, 140).fill(i % 2 ? 0xffd166 : 0x5ee6a8);
    });
    stripes.setMask(graphicsMask((g) => g.circle(0, 0, 60).fill().circle(0, 0, 24).cut()));

    this.spawn("television").add(new Television());
  }

  private exhibit(x: number, name: string, draw: (g: DrawContext) => void) {
    label(this, x, 280, name);
    const entity = this.spawn(name);
    entity.add(new Transform({ position: { x, y: 160 } }));
    entity.add(new Spin());
    return entity.add(new GraphicsComponent().draw(draw));
  }
}

await show(new Showroom());
