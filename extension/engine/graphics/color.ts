import { clamp, wrap } from "../geometry";

/** Each has the type of any colour, and not that of its one number. */
function asColors<Colors extends object>(
  colors: Colors,
): { readonly [Name in keyof Colors]: number } {
  return Object.freeze(colors) as Record<keyof Colors, number>;
}

/**
 * Named colours that go well together.
 * @example
 * ```ts
 * screen.clear(palette.night);
 * screen.fillCircle(200, 40, 12, palette.yellow);
 * ```
 */
export const palette = asColors({
  /** 0x000000 */
  black: 0x000000,
  /** 0x12142b, a blue black for backgrounds. */
  night: 0x12142b,
  /** 0x252b52 */
  navy: 0x252b52,
  /** 0x4a5280 */
  slate: 0x4a5280,
  /** 0x8b93b5 */
  gray: 0x8b93b5,
  /** 0xc9cfe3 */
  silver: 0xc9cfe3,
  /** 0xffffff */
  white: 0xffffff,
  /** 0x862546 */
  maroon: 0x862546,
  /** 0xee4458 */
  red: 0xee4458,
  /** 0xfa8f38 */
  orange: 0xfa8f38,
  /** 0xfcd647 */
  yellow: 0xfcd647,
  /** 0xb2e85a */
  lime: 0xb2e85a,
  /** 0x4cc965 */
  green: 0x4cc965,
  /** 0x1f7350 */
  forest: 0x1f7350,
  /** 0x1fa39b */
  teal: 0x1fa39b,
  /** 0x45d9ec */
  cyan: 0x45d9ec,
  /** 0x96c8ff */
  sky: 0x96c8ff,
  /** 0x4277f0 */
  blue: 0x4277f0,
  /** 0xa95ce8 */
  purple: 0xa95ce8,
  /** 0xfb85bd */
  pink: 0xfb85bd,
  /** 0xffcda6 */
  peach: 0xffcda6,
  /** 0x92593a */
  brown: 0x92593a,
});

/**
 * A colour from red, green and blue, each from 0 to 255.
 * @example
 * ```ts
 * rgb(255, 128, 0); // 0xff8000
 * ```
 */
export function rgb(red: number, green: number, blue: number): number {
  const byte = (value: number): number => Math.round(clamp(value, 0, 255));
  return (byte(red) << 16) | (byte(green) << 8) | byte(blue);
}

/**
 * A colour from a hue in degrees (0 red, 120 green, 240 blue), and two amounts from 0 to 1.
 * @example
 * ```ts
 * hsl(120); // 0x00ff00
 * // A rainbow.
 * for (let x = 0; x < 256; x++) screen.fillRect(x, 0, 1, 8, hsl((x / 256) * 360));
 * ```
 */
export function hsl(hue: number, saturation: number = 1, lightness: number = 0.5): number {
  const reach = clamp(saturation, 0, 1) * Math.min(lightness, 1 - lightness);
  const channel = (ownHue: number): number => {
    const away = Math.abs(wrap(hue - ownHue, -180, 180));
    return 255 * (lightness + reach * clamp((90 - away) / 30, -1, 1));
  };
  return rgb(channel(0), channel(120), channel(240));
}

/**
 * The colour that lies `amount` of the way from `from` (0) to `to` (1).
 * @example
 * ```ts
 * // A health bar that turns from green to red as it empties.
 * const health = 0.3;
 * screen.fillRect(4, 4, 60 * health, 4, mix(palette.red, palette.green, health));
 * ```
 */
export function mix(from: number, to: number, amount: number): number {
  return blend(checkColor(from), checkColor(to), toWeight(amount));
}

/** @internal The weight at which a colour hides what is under it. */
export const SOLID = 256;

/** @internal An amount from 0 to 1 as a weight for `blend`. NaN gives 0. */
export function toWeight(amount: number): number {
  return Math.round(clamp(amount, 0, 1) * SOLID) | 0;
}

/** @internal Lays one colour over another. Red and blue share a multiplication. */
export function blend(under: number, over: number, weight: number): number {
  const redBlue = under & 0xff00ff;
  const green = under & 0xff00;
  return (
    (((Math.imul((over & 0xff00ff) - redBlue, weight) + (redBlue << 8) + 0x800080) & 0xff00ff00) |
      ((Math.imul((over & 0xff00) - green, weight) + (green << 8) + 0x8000) & 0xff0000)) >>>
    8
  );
}

/** @internal Adds two colours. A channel that would pass 255 stays there. */
export function add(under: number, over: number): number {
  const low = (under & 0x7f7f7f) + (over & 0x7f7f7f);
  const high = (under | over) & 0x808080;
  const full = high & (low | (under & over));
  return low | high | (full - (full >> 7));
}

/** @internal Multiplies two colours, channel by channel. */
export function tint(color: number, by: number): number {
  const redBlue =
    Math.imul(color & 0xff0000, (by >> 16) & 0xff) + (color & 0xff) * (by & 0xff) + 0x800080;
  const green = ((color >> 8) & 0xff) * ((by >> 8) & 0xff) + 0x80;
  // Adding a 256th turns the shift into a division by 255.
  return (
    (((redBlue + ((redBlue >>> 8) & 0xff00ff)) >>> 8) & 0xff00ff) |
    ((green + (green >> 8)) & 0xff00)
  );
}

/** @internal An alpha from 0 to 255 as a weight for `blend`. */
export function alphaToWeight(alpha: number): number {
  return alpha + (alpha >> 7);
}

/** @internal The weight of a sprite's 0xAARRGGBB pixel, on a surface that has a weight of its own. */
export function weightOf(value: number, weight: number): number {
  return Math.imul(alphaToWeight(value >>> 24), weight) >> 8;
}

/** @internal A colour's 24 bits. Without the check, "red" or a misspelt name would draw black. */
export function checkColor(color: number): number {
  if (typeof color !== "number") {
    const got = typeof color === "string" ? `"${color}"` : String(color);
    throw new TypeError(`A colour is a number such as 0xff0000 or palette.red, not ${got}.`);
  }
  return color & 0xffffff;
}
