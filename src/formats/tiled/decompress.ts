import { Decompress } from "fzstd";
import { messageOf } from "../../core/internal.js";
import { fail, FormatError, type Place } from "../format-error.js";
import { inflate } from "../inflate.js";

const zstdBlockBytes = 131_072;

/** Unpacks a layer's data, and gives up as soon as there is more than `expectedBytes`. There may be less. */
export function decompress(
  packed: Uint8Array,
  method: "zlib" | "gzip" | "zstd",
  expectedBytes: number,
  place: Place,
): Uint8Array {
  const output = new Uint8Array(expectedBytes);
  let length = 0;
  const refuseBomb = (): never => {
    const cause = `its ${method} data has the wrong length: it unpacks to more than the ${expectedBytes / 4} cells that it should have, and may be a compression bomb. Save the map again from Tiled.`;
    fail("compression-bomb", place, cause);
  };
  const append = (part: Uint8Array) => {
    if (length + part.length > expectedBytes) refuseBomb();
    output.set(part, length);
    length += part.length;
  };
  try {
    if (method === "zstd")
      new Decompress(append).push(boundZstdFrame(packed, expectedBytes) ?? refuseBomb(), true);
    else inflate(packed, append);
  } catch (error) {
    if (error instanceof FormatError) throw error;
    fail(
      "damaged-data",
      place,
      `its ${method} data is damaged (${messageOf(error)}). Restore the map from a backup.`,
    );
  }
  return output.subarray(0, length);
}

/**
 * The decoder allocates whatever window a frame's header asks for, and shifts it after each block. This gives the
 * frame with no larger a window than the layer can use, or `undefined` if the frame is out of proportion to it.
 */
function boundZstdFrame(packed: Uint8Array, expectedBytes: number): Uint8Array | undefined {
  const numberAt = (start: number, bytes: number) =>
    packed.subarray(start, start + bytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (numberAt(0, 4) !== 0xfd2fb528) throw new Error("no zstd header");
  const flags = numberAt(4, 1);
  const hasWindow = (flags & 0x20) === 0;
  const sizeStart = (hasWindow ? 6 : 5) + [0, 1, 2, 4][flags & 3]!;
  const sizeBytes = [hasWindow ? 0 : 1, 2, 4, 8][flags >> 6]!;
  if (numberAt(sizeStart, sizeBytes) + (sizeBytes === 2 ? 256 : 0) > expectedBytes) return undefined;

  let end = sizeStart + sizeBytes;
  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (end + 3 > packed.length) throw new Error("it ends early");
    if (blocks > 64 + expectedBytes / 4096) return undefined;
    const header = numberAt(end, 3);
    const isRun = (header & 6) === 2;
    isLast = (header & 1) === 1;
    end += 3 + (isRun ? 1 : header >> 3);
  }
  if (flags & 4) end += 4;
  if (end !== packed.length) throw new Error(end > packed.length ? "it ends early" : "bytes follow its end");
  if (!hasWindow) return packed;

  const bounded = packed.slice();
  const windowLog = Math.ceil(Math.log2(Math.max(expectedBytes + 1, zstdBlockBytes)));
  bounded[5] = Math.min(bounded[5]!, (windowLog - 10) << 3);
  return bounded;
}
