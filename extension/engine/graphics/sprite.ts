import { clamp, wrap } from "../geometry";
import { checkColor } from "./color";
import { checkSide, indexIn, readArt } from "./grid";
import { allowNotes, forgetNotes } from "./sheet-notes";

const stamps = new WeakMap<object, unknown>();
/** The pixels that were painted on last, and so have no stamp. */
let painted: object | undefined;

/**
 * A picture with transparency, drawn by `screen.sprite`. It can live in a game's state.
 * @example
 * ```ts
 * // An imported PNG is a Sprite.
 * import tree from "./tree.png";
 *
 * screen.sprite(tree, 100, 200 - tree.height);
 * ```
 */
export class Sprite {
  /** Pixels across. */
  readonly width: number;
  /** Pixels down. */
  readonly height: number;
  /** @internal 0xAARRGGBB values, shared between a sheet and its slices. */
  readonly data: Int32Array;
  /** @internal Where the top left pixel is in `data`. */
  readonly offset: number;
  /** @internal How far apart rows are in `data`. */
  readonly stride: number;

  /** Makes a transparent sprite, up to 4096×4096. */
  constructor(width: number, height: number);
  /** @internal Makes a view of a sheet's pixels. */
  constructor(width: number, height: number, sheet: Sprite, offset: number);
  constructor(width: number, height: number, sheet?: Sprite, offset: number = 0) {
    this.width = checkSide("A sprite's width", width);
    this.height = checkSide("A sprite's height", height);
    this.data = sheet?.data ?? new Int32Array(width * height);
    this.offset = offset;
    this.stride = sheet?.stride ?? width;
    if (!sheet) allowNotes(this.data);
  }

  /**
   * Makes a sprite from text art, with one character for each pixel. The legend gives each
   * character's colour, and a dot is transparent. Indentation and blank lines are ignored.
   * @example
   * ```ts
   * const HEART = Sprite.fromText(
   *   `rr.rr
   *    rrrrr
   *    .rrr.
   *    ..r..`,
   *   { r: palette.red },
   * );
   * ```
   */
  static fromText(art: string, legend: Readonly<Record<string, number>>): Sprite {
    const opaque = Object.entries(legend).map(([key, color]) => [key, pack(color, 1)]);
    const rows = readArt("sprite", art, Object.fromEntries(opaque), 0);
    const sprite = new Sprite(rows[0].length, rows.length);
    rows.forEach((row, y) => sprite.data.set(row, y * sprite.width));
    return sprite;
  }

