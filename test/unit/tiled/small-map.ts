import { PNG } from "pngjs";
import { readTiled } from "../../../extension/engine";
import { imported } from "../bundler/project";

export const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];

/** A picture that is one pixel high. */
export function picture(...colors) {
  const png = new PNG({ width: colors.length, height: 1 });
  colors.forEach((color, x) => png.data.writeUInt32BE(color * 256 + 255, x * 4));
  return PNG.sync.write(png);
}

export const SHEET = { tilewidth: 1, tileheight: 1, image: "sheet.png" };
export const CELLS = [1, 0, 2, 3];
export const BYTES = Buffer.from(Uint32Array.from(CELLS).buffer);
export const layer = (fields = {}) => ({
  name: "ground",
  width: 2,
  height: 2,
  data: CELLS,
  ...fields,
});
export const packed = (bytes, compression = "") =>
  layer({ encoding: "base64", compression, data: bytes.toString("base64") });
/** A Zstandard frame with one block that is not compressed. The maps that Tiled compresses are in formats.test.ts. */
export const zstdFrame = (bytes) =>
  Buffer.from([
    0x28,
    0xb5,
    0x2f,
    0xfd,
    0x20,
    bytes.length,
    (bytes.length << 3) | 1,
    bytes.length >> 5,
    0,
    ...bytes,
  ]);
export const map = (fields = {}) => ({
  orientation: "orthogonal",
  width: 2,
  height: 2,
  tilewidth: 1,
  tileheight: 1,
  layers: [layer()],
  tilesets: [{ firstgid: 1, ...SHEET }],
  ...fields,
});
/** A map of 2×2 tiles in XML, whose one layer holds this. */
export const xmlMap = (data) =>
  `<map orientation="orthogonal" width="2" height="2" tilewidth="1" tileheight="1"><layer name="ground">${data}</layer></map>`;
export const project = (fields, files = {}, name = "level.tmj") => ({
  [name]: map(fields),
  "sheet.png": picture(RED, GREEN, BLUE),
  ...files,
});
export const read = async (fields, files = {}, name = "level.tmj") =>
  readTiled(await imported(`./${name}`, project(fields, files, name)));
export const external = (source) => ({ tilesets: [{ firstgid: 1, source }] });
export const withObjects = (...objects) => ({ layers: [{ name: "things", objects }] });
export const colors = ({ layers }) => layers.ground.tileset.map((tile) => tile?.getPixel(0, 0));
export const cells = ({ layers }) => [0, 1, 2, 3].map((at) => layers.ground.get(at % 2, at >> 1));
