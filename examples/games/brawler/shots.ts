import { type AbilitySpawnContext, Projectile, type ProjectileConfig } from "reprise/abilities";
import { GraphicsComponent } from "reprise/renderer";
import { GOLD, TEAL, WHITE } from "./stage.js";

type Launch = AbilitySpawnContext<ProjectileConfig>;

export class Dagger extends Projectile {
  setup(launch: Launch) {
    super.setup(launch);
    this.add(new GraphicsComponent({ layer: "air" })).draw((g) => {
      g.poly([0, -4, -52, 0, 0, 4]).fill({ color: TEAL, alpha: 0.45 });
      g.poly([15, 0, 0, -5, -8, 0, 0, 5]).fill(WHITE);
    });
  }
}

export class Shockwave extends Projectile {
  setup(launch: Launch) {
    super.setup(launch);
    this.add(new GraphicsComponent({ layer: "air" })).draw((g) => {
      for (const [x, alpha] of [
        [-30, 0.2],
        [-15, 0.45],
        [0, 1],
      ] as const) {
        g.moveTo(x - 10, -32)
          .quadraticCurveTo(x + 44, 0, x - 10, 32)
          .quadraticCurveTo(x + 18, 0, x - 10, -32);
        g.fill({ color: GOLD, alpha });
      }
    });
  }
}

export class Hex extends Projectile {
  setup(launch: Launch) {
    super.setup(launch);
    this.add(new GraphicsComponent({ layer: "air" })).draw((g) => {
      g.poly([0, -10, -42, 0, 0, 10]).fill({ color: 0xff5dd0, alpha: 0.35 });
      g.circle(0, 0, 15).fill({ color: 0xff5dd0, alpha: 0.3 });
      g.circle(0, 0, 10).fill(0xff5dd0).circle(1, 0, 5).fill(WHITE);
    });
  }
}
