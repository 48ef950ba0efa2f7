import { advanceFrames, Component, createTestEngine, RandomKey, Scene, Transform } from "reprise";
import { AudioManagerKey, AudioPlugin, SoundComponent } from "reprise/audio";
import { InputManagerKey, InputPlugin } from "reprise/input";
import { AnimatedSpriteComponent, RendererPlugin, SpriteComponent } from "reprise/renderer";
import { checksum, record } from "reprise/rewind";
import { UIPlugin, UIProgressBar, UISurface } from "reprise/ui";
import { beep, blip, hum } from "../../src/presentation/audio/audio.fixture.js";
import { Meadow } from "./renderer-game.fixture.js";

/** Plays a sound on some frames of an animation, and counts the sounds that end. */
class Band extends Component {
  ends = 0;
  count = () => void this.ends++;

  onAdd() {
    const sprite = this.entity.get(AnimatedSpriteComponent);
    sprite.onFrameChange(() => {
      if (sprite.frame % 2 === 0) this.use(AudioManagerKey).playRandom([blip, beep], { onEnd: this.count });
    });
    sprite.play({ loop: true });
  }
}

class Hud extends UISurface {
  update() {
    const { ends } = this.scene.band;
    this.label.setText(`${ends} sounds`);
    this.bar.value = ends / 10;
  }
}

/** The meadow's animations and camera, with a still sprite, sounds and UI. */
class Fair extends Meadow {
  shakes = true;
  preload = [...this.preload, blip, beep, hum];

  onEnter() {
    super.onEnter();
    const stand = this.spawn("bandstand");
    stand.add(new Transform({ position: { x: 40, y: 40 } }));
    stand.add(new SpriteComponent({ texture: "cells.png" }));
    stand.add(new AnimatedSpriteComponent({ source: { sheet: "cells.png", frameWidth: 8 }, speed: 0.2 }));
    stand.add(new SoundComponent({ alias: hum, loop: true, playOnAdd: true }));
    this.band = stand.add(new Band());
    this.camera.follow(stand, { smoothing: 0.1 });

    const hud = this.spawn("hud").add(new Hud({ padding: 4, background: { color: 0x203040 } }));
    hud.label = hud.text("");
    hud.bar = hud.addElement(new UIProgressBar());
    hud.button("Go");
  }
}

/** Plays the fair for 120 frames, with the plugins that draw and sound it or with none. */
export async function playFair(base, shown) {
  const plugins = shown
    ? [new RendererPlugin({ width: 200, height: 150 }), new AudioPlugin(), new UIPlugin()]
    : [];
  const engine = await createTestEngine({ seed: 7 }, plugins);
  engine.assets.base = base;
  const fair = new Fair();
  await engine.scenes.push(fair);
  const sums = Array.from({ length: 12 }, () => (advanceFrames(engine, 10), checksum(engine)));
  const result = { sums, rests: fair.rests, ends: fair.band.ends };
  engine.destroy();
  return result;
}

class Shot extends Component {
  left = 0.5;

  fixedUpdate(dt) {
    const body = this.entity.get(Transform);
    body.translate(Math.cos(body.rotation) * 300 * dt, Math.sin(body.rotation) * 300 * dt);
    if ((this.left -= dt) > 0) return;
    this.scene.score += body.position.length() * this.use(RandomKey).float();
    this.entity.destroy();
  }
}

class Pilot extends Component {
  fixedUpdate(dt) {
    const input = this.use(InputManagerKey);
    const body = this.entity.get(Transform);
    body.rotate(input.getAxis("left", "right") * 3 * dt);
    body.translate(Math.cos(body.rotation) * 80 * dt, Math.sin(body.rotation) * 80 * dt);
    if (!input.isJustPressed("fire")) return;
    const shot = this.scene.spawn("shot");
    shot.add(new Transform({ position: body.position, rotation: body.rotation }));
    shot.add(new Shot());
    this.scene.shots++;
  }
}

export class Range extends Scene {
  name = "range";
  score = 0;
  shots = 0;

  onEnter() {
    const ship = this.spawn("ship");
    ship.add(new Transform());
    ship.add(new Pilot());
  }
}

const actions = { left: ["KeyA"], right: ["KeyD"], fire: ["Space"] };

export async function openRange(seed) {
  const engine = await createTestEngine({ seed }, [new InputPlugin({ actions })]);
  await engine.scenes.push(new Range());
  return engine;
}

/** Records a flight on the page's key events, with uneven frames that average 60 a second. */
export async function recordRange(frames) {
  const engine = await openRange(5);
  const recorder = record(engine);
  for (let frame = 0; frame < frames; frame++) {
    for (const [code, every] of Object.entries({ KeyA: 37, KeyD: 101, Space: 11 })) {
      if (frame % every !== 0) continue;
      const type = (frame / every) % 2 === 0 ? "keydown" : "keyup";
      document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
    }
    engine.loop.tick([14, 16, 20][frame % 3]);
  }
  const { score, shots } = engine.scenes.active;
  return { file: JSON.stringify(recorder.stop()), sum: checksum(engine), score, shots };
}
