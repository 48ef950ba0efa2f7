import { Component, defineEvent, Scene, Transform } from "reprise";
import { TextComponent } from "reprise/renderer";
import { disc, label, show } from "../stage.js";

const LapDone = defineEvent("race:lap");

class Run extends Component {
  constructor(private readonly speed = 100) {
    super();
  }

  update(dt: number) {
    const transform = this.entity.get(Transform);
    transform.translate(this.speed * dt, 0);
    if (transform.position.x < 640) return;
    transform.translate(-640, 0);
    this.entity.emit(LapDone);
  }
}

class Scoreboard extends Component {
  laps = 0;

  onAdd() {
    this.listenScene(LapDone, (_, runner) => {
      this.entity.get(TextComponent).setText(`${runner?.name} ran lap ${++this.laps}`);
    });
  }
}

class Race extends Scene {
  readonly name = "race";

  onEnter() {
    label(this, 320, 60, "No laps yet").entity.add(new Scoreboard());
    Object.entries({ Red: 0xff6b81, Green: 0x5ee6a8, Blue: 0x7fd8ff }).forEach(([name, color], lane) => {
      disc(this.spawn(name), 0, 150 + lane * 60, 16, color).entity.add(new Run(180 + lane * 70));
    });
  }
}

await show(new Race());
