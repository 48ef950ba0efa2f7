import { advanceFrames, Component, Scene, Transform } from "reprise";
import { checksum } from "reprise/rewind";
import { attachTooltip, PixiSlider, UIProgressBar, UISurface } from "reprise/ui";

class Clock extends Component {
  frames = 0;
  onAdd() {
    const hud = this.entity.add(new Hud({ focus: true, padding: 8, background: { color: 0x203040 } }));
    hud.label = this.label = hud.text("");
    hud.bar = hud.addElement(new UIProgressBar());
    hud.addElement(new PixiSlider());
    attachTooltip(hud.button("Go"), this.scene, { content: "tip" }).setActive(true);
  }
  update() {
    this.frames++;
  }
}

class Hud extends UISurface {
  update() {
    const { frames } = this.entity.get(Clock);
    this.label.setText(`Frame ${frames}`);
    this.bar.value = frames / 60;
  }
}

/** A scene with UI that runs the same with any plugins or none. */
export class HudScene extends Scene {
  name = "hud";
  onEnter() {
    const entity = this.spawn("clock");
    entity.add(new Transform());
    entity.add(new Clock());
  }
}

export async function playHud(engine) {
  await engine.scenes.push(new HudScene());
  advanceFrames(engine, 5);
  return checksum(engine);
}
