import { Component, createTestEngine, advanceFrames, RandomKey, Scene, Transform } from "reprise";
import * as gfx from "reprise/renderer";
import { checksum } from "reprise/rewind";

class Wanderer extends Component {
  update(dt) {
    const random = this.use(RandomKey);
    const { entity } = this;
    const sprite = entity.get(gfx.AnimatedSpriteComponent);
    entity.get(Transform).translate(random.range(-90, 90) * dt, (sprite.frame - 1) * 20 * dt);
    if (random.float() < 0.04) {
      sprite.fx.findEffect(gfx.hitFlash).trigger();
      if (this.scene.shakes) this.scene.camera.shake(4, 0.1);
      entity.get(gfx.AnimationController).playOneShot("sway", { onComplete: () => this.rest() });
    }
  }

  rest() {
    const { scene, entity } = this;
    scene.label.setText(`${++scene.rests} rests`);
    scene.trail.draw((g) => g.circle(entity.get(Transform).position.x, 130, 3).fill(0xffaa00));
    if (scene.rests % 3 === 0)
      scene
        .use(gfx.SceneRenderTreeKey)
        .fx.addEffect(gfx.vignette({ alpha: 0.3 }))
        .fadeIn(1);
    entity.destroy();
    scene.addWanderer();
  }
}

/** Sprites, animation, effects, text and a camera, with entities that come and go. */
export class Meadow extends Scene {
  name = "meadow";
  preload = [gfx.texture("cells.png"), gfx.spritesheet("hero.json")];
  layers = [
    { name: "actors", order: 1, sort: gfx.ySort },
    { name: "hud", order: 2, space: "screen" },
  ];
  rests = 0;

  onEnter() {
    this.camera = this.spawn(gfx.CameraEntity, { position: { x: 100, y: 75 } });
    this.trail = this.spawn("trail").add(new gfx.GraphicsComponent());
    this.label = this.spawn("label").add(
      new gfx.TextComponent({ text: "", layer: "hud", style: { fill: 0xffffff } }),
    );
    for (let i = 0; i < 8; i++) this.addWanderer();
  }

  addWanderer() {
    const random = this.use(RandomKey);
    const entity = this.spawn("wanderer");
    entity.add(
      new Transform({
        position: { x: random.range(60, 120), y: random.range(50, 80) },
        scale: { x: 3, y: 3 },
      }),
    );
    const walk = { sheet: "cells.png", frameWidth: 8 };
    const layer = random.pick(["actors", "default"]);
    entity.add(new gfx.AnimatedSpriteComponent({ source: walk, layer })).fx.addEffect(gfx.hitFlash());
    entity.add(
      new gfx.AnimationController({
        walk: { source: walk, speed: 0.2 },
        sway: { source: { atlas: "hero.json", animation: "sway" } },
      }),
    );
    entity.add(new Wanderer());
  }
}

/** The checksum after every tenth frame. */
export async function play(base, drawn) {
  const engine = await createTestEngine(
    { seed: 7 },
    drawn ? [new gfx.RendererPlugin({ width: 200, height: 150 })] : [],
  );
  engine.assets.base = base;
  await engine.scenes.push(Object.assign(new Meadow(), { shakes: true }));
  const sums = Array.from({ length: 15 }, () => (advanceFrames(engine, 10), checksum(engine)));
  engine.destroy();
  return sums;
}
