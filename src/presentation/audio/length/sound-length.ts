// A sound's length decides the frame on which it ends. Decoders disagree about it by a few samples, so it is read
// from the file by the same arithmetic everywhere.
import { ByteView } from "./byte-view.js";
import { flacLength } from "./flac-length.js";
import { mp4Length } from "./mp4-length.js";
import { mpegLength } from "./mpeg-length.js";
import { oggLength } from "./ogg-length.js";
import { webmLength } from "./webm-length.js";

const UNCOMPRESSED_WAV = [1, 3, 6, 7, 0xfffe];

function wavLength(file: ByteView): number {
  let [format, rate, bytesPerSecond, blockSize, samples, dataSize] = [0, 0, 0, 0, 0, 0];
  const longSize = file.says(12, "ds64") ? file.uint64(28, true) : 0;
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
    else if (file.says(at, "data")) dataSize = Math.min(longSize || size || left, left);
    if (dataSize > 0 && rate > 0) break;
    at += 8 + size + (size % 2);
  }
  if (UNCOMPRESSED_WAV.includes(format)) return Math.floor(dataSize / blockSize) / rate;
  return samples > 0 ? samples / rate : dataSize / bytesPerSecond;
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
  if (file.says(0, "\x1a\x45\xdf\xa3")) return webmLength(file);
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
  throw new Error("it is empty, cut short or damaged. Export it again from an audio editor.");
}
