import { describe, expect, it } from "vitest";
import { wav } from "../audio.fixture.js";
import { soundLength } from "./sound-length.js";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
const zeros = (count) => new Uint8Array(count);
const little = (value) => new Uint8Array(Uint32Array.of(value).buffer);
const big = (value) => little(value).reverse();
const page = (position, body) => bytes("OggS", zeros(2), little(position), zeros(16), [1, body.length], body);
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
    ["Vorbis", bytes(page(0, bytes("\x01vorbis", zeros(5), little(44100))), page(66150, "x")), 1.5],
    ["Opus", bytes(page(0, bytes("OpusHead", zeros(2), little(312))), page(48312, "x")), 1],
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

  it("is refused for what is no sound, or has no samples", () => {
    expect(() => soundLength(bytes("hello"))).toThrow(/not a WAV/);
    for (const file of [wav(0), wav(1).subarray(0, 22)])
      expect(() => soundLength(file)).toThrow(/empty, cut short/);
  });
});
