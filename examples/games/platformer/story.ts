import { Component, Entity, SceneDirectorKey, Transform } from "reprise";
import * as sequence from "reprise/sequence";
import type { MapObject } from "reprise/tilemap";
import { dress } from "./assets.js";
import { foxOf } from "./hero.js";
import { place } from "./things.js";

const { bind, call, parallel, playTween, timeline, tweenAdjust, tweenParallel, tweenTo, wait, waitTween } =
  sequence;

/** The state of the cutscene that ends a level. The HUD shows it. */
export class Story extends Component {
  level = 0;
  /** How far the black bars have closed, from 0 to 1. */
  bars = 0;
  line = "";
  isOver = false;
  private hasBegun = false;

  onAdd() {
    const { scene } = this;
    sequence.registerAction(scene, "say", (_, { args }) => (this.line = String(args[0])));
    sequence.registerAction(scene, "end", () => (this.isOver = true));
    sequence.registerAction(scene, "onward", () => {
      void this.use(SceneDirectorKey).change("level", {
        data: { index: this.level + 1, coins: foxOf(scene).coins },
      });
    });
  }

  fixedUpdate() {
    const { position } = this.entity.get(Transform);
    const fox = foxOf(this.scene);
    if (this.hasBegun || fox.downFor !== undefined || fox.position.x < position.x - 48) return;
    this.hasBegun = fox.isWatching = true;
    const magpie = this.scene.spawn(Magpie, position.add({ x: 150, y: -150 }));
    sequence.play(this.scene, ENDINGS[this.level]!, { bindings: { magpie, prize: this.entity } });
  }
}

export class Goal extends Entity {
  setup(object: MapObject) {
    place(this, object, "hourglass");
    this.add(new Story());
  }
}

export class Magpie extends Entity {
  setup(position: { x: number; y: number }) {
    this.add(new Transform({ position, scale: { x: -1, y: 1 } }));
    dress(this, "magpie", 2);
  }
}

function arc(name: string, seconds: number, x: number, y: number, curve: "cubicIn" | "cubicOut") {
  timeline(name, [
    tweenParallel([
      [tweenAdjust(seconds, "sineInOut", "transform.x", x)],
      [tweenAdjust(seconds, curve, "transform.y", y)],
    ]),
  ]);
}
arc("swoop", 0.9, -150, 133, "cubicOut");
arc("flee", 1.1, 170, -190, "cubicIn");
arc("give", 1, -30, -22, "cubicOut");
timeline("turn", [tweenTo(0.1, "linear", "transform.scaleX", 1)]);
timeline("bars", [tweenTo(0.5, "quadOut", sequence.targetField(Story, "bars"), 1)]);

const perform = (name: string, who: string) => [playTween(name, bind(who)), waitTween()];
const say = (line: string) => [call("say", line), wait(0.7 + line.length / 35)];
const arrive = () => parallel([perform("bars", "prize"), perform("swoop", "magpie")]);

function theft(name: string, taunt: string) {
  return sequence.define(name, [
    arrive(),
    ...say(taunt),
    ...perform("turn", "magpie"),
    parallel([perform("flee", "magpie"), perform("flee", "prize")]),
    call("onward"),
  ]);
}

const ENDINGS = [
  theft("ending.meadow", "OOH, SHINY! FINDERS KEEPERS, FOX."),
  theft("ending.cavern", "YOU AGAIN? DO YOU NEVER MISS A JUMP?"),
  sequence.define("ending.ridge", [
    arrive(),
    ...say("THREE HILLS, AND NOT ONE MISTAKE..."),
    ...say("THAT I REMEMBER. OH, TAKE IT."),
    ...perform("turn", "magpie"),
    parallel([perform("flee", "magpie"), perform("give", "prize")]),
    call("say", ""),
    call("end"),
  ]),
];
