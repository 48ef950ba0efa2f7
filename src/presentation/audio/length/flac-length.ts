import type { ByteView } from "./byte-view.js";

export function flacRate(file: ByteView, start: number): number {
  return file.getUint32(start + 18) >>> 12;
}

function crc8(bytes: Uint8Array): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x80 ? 7 : 0)) & 0xff;
  }
  return crc;
}

/** The samples up to the end of the frame whose header is at `start`, if one is. */
function frameEnd(file: ByteView, start: number, usualBlock: number): number | undefined {
  if ((file.getUint16(start) & 0xfffe) !== 0xfff8) return undefined;
  const [sizeCode, rateCode] = [file.getUint8(start + 2) >> 4, file.getUint8(start + 2) & 15];
  // The frame's number is coded like a UTF-8 character.
  const ones = Math.clz32(~(file.getUint8(start + 4) << 24));
  const sizeAt = start + 4 + Math.max(1, ones);
  const end = sizeAt + ([6, 7].indexOf(sizeCode) + 1) + ([1, 2, 2][rateCode - 12] ?? 0);
  if (sizeCode === 0 || crc8(file.bytes.subarray(start, end)) !== file.bytes[end]) return undefined;
  const number = file.bytes
    .subarray(start + 5, sizeAt)
    .reduce((sum, byte) => sum * 64 + (byte & 63), file.getUint8(start + 4) & (0x7f >> ones));
  const first = file.getUint8(start + 1) & 1 ? number : number * usualBlock;
  if (sizeCode === 6) return first + file.getUint8(sizeAt) + 1;
  if (sizeCode === 7) return first + file.getUint16(sizeAt) + 1;
  return first + (sizeCode === 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode);
}

/** The seconds of a FLAC stream that begins at `start`. */
export function flacLength(file: ByteView, start: number): number {
  const rate = flacRate(file, start);
  const stated = Number(file.getBigUint64(start + 18) & 0xfffffffffn);
  if (stated > 0) return stated / rate;
  // An encoder that streams states no total, so the last frame tells. Noise may pass for a header, but will
  // hardly also follow on from the frame before.
  const block = file.getUint16(start + 10);
  const ends: number[] = [];
  for (let at = file.byteLength - 6; at >= start + 42; at--) {
    const end = frameEnd(file, at, block);
    if (end === undefined) continue;
    const next = ends.find((later) => later > end && later <= end + block);
    if (next !== undefined) return next / rate;
    ends.push(end);
  }
  return (ends.at(-1) ?? NaN) / rate;
}
