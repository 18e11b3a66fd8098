// Chooses the loops for painting that depends on what is below.
import { addRows, blendRows, combineRows, composeSpan, endOfLike, shadeRows } from "./spans";
import { SHORT_RUN, type Canvas, type Loop } from "./spans";

/** One colour, as a span whose step is 0. */
export const paint = new Int32Array(1);

export const mixRows: Loop = (canvas, start, count, rows, data, first, step, down) => {
  if (data !== paint || count < 2 * SHORT_RUN)
    return mixEach(canvas, start, count, rows, data, first, step, down);
  // One colour often lies over one colour for long, as in a map of lights, and one pixel then stands for all.
  const { pixels, stride } = canvas;
  for (; rows > 0; rows--, start += stride) {
    // The longer a row has had no such run, the later the next is looked for.
    for (let at = start, end = start + count, patience = SHORT_RUN; at < end;) {
      const same = endOfLike(pixels, at, end, pixels[at] | 0, -1);
      const isFlat = same - at >= SHORT_RUN;
      const next = isFlat ? same : Math.min(at + patience, end);
      mixEach(canvas, at, isFlat ? 1 : next - at, 1, paint, 0, 0, 0);
      if (isFlat) pixels.fill(pixels[at], at, next);
      patience = isFlat ? SHORT_RUN : 8 * patience;
      at = next;
    }
  }
};

/** On a sprite, the pixels that are not solid take a slower way. */
const mixEach: Loop = (canvas, start, count, rows, data, first, step, down) => {
  const { pixels, stride, opaque } = canvas;
  if (!opaque) return mixOnSolid(canvas, start, count, rows, data, first, step, down);
  for (; rows > 0; rows--, start += stride, first += down) {
    for (let at = start, end = start + count; at < end;) {
      const solid = endOfLike(pixels, at, end, opaque, opaque) - at;
      if (solid > 0) mixOnSolid(canvas, at, solid, 1, data, first + (at - start) * step, step, 0);
      at += solid;
      if (at < end) at = composeSpan(canvas, at, end, data, first + (at - start) * step, step);
    }
  }
};

const mixOnSolid: Loop = (canvas, start, count, rows, data, first, step, down) => {
  const { table, mode } = canvas;
  if (data === paint && (!table || hasShade(canvas, count * rows))) {
    shadeRows(canvas, start, count, rows, paint[0], results);
  } else {
    const loop = !table ? blendRows : mode === "add" ? addRows : combineRows;
    loop(canvas, start, count, rows, data, first, step, down);
  }
};

/** What a paint does to each value of each channel, which is found by laying it over all the grays. */
const results = new Int32Array(3 * 256);
const grays = new Uint32Array(256);
/** The last paint. Its results cost as much as painting some pixels, so they wait until `owed` more are wanted. */
const last = { color: 0, weight: 0, mode: "", owed: 0 };
const RESULTS_COST = 1024;

/** Whether `results` are those of the paint, of which `count` more pixels are wanted. */
function hasShade({ weight, mode, table, opaque }: Canvas, count: number): boolean {
  const color = (paint[0] & 0xffffff) | opaque;
  if (last.color !== color || last.weight !== weight || last.mode !== mode) {
    last.color = color;
    last.weight = weight;
    last.mode = mode;
    last.owed = RESULTS_COST;
  }
  if (last.owed <= 0) return true;
  if ((last.owed -= count) > 0) return false;
  for (let level = 0; level < 256; level++) grays[level] = level * 0x10101;
  const canvas = { pixels: grays, stride: 256, opaque, weight, mode, table };
  mixOnSolid(canvas, 0, 256, 1, paint.slice(), 0, 0, 0);
  for (let level = 0; level < 256; level++) {
    results[level] = grays[level] & 0xffff0000;
    results[0x100 | level] = grays[level] & 0xff00;
    results[0x200 | level] = grays[level] & 0xff;
  }
  return true;
}
