// Blends pixels of 0xAARRGGBB, whose alpha is not premultiplied. Each step rounds as Aseprite's does, so results match to the bit.

/** Gives the colour that a mode makes of the pixel below and the pixel above. Alpha plays no part in it. */
type Mix = (below: number, above: number) => number;
type Channels = [red: number, green: number, blue: number];

/** `a × b ÷ 255`, rounded. */
export function times(a: number, b: number): number {
  const product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

/** `a × 255 ÷ b`, rounded, and at most 255. */
function over(a: number, b: number): number {
  return a === 0 ? 0 : a >= b ? 255 : Math.floor((a * 255 + (b >> 1)) / b);
}

const screen = (below: number, above: number): number => below + above - times(below, above);

function hardLight(below: number, above: number): number {
  return above < 128 ? times(below, 2 * above) : screen(below, 2 * above - 255);
}

function softLight(below: number, above: number): number {
  const [b, a] = [below / 255, above / 255];
  const lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b);
  const result = a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (lifted - b);
  return Math.floor(result * 255 + 0.5);
}

/** A mode that treats red, green and blue alike. Its results are put in a table when it is first used. */
function byChannel(mix: (below: number, above: number) => number): Mix {
  let table: Uint8Array | undefined;
  return (below, above) => {
    table ??= new Uint8Array(256 * 256).map((_, at) => mix(at >> 8, at & 255));
    return (
      (table[((below >> 8) & 0xff00) | ((above >> 16) & 255)] << 16) |
      (table[(below & 0xff00) | ((above >> 8) & 255)] << 8) |
      table[((below & 255) << 8) | (above & 255)]
    );
  };
}

function channelsOf(pixel: number): Channels {
  return [((pixel >> 16) & 255) / 255, ((pixel >> 8) & 255) / 255, (pixel & 255) / 255];
}

const luminosity = (color: Channels): number => 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
const lowest = (color: Channels): number => Math.min(color[0], color[1], color[2]);
const highest = (color: Channels): number => Math.max(color[0], color[1], color[2]);

/**
 * The hue of one pixel with the saturation of another. Where two channels are equal, one of them can count as both the
 * lowest and the middle channel, and the other then keeps its value. Pictures that Aseprite has exported show that too.
 */
function saturated(hue: number, saturation: number): Channels {
  const [color, model] = [channelsOf(hue), channelsOf(saturation)];
  const [red, green, blue] = color;
  const wanted = highest(model) - lowest(model);
  const [low, high] = [color.lastIndexOf(lowest(color)), color.lastIndexOf(highest(color))];
  const isGreenBetween = red > green === green > blue;
  const middle = isGreenBetween ? 1 : (red > green ? red > blue : blue > red) ? 2 : 0;
  const range = color[high] - color[low];
  color[middle] = range > 0 ? ((color[middle] - color[low]) * wanted) / range : 0;
  color[high] = range > 0 ? wanted : 0;
  color[low] = 0;
  return color;
}

/** A colour with the luminosity of `model`. Channels that leave their range pull the colour towards gray. */
function lit(color: Channels, model: number): number {
  const shift = luminosity(channelsOf(model)) - luminosity(color);
  for (let at = 0; at < 3; at++) color[at] += shift;
  const [gray, low, high] = [luminosity(color), lowest(color), highest(color)];
  let pixel = 0;
  for (let value of color) {
    if (low < 0) value = gray + ((value - gray) * gray) / (gray - low);
    if (high > 1) value = gray + ((value - gray) * (1 - gray)) / (high - gray);
    pixel = (pixel << 8) | ((255 * value) & 255);
  }
  return pixel;
}

/** In the order of their numbers in a file. */
const MIXES = {
  normal: undefined,
  multiply: byChannel(times),
  screen: byChannel(screen),
  overlay: byChannel((below, above) => hardLight(above, below)),
  darken: byChannel(Math.min),
  lighten: byChannel(Math.max),
  "color-dodge": byChannel((below, above) => over(below, 255 - above)),
  "color-burn": byChannel((below, above) => 255 - over(255 - below, above)),
  "hard-light": byChannel(hardLight),
  "soft-light": byChannel(softLight),
  difference: byChannel((below, above) => Math.abs(below - above)),
  exclusion: byChannel((below, above) => below + above - 2 * times(below, above)),
  hue: (below, above) => lit(saturated(above, below), below),
  saturation: (below, above) => lit(saturated(below, above), below),
  color: (below, above) => lit(channelsOf(above), below),
  luminosity: (below, above) => lit(channelsOf(below), above),
  add: byChannel((below, above) => Math.min(below + above, 255)),
  subtract: byChannel((below, above) => Math.max(below - above, 0)),
  divide: byChannel(over),
} satisfies Record<string, Mix | undefined>;

export type BlendMode = keyof typeof MIXES;
export const BLEND_MODES = Object.keys(MIXES) as BlendMode[];

/** Paints a colour with `alpha` over a pixel that is not transparent. */
function paint(below: number, color: number, alpha: number): number {
  const total = alpha + (below >>> 24) - times(below >>> 24, alpha);
  let pixel = total << 24;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (below >> shift) & 255;
    pixel |= (from + ((((((color >> shift) & 255) - from) * alpha) / total) | 0)) << shift;
  }
  return pixel;
}

/** Moves one pixel's colour towards another's by `amount` ÷ 255. The two have the same alpha. */
function towards(pixel: number, target: number, amount: number): number {
  let result = pixel & 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    const from = (pixel >> shift) & 255;
    result |= (from + times(((target >> shift) & 255) - from, amount)) << shift;
  }
  return result;
}

/** Blends a row of pixels onto `canvas`, from the index `start` on. */
export function blendRow(
  canvas: Int32Array,
  start: number,
  row: Int32Array,
  opacity: number,
  mode: BlendMode,
): void {
  const mix: Mix | undefined = MIXES[mode];
  for (let at = 0; at < row.length; at++) {
    const above = row[at];
    const alpha = times(above >>> 24, opacity);
    if (alpha === 0) continue;
    const below = canvas[start + at];
    const cover = below >>> 24;
    if (cover === 0 || (alpha === 255 && !mix))
      canvas[start + at] = (alpha << 24) | (above & 0xffffff);
    else if (!mix) canvas[start + at] = paint(below, above, alpha);
    else {
      // The less there is below, the less the mode counts, and the more the pixel is painted as in the normal mode.
      const mixed = paint(below, mix(below, above), alpha);
      canvas[start + at] =
        cover === 255
          ? mixed
          : towards(towards(paint(below, above, alpha), mixed, cover), mixed, times(cover, alpha));
    }
  }
}
