import { Component, defineEvent } from "../../../core/index.js";
import { engineClasses, requireFinite, requireNonNegative, requirePositive } from "../../../core/internal.js";

/** A change of health. */
export interface HealthChange {
  /** What was really lost or gained, which the limits may have cut. */
  readonly amount: number;
  /** What is left. */
  readonly hp: number;
}

/** Health went down. */
export const HealthDamaged = defineEvent<HealthChange>("abilities:health:damaged");
/** Health went up. */
export const HealthHealed = defineEvent<HealthChange>("abilities:health:healed");
/** Damage took the last of it. What death means is up to the game. */
export const HealthDied = defineEvent("abilities:health:died");

/** The options of a {@link Health}. */
export interface HealthOptions {
  /** Above 0. Healing stops there. */
  max: number;
  /** Default, and at most, `max`. */
  initial?: number;
}

/** Hit points. */
export class Health extends Component {
  /** Writing it emits nothing, and is the way to revive. */
  hp: number;
  /** Writing it leaves `hp` as it is. */
  max: number;

  constructor(options: HealthOptions) {
    super();
    requirePositive("new Health", "max", options?.max);
    const { max, initial = max } = options;
    requireNonNegative("new Health", "initial", initial);
    this.max = max;
    this.hp = Math.min(initial, max);
  }

  /** Whether nothing is left. */
  get isDead(): boolean {
    return this.hp <= 0;
  }

  /** Takes health away, and returns how much. The dead lose nothing, nor does anyone for 0 or less. */
  takeDamage(amount: number): number {
    requireFinite("Health.takeDamage", "amount", amount);
    const lost = Math.min(amount, this.hp);
    if (lost <= 0) return 0;
    const hp = (this.hp -= lost);
    this.entity?.emit(HealthDamaged, { amount: lost, hp });
    // A listener may have dealt the last blow itself, or saved the victim.
    if (hp <= 0 && this.isDead) this.entity?.emit(HealthDied);
    return lost;
  }

  /** Gives health up to `max`, and returns how much. The dead gain nothing. */
  heal(amount: number): number {
    requireFinite("Health.heal", "amount", amount);
    const gained = Math.min(amount, this.max - this.hp);
    if (gained <= 0 || this.isDead) return 0;
    this.hp = Math.min(this.hp + amount, this.max);
    this.entity?.emit(HealthHealed, { amount: gained, hp: this.hp });
    return gained;
  }
}

engineClasses({ Health });
