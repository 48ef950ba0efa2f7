import { Component, Scene, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import {
  type EmitterConfig,
  ParticleEmitterComponent,
  ParticlePresets,
  ParticlesPlugin,
} from "reprise/particles";
import { GraphicsComponent } from "reprise/renderer";
import { show } from "../stage.js";

class Poker extends Component {
  update() {
    if (this.use(InputManagerKey).isJustPressed("act")) this.entity.get(ParticleEmitterComponent).burst(70);
  }
}

class Camp extends Scene {
  readonly name = "camp";

  onEnter() {
    this.spawn("ground")
      .add(new GraphicsComponent())
      .draw((g) => {
        g.rect(0, 296, 640, 64).fill(0x232a40);
        g.roundRect(282, 284, 76, 14, 7).fill(0x6b4226);
        g.roundRect(296, 274, 48, 12, 6).fill(0x82522f);
      });
    this.emitter(360, -20, ParticlePresets.rain()).emit();
    this.emitter(320, 230, { ...ParticlePresets.smoke(), gravity: { x: -14, y: 0 } }).emit();
    this.emitter(320, 268, ParticlePresets.fire()).emit();
    this.emitter(320, 260, {
      ...ParticlePresets.sparks(),
      angle: [-2.6, -0.5],
      speed: [150, 420],
    }).entity.add(new Poker());
  }

  private emitter(x: number, y: number, config: EmitterConfig) {
    const entity = this.spawn("emitter");
    entity.add(new Transform({ position: { x, y } }));
    return entity.add(new ParticleEmitterComponent(config));
  }
}

await show(new Camp(), new ParticlesPlugin());
