import { applyPalette, GIFEncoder, quantize } from "gifenc";
import type { Clip, Still } from "../protocol/frame";
import { writeRgba } from "./picture-codec";
import { indexer } from "./picture-codec/indexer";
import { StillDecoder } from "./picture-codec/still-decoder";
import { enlarge, renderStill, scaleToFit } from "./screenshot";

const GIF_SIDE = 640;
/** Viewers slow down a GIF with delays under 2 hundredths, so 60 fps cannot be had. */
const MAX_GIF_FPS = 40;
/** One more index is for pixels that are as in the frame before. */
const MAX_COLORS = 255;
const KEEP_FRAME = 1;
/** Choosing a palette takes the square of the number of shades: 8 s a frame for all 16 bits. */
const MAX_SHADES = 4096;

/** The stills that the GIF shows, each with its time in milliseconds. */
function timeStills({ fps, stills, endTick }: Clip): [Still, number][] {
  const stride = Math.ceil(fps / MAX_GIF_FPS);
  const firstTick = stills[0].tick;
  // Of the stills within one stride the last is shown, so that the GIF ends on the final picture.
  const bySlot = new Map(
    stills.map((still) => [Math.floor((still.tick - firstTick) / stride), still]),
  );
  const ticks = [...[...bySlot.keys()].map((slot) => slot * stride), endTick - firstTick];
  // Rounding each moment, not each delay, keeps the speed right over the whole length.
  const hundredths = ticks.map((tick) => Math.round((100 * tick) / fps));
  return [...bySlot.values()].map((still, i) => [
    still,
    10 * Math.max(2, hundredths[i + 1] - hundredths[i]),
  ]);
}

function toIndexes(pixels: Uint32Array): { indexes: Uint8Array; palette: number[][] } {
  const { colors, bytes } = indexer.toBytes(pixels);
  if (colors > 0 && colors <= MAX_COLORS) {
    const toRgb = (index: number): number[] =>
      [...bytes.subarray(4 * index, 4 * index + 3)].reverse();
    const palette = Array.from({ length: colors }, (_, index) => toRgb(index));
    return { indexes: bytes.subarray(4 * colors), palette };
  }
  const rgba = new Uint8Array(4 * pixels.length);
  writeRgba(pixels, rgba);
  const shades = new Set(pixels.map((pixel) => pixel & 0xf8fcf8)).size;
  const palette = quantize(rgba, MAX_COLORS, { format: shades > MAX_SHADES ? "rgb444" : "rgb565" });
  return { indexes: applyPalette(rgba, palette), palette };
}

/** Gives the pixels that are as before the index `mark`, and returns whether it did. */
function markUnchanged(
  indexes: Uint8Array,
  pixels: Uint32Array,
  before: Uint32Array,
  mark: number,
): boolean {
  let unchanged = 0;
  for (let i = 0; i < pixels.length; i++) if (pixels[i] === before[i]) unchanged++;
  // Where most has moved, scattered gaps would only break up the runs that compress well.
  if (unchanged <= 0.8 * pixels.length) return false;
  for (let i = 0; i < pixels.length; i++) if (pixels[i] === before[i]) indexes[i] = mark;
  return true;
}

/** `onProgress` gets the share that is done. With no `scale`, the GIF is enlarged to a size that is good for sharing. */
export function encodeGif(
  clip: Clip,
  options: { scale?: number; onProgress?(share: number): void } = {},
): Uint8Array {
  // A GIF has one size, so it begins where the screen last changed its own.
  const { width, height } = clip.stills.at(-1)!.picture;
  const resized = clip.stills.findLastIndex(
    ({ picture }) => picture.width !== width || picture.height !== height,
  );
  const timed = timeStills({ ...clip, stills: clip.stills.slice(resized + 1) });
  const { scale = scaleToFit(width, height, GIF_SIDE), onProgress } = options;
  const enlarged = new Uint8Array(width * height * scale ** 2);
  const gif = GIFEncoder();
  const decoder = new StillDecoder();
  let before: Uint32Array | undefined;
  timed.forEach(([still, delay], index) => {
    const { pixels } = renderStill(still, decoder);
    const { indexes, palette } = toIndexes(pixels);
    const transparentIndex = palette.push([0, 0, 0]) - 1;
    const transparent = !!before && markUnchanged(indexes, pixels, before, transparentIndex);
    const settings = { palette, delay, transparent, transparentIndex, dispose: KEEP_FRAME };
    gif.writeFrame(
      enlarge(indexes, width, scale, enlarged),
      width * scale,
      height * scale,
      settings,
    );
    before = pixels;
    onProgress?.((index + 1) / timed.length);
  });
  gif.finish();
  return gif.bytes();
}
