export const damaged = (how: string): Error => new Error(`the Aseprite file is damaged: ${how}.`);

/** Reads little-endian fields one after another, and throws `overrun()` for a field that lies past the end. */
export class Fields {
  private at = 0;

  constructor(
    private readonly source: Buffer,
    private readonly overrun: () => Error,
  ) {}

  /** Returns where the skipped bytes begin. */
  skip(length: number): number {
    if (length < 0 || this.at + length > this.source.length) throw this.overrun();
    return (this.at += length) - length;
  }

  /** Without a length, it gives all that is left. */
  bytes(length: number = this.source.length - this.at): Buffer {
    return this.source.subarray(this.skip(length), this.at);
  }

  u8(): number {
    return this.source[this.skip(1)];
  }

  u16(): number {
    return this.source.readUInt16LE(this.skip(2));
  }

  i16(): number {
    return this.source.readInt16LE(this.skip(2));
  }

  u32(): number {
    return this.source.readUInt32LE(this.skip(4));
  }

  i32(): number {
    return this.source.readInt32LE(this.skip(4));
  }

  text(): string {
    return this.bytes(this.u16()).toString();
  }
}
