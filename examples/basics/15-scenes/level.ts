import { LoadingScene, MathUtils, Scene, SceneDirectorKey, SceneManagerKey, Transform } from "reprise";
import { InputManagerKey } from "reprise/input";
import { crossFade, iris } from "reprise/renderer";
import { caption, GEM, HERO, picture, sprite } from "./art.js";
import { ClearedKey, ISLANDS } from "./world-map.js";

const GROUND = 290;

/** Transient, so opening it keeps the rewind history and shows in no checksum. */
class Pause extends Scene {
  static readonly transient = true;
  readonly name = "pause";
  readonly transparentBelow = true;

  onEnter() {
    picture(this, (g) => g.rect(0, 0, 640, 360).fill({ color: 0x0d1020, alpha: 0.7 }));
    caption(this, "Paused", 150, 36);
    caption(this, "Esc to go on, Space to leave for the map", 200);
    const input = this.use(InputManagerKey).local;
    this.systems.add({
      update: () => {
        if (this.isTransitioning) return;
        if (input.isJustPressed("pause")) void this.use(SceneManagerKey).pop();
        else if (input.isJustPressed("choose")) void this.use(SceneDirectorKey).restore("map");
      },
    });
  }
}

export class Level extends Scene {
  readonly name = "level";
  readonly preload = [HERO, GEM];

  constructor(private readonly island = 0) {
    super();
  }

  onEnter() {
    const { name, land, sky, gems: count } = ISLANDS[this.island]!;
    picture(this, (g) => {
      g.rect(0, 0, 640, 360).fill(sky);
      g.circle(540, 90, 30).fill({ color: 0xffffff, alpha: 0.8 });
      g.poly([0, GROUND, 150, 160, 290, 250, 420, 190, 640, GROUND]).fill({ color: land, alpha: 0.25 });
      g.rect(0, GROUND, 640, 360 - GROUND).fill(land);
    });
    const gems = Array.from({ length: count }, (_, i) =>
      sprite(this, GEM, 560 - (i * 440) / count, GROUND - 6),
    );
    const hero = sprite(this, HERO, 50, GROUND).get(Transform);
    const score = caption(this, "", 36, 20);
    const input = this.use(InputManagerKey);

    this.systems.add({
      fixedUpdate: (dt) => {
        const x = MathUtils.clamp(hero.position.x + input.getAxis("left", "right") * 260 * dt, 16, 624);
        hero.setPosition(x, GROUND);
        if (this.isTransitioning || x < (gems.at(-1)?.get(Transform).position.x ?? Infinity) - 20) return;
        gems.pop()!.destroy();
        if (gems.length > 0) return;
        this.use(ClearedKey).add(this.island);
        void this.use(SceneDirectorKey).restore("map", { transition: iris() });
      },
      update: () => {
        score.setText(`${name}: ${count - gems.length} of ${count} gems`);
        if (input.isJustPressed("pause") && !this.isTransitioning)
          void this.use(SceneManagerKey).push(new Pause());
      },
    });
  }
}

export class Loading extends LoadingScene<number> {
  private island = 0;
  readonly target = () => new Level(this.island);
  readonly minDuration = 0.8;
  readonly transition = crossFade();
  private failed = false;

  init(island: number) {
    this.island = island;
  }

  onEnter() {
    const status = caption(this, "", 155, 20);
    const bar = picture(this, () => {});
    const input = this.use(InputManagerKey).local;
    this.systems.add({
      update: () => {
        if (!this.failed || !input.isJustPressed("choose")) return;
        this.failed = false;
        this.startLoading();
      },
      draw: () => {
        const { name } = ISLANDS[this.island]!;
        status.setText(
          this.failed ? `${name} did not load. Press Space to try again.` : `Sailing to ${name}`,
        );
        bar.draw((g) => {
          g.clear().roundRect(200, 190, 240, 10, 5).fill(0x2a3052);
          g.roundRect(200, 190, 10 + 230 * this.progress, 10, 5).fill(this.failed ? 0xff6b81 : 0x5ee6a8);
        });
      },
    });
    this.startLoading();
  }

  onLoadError(error: Error) {
    console.warn(error.message);
    this.failed = true;
  }
}
