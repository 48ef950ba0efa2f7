import { Component, type Vec2Like } from "reprise";
import { Abilities, Health, HitReceiver } from "reprise/abilities";
import { AbilityDriverComponent } from "reprise/abilities/input";
import { InputManagerKey } from "reprise/input";
import { Fighter, Footwork, Stats } from "./fighter.js";
import { LOADOUTS } from "./loadouts.js";
import { play } from "./stage.js";
import { Puppet } from "./view/puppet.js";

export const POTION_SECONDS = 15;

/** The input that the driver leaves to the game: walking, the potion and the change of weapon. */
export class Controls extends Component {
  private readonly input = this.service(InputManagerKey);

  fixedUpdate(dt: number) {
    const hero = this.entity as Hero;
    const player = this.input.player(hero.seat);
    hero.get(AbilityDriverComponent).enabled = !hero.isDown;
    hero.get(Footwork).wish = player.getVector("left", "right", "up", "down").normalize();
    hero.potionIn = Math.max(0, hero.potionIn - dt);
    if (player.isJustPressed("potion")) hero.drink();
    // A swap cancels every run, which must not be a way out of a stagger or cost a potion.
    const abilities = hero.get(Abilities);
    if (hero.isDown || abilities.activeId() === "stagger" || abilities.active("item")) return;
    if (player.consumeBufferedPress("swap", 0.6)) hero.swap();
  }
}

export class Hero extends Fighter {
  seat = 0;
  weapon: keyof typeof LOADOUTS = "sword";
  /** Seconds until the next potion. A swap drops the runner's cooldowns, and this one must outlast it. */
  potionIn = 0;

  setup({ seat, position }: { seat: number; position: Vec2Like }) {
    const { moves, stats } = LOADOUTS.sword;
    this.seat = seat;
    this.build({ position, radius: 17, hp: 100, team: "heroes", iframes: 0.5, moves });
    Object.assign(this.get(Stats), stats);
    this.add(new Controls());
    this.add(new AbilityDriverComponent({ ...LOADOUTS.sword.input, player: seat }));
    this.spawnChild("puppet", Puppet, { fighter: this, costume: seat === 0 ? "blue" : "amber" });
  }

  drink() {
    const { hp, max } = this.get(Health);
    if (this.isDown || hp === max || this.potionIn > 0) return;
    if (this.get(Abilities).send("potion").ok) this.potionIn = POTION_SECONDS;
  }

  swap() {
    this.weapon = this.weapon === "sword" ? "hammer" : "sword";
    const { moves, input, stats } = LOADOUTS[this.weapon];
    this.get(Abilities).replaceDefinitions(moves);
    this.get(AbilityDriverComponent).replace(input);
    Object.assign(this.get(Stats), stats);
    play(this.scene, "swap");
  }

  /** The reward for a wave, which also raises the fallen. */
  levelUp() {
    const [stats, health] = [this.get(Stats), this.get(Health)];
    stats.power += 0.15;
    stats.haste += 0.1;
    health.hp = Math.max(health.hp, 1);
    health.heal(25);
    this.get(HitReceiver).enabled = true;
  }
}
