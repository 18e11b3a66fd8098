// The pictures and maps that the scenes draw. All are speckled, since flat colours would flatter a raster.
import { hsl, readTiled, Sprite, TileMap } from "../../../extension/engine";

let seed = 1;
/** The same numbers from 0 to 1 in each run. */
export const next = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;

/** `alphaAt` takes a place from -1 to 1 on each axis. */
function paint(width, height, colorAt, alphaAt = (_u, _v) => 1) {
  const sprite = new Sprite(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const alpha = alphaAt((2 * x + 1) / width - 1, (2 * y + 1) / height - 1);
      sprite.setPixel(x, y, colorAt(x, y), alpha);
    }
  }
  return sprite;
}

export const COLORS = Array.from({ length: 12 }, (_, at) => hsl(30 * at, 0.7, 0.55));
const speckles = () => COLORS[Math.floor(next() ** 2 * COLORS.length)];
const painted = (x, y) => hsl(x / 4 + y / 3, 0.6, 0.45 + next() / 10);

export const disc = (side) => paint(side, side, speckles, (u, v) => +(Math.hypot(u, v) < 1));
export const smoothDisc = (side) =>
  paint(side, side, painted, (u, v) => ((1 - Math.hypot(u, v)) * side) / 3);
export const glow = (side) => paint(side, side, painted, (u, v) => 1 - Math.hypot(u, v));
export const backdrop = (width, height) => paint(width, height, painted);
export const hills = (width, height) =>
  paint(width, height, painted, (u, v) => +(v > Math.sin(9 * u) / 3));

/** Sixteen tiles of 16×16. The lower eight have holes. */
const sheet = paint(
  64,
  64,
  speckles,
  (u, v) => +(v < 0 || Math.sin(25 * u) + Math.sin(25 * v) > 0),
);
const SIDE = 128;
const ground = Array.from({ length: SIDE * SIDE }, () => 1 + Math.floor(8 * next()));
const details = (share) => ground.map((tile) => (next() < share ? tile + 8 : 0));

export const tileMap = new TileMap(SIDE, SIDE, { tileWidth: 16, tileset: sheet });
tileMap.tiles.set(ground);

/** A map as it is imported from Tiled, and as `readTiled` makes it. */
function tiled(layers, orientation = "orthogonal") {
  const tilesets = [{ firstgid: 1, tilewidth: 16, tileheight: 16, sprite: sheet }];
  const size = { width: SIDE, height: SIDE };
  return readTiled({
    ...size,
    orientation,
    tilewidth: 16,
    tileheight: orientation === "isometric" ? 8 : 16,
    tilesets,
    layers: layers.map((layer, id) => ({
      ...size,
      id,
      name: `${id}`,
      type: "tilelayer",
      ...layer,
    })),
  });
}

const threeLayers = (look) =>
  tiled([ground, details(0.7), details(0.3)].map((data) => ({ data, ...look })));

/** Tile objects all over a world of this side. */
function scattered(count, side) {
  const objects = Array.from({ length: count }, (_, id) => ({
    ...{ id, gid: 1 + (id % 16), width: 16, height: 16 },
    ...{ x: Math.floor(side * next()), y: Math.floor(side * next()) },
  }));
  return tiled([{ type: "objectgroup", objects }]);
}

export const MAPS = {
  plain: threeLayers({}),
  tinted: threeLayers({ tintcolor: "#c090ff" }),
  translucent: threeLayers({ opacity: 0.6 }),
  isometric: tiled([{ data: details(1) }], "isometric"),
  crowded: scattered(20_000, 8000),
};
