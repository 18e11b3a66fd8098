import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { Picture } from "./panel.mjs";
import { gameSource } from "./probe.mjs";

export const COLOURS = [0xfe00fe, 0x00fe01];

/** Any smoothing, or any pixel wider than another, shows in a chequerboard. Its colours are in decimal, or their swatches would be on the screen too. */
export const chequers = (width, height) =>
  gameSource({
    width,
    height,
    draw: (state, screen) => {
      for (let y = 0; y < screen.height; y++) {
        for (let x = 0; x < screen.width; x++)
          screen.setPixel(x, y, (x + y) % 2 ? 65025 : 16646398);
      }
    },
  });

/**
 * Checks a page's own device pixels, and returns how many of them a game pixel spans. At a whole scale each must be
 * exact. At any other, each game pixel must hold the same amount of its colour, with a pure middle.
 */
export async function sharpScale(page, width, height) {
  const shot = new Picture(PNG.sync.read(await page.screenshot()));
  const box = shot.find(COLOURS[0]);
  const scale = box.width / width;
  if (Number.isInteger(scale) && box.height === height * scale) {
    for (let y = 0; y < box.height; y++) {
      for (let x = 0; x < box.width; x++) {
        const expected = COLOURS[(Math.floor(x / scale) + Math.floor(y / scale)) % 2];
        if (shot.at(box.x + x, box.y + y) !== expected) assert.fail(`Blurred at ${x}, ${y}`);
      }
    }
    return scale;
  }
  const y = box.y + Math.floor(scale / 2);
  const green = (x) => ((shot.at(box.x + x, y) >> 8) & 255) / 0xfe;
  for (let column = 1; column < width - 1; column += 2) {
    const [from, to] = [column - 0.5, column + 1.5].map((middle) => Math.floor(middle * scale));
    const shares = Array.from({ length: to - from }, (_, at) => green(from + at));
    const wide = shares.reduce((sum, share) => sum + share);
    assert.ok(Math.abs(wide - scale) < 0.3, `Pixel ${column} is ${wide} wide, not ${scale}`);
    assert.ok(
      shares.filter((share) => share > 0.03 && share < 0.97).length <= 4,
      `Blurred: ${shares}`,
    );
    assert.ok(
      shares.some((share) => share > 0.97),
      `Blurred: ${shares}`,
    );
  }
  return scale;
}
