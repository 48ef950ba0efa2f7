import { Component, SceneTimeKey } from "reprise";
import { Projectile } from "reprise/abilities";
import { Fighter } from "./fighter.js";
import { type Breed, Foe } from "./foes.js";
import { Hero } from "./hero.js";
import { play, WIDTH } from "./stage.js";

export const WAVES: Breed[][] = [
  ["imp", "imp", "imp"],
  ["witch", "imp", "imp", "imp", "witch"],
  ["ogre", "witch", "imp", "imp", "imp", "imp"],
  ["warlord", "imp", "witch", "witch", "imp"],
];

const GATES = [
  [820, 340],
  [130, 250],
  [740, 460],
  [220, 460],
  [740, 220],
  [110, 390],
] as const;
const SECONDS_TO_READY = 1.5;
const SECONDS_TO_RESTART = 4;

/** Sends in the waves, calls the result, and starts over. */
export class Match extends Component {
  players = 1;
  heroes: Hero[] = [];
  foes: Foe[] = [];
  wave = 0;
  state: "ready" | "fight" | "won" | "lost" = "ready";
  /** Seconds in that state. */
  elapsed = 0;

  start() {
    for (const entity of this.scene.findEntities())
      if (entity instanceof Fighter || entity instanceof Projectile) entity.destroy();
    this.heroes = Array.from({ length: this.players }, (_, seat) => {
      const x = WIDTH / 2 + 90 * (seat - (this.players - 1) / 2);
      return this.scene.spawn(Hero, { seat, position: { x, y: 345 } });
    });
    this.foes = [];
    this.wave = 0;
    this.enter("ready");
  }

  fixedUpdate(dt: number) {
    this.elapsed += dt;
    if (this.state === "fight") this.judge();
    else if (this.state === "ready" && this.elapsed > SECONDS_TO_READY) this.sendWave();
    else if (this.elapsed > SECONDS_TO_RESTART) this.start();
  }

  private sendWave() {
    const toughness = (1 + this.players) / 2;
    this.foes = WAVES[this.wave]!.map((breed, index) => {
      const [x, y] = GATES[index]!;
      return this.scene.spawn(Foe, { breed, position: { x, y }, toughness });
    });
    play(this.scene, "gong");
    this.enter("fight");
  }

  private judge() {
    this.foes = this.foes.filter((foe) => !foe.isDown);
    const isLost = this.heroes.every((hero) => hero.isDown);
    if (!isLost && this.foes.length > 0) return;
    this.use(SceneTimeKey).scaleBy(0.3, { for: 0.7, key: "last-blow" });
    if (isLost || this.wave === WAVES.length - 1) {
      play(this.scene, isLost ? "lose" : "win");
      return this.enter(isLost ? "lost" : "won");
    }
    for (const hero of this.heroes) hero.levelUp();
    this.wave++;
    this.enter("ready");
  }

  private enter(state: Match["state"]) {
    this.state = state;
    this.elapsed = 0;
  }
}
