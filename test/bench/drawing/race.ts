// Times all scenes by turns in one process or Worker, so that the compiler sees them mixed, as it does in a game.
import { drawInto, Screen } from "../../../extension/engine";
import { scenesFor } from "./scenes";
import { SkiaScreen } from "./skia-screen";

const SIZES = [
  [320, 180],
  [1280, 720],
];
const ROUNDS = 7;
/** A browser's clock has steps of 0.1 ms. */
const ROUND_MS = 8;
/** The pictures are compared by their brightness in this many blocks across and down. */
const BLOCKS = 4;
/** Skia smooths edges and has another font. */
const MAX_DIFFERENCE = 0.3;

function timeOf(draw) {
  const start = performance.now();
  for (let count = 1; ; count++) {
    draw();
    const ms = performance.now() - start;
    if (ms >= ROUND_MS) return ms / count;
  }
}

/** How far two pictures differ, as a share of their brightness. */
function difference({ width, height, pixels }, rgba) {
  const blocks = new Array(BLOCKS * BLOCKS).fill(0);
  let total = 0;
  pixels.forEach((color, at) => {
    const ours = (color >> 16) + ((color >> 8) & 255) + (color & 255);
    const [x, y] = [(at % width) / width, at / width / height];
    blocks[Math.floor(y * BLOCKS) * BLOCKS + Math.floor(x * BLOCKS)] +=
      ours - rgba[4 * at] - rgba[4 * at + 1] - rgba[4 * at + 2];
    total += ours;
  });
  return blocks.reduce((sum, block) => sum + Math.abs(block), 0) / (total || 1);
}

/** Each scene's quickest round, through the engine and through Skia. */
export async function race(createCanvas) {
  const entries = SIZES.flatMap(([width, height]) => {
    const screen = new Screen(width, height);
    const skia: any = new SkiaScreen(createCanvas, width, height);
    return scenesFor(width, height).map(({ name, wanted, draw }) => ({
      row: { name: `${width}×${height}, ${name}`, wanted, value: Infinity, baseline: Infinity },
      ours: () => (screen.reset(), draw(screen, drawInto), screen),
      theirs: () => (skia.reset(), draw(skia, skia.drawInto), skia.readBack()),
    }));
  });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { row, ours, theirs } of entries) {
      const share = round === 0 ? difference(ours(), theirs()) : 0;
      if (share > MAX_DIFFERENCE)
        throw new Error(
          `The two pictures of "${row.name}" differ by ${share} of their brightness.`,
        );
      row.value = Math.min(row.value, timeOf(ours));
      row.baseline = Math.min(row.baseline, timeOf(theirs));
      // A canvas frees its read-back buffers only between turns of the event loop.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  return entries.map(({ row }) => row);
}
