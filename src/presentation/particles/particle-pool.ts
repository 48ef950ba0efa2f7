import type { RandomService } from "../../core/index.js";
import type { Cue } from "../renderer/internal.js";
import { isLerped, type NumberRange, type Recipe } from "./options.js";

/** One particle. Its first fields are those that Pixi's particle container reads, so drawing copies nothing. */
export class Particle {
  x = 0;
  y = 0;
  scaleX = 1;
  scaleY = 1;
  anchorX = 0.5;
  anchorY = 0.5;
  rotation = 0;
  /** `0xAABBGGRR`. */
  color = 0;
  texture: unknown = undefined;

  velocityX = 0;
  velocityY = 0;
  spin = 0;
  age = 0;
  lifetime = 1;
  scaleStart = 1;
  scaleEnd = 1;
  alphaStart = 1;
  alphaEnd = 1;
  bgr = 0;
  /** The burst that made it, which a rewind may take back. */
  cue: Cue | undefined = undefined;
}

// A step longer than this is split, so that gravity and damping give the same path when catching up.
const LONGEST_STEP_SECONDS = 1 / 30;

function pick(value: NumberRange, random: RandomService): number {
  return typeof value === "number" ? value : value[0] + random.float() * (value[1] - value[0]);
}

function paint(particle: Particle, { alphaFadeIn, alphaFadeOut }: Recipe): void {
  const t = particle.age / particle.lifetime;
  let alpha = particle.alphaStart + (particle.alphaEnd - particle.alphaStart) * t;
  if (t < alphaFadeIn) alpha *= t / alphaFadeIn;
  if (1 - t < alphaFadeOut) alpha *= Math.max(0, 1 - t) / alphaFadeOut;
  particle.color = particle.bgr | (Math.round(alpha * 255) << 24);
  particle.scaleX = particle.scaleY = particle.scaleStart + (particle.scaleEnd - particle.scaleStart) * t;
}

/** The particles of one emitter, oldest first. Once it has been full, it allocates nothing. */
export class ParticlePool {
  readonly live: Particle[] = [];
  private readonly spare: Particle[] = [];

  constructor(readonly capacity: number) {}

  /** Adds up to `count` particles at a point, as they would be `age` seconds later. */
  spawn(
    count: number,
    x: number,
    y: number,
    recipe: Recipe,
    random: RandomService,
    cue?: Cue,
    age = 0,
  ): void {
    const first = this.live.length;
    for (let left = Math.min(count, this.capacity - first); left > 0; left--) {
      const particle = this.spare.pop() ?? new Particle();
      this.launch(particle, x, y, recipe, random);
      particle.cue = cue;
      this.live.push(particle);
    }
    for (; age > 0 && this.live.length > first; age -= LONGEST_STEP_SECONDS)
      this.step(Math.min(age, LONGEST_STEP_SECONDS), recipe, first);
  }

  step(dt: number, recipe: Recipe, first = 0): void {
    const { live } = this;
    const drag = (1 - recipe.damping) ** dt;
    const pullX = recipe.gravity.x * dt;
    const pullY = recipe.gravity.y * dt;
    let kept = first;
    for (let i = first; i < live.length; i++) {
      const particle = live[i]!;
      if ((particle.age += dt) >= particle.lifetime || particle.cue?.discarded) {
        this.spare.push(particle);
        continue;
      }
      particle.x += (particle.velocityX = (particle.velocityX + pullX) * drag) * dt;
      particle.y += (particle.velocityY = (particle.velocityY + pullY) * drag) * dt;
      particle.rotation += particle.spin * dt;
      paint(particle, recipe);
      live[kept++] = particle;
    }
    live.length = kept;
  }

  clear(): void {
    while (this.live.length > 0) this.spare.push(this.live.pop()!);
  }

  private launch(particle: Particle, x: number, y: number, recipe: Recipe, random: RandomService): void {
    const { spawnOffset, scale, alpha, tint } = recipe;
    let offsetX = 0;
    let offsetY = 0;
    let bearing = 0;
    if (spawnOffset && "radius" in spawnOffset) {
      const radius = pick(spawnOffset.radius, random);
      bearing = pick(spawnOffset.angle!, random);
      offsetX = Math.cos(bearing) * radius;
      offsetY = Math.sin(bearing) * radius;
    } else if (spawnOffset) {
      offsetX = pick(spawnOffset.x!, random);
      offsetY = pick(spawnOffset.y!, random);
      bearing = Math.atan2(offsetY, offsetX);
    }
    const speed = pick(recipe.speed, random);
    const angle = pick(recipe.angle, random);
    const radialSpeed = pick(recipe.radialSpeed ?? 0, random);
    particle.x = x + offsetX;
    particle.y = y + offsetY;
    particle.velocityX = Math.cos(angle) * speed + Math.cos(bearing) * radialSpeed;
    particle.velocityY = Math.sin(angle) * speed + Math.sin(bearing) * radialSpeed;
    particle.rotation = pick(recipe.rotation, random);
    particle.spin = pick(recipe.rotationSpeed, random);
    particle.age = 0;
    particle.lifetime = pick(recipe.lifetime, random);
    particle.scaleStart = pick(isLerped(scale) ? scale.start : scale, random);
    particle.scaleEnd = isLerped(scale) ? pick(scale.end, random) : particle.scaleStart;
    particle.alphaStart = pick(isLerped(alpha) ? alpha.start : alpha, random);
    particle.alphaEnd = isLerped(alpha) ? pick(alpha.end, random) : particle.alphaStart;
    particle.bgr = (tint >> 16) | (tint & 0xff00) | ((tint & 0xff) << 16);
    paint(particle, recipe);
  }
}
