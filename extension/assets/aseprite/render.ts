// Draws the plan of a picture.
import { inflateSync } from "node:zlib";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import { MAX_ASEPRITE_PIXELS, MAX_ASEPRITE_WORK } from "../../protocol/limits";
import { blendRow } from "./blend";
import type { AsepriteDocument, Image, TileFormat, Tileset } from "./document";
import { damaged } from "./fields";
import type { Plan, Step } from "./plan";

const MAX_IMAGE_PIXELS = MAX_GRID_SIDE * MAX_GRID_SIDE;

const areaOf = ({ width, height }: { width: number; height: number }): number => width * height;
const millions = (pixels: number): string => `${Math.round(pixels / 1e6)} million`;

/** Throws if these pictures are past a limit. It goes by the sizes that the file states, so it unpacks nothing. */
export function checkWork(document: AsepriteDocument, plans: Plan[], what: string): void {
  const canvas = areaOf(document);
  const tilesets = new Set<Tileset>();
  const workOf = (step: Step): number => {
    if ("steps" in step) return step.steps.reduce((sum, each) => sum + workOf(each), canvas);
    const { width, height, tiles } = step.image;
    if (width * height > MAX_IMAGE_PIXELS)
      throw new Error(`a cel is ${width}×${height}, and the limit is the area of 4096×4096.`);
    if (tiles) tilesets.add(tiles.tileset);
    return width * height + (tiles ? canvas : 0);
  };
  const refuse = (subject: string, count: number, limit: number): void => {
    if (count <= limit) return;
    throw new Error(`${subject} ${millions(count)} pixels, and the limit is ${millions(limit)}.`);
  };
  refuse(`${what} have`, plans.length * canvas, MAX_ASEPRITE_PIXELS);
  const work = plans.flatMap(({ steps }) => steps).reduce((sum, step) => sum + workOf(step), 0);
  refuse(`the cels of ${what} have`, work, MAX_ASEPRITE_WORK);
  const tiles = [...tilesets].reduce((sum, each) => sum + areaOf(each) * each.count, 0);
  refuse("its tilesets have", tiles, MAX_IMAGE_PIXELS);
}

/** Fills `into` with the pixels of a step that lie from (x, y) of the canvas to the right. */
type RowReader = (x: number, y: number, into: Int32Array) => void;

export class Renderer {
  /** The images of the last picture and of this one, unpacked. The next frame often has the same linked cels and tilesets. */
  private before = new Map<Image, Buffer>();
  private unpacked = new Map<Image, Buffer>();
  private keptBytes = 0;
  private readonly colors = new Int32Array(256);

  constructor(private readonly document: AsepriteDocument) {}

  /** `canvas` must be transparent. */
  draw({ palette, base, steps }: Plan, canvas: Int32Array): void {
    [this.before, this.unpacked, this.keptBytes] = [this.unpacked, new Map(), 0];
    this.colors.set(palette);
    this.colors[this.document.transparentIndex] = 0;
    if (base >>> 24) canvas.fill(base);
    for (const step of steps) this.drawStep(step, canvas);
  }

  private drawStep(step: Step, canvas: Int32Array): void {
    const { opacity, mode } = step;
    if ("steps" in step) {
      const group = new Int32Array(canvas.length);
      for (const each of step.steps) this.drawStep(each, group);
      return blendRow(canvas, 0, group, opacity, mode);
    }
    const { width, height } = this.document;
    const { image, x, y } = step;
    const cell = image.tiles?.tileset ?? { width: 1, height: 1 };
    const read = image.tiles ? this.tileReader(image, image.tiles) : this.pixelReader(image);
    const [left, right] = [Math.max(x, 0), Math.min(x + image.width * cell.width, width)];
    const [top, bottom] = [Math.max(y, 0), Math.min(y + image.height * cell.height, height)];
    if (left >= right) return;
    const row = new Int32Array(right - left);
    for (let line = top; line < bottom; line++) {
      read(left - x, line - y, row);
      blendRow(canvas, line * width + left, row, opacity, mode);
    }
  }

  private pixelReader(image: Image): RowReader {
    const { bytesPerPixel } = this.document;
    const [bytes, { colors }] = [this.unpack(image, bytesPerPixel), this];
    return (x, y, into) => {
      const start = y * image.width + x;
      for (let at = 0; at < into.length; at++)
        into[at] = pixelAt(bytes, start + at, bytesPerPixel, colors);
    };
  }

  private tileReader(image: Image, format: TileFormat): RowReader {
    const { bytesPerPixel } = this.document;
    const { tileset, bytesPerCell, id, flipX, flipY, flipDiagonal } = format;
    const { width, height, count, strip, isZeroEmpty } = tileset;
    if (!strip) throw new Error("the tiles of a tilemap layer are not in the file itself.");
    const [cells, tiles] = [this.unpack(image, bytesPerCell), this.unpack(strip, bytesPerPixel)];
    const idShift = 31 - Math.clz32(id & -id);
    return (x, y, into) => {
      const rowStart = Math.floor(y / height) * image.width;
      for (let at = 0; at < into.length;) {
        const column = Math.floor((x + at) / width);
        const cell = cells.readUIntLE((rowStart + column) * bytesPerCell, bytesPerCell);
        const tile = (cell & id) >>> idShift;
        const isEmpty = tile >= count || (tile === 0 && isZeroEmpty);
        const down = cell & flipY ? height - 1 - (y % height) : y % height;
        for (let inTile = (x + at) % width; inTile < width && at < into.length; inTile++) {
          const across = cell & flipX ? width - 1 - inTile : inTile;
          const u = cell & flipDiagonal ? down : across;
          const v = cell & flipDiagonal ? across : down;
          into[at++] =
            isEmpty || u >= width || v >= height
              ? 0
              : pixelAt(tiles, (tile * height + v) * width + u, bytesPerPixel, this.colors);
        }
      }
    };
  }

  private unpack(image: Image, bytesPerCell: number): Buffer {
    const length = areaOf(image) * bytesPerCell;
    const bytes = this.unpacked.get(image) ?? this.before.get(image) ?? inflate(image, length);
    if (bytes.length < length) throw damaged("pixels are missing from a cel");
    if (!this.unpacked.has(image) && (this.keptBytes += length) <= 4 * MAX_IMAGE_PIXELS)
      this.unpacked.set(image, bytes);
    return bytes;
  }
}

function inflate({ data, isCompressed }: Image, length: number): Buffer {
  try {
    return isCompressed
      ? inflateSync(data, { maxOutputLength: length, chunkSize: length + 64 })
      : data;
  } catch (error) {
    const isTooLong = (error as { code?: string }).code === "ERR_BUFFER_TOO_LARGE";
    throw damaged(isTooLong ? "a cel has more pixels than its size" : "a cel cannot be unpacked");
  }
}

function pixelAt(bytes: Buffer, index: number, bytesPerPixel: number, colors: Int32Array): number {
  const at = index * bytesPerPixel;
  if (bytesPerPixel === 1) return colors[bytes[at]];
  if (bytesPerPixel === 2) return (bytes[at + 1] << 24) | (bytes[at] * 0x010101);
  return (bytes[at + 3] << 24) | (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
}
