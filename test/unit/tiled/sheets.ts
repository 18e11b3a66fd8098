// Tilesets whose pictures can be made at any size, in which each tile's colour tells its column and row.
import { PNG } from "pngjs";

export const SIDE = 2;
export const colourOf = (column, row, set = 0) =>
  ((set + 1) << 22) | ((column * 24) << 8) | (row * 24);
const pixelsFor = (tiles, { margin = 0, spacing = 0 }) =>
  2 * margin + tiles * (SIDE + spacing) - spacing;

/** What Tiled records of a picture. */
export function recordOf(columns, rows, cut) {
  const [imagewidth, imageheight] = [pixelsFor(columns, cut), pixelsFor(rows, cut)];
  return {
    tilewidth: SIDE,
    tileheight: SIDE,
    ...cut,
    columns,
    tilecount: columns * rows,
    imagewidth,
    imageheight,
  };
}

export function sheetOf(columns, rows, cut, set = 0) {
  const {
    imagewidth: width,
    imageheight: height,
    margin = 0,
    spacing = 0,
  } = recordOf(columns, rows, cut);
  const png = new PNG({ width, height });
  const cell = (pixel) => Math.max(Math.floor((pixel - margin) / (SIDE + spacing)), 0);
  for (let at = 0; at < width * height; at++)
    png.data.writeUInt32BE(
      colourOf(cell(at % width), cell(Math.floor(at / width)), set) * 256 + 255,
      4 * at,
    );
  return PNG.sync.write(png);
}

/** One row with every tile of two tilesets, the second of which has two and begins right after the first. */
export function mapOf(columns, rows, cut) {
  const count = columns * rows;
  const tiles = [{ id: count - 1, type: "last", animation: [{ tileid: count - 1, duration: 9 }] }];
  const data = Array.from({ length: count + 2 }, (_, at) => at + 1);
  const place = { x: 0, y: 0, opacity: 1, visible: true };
  const objects = [
    { id: 1, gid: count + 2 ** 31, x: 0, y: 2 * SIDE, width: SIDE, height: SIDE, visible: true },
  ];
  return {
    ...{
      type: "map",
      orientation: "orthogonal",
      width: data.length,
      height: 2,
      tilewidth: SIDE,
      tileheight: SIDE,
    },
    tilesets: [
      { firstgid: 1, name: "a", image: "a.png", ...recordOf(columns, rows, cut), tiles },
      { firstgid: count + 1, name: "b", image: "b.png", ...recordOf(2, 1, {}) },
    ],
    layers: [
      {
        id: 1,
        name: "ground",
        type: "tilelayer",
        ...place,
        width: data.length,
        height: 2,
        data: [...data, ...data.map(() => 0)],
      },
      { id: 2, name: "things", type: "objectgroup", ...place, objects },
    ],
  };
}
