import { Component, Scene, Transform } from "../../core/index.js";
import { LightingWorldKey, LightOccluder, LightSource } from "../lighting/index.js";
import { ParticleEmitterComponent, ParticlePresets } from "../particles/index.js";
import { AudioManagerKey, sound, SoundComponent } from "./index.js";

/** A 16-bit mono WAV that holds one level throughout, so that a gain can be read from any sample. */
export function wav(seconds, level = 0.5, rate = 8000) {
  const samples = Math.round(seconds * rate);
  const bytes = new Uint8Array(44 + 2 * samples);
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode("RIFF....WAVEfmt ....................data"));
  const fields = {
    4: bytes.length - 8,
    16: 16,
    20: 0x10001,
    24: rate,
    28: 2 * rate,
    32: 0x100002,
    40: 2 * samples,
  };
  for (const [at, value] of Object.entries(fields)) view.setUint32(Number(at), value, true);
  new Int16Array(bytes.buffer, 44).fill(level * 32768);
  return bytes;
}

const asset = (seconds) => sound(`data:audio/wav;base64,${btoa(String.fromCharCode(...wav(seconds)))}`);
export const [blip, beep, hum] = [asset(0.1), asset(0.25), asset(2)];

class Drummer extends Component {
  frame = 0;
  ends = 0;
  light = 0;
  count = () => void this.ends++;

  update() {
    this.entity.get(Transform).rotate(0.05);
    this.light += this.use(LightingWorldKey).levelAt(60, 5);
    if (++this.frame === 20) this.entity.get(SoundComponent).handle.fadeTo(0.2, { duration: 1 });
    if (this.frame % 7 !== 0) return;
    this.last = this.use(AudioManagerKey).playRandom([blip, beep], { onEnd: this.count });
    this.entity.get(ParticleEmitterComponent).burst(5);
  }
}

/** Sounds, a fade, bursts and a light that the rules read. */
export class Gig extends Scene {
  name = "gig";
  preload = [blip, beep, hum];

  onEnter() {
    const entity = this.spawn("drummer");
    entity.add(new Transform());
    entity.add(new SoundComponent({ alias: hum, loop: true, playOnAdd: true }));
    entity.add(new ParticleEmitterComponent(ParticlePresets.sparks()));
    entity.add(new LightSource({ radius: 100, size: 20, cone: { angle: 3, softness: 0.5 } }));
    this.drummer = entity.add(new Drummer());
    const post = this.spawn("post");
    post.add(new Transform({ position: { x: 30, y: 8 } }));
    post.add(new LightOccluder({ shape: { type: "circle", radius: 6 } }));
  }
}

export const types = { Gig, Drummer };
