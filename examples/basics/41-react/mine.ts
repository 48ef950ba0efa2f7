import { Component, createCounter, createMap } from "reprise";
import { InputManagerKey } from "reprise/input";

export const TOOLS = [
  { name: "Pickaxe", price: 5, bonus: 1 },
  { name: "Lantern", price: 15, bonus: 4 },
  { name: "Mine cart", price: 60, bonus: 20 },
];

/** The game: it digs up gold once a second, and sells tools on a "buy" command. It knows nothing of React. */
export class Mine extends Component {
  readonly gold = createCounter({ default: 8 });
  readonly tools = createMap<string, number>();
  /** From 0 to 1 through the present dig. */
  dig = 0;

  override update(dt: number): void {
    for (const { data } of this.use(InputManagerKey).getCommands("buy")) {
      const tool = TOOLS.find(({ name }) => name === data);
      if (!tool || tool.price > this.gold.value()) continue;
      this.gold.decrement(tool.price);
      this.tools.set(tool.name, (this.tools.get(tool.name) ?? 0) + 1);
    }
    if ((this.dig += dt) < 1) return;
    this.dig -= 1;
    this.gold.increment(TOOLS.reduce((sum, { name, bonus }) => sum + bonus * (this.tools.get(name) ?? 0), 1));
  }
}
