import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { wav } from "../audio.fixture.js";
import { soundLength } from "./sound-length.js";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
const zeros = (count) => new Uint8Array(count);
const little = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const big = (value) => little(value).reverse();
const mp3Frame = (body = []) => Buffer.concat([bytes([0xff, 0xfb, 0x90, 0], zeros(32), body)], 417);
const frames = Array(10).fill(mp3Frame());

describe("a sound's length", () => {
  it.each([
    ["WAV", wav(0.5), 0.5],
    [
      "WAV with an odd chunk",
      bytes(wav(1).subarray(0, 36), "LIST", little(3), "abc\0", wav(1).subarray(36)),
      1,
    ],
    ["WAV that is cut short", wav(1).subarray(0, 8044), 0.5],
    [
      "MP3 between tags",
      bytes("ID3", zeros(5), [1, 0], zeros(128), ...frames, "TAG", zeros(125)),
      11520 / 44100,
    ],
    [
      "gapless MP3",
      bytes(mp3Frame(bytes("Info", big(0), "LAME", zeros(16), big(0x240100))), ...frames),
      10688 / 44100,
    ],
    ["FLAC", bytes("fLaC", zeros(14), big(8000 << 12), big(4000)), 0.5],
    ["M4A", bytes(big(8), "ftyp", big(36), "moov", big(28), "mvhd", zeros(12), big(1000), big(2500)), 2.5],
    ["WebM", Buffer.from("1a45dfa38018538067ff1549a96687448984447a0000", "hex"), 1],
  ])("is read from %s", (_name, file, seconds) => expect(soundLength(file)).toBe(seconds));

  it.each([
    ...["vorbis.ogg", "vorbis-late.ogg", "opus.ogg", "opus-late.ogg"].map((name) => [name, 0.5]),
    ...["cbr-tagged.mp3", "vbr.mp3", "plain.flac", "streamed.flac", "plain.m4a", "streamed.wav"].map(
      (name) => [name, 0.5],
    ),
    // These do not say how much of them is the encoder's lead-in or padding.
    ["fragmented.m4a", 0.564],
    ["recorded.m4a", 0.564],
    ["plain.webm", 0.508],
    ["streamed.webm", 0.521],
  ])("is read from an encoder's %s, and is no longer when the file is cut short", (name, seconds) => {
    const file = readFileSync(new URL(`../../../../tests/fixtures/sounds/${name}`, import.meta.url));
    expect(soundLength(file)).toBeCloseTo(seconds, 3);
    for (let size = 0; size < file.length; size += 37) {
      let outcome;
      try {
        outcome = soundLength(file.subarray(0, size)) <= seconds + 0.05;
      } catch (error) {
        outcome = /not a WAV|cut short/.test(error.message);
      }
      expect(outcome, `${size} bytes`).toBe(true);
    }
  });

  it("is refused for what is no sound, or has no samples", () => {
    expect(() => soundLength(bytes("hello"))).toThrow(/not a WAV/);
    for (const file of [wav(0), wav(1).subarray(0, 22)])
      expect(() => soundLength(file)).toThrow(/empty, cut short/);
  });
});
