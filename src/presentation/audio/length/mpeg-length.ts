// MP3 and raw AAC have no length field that can be trusted, so their frames are counted.
import type { ByteView } from "./byte-view.js";

interface Frame {
  readonly size: number;
  readonly samples: number;
  readonly rate: number;
}

const MPEG1_KBPS = [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
const MPEG2_KBPS = [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];
const MPEG1_RATES = [44100, 48000, 32000];
const AAC_RATES = [96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350];

function frameAt(file: ByteView, at: number): Frame | undefined {
  if (at + 7 > file.byteLength || file.bytes[at] !== 0xff) return undefined;
  const header = file.getUint32(at);
  if (((header >>> 16) & 0xf6) === 0xf0) {
    const rate = AAC_RATES[(header >>> 10) & 15];
    const size = (file.getUint32(at + 2) >>> 5) & 0x1fff;
    return rate && size > 7 ? { rate, size, samples: 1024 * ((file.getUint8(at + 6) & 3) + 1) } : undefined;
  }
  const version = (header >>> 19) & 3;
  if (((header >>> 16) & 0xe6) !== 0xe2 || version === 1) return undefined;
  const kbps = (version === 3 ? MPEG1_KBPS : MPEG2_KBPS)[(header >>> 12) & 15];
  const rate = (MPEG1_RATES[(header >>> 10) & 3] ?? 0) / (version === 3 ? 1 : version === 2 ? 2 : 4);
  if (!kbps || !rate) return undefined;
  const samples = version === 3 ? 1152 : 576;
  return { rate, samples, size: Math.floor((samples * 125 * kbps) / rate) + ((header >>> 9) & 1) };
}

/** The next offset where two frames follow each other. One header alone may be chance. */
function findFrames(file: ByteView, from: number, to: number): number {
  for (let at = from; at < to; at++) {
    const frame = frameAt(file, at);
    if (frame && frameAt(file, at + frame.size)?.rate === frame.rate) return at;
  }
  return -1;
}

/** The samples that a decoder drops: an encoder's own first frame, and the delay and padding that it names. */
function silentSamples(file: ByteView, start: number, first: Frame): number {
  if (file.says(start + 36, "VBRI")) return first.samples;
  const tag = [13, 21, 36]
    .map((skip) => start + skip)
    .find((at) => file.says(at, "Xing") || file.says(at, "Info"));
  if (tag === undefined) return 0;
  const present = file.getUint32(tag + 4);
  const encoder = [4, 4, 100, 4].reduce((at, size, bit) => at + (present & (1 << bit) ? size : 0), tag + 8);
  if (!["LAME", "Lavf", "Lavc"].some((name) => file.says(encoder, name))) return first.samples;
  const gaps = file.getUint32(encoder + 20);
  return first.samples + ((gaps >>> 12) & 0xfff) + (gaps & 0xfff);
}

/** The seconds of MP3 or ADTS frames from about `from` on, or `undefined` if there are none. */
export function mpegLength(file: ByteView, from: number): number | undefined {
  const start = findFrames(file, from, Math.min(file.byteLength, from + 4096));
  const first = start < 0 ? undefined : frameAt(file, start);
  if (!first) return undefined;
  let samples = 0;
  for (let at = start; at >= 0;) {
    const frame = frameAt(file, at);
    if (frame?.rate !== first.rate) at = findFrames(file, at + 1, file.byteLength);
    else {
      samples += frame.samples;
      at += frame.size;
    }
  }
  return (samples - silentSamples(file, start, first)) / first.rate;
}
