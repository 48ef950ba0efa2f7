import { Component } from "../../../core/index.js";
import { engineClasses, requireInteger, requireObject } from "../../../core/internal.js";
import { InputManagerKey } from "../../input/index.js";
import { Abilities } from "../runner/abilities.js";
import { readOptions, type AbilityDriverOptions } from "./bindings.js";
import { AbilityDriver } from "./driver.js";

/** The options of an {@link AbilityDriverComponent}. */
export interface AbilityDriverComponentOptions extends AbilityDriverOptions {
  /** Whose input it reads, as for `input.player(n)`. At first 0; `replace` keeps it unless it is given. */
  player?: number;
}

/** Runs an {@link AbilityDriver} for its entity's `Abilities` while it is enabled. Add it after them. */
export class AbilityDriverComponent extends Component {
  private options: AbilityDriverOptions = { bindings: {} };
  private seat = 0;
  private driver: AbilityDriver | undefined = undefined;

  constructor(options: AbilityDriverComponentOptions) {
    super();
    this.configure("new AbilityDriverComponent", options);
  }

  /** The player whose input it reads. */
  get player(): number {
    return this.seat;
  }

  /** Swaps the bindings. Buffered sends are dropped and owned holds released; a held action must be pressed anew. */
  replace(options: AbilityDriverComponentOptions): void {
    this.configure("AbilityDriverComponent.replace", options);
    if (this.effectiveEnabled) this.onEnable();
  }

  /** @internal */
  override onAdd(): void {
    try {
      if (!this.entity.has(Abilities)) {
        throw new Error(
          `AbilityDriverComponent on "${this.entity.name}": the entity has no Abilities. Add them first.`,
        );
      }
      this.use(InputManagerKey).player(this.seat);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** @internal */
  override onEnable(): void {
    const input = this.use(InputManagerKey).player(this.seat);
    this.swap(new AbilityDriver(input, this.entity.get(Abilities), this.options));
  }

  /** @internal */
  override onDisable(): void {
    this.swap(undefined);
  }

  /** @internal */
  override update(): void {
    this.driver?.update();
  }

  private configure(call: string, given: AbilityDriverComponentOptions): void {
    requireObject(call, "options", given);
    const { player = this.seat, ...options } = given;
    requireInteger(call, "player", player, 0);
    if (this.entity?.tryScene) this.use(InputManagerKey).player(player);
    this.options = readOptions(call, options);
    this.seat = player;
  }

  private swap(next: AbilityDriver | undefined): void {
    const { driver } = this;
    this.driver = next;
    driver?.dispose();
  }
}

engineClasses({ AbilityDriverComponent });
