// A sound's length decides the frame on which it ends. Decoders disagree about it by a few samples, so it is read
// from the file by the same arithmetic everywhere.
import { ByteView } from "./byte-view.js";
import { mpegLength } from "./mpeg-length.js";

const UNCOMPRESSED_WAV = [1, 3, 6, 7, 0xfffe];
const WEBM = { header: 0x1a45dfa3, segment: 0x18538067, info: 0x1549a966, scale: 0x2ad7b1, duration: 0x4489 };

function wavLength(file: ByteView): number {
  let [format, rate, bytesPerSecond, blockSize, samples, dataSize] = [0, 0, 0, 0, 0, 0];
  for (let at = 12; at + 8 <= file.byteLength;) {
    const size = file.getUint32(at + 4, true);
    const left = file.byteLength - at - 8;
    if (file.says(at, "fmt ")) {
      format = file.getUint16(at + 8, true);
      rate = file.getUint32(at + 12, true);
      bytesPerSecond = file.getUint32(at + 16, true);
      blockSize = file.getUint16(at + 20, true);
    } else if (file.says(at, "fact")) samples = file.getUint32(at + 8, true);
    // A recorder that streams leaves the size at 0 or at its maximum.
    else if (file.says(at, "data")) dataSize = Math.min(size || left, left);
    if (dataSize > 0 && rate > 0) break;
    at += 8 + size + (size % 2);
  }
  if (UNCOMPRESSED_WAV.includes(format)) return Math.floor(dataSize / blockSize) / rate;
  return samples > 0 ? samples / rate : dataSize / bytesPerSecond;
}

function flacRate(file: ByteView, start: number): number {
  return file.getUint32(start + 18) >>> 12;
}

function flacLength(file: ByteView, start: number): number {
  return Number(file.getBigUint64(start + 18) & 0xfffffffffn) / flacRate(file, start);
}

function oggLength(file: ByteView): number {
  const stream = file.getUint32(14, true);
  const packet = 27 + file.getUint8(26);
  let samples = 0;
  for (let at = 0; at + 27 <= file.byteLength && file.says(at, "OggS");) {
    const body = at + 27 + file.getUint8(at + 26);
    const end = file.bytes.subarray(at + 27, body).reduce((sum, size) => sum + size, body);
    // A page on which no packet ends has -1 for its position.
    if (
      end <= file.byteLength &&
      file.getUint32(at + 14, true) === stream &&
      file.getInt32(at + 10, true) >= 0
    )
      samples = file.uint64(at + 6, true);
    at = end;
  }
  if (file.says(packet, "OpusHead")) return (samples - file.getUint16(packet + 10, true)) / 48000;
  if (file.says(packet, "\x01vorbis")) return samples / file.getUint32(packet + 12, true);
  return file.says(packet, "\x7fFLAC") ? samples / flacRate(file, packet + 9) : NaN;
}

function mp4Length(file: ByteView): number {
  for (let at = 0; at + 8 <= file.byteLength;) {
    if (file.says(at + 4, "mvhd")) {
      if (file.getUint8(at + 8) === 1) return file.uint64(at + 32) / file.getUint32(at + 28);
      return file.getUint32(at + 24) / file.getUint32(at + 20);
    }
    const size = file.getUint32(at);
    at += file.says(at + 4, "moov") ? 8 : Math.max(8, size === 1 ? file.uint64(at + 8) : size);
  }
  return NaN;
}

function webmLength(file: ByteView): number {
  let at = 0;
  const read = (count: number, value = 0): number => {
    for (let i = 0; i < count; i++) value = value * 256 + file.getUint8(at++);
    return value;
  };
  const width = (): number => Math.clz32(file.getUint8(at)) - 23;
  let [nanosecondsPerTick, ticks, end] = [1e6, NaN, file.byteLength];
  while (at < end) {
    const id = read(width());
    const count = width();
    const size = read(count - 1, file.getUint8(at++) & (0xff >> count));
    if (id === WEBM.duration) ticks = size === 4 ? file.getFloat32(at) : file.getFloat64(at);
    if (id === WEBM.info) end = at + size;
    else if (id === WEBM.scale) nanosecondsPerTick = read(size);
    else if (id !== WEBM.segment) at += size;
  }
  return (ticks * nanosecondsPerTick) / 1e9;
}

function afterId3Tags(file: ByteView): number {
  let at = 0;
  while (file.says(at, "ID3")) {
    const size = file.bytes.subarray(at + 6, at + 10).reduce((sum, byte) => sum * 128 + (byte & 127), 0);
    at += size + (file.getUint8(at + 5) & 0x10 ? 20 : 10);
  }
  return at;
}

function lengthByFormat(file: ByteView): number | undefined {
  if ((file.says(0, "RIFF") || file.says(0, "RF64")) && file.says(8, "WAVE")) return wavLength(file);
  if (file.says(0, "OggS")) return oggLength(file);
  if (file.says(4, "ftyp")) return mp4Length(file);
  if (file.byteLength > 4 && file.getUint32(0) === WEBM.header) return webmLength(file);
  const start = afterId3Tags(file);
  return file.says(start, "fLaC") ? flacLength(file, start) : mpegLength(file, start);
}

/** A sound file's length in seconds. The format is told from the bytes, whatever the file is called. */
export function soundLength(bytes: Uint8Array): number {
  let seconds: number | undefined = NaN;
  try {
    seconds = lengthByFormat(new ByteView(bytes));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  if (seconds === undefined)
    throw new Error("it is not a WAV, Ogg, MP3, FLAC, M4A, AAC or WebM file. Convert it to one of those.");
  if (seconds > 0 && seconds < Infinity) return seconds;
  throw new Error(
    "it is empty, cut short or does not state its length. Export it again from an audio editor.",
  );
}
