/** The error for bytes that no encoder wrote. */
export function malformed(reason: string): Error {
  return new Error(`decodeRecord: the bytes are not an input record (${reason}). Drop the packet.`);
}

/** Writes variable-length integers and text. */
export class ByteWriter {
  private readonly bytes: number[] = [];

  unsigned(value: number): void {
    // Arithmetic, not shifts: a position may need more than 32 bits.
    for (; value >= 128; value = Math.floor(value / 128)) this.bytes.push((value % 128) + 128);
    this.bytes.push(value);
  }

  signed(value: number): void {
    this.unsigned(value < 0 ? -value * 2 - 1 : value * 2);
  }

  text(value: string): void {
    const encoded = new TextEncoder().encode(value);
    this.unsigned(encoded.length);
    for (const byte of encoded) this.bytes.push(byte);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}

/** Reads what a {@link ByteWriter} wrote, and throws on anything else. */
export class ByteReader {
  private offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get remaining(): number {
    return this.bytes.length - this.offset;
  }

  unsigned(): number {
    let value = 0;
    for (let weight = 1, count = 0; count < 6; weight *= 128, count++) {
      const byte = this.bytes[this.offset++];
      if (byte === undefined) throw malformed("they end early");
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
    throw malformed("a number is too long");
  }

  signed(): number {
    const value = this.unsigned();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  /** A count of things that each take at least one byte. */
  count(): number {
    const count = this.unsigned();
    if (count > this.remaining) throw malformed("they end early");
    return count;
  }

  text(): string {
    const length = this.count();
    const encoded = this.bytes.subarray(this.offset, (this.offset += length));
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(encoded);
    } catch {
      throw malformed("a name is not UTF-8");
    }
  }
}
