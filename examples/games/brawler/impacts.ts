// What makes a hit felt: hitstop, sound, shake, sparks and numbers.
import {
  Component,
  easeOutCubic,
  Entity,
  RandomKey,
  SceneTimeKey,
  Transform,
  Vec2,
  type Vec2Like,
} from "reprise";
import { HealthDied, HealthHealed, type Hit, HitGuarded, HitReceived } from "reprise/abilities";
import { ParticleEmitterComponent } from "reprise/particles";
import { CameraEntity, GraphicsComponent, TextComponent, VisualComponent } from "reprise/renderer";
import type { Fighter } from "./fighter.js";
import { GOLD, GREEN, HEIGHT, lettering, play, RED, TEAL, WHITE, WIDTH } from "./stage.js";
import { Quaked } from "./steps.js";

/** Rises or swells, fades and ends. It is simulated, so a rewind plays it backward. */
export class Fade extends Component {
  seconds = 0.7;
  rise = 0;
  swell = 0;
  private age = 0;

  update(dt: number) {
    const done = (this.age += dt) / this.seconds;
    if (done >= 1) return this.entity.destroy();
    const transform = this.entity.get(Transform);
    const scale = 1 + this.swell * easeOutCubic(done);
    transform.translate(0, -this.rise * (1 - done) * dt);
    transform.setScale(scale, scale);
    this.entity.get(VisualComponent).alpha = Math.min(1, 2 - 2 * done);
  }
}

export class Popup extends Entity {
  setup({ at, text, color, size }: { at: Vec2Like; text: string; color: number; size: number }) {
    this.add(new Transform({ position: at }));
    const style = lettering(size, color);
    this.add(new TextComponent({ text, style, anchor: { x: 0.5, y: 1 }, layer: "air", zIndex: 2 }));
    Object.assign(this.add(new Fade()), { rise: 110, swell: -0.2 });
  }
}

export class Flash extends Entity {
  setup({ at, radius, color, isRing }: { at: Vec2Like; radius: number; color: number; isRing: boolean }) {
    this.add(new Transform({ position: at, rotation: this.scene.use(RandomKey).range(0, 1) }));
    this.add(new GraphicsComponent({ layer: isRing ? "ground" : "air" })).draw((g) => {
      if (isRing)
        g.circle(0, 0, radius / 2)
          .fill({ color, alpha: 0.2 })
          .stroke({ color, width: 4 });
      else
        g.star(0, 0, 5, radius, radius / 4)
          .fill(color)
          .star(0, 0, 5, radius * 0.6, radius / 6)
          .fill(WHITE);
    });
    Object.assign(this.add(new Fade()), isRing ? { seconds: 0.3, swell: 1 } : { seconds: 0.1, swell: 0.4 });
  }
}

export class Impacts extends Component {
  static transient = ["camera", "sparks"];
  private camera!: CameraEntity;
  private sparks!: ParticleEmitterComponent;

  onAdd() {
    this.camera = this.scene.spawn(CameraEntity, { position: { x: WIDTH / 2, y: HEIGHT / 2 } });
    this.entity.add(new Transform());
    this.sparks = this.entity.add(
      new ParticleEmitterComponent({
        shape: { type: "diamond", size: 12 },
        layer: "air",
        maxParticles: 400,
        lifetime: [0.2, 0.5],
        scale: { start: [0.5, 1.1], end: 0 },
        damping: 0.97,
        blendMode: "add",
      }),
    );
    this.listenScene(HitReceived, ({ hit, guardOutcomes }, victim) =>
      this.land(hit, victim as Fighter, guardOutcomes.length > 0),
    );
    this.listenScene(HitGuarded, ({ hit, outcome }, victim) => {
      if (outcome === "parried") this.parry(hit, victim as Fighter);
    });
    this.listenScene(HealthHealed, ({ amount }, patient) => {
      if (amount === 0) return;
      this.say(patient as Fighter, `+${amount}`, GREEN, 24);
      this.ring((patient as Fighter).position, 50, GREEN);
    });
    this.listenScene(HealthDied, (_, victim) => this.ring((victim as Fighter).position, 46, WHITE));
    this.listenScene(Quaked, ({ point, radius }) => {
      this.ring(point, radius, GOLD);
      this.camera.shake(radius / 12, 0.25, { decay: 1 });
      play(this.scene, "smash", 0.7);
    });
  }

  private land(hit: Hit, victim: Fighter, isBlocked: boolean) {
    const { damage = 0, hitstop = 0 } = hit.data;
    if (isBlocked) {
      this.strike(hit, victim, 0xa9c4ff, 0.03);
      this.say(victim, String(damage), 0xa9c4ff, 18);
      return play(this.scene, "block");
    }
    const isHero = victim.team === "heroes";
    const isHeavy = hitstop > 0.08;
    this.strike(hit, victim, isHero ? RED : GOLD, hitstop);
    this.say(victim, String(damage), isHero ? RED : isHeavy ? GOLD : WHITE, isHeavy ? 32 : 23);
    play(this.scene, isHero ? "hurt" : isHeavy ? "smash" : "hit", this.use(RandomKey).range(0.9, 1.15));
  }

  private parry(hit: Hit, victim: Fighter) {
    this.strike(hit, victim, TEAL, 0.14);
    this.say(victim, "PARRY!", TEAL, 26);
    this.ring(victim.position, 80, TEAL);
    play(this.scene, "parry");
  }

  /** The longer the hitstop, the more of everything else. */
  private strike({ contact, direction }: Hit, victim: Fighter, color: number, hitstop: number) {
    const at = contact?.point ?? victim.position;
    const angle = direction.angle();
    if (hitstop > 0) this.use(SceneTimeKey).freezeFor(hitstop, { key: "hitstop" });
    this.camera.shake(1 + 50 * hitstop, 0.18, { decay: 1 });
    this.scene.spawn(Flash, { at, radius: Math.round(16 + 180 * hitstop), color, isRing: false });
    this.sparks.burst(Math.round(6 + 110 * hitstop), at.x, at.y, {
      tint: color,
      speed: [140, 560],
      angle: [angle - 0.9, angle + 0.9],
    });
  }

  private ring(at: Vec2, radius: number, color: number) {
    this.scene.spawn(Flash, { at, radius, color, isRing: true });
    this.sparks.burst(16, at.x, at.y, { tint: color, speed: [radius, radius * 4], angle: [0, 2 * Math.PI] });
  }

  private say({ position, radius }: Fighter, text: string, color: number, size: number) {
    const at = position.add(new Vec2(this.use(RandomKey).range(-16, 16), -2.9 * radius));
    this.scene.spawn(Popup, { at, text, color, size });
  }
}
