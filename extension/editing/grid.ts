import { bandsOf } from "../protocol/script";

/**
 * A picture's pixels as 0xAABBGGRR, which is how a canvas has them, or a layer's tiles as Tiled's global IDs.
 *
 * The cells run row by row through its bands. An edit shares the bands that it leaves alone with the grid
 * before it, so a stroke on a large sheet is copied, compared and hashed only where it is.
 */
export interface Grid {
  width: number;
  height: number;
  bands: Uint32Array[];
}

/** It keeps `cells`, which must not change afterwards. */
export function toGrid(width: number, height: number, cells: Uint32Array): Grid {
  return { width, height, bands: bandsOf(cells) };
}

/** A copy of all its cells in one array. */
export function allCells({ width, height, bands }: Grid): Uint32Array {
  const cells = new Uint32Array(width * height);
  bands.forEach((band, at) => cells.set(band, at * bands[0].length));
  return cells;
}
