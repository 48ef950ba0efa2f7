import type { ByteView } from "./byte-view.js";
import { flacRate } from "./flac-length.js";

interface Page {
  /** Samples decoded by its end, or below 0 if no packet ends on it. */
  readonly position: number;
  /** The offset of each packet that ends on it. */
  readonly packets: number[];
}

interface Codec {
  readonly rate: number;
  /** Samples that a decoder drops at the start. */
  readonly skip: number;
  /** The samples in these packets, which are the stream's first. */
  samplesIn(packets: number[]): number;
  /** Where `samplesIn` is an estimate, the most samples that one packet can hold. Otherwise 0. */
  readonly most: number;
}

/** The whole pages of the file's first stream. */
function pagesOf(file: ByteView): Page[] {
  const stream = file.getUint32(14, true);
  const pages: Page[] = [];
  let packet: number | undefined;
  for (let at = 0; at + 27 <= file.byteLength && file.says(at, "OggS");) {
    const isOurs = file.getUint32(at + 14, true) === stream;
    const packets: number[] = [];
    let end = at + 27 + file.getUint8(at + 26);
    for (const size of file.bytes.subarray(at + 27, end)) {
      if (isOurs) packet ??= end;
      end += size;
      if (!isOurs || size === 255) continue;
      packets.push(packet!);
      packet = undefined;
    }
    if (isOurs && end <= file.byteLength)
      pages.push({ position: Number(file.getBigInt64(at + 6, true)), packets });
    at = end;
  }
  return pages;
}

/** From the packet's first byte, as in RFC 6716, section 3.1. */
function opusSamples(file: ByteView, packet: number): number {
  const toc = file.getUint8(packet);
  const config = toc >> 3;
  const frame =
    config < 12
      ? [480, 960, 1920, 2880][config & 3]!
      : config < 16
        ? 480 << (config & 1)
        : 120 << (config & 3);
  return frame * ([1, 2, 2][toc & 3] ?? file.getUint8(packet + 1) & 63);
}

function codecOf(file: ByteView, head: number): Codec | undefined {
  const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
  if (file.says(head, "OpusHead")) {
    const samplesIn = (packets: number[]): number => sum(packets.map((at) => opusSamples(file, at)));
    return { rate: 48000, skip: file.getUint16(head + 10, true), most: 0, samplesIn };
  }
  if (file.says(head, "\x01vorbis")) {
    const [short, long] = [1 << (file.getUint8(head + 28) & 15), 1 << (file.getUint8(head + 28) >> 4)];
    const samplesIn = (packets: number[]): number => {
      // Encoders give the short block mode 0 and the long one mode 1. Neighbouring blocks overlap by half.
      const blocks = packets.map((at) => (file.getUint8(at) & 2 ? long : short));
      return sum(blocks.slice(1).map((block, i) => (block + blocks[i]!) / 4));
    };
    return { rate: file.getUint32(head + 12, true), skip: 0, most: long / 2, samplesIn };
  }
  if (!file.says(head, "\x7fFLAC")) return undefined;
  const most = file.getUint16(head + 19);
  return { rate: flacRate(file, head + 9), skip: 0, most, samplesIn: (packets) => packets.length * most };
}

/** The seconds of Vorbis, Opus or FLAC in an Ogg file. */
export function oggLength(file: ByteView): number {
  const codec = codecOf(file, 27 + file.getUint8(26));
  const pages = pagesOf(file).filter((page) => page.position > 0);
  const [first] = pages;
  if (!codec || !first) return NaN;
  // A clip that was cut from a longer stream keeps that stream's positions.
  const startsLate = first.position > first.packets.length * codec.most;
  const start = startsLate ? Math.max(0, first.position - codec.samplesIn(first.packets)) : 0;
  return (pages.at(-1)!.position - start - codec.skip) / codec.rate;
}
