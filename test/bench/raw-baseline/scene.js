const TILE = 16;
const TILES = 64;
const SIZE = TILE * TILES;
const KINDS = 8;
const SHADES = 4;

/** A world of 16×16 tiles of eight kinds, each speckled in four shades, as RGBA. */
function makeWorld() {
  let seed = 1;
  const next = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const kinds = Array.from({ length: KINDS }, () => {
    const shades = Array.from({ length: SHADES }, () => 0xff000000 | next(0x1000000));
    return Array.from({ length: TILE * TILE }, () => shades[next(SHADES)]);
  });
  const map = Array.from({ length: TILES * TILES }, () => kinds[next(KINDS)]);
  return new Uint32Array(SIZE * SIZE).map((_, at) => {
    const [x, y] = [at % SIZE, Math.floor(at / SIZE)];
    const tile = map[Math.floor(y / TILE) * TILES + Math.floor(x / TILE)];
    return tile[(y % TILE) * TILE + (x % TILE)];
  });
}

const world = makeWorld();

/** Scrolls diagonally. The first pixel holds the step, so that a viewer can tell frames apart. */
exports.paintScene = (pixels, width, height, step) => {
  const left = step % (SIZE - width);
  for (let y = 0; y < height; y++) {
    const from = ((y + step) % SIZE) * SIZE + left;
    pixels.set(world.subarray(from, from + width), y * width);
  }
  pixels[0] = 0xff000000 | step;
};
