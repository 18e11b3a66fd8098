/** A growing buffer of bytes and variable-length numbers. */
export class ByteWriter {
  bytes = new Uint8Array(256);
  length = 0;

  /** Makes room for `count` zero bytes, and returns where they are. */
  skip(count: number): number {
    this.reserve(count);
    const start = this.length;
    for (let i = 0; i < count; i++) this.bytes[this.length++] = 0;
    return start;
  }

  uint(value: number): void {
    this.reserve(5);
    const { bytes } = this;
    for (; value >>> 7 !== 0; value >>>= 7) bytes[this.length++] = value | 0x80;
    bytes[this.length++] = value;
  }

  int(value: number): void {
    this.uint((value << 1) ^ (value >> 31));
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Returns a copy of what was written, and starts again. */
  take(): Uint8Array {
    const written = this.bytes.slice(0, this.length);
    this.length = 0;
    return written;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** Reads what a `ByteWriter` wrote. It throws rather than read past the end. */
export class ByteReader {
  private at = 0;

  constructor(private readonly source: Uint8Array) {}

  get done(): boolean {
    return this.at === this.source.length;
  }

  /** A number that is refused if it is above `max`. */
  uint(max: number = 0xffffffff): number {
    let value = 0;
    for (let shift = 0; shift <= 28 && !this.done; shift += 7) {
      const byte = this.source[this.at++];
      value = (value | ((byte & 0x7f) << shift)) >>> 0;
      if (value > max) break;
      if (byte < 0x80) return value;
    }
    throw damaged();
  }

  int(): number {
    const value = this.uint();
    return (value >>> 1) ^ -(value & 1);
  }

  bytes(count: number): Uint8Array {
    if (this.at + count > this.source.length) throw damaged();
    return this.source.subarray(this.at, (this.at += count));
  }
}

export function damaged(): Error {
  return new Error("The view is damaged.");
}
