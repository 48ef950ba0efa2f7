/** A file's bytes. Reading a number past the end throws a `RangeError`. */
export class ByteView extends DataView<ArrayBufferLike> {
  constructor(readonly bytes: Uint8Array) {
    super(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Whether these characters, one byte each, are at this offset. */
  says(at: number, text: string): boolean {
    for (let i = 0; i < text.length; i++) if (this.bytes[at + i] !== text.charCodeAt(i)) return false;
    return true;
  }

  uint64(at: number, littleEndian = false): number {
    return Number(this.getBigUint64(at, littleEndian));
  }
}
