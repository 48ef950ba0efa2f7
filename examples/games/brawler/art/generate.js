// Synthesizes everything in public/assets/sounds, over any edits made there. Run it with `node art/generate.js`.
import { mkdirSync, writeFileSync } from "node:fs";

const RATE = 22050;

/** A sine that slides between two pitches in hertz, and dies away. */
const tone = (from, to, seconds, gain = 1, delay = 0) => {
  let phase = 0;
  return {
    seconds,
    gain,
    delay,
    attack: 0.003,
    next: (t) => Math.sin((phase += (2 * Math.PI * from * (to / from) ** t) / RATE)),
  };
};

/** Noise through a low-pass filter, which slides between two openings from 0 to 1. */
const hiss = (from, to, seconds, gain = 1, attack = 0.002) => {
  let [seed, level] = [1, 0];
  const white = () => (seed = (seed * 48271) % 2147483647) / 1073741824 - 1;
  return {
    seconds,
    gain,
    delay: 0,
    attack,
    next: (t) => (level += (white() - level) * (from + (to - from) * t)),
  };
};

const notes = (pitches, gap, seconds) =>
  pitches.flatMap((hz, i) => [
    tone(hz, hz, seconds, 0.5, i * gap),
    tone(2 * hz, 2 * hz, seconds / 2, 0.15, i * gap),
  ]);

/** The partials of struck metal are no whole multiples. */
const metal = (hz, seconds) =>
  [1, 1.51, 2.76, 4.07].map((ratio, i) => tone(hz * ratio, hz * ratio, seconds / (1 + i / 2), 0.5 / (1 + i)));

function wav(voices) {
  const mix = new Float64Array(Math.ceil(RATE * Math.max(...voices.map((v) => v.delay + v.seconds))) + 1);
  for (const { seconds, gain, delay, attack, next } of voices) {
    for (let i = 0; i < seconds * RATE; i++) {
      const t = i / RATE / seconds;
      mix[Math.floor(delay * RATE) + i] += next(t) * gain * Math.min(1, i / RATE / attack) * (1 - t) ** 2;
    }
  }
  const file = Buffer.alloc(44 + 2 * mix.length);
  file.write("RIFF....WAVEfmt ....................data");
  // After the two sizes: a format block of 16 bytes, for one channel of 16-bit samples.
  const words = {
    4: file.length - 8,
    40: file.length - 44,
    16: 16,
    20: 0x10001,
    24: RATE,
    28: RATE * 2,
    32: 0x100002,
  };
  for (const [offset, value] of Object.entries(words)) file.writeUInt32LE(value, Number(offset));
  mix.forEach((sample, i) => file.writeInt16LE(Math.round(Math.tanh(sample) * 11000), 44 + 2 * i));
  return file;
}

const sounds = {
  swing: [hiss(0.6, 0.08, 0.16, 0.9, 0.04)],
  hit: [tone(240, 70, 0.13, 1.3), hiss(0.9, 0.2, 0.08, 1.1)],
  smash: [tone(150, 36, 0.36, 1.8), hiss(0.6, 0.03, 0.3, 1.6)],
  hurt: [tone(380, 110, 0.24), tone(402, 120, 0.24, 0.6), hiss(0.5, 0.1, 0.12)],
  block: [...metal(420, 0.15), hiss(0.7, 0.3, 0.04)],
  parry: [...metal(1180, 0.55), hiss(1, 0.6, 0.04)],
  dash: [hiss(0.08, 0.5, 0.22, 1.1, 0.03)],
  shot: [tone(900, 260, 0.17, 0.45), hiss(0.5, 0.2, 0.1, 0.3)],
  charged: notes([880, 1320], 0.05, 0.25),
  potion: [0, 1, 2, 3].map((i) => tone(260 + 90 * i, 520 + 180 * i, 0.11, 0.6, 0.12 * i)),
  swap: [...metal(760, 0.14), hiss(0.2, 0.9, 0.12, 0.4, 0.05)],
  gong: [...metal(131, 1.2), ...metal(134, 1)],
  win: notes([523, 659, 784, 1047, 1319], 0.12, 0.5),
  lose: notes([392, 349, 311, 196], 0.2, 0.5),
};

const folder = new URL("../public/assets/sounds/", import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, voices] of Object.entries(sounds))
  writeFileSync(new URL(`${name}.wav`, folder), wav(voices));
