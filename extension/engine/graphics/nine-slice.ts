import type { Rect } from "../geometry";
import { resamplerFor } from "./resampler";
import type { Sprite } from "./sprite";
import { finite, type Surface } from "./surface";

/**
 * How `screen.nineSlice` fills a box.
 *
 * @example
 * ```ts
 * const wall: NineSliceOptions = { repeat: true };
 * screen.nineSlice(sheet, 8, 8, 120, 40, 4, wall);
 * ```
 */
export interface NineSliceOptions {
  /** Repeats the edges and the centre, as a pattern needs. By default they are stretched. */
  repeat?: boolean;
}

/** One side of a sprite: the pixels before its centre, those of the centre, and those after it. */
type Parts = [before: number, centre: number, after: number];

export function drawNineSlice(
  surface: Surface,
  sprite: Sprite,
  box: Rect,
  border: number | Rect,
  { repeat = false }: NineSliceOptions,
): void {
  const [across, down] = partsOf(sprite, border);
  const [x, y] = [finite(box.x), finite(box.y)];
  const [width, height] = [finite(Math.floor(box.width)), finite(Math.floor(box.height))];
  const [left, top] = [Math.max(x, surface.left), Math.max(y, surface.top)];
  const count = Math.min(x + width, surface.right) - left;
  const rows = Math.min(y + height, surface.bottom) - top;
  if (!(count > 0 && rows > 0)) return;
  const resampler = resamplerFor(surface);
  const { columns, levels } = resampler;
  list(columns, left - x, count, width, across, 1, repeat);
  list(levels, top - y, rows, height, down, sprite.stride, repeat);
  const at = (top * surface.stride + left) | 0;
  resampler.lay(surface, at, count | 0, rows | 0, sprite.data, sprite.offset);
}

function partsOf({ width, height }: Sprite, border: number | Rect): [Parts, Parts] {
  const centre =
    typeof border === "number"
      ? { x: border, y: border, width: width - 2 * border, height: height - 2 * border }
      : border;
  const across: Parts = [centre?.x, centre?.width, width - centre?.x - centre?.width];
  const down: Parts = [centre?.y, centre?.height, height - centre?.y - centre?.height];
  const fits = (parts: Parts): boolean =>
    parts[1] > 0 && parts.every((part) => Number.isInteger(part) && part >= 0);
  if (fits(across) && fits(down)) return [across, down];
  throw new RangeError(
    `A border must leave a centre of whole pixels inside the ${width}×${height} sprite, and ${JSON.stringify(border)} does not.`,
  );
}

/** Lists where `count` pixels of a side that is `size` long, from `first` on, are read in the sprite's data. */
function list(
  out: Int32Array,
  first: number,
  count: number,
  size: number,
  [before, centre, after]: Parts,
  step: number,
  repeat: boolean,
): void {
  const room = size - before - after;
  // In a box that is too small for both borders, each keeps its outer part.
  const start = room >= 0 ? before : Math.round((size * before) / (before + after));
  const end = start + Math.max(room, 0);
  for (let n = 0; n < count; n++) {
    const at = first + n;
    const inCentre = repeat ? (at - start) % centre : ((at - start + 0.5) * centre) / room;
    const pixel =
      at < start ? at : at < end ? before + inCentre : before + centre + after - (size - at);
    out[n] = Math.imul(pixel, step);
  }
}
