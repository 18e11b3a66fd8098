import { createCanvas } from "@napi-rs/canvas";
import { hsl, Screen, Sprite, TileMap } from "../../extension/engine";

const SIZE = 256;
const SIDE = 16;
const ROUNDS = 15;
const DRAWS_PER_ROUND = 20;
const WANTED_RATIO = 5;

/** A textured disc with clear corners, or with `solid` a full tile. */
function texture(solid: boolean): Uint8ClampedArray {
  const bytes = new Uint8ClampedArray(SIDE * SIDE * 4);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const inside = Math.hypot((at % SIDE) - 7.5, Math.floor(at / SIDE) - 7.5) < 8;
    const color = hsl(at * 7);
    bytes.set([color >> 16, (color >> 8) & 255, color & 255, solid || inside ? 255 : 0], at * 4);
  }
  return bytes;
}

/** Each job's median milliseconds. They take turns, so a busy machine slows all alike. */
async function time(jobs: (() => void)[]): Promise<number[]> {
  const samples = jobs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      for (let draw = 0; draw < DRAWS_PER_ROUND; draw++) job();
      samples[index].push((performance.now() - start) / DRAWS_PER_ROUND);
    });
    // The canvas frees its read-back buffers only between turns of the event loop.
    await new Promise(setImmediate);
  }
  return samples.map((times) => times.sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** The same scene through the engine and through Skia, which must agree on every pixel. */
async function compare(
  name: string,
  bytes: Uint8ClampedArray,
  places: number[][],
  draw: (screen: Screen, sprite: Sprite) => void,
) {
  const screen = new Screen(SIZE, SIZE);
  const sprite = Sprite.fromRgba(SIDE, SIDE, bytes);
  const ours = () => {
    screen.reset();
    draw(screen, sprite);
  };

  const image = createCanvas(SIDE, SIDE);
  const pixels = image.getContext("2d").createImageData(SIDE, SIDE);
  pixels.data.set(bytes);
  image.getContext("2d").putImageData(pixels, 0, 0);
  const context = createCanvas(SIZE, SIZE).getContext("2d");
  context.imageSmoothingEnabled = false;
  const skia = () => {
    context.clearRect(0, 0, SIZE, SIZE);
    for (const [x, y] of places) context.drawImage(image, x, y);
    return context.getImageData(0, 0, SIZE, SIZE).data;
  };

  ours();
  const theirs = new DataView(skia().buffer);
  if (screen.pixels.some((color, at) => color !== theirs.getUint32(at * 4) >>> 8)) {
    throw new Error(`The engine and the baseline drew different pictures for "${name}".`);
  }
  const [value, baseline] = await time([ours, skia]);
  return { name, value, unit: "ms", baseline };
}

export async function run() {
  const places = Array.from({ length: 1000 }, (_, n) => [(n * 73) % 241, (n * 151) % 239]);
  const sprites = await compare("1,000 16×16 sprites", texture(false), places, (screen, sprite) => {
    for (const [x, y] of places) screen.sprite(sprite, x, y);
  });

  const map = new TileMap(1024, 1024, { tileWidth: SIDE });
  map.tiles.fill(1);
  const cells = Array.from({ length: 17 * 17 }, (_, n) => [
    (n % 17) * SIDE - 5,
    Math.floor(n / 17) * SIDE - 5,
  ]);
  const tiles = await compare(
    "a screen of a 1024×1024 tile map",
    texture(true),
    cells,
    (screen, sheet) => {
      screen.setCamera(8005, 8005);
      screen.tileMap(map, 0, 0, sheet);
    },
  );

  const target = `${WANTED_RATIO}× as fast as @napi-rs/canvas`;
  return [sprites, tiles].map((row) => ({
    ...row,
    target,
    pass: row.baseline / row.value >= WANTED_RATIO,
  }));
}
