// Fills a glyph's outline. It uses only arithmetic that gives the same result on every machine, as replays need.
import type { PathCommand } from "fontkit";
import { SHADE_BITS, type Bitmap } from "../../engine/graphics/text/packed-font";
import { MAX_GLYPH_SIDE } from "../../protocol/limits";

/** Where a point of the font lies, in pixels from the pen on the baseline. Rows count downwards. */
export interface Placing {
  toX(units: number): number;
  toY(units: number): number;
}

/** A smooth glyph is measured along this many lines in each row of pixels. */
const LINES_PER_ROW = 8;
const STEPS_PER_PIXEL = 64;
const FULL = (1 << SHADE_BITS) - 1;
/** A pixel font may lie half a pixel off its grid. Its edges then all pass a pixel's middle on the same side. */
const MIDDLE = 0.47;

/** Four numbers for each straight edge: x and y of its start, and of its end. */
function edgesOf(commands: PathCommand[], { toX, toY }: Placing): number[] {
  const edges: number[] = [];
  let [startX, startY, x, y] = [0, 0, 0, 0];
  const lineTo = (nextX: number, nextY: number): void => {
    if (nextY !== y) edges.push(x, y, nextX, nextY);
    x = nextX;
    y = nextY;
  };
  for (const { command, args } of commands) {
    if (command === "moveTo" || command === "closePath") lineTo(startX, startY);
    if (command === "closePath") continue;
    const x3 = toX(args[args.length - 2]);
    const y3 = toY(args[args.length - 1]);
    if (command === "moveTo") [startX, startY, x, y] = [x3, y3, x3, y3];
    else if (command !== "lineTo") {
      const [x0, y0, isCubic] = [x, y, command === "bezierCurveTo"];
      const [xa, ya] = [toX(args[0]), toY(args[1])];
      const [x1, y1] = isCubic ? [xa, ya] : [(x0 + 2 * xa) / 3, (y0 + 2 * ya) / 3];
      const x2 = isCubic ? toX(args[2]) : (x3 + 2 * xa) / 3;
      const y2 = isCubic ? toY(args[3]) : (y3 + 2 * ya) / 3;
      const bend = Math.abs(x0 - x1 - x2 + x3) + Math.abs(y0 - y1 - y2 + y3);
      const steps = Math.min(2 + Math.floor(Math.sqrt(8 * bend)), 64);
      for (let step = 1; step < steps; step++) {
        const t = step / steps;
        const s = 1 - t;
        lineTo(
          s * s * (s * x0 + 3 * t * x1) + t * t * (3 * s * x2 + t * x3),
          s * s * (s * y0 + 3 * t * y1) + t * t * (3 * s * y2 + t * y3),
        );
      }
    }
    lineTo(x3, y3);
  }
  lineTo(startX, startY);
  return edges;
}

/** In eighths of a pixel. The first of equally good ones counts. */
const SHIFTS = [0, -1, 1, -2, 2, -3, 3, -4].map((eighths) => eighths / 8);

/** How far to move a glyph sideways so that its upright edges lie between pixels. Without it, "ill" is one grey blot. */
function sharpestShift(edges: number[]): number {
  const blurs = SHIFTS.map(Math.abs);
  for (let at = 0; at < edges.length; at += 4) {
    const height = Math.abs(edges[at + 3] - edges[at + 1]);
    if (Math.abs(edges[at + 2] - edges[at]) > height / 4) continue;
    for (let index = 0; index < SHIFTS.length; index++) {
      const x = (edges[at] + edges[at + 2]) / 2 + SHIFTS[index];
      const part = x - Math.floor(x);
      blurs[index] += height * part * (1 - part);
    }
  }
  return SHIFTS[blurs.indexOf(Math.min(...blurs))] ?? 0;
}

/**
 * A smooth glyph's pixel is as dark as the outline covers it. Otherwise a pixel is set if the outline covers its middle.
 * It gives undefined for a glyph that reaches past the limit.
 */
export function rasterize(
  commands: PathCommand[],
  placing: Placing,
  isSmooth: boolean,
): Omit<Bitmap, "advance"> | undefined {
  const edges = edgesOf(commands, placing);
  if (edges.length === 0) return { left: 0, top: 0, width: 0, height: 0, bits: new Uint8Array() };
  const shift = isSmooth ? sharpestShift(edges) : 0;
  for (let at = 0; at < edges.length; at += 2) edges[at] += shift;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 0; at < edges.length; at += 2) {
    left = Math.min(left, Math.floor(edges[at]));
    right = Math.max(right, Math.ceil(edges[at]));
    top = Math.min(top, Math.floor(edges[at + 1]));
    bottom = Math.max(bottom, Math.ceil(edges[at + 1]));
  }
  if (!(Math.max(-left, -top, right, bottom) <= 2 * MAX_GLYPH_SIDE)) return undefined;
  const box = { left, top, width: right - left, height: bottom - top };
  const cover = coverOf(edges, box, isSmooth);

  const depth = isSmooth ? SHADE_BITS : 1;
  const rowBytes = Math.ceil((box.width * depth) / 8);
  const bits = new Uint8Array(rowBytes * box.height);
  for (let y = 0; y < box.height; y++) {
    for (let x = 0, share = 0; x < box.width; x++) {
      share += cover[y * (box.width + 2) + x];
      // Colours mix without regard to gamma, which makes light strokes look thin. So the middle shades are raised.
      const value = isSmooth ? Math.round(FULL * share * (1.3 - 0.3 * share)) : share;
      bits[y * rowBytes + ((x * depth) >> 3)] |= value << (8 - depth - ((x * depth) & 7));
    }
  }
  return { ...box, bits };
}

/** For each pixel, how much more of it is covered than of the pixel to its left. Each row has two spare cells. */
function coverOf(
  edges: number[],
  { left, top, width, height }: Omit<Bitmap, "advance" | "bits">,
  isSmooth: boolean,
): Float64Array {
  const [lines, middle] = isSmooth ? [LINES_PER_ROW, 0.5] : [1, MIDDLE];
  // A crossing is one number, so that one sort orders them all: its line, its place in it, and whether its edge rises.
  const perLine = 2 * (width + 1) * STEPS_PER_PIXEL;
  const crossings: number[] = [];
  for (let at = 0; at < edges.length; at += 4) {
    const from = (edges[at + 1] - top) * lines - middle;
    const to = (edges[at + 3] - top) * lines - middle;
    const slope = (edges[at + 2] - edges[at]) / (to - from);
    for (let line = Math.ceil(Math.min(from, to)); line < Math.max(from, to); line++) {
      const x = edges[at] - left + (line - from) * slope;
      const place = Math.round((isSmooth ? x : Math.ceil(x - MIDDLE)) * STEPS_PER_PIXEL);
      crossings.push(line * perLine + 2 * place + (to < from ? 1 : 0));
    }
  }
  const cover = new Float64Array((width + 2) * height);
  let winding = 0;
  for (const crossing of new Int32Array(crossings).sort()) {
    const wasInside = winding !== 0;
    winding += crossing & 1 ? 1 : -1;
    // Outlines may overlap, and an edge within the glyph changes nothing.
    if (wasInside && winding !== 0) continue;
    const x = ((crossing % perLine) >> 1) / STEPS_PER_PIXEL;
    const cell = Math.floor(crossing / perLine / lines) * (width + 2) + Math.floor(x);
    const weight = (wasInside ? -1 : 1) / lines;
    cover[cell] += weight * (1 - (x % 1));
    cover[cell + 1] += weight * (x % 1);
  }
  return cover;
}
