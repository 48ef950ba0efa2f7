import { Scene, SceneDirectorKey, ServiceKey, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { caption, HERO, picture, sprite } from "./art.js";

export const ISLANDS = [
  { name: "Fern Cove", x: 130, y: 220, land: 0x4fae78, sky: 0x27506e, gems: 3 },
  { name: "Dune Rock", x: 320, y: 170, land: 0xd9a95f, sky: 0x7a4358, gems: 5 },
  { name: "Frost Peak", x: 510, y: 230, land: 0x9fbfdc, sky: 0x232a58, gems: 7 },
];

/** The indexes of the islands that have been cleared. A service outlives every scene. */
export const ClearedKey = new ServiceKey<Set<number>>("cleared");

/** Retained during a level, so the walker is still where it was left. */
export class WorldMap extends Scene {
  readonly name = "map";
  readonly preload = [HERO];
  private chosen = 0;
  private flagged = new Set<number>();

  init() {
    picture(this, (g) => {
      g.rect(0, 0, 640, 360).fill(0x1d4f7a);
      for (let i = 0; i < 26; i++)
        g.roundRect((i * 149) % 620, 80 + ((i * 83) % 270), 20, 3, 2).fill(0x2c6696);
      for (const { x, y, land } of ISLANDS) {
        g.ellipse(x, y + 5, 72, 36).fill(0x3b82b0);
        g.ellipse(x, y, 60, 28).fill(land);
      }
    });
    caption(this, "Choose an island", 42, 24);
    for (const { name, x, y } of ISLANDS) caption(this, name, y + 58, 15, x);
    const walker = sprite(this, HERO, ISLANDS[0]!.x, ISLANDS[0]!.y).get(Transform);
    const input = this.use(InputManagerKey);

    this.systems.add({
      update: (dt) => {
        walker.position = walker.position.lerp(ISLANDS[this.chosen]!, Math.min(1, 10 * dt));
        if (this.isTransitioning) return;
        if (input.isJustPressed("left")) this.chosen = Math.max(0, this.chosen - 1);
        if (input.isJustPressed("right")) this.chosen = Math.min(ISLANDS.length - 1, this.chosen + 1);
        if (input.isJustPressed("choose")) {
          void this.use(SceneDirectorKey).change("loading", { data: this.chosen, suspendCurrent: true });
        }
      },
    });
  }

  /** Runs on each return, which `init` and `onEnter` do not. */
  onActivate() {
    for (const index of this.use(ClearedKey)) {
      if (this.flagged.has(index)) continue;
      this.flagged.add(index);
      const { x, y } = ISLANDS[index]!;
      picture(this, (g) => {
        g.rect(x + 28, y - 42, 3, 42).fill(0xf2f5ff);
        g.poly([x + 31, y - 42, x + 55, y - 33, x + 31, y - 24]).fill(0xff6b81);
      });
    }
  }
}