  /**
   * Makes a sprite from four bytes for each pixel (red, green, blue, alpha), row by row.
   * @example
   * ```ts
   * // A red pixel beside a half transparent blue pixel.
   * const pair = Sprite.fromRgba(2, 1, [255, 0, 0, 255, 0, 0, 255, 128]);
   * pair.getPixel(0, 0); // 0xff0000
   * ```
   */
  static fromRgba(width: number, height: number, bytes: ArrayLike<number>): Sprite {
    const sprite = new Sprite(width, height);
    const { data } = sprite;
    if (bytes.length !== data.length * 4) {
      throw new RangeError(
        `A ${width}×${height} sprite needs ${data.length * 4} bytes, but got ${bytes.length}.`,
      );
    }
    for (let at = 0; at < bytes.length; at += 4) {
      data[at / 4] =
        (bytes[at + 3] << 24) | (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    }
    return sprite;
  }

  /**
   * A pixel's colour. It is undefined for a fully transparent pixel, and outside the sprite.
   * @example
   * ```ts
   * // Is the pointer on the hero's picture itself, and not just in its box?
   * const isHit = sheet.getPixel(input.mouse.x - hero.x, input.mouse.y - hero.y) !== undefined;
   * ```
   */
  getPixel(x: number, y: number): number | undefined {
    const at = indexIn(x, y, this.width, this.height, this.stride);
    const value = at < 0 ? 0 : this.data[this.offset + at];
    return value >>> 24 === 0 ? undefined : value & 0xffffff;
  }

  /**
   * Replaces a pixel. `alpha` goes from 0, transparent, to 1, the default.
   * @example
   * ```ts
   * const ground = new Sprite(256, 64);
   * ground.setPixel(10, 5, palette.brown);
   * // An alpha of 0 digs a hole.
   * ground.setPixel(10, 5, palette.brown, 0);
   * ground.getPixel(10, 5); // undefined
   * ```
   */
  setPixel(x: number, y: number, color: number, alpha: number = 1): void {
    const at = indexIn(x, y, this.width, this.height, this.stride);
    if (at < 0) return;
    this.data[this.offset + at] = pack(color, alpha);
    Sprite.touch(this.data);
  }

  /** @internal Says that pixels are being painted on. */
  static touch(data: object): void {
    if (painted !== data) stamps.delete((painted = data));
    forgetNotes(data);
  }

  /** @internal Marks pixels until they are next painted on, so that no one need compare them to know. */
  static stamp(data: object, stamp: unknown): void {
    stamps.set(data, stamp);
    forgetNotes(data);
    painted = undefined;
  }

  /** @internal */
  static stampOf(data: object): unknown {
    return stamps.get(data);
  }

  /** @internal The same picture, with pixels of its own. */
  copy(): Sprite {
    const { width, height, data, offset, stride } = this;
    const copy = new Sprite(width, height);
    const out = copy.data;
    if (width === stride) out.set(data.subarray(offset, offset + out.length));
    else
      for (let at = 0, from = offset; at < out.length; from += stride - width)
        for (const end = at + width; at < end;) out[at++] = data[from++];
    return copy;
  }

  /**
   * A part of this sprite. The two share their pixels, so slicing costs next to nothing.
   * @example
   * ```ts
   * const door = sheet.slice(32, 0, 16, 24);
   * screen.sprite(door, 200, 80);
   * ```
   */
  slice(x: number, y: number, width: number, height: number): Sprite {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    if (!(left >= 0 && top >= 0 && left + width <= this.width && top + height <= this.height)) {
      throw new RangeError(
        `A ${width}×${height} slice at (${x}, ${y}) does not fit in a ${this.width}×${this.height} sprite.`,
      );
    }
    return new Sprite(width, height, this, this.offset + top * this.stride + left);
  }

  /**
   * One frame of a sheet, counted from 0, row by row. The index is floored and wraps around, so
   * `sheet.frame(tick / 8, 16)` is an animation. Frames are square unless `height` is given.
   * @example
   * ```ts
   * // Shows each 16×16 frame for 8 ticks.
   * const draw = (state: Point, screen: Screen, { tick }: DrawContext) =>
   *   screen.sprite(sheet.frame(tick / 8, 16), state.x, state.y);
   * ```
   */
  frame(index: number, width: number, height: number = width): Sprite {
    const at = Math.floor(wrap(index, 0, this.countFrames(width, height))) || 0;
    const columns = Math.floor(this.width / width);
    return this.slice((at % columns) * width, Math.floor(at / columns) * height, width, height);
  }

  /**
   * All whole frames of a sheet, row by row.
   * @example
   * ```ts
   * const [standing, jumping, ...running] = sheet.frames(16, 24);
   * ```
   */
  frames(width: number, height: number = width): Sprite[] {
    const length = this.countFrames(width, height);
    return Array.from({ length }, (_, index) => this.frame(index, width, height));
  }

  /** @internal */
  countFrames(width: number, height: number): number {
    const columns = Math.floor(this.width / checkSide("A frame's width", width));
    const rows = Math.floor(this.height / checkSide("A frame's height", height));
    if (columns * rows > 0) return columns * rows;
    throw new RangeError(
      `A ${width}×${height} frame does not fit in a ${this.width}×${this.height} sheet.`,
    );
  }
}

function pack(color: number, alpha: number): number {
  return (Math.round(clamp(alpha, 0, 1) * 255) << 24) | checkColor(color);
}
