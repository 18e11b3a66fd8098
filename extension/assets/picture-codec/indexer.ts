const MAX_COLORS = 256;
const PALETTE_BYTES = 4 * MAX_COLORS;
const TABLE_BITS = 12;

const FREE = -1;

/** Gives a picture's colours their indexes. One serves all encoders, so a result lasts until the next call. */
class Indexer {
  private readonly palette = new Int32Array(MAX_COLORS);
  /** A hash table of colours, large enough that collisions are rare, and the index of each. */
  private readonly keys = new Int32Array(1 << TABLE_BITS);
  private readonly indexes = new Uint8Array(1 << TABLE_BITS);
  private bytes = new Uint8Array(0);
  private colors = 0;

  /** The bytes to deflate. Indexes are a quarter of the size, and deflate's time goes by size. */
  toBytes({ buffer, byteOffset, length }: Uint32Array): { colors: number; bytes: Uint8Array } {
    const end = PALETTE_BYTES + length;
    if (this.bytes.length < end) this.bytes = new Uint8Array(end);
    const { bytes, palette } = this;
    if (!this.index(new Int32Array(buffer, byteOffset, length), bytes.subarray(PALETTE_BYTES))) {
      return { colors: 0, bytes: new Uint8Array(buffer, byteOffset, 4 * length) };
    }
    const start = PALETTE_BYTES - 4 * this.colors;
    bytes.set(new Uint8Array(palette.buffer, 0, 4 * this.colors), start);
    return { colors: this.colors, bytes: bytes.subarray(start, end) };
  }

  /** False if there are too many colours. */
  private index(pixels: Int32Array, out: Uint8Array): boolean {
    const { keys, indexes } = this;
    const shift = (32 - TABLE_BITS) | 0;
    keys.fill(FREE);
    this.colors = 0;
    const { length } = pixels;
    for (let i = 0; i < length;) {
      // A loop with no call in it compiles to far quicker code.
      let color = 0;
      let slot = 0;
      for (; i < length; i++) {
        color = pixels[i] & 0xffffff;
        slot = Math.imul(color, -0x61c8864f) >>> shift;
        if (keys[slot] !== color) break;
        out[i] = indexes[slot];
      }
      if (i === length) break;
      if ((slot = this.probe(color, slot)) < 0) return false;
      out[i++] = indexes[slot];
    }
    return true;
  }

  /** The slot of a colour that is new or has collided, or -1 if the palette is full. */
  private probe(color: number, slot: number): number {
    const { keys } = this;
    for (; keys[slot] !== FREE; slot = (slot + 1) % keys.length)
      if (keys[slot] === color) return slot;
    if (this.colors === MAX_COLORS) return -1;
    keys[slot] = this.palette[this.colors] = color;
    this.indexes[slot] = this.colors++;
    return slot;
  }
}

export const indexer = new Indexer();
