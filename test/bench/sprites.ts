import { createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";
import { hsl, palette, Particles, Screen, Sprite, TileMap, wrapText } from "../../extension/engine";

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

/** Scenes that the two cannot draw to the same pixel. Each must cover about as much of the screen as the other. */
async function race(
  name: string,
  draw: (screen: Screen) => void,
  drawSkia: (context: SKRSContext2D) => void,
) {
  const screen = new Screen(SIZE, SIZE);
  const context = createCanvas(SIZE, SIZE).getContext("2d");
  const ours = () => (screen.reset(), draw(screen));
  const skia = () => {
    context.clearRect(0, 0, SIZE, SIZE);
    drawSkia(context);
    return context.getImageData(0, 0, SIZE, SIZE).data;
  };
  ours();
  const share =
    screen.pixels.filter(Boolean).length /
    skia().filter((alpha, at) => at % 4 === 3 && alpha > 127).length;
  if (!(share > 0.8 && share < 1.25))
    throw new Error(`For "${name}", the engine covers ${share} times as much as the baseline.`);
  const [value, baseline] = await time([ours, skia]);
  return { name, value, unit: "ms", baseline };
}

/** The baseline is handed its lines ready broken, and has the same font. */
function japaneseText() {
  const story =
    "むかしむかし、ある所に勇者が住んでいました。「洞窟の奥には宝が眠っている」と、村の長老は言いました。";
  const options = { maxWidth: SIZE };
  const lines = wrapText(story.repeat(20), options).slice(0, 25);
  const text = lines.join("");
  GlobalFonts.registerFromPath("node_modules/galmuri/dist/Galmuri9.ttf", "Galmuri9");
  return race(
    "a screen of wrapped Japanese text",
    (screen) => screen.text(text, 0, 0, palette.white, options),
    (context) => {
      Object.assign(context, { font: "10px Galmuri9", fillStyle: "#fff" });
      lines.forEach((line, row) => context.fillText(line, 0, 9 + 10 * row));
    },
  );
}

/** The engine works each particle out as it draws it. The baseline is handed their places, sorted by colour. */
function particles() {
  const colors = [palette.yellow, palette.orange, palette.red, palette.white];
  const sparks = new Particles();
  for (let burst = 0; burst < 50; burst++) {
    sparks.emit(
      { x: 20, y: 20, width: 216, height: 216 },
      { count: 100, life: 60, gravity: 0.02, drag: 0.02, colors },
    );
  }
  for (let tick = 0; tick < 10; tick++) sparks.update();
  const places = Array.from({ length: 5000 }, () =>
    [0, 1].map(() => 16 + Math.floor(224 * Math.random())),
  );
  return race(
    "5,000 particles",
    (screen) => screen.particles(sparks),
    (context) =>
      places.forEach(([x, y], at) => {
        if (at % 1250 === 0) context.fillStyle = `#${colors[at / 1250].toString(16)}`;
        context.fillRect(x, y, 2, 2);
      }),
  );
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
  return [sprites, tiles, await japaneseText(), await particles()].map((row) => ({
    ...row,
    target,
    pass: row.baseline / row.value >= WANTED_RATIO,
  }));
}
