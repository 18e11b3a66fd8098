// Reads the chunks of an Aseprite file, as docs/ase-file-specs.md in Aseprite's repository describes them.
import type { AsepriteSlice, Rect } from "../../engine";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import { MAX_ASEPRITE_CELS, MAX_GROUP_DEPTH } from "../../protocol/limits";
import { BLEND_MODES } from "./blend";
import type { AsepriteDocument, Frame, Image, Layer, Tileset } from "./document";
import { damaged, Fields } from "./fields";

const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const FILE_FLAGS = { layerOpacity: 1, composesGroups: 2 };
const LAYER_FLAGS = { visible: 1, background: 8, reference: 64 };
const LAYER_TYPES = { image: 0, group: 1, tilemap: 2 };
const CEL_TYPES = { raw: 0, linked: 1, compressed: 2, tilemap: 3 };
const TILESET_FLAGS = { external: 1, embedded: 2, zeroIsEmpty: 4 };
const SLICE_FLAGS = { center: 1, pivot: 2 };
/** An indexed pixel is one byte, so it can name no more colours than this. */
const PALETTE_SIZE = 256;
const BLACK = 0xff000000;

export function readAseprite(bytes: Buffer): AsepriteDocument {
  if (bytes.toString("latin1", 0, 4) === "ASEF")
    throw new Error("this is an Adobe swatch file, which shares its ending with Aseprite's files.");
  if (bytes.length >= 6 && bytes.readUInt16LE(4) !== FILE_MAGIC)
    throw new Error("this is not an Aseprite file.");
  return new Reader(new Fields(bytes, () => new Error("the Aseprite file is cut off."))).document;
}

class Reader {
  readonly document: AsepriteDocument;
  private readonly hasLayerOpacity: boolean;
  private readonly frameCount: number;
  private readonly tilesets = new Map<number, Tileset>();
  /** The groups that the next layer may be in, the outermost first. */
  private groups: Layer[] = [];
  private hasNewPalette = false;
  private frame: Frame;

  /** By their type. Other chunks are skipped. */
  private readonly chunks: Record<number, (fields: Fields) => void> = {
    0x0004: (fields) => this.readOldPalette(fields, 8),
    // Aseprite reads the palette of 6 bits as type 11, and its specification calls it 0x11.
    0x000b: (fields) => this.readOldPalette(fields, 6),
    0x0011: (fields) => this.readOldPalette(fields, 6),
    0x2004: (fields) => this.readLayer(fields),
    0x2005: (fields) => this.readCel(fields),
    0x2018: (fields) => this.readTags(fields),
    0x2019: (fields) => this.readPalette(fields),
    0x2022: (fields) => this.readSlice(fields),
    0x2023: (fields) => this.readTileset(fields),
  };

  constructor(file: Fields) {
    file.skip(6);
    this.frameCount = file.u16();
    const [width, height, depth] = [file.u16(), file.u16(), file.u16()];
    const [flags, defaultMs] = [file.u32(), file.u16()];
    file.skip(8);
    const transparentIndex = file.u8();
    file.skip(3);
    const colorCount = file.u16() || PALETTE_SIZE;
    file.skip(94);
    if (this.frameCount * width * height === 0 || ![8, 16, 32].includes(depth))
      throw damaged("its header is not valid");
    if (width > MAX_GRID_SIDE || height > MAX_GRID_SIDE) {
      const limit = `${MAX_GRID_SIDE}×${MAX_GRID_SIDE}`;
      throw new Error(`the canvas is ${width}×${height}, and the limit is ${limit}.`);
    }
    this.hasLayerOpacity = !!(flags & FILE_FLAGS.layerOpacity);
    this.document = {
      width,
      height,
      bytesPerPixel: depth / 8,
      transparentIndex,
      composesGroups: !!(flags & FILE_FLAGS.composesGroups),
      layers: [],
      frames: [],
      tags: [],
      slices: [],
    };
    const palette = new Int32Array(PALETTE_SIZE).fill(BLACK, 0, colorCount);
    this.frame = { ms: defaultMs, palette, cels: new Map() };
    for (let index = 0; index < this.frameCount; index++) {
      const overrun = (): Error => damaged(`a chunk of frame ${index + 1} has the wrong length`);
      const size = file.u32();
      if (size < 16 || file.u16() !== FRAME_MAGIC)
        throw damaged(`frame ${index + 1} has no valid header`);
      this.readFrame(new Fields(file.bytes(size - 6), overrun), defaultMs, overrun);
    }
  }

  private readFrame(fields: Fields, defaultMs: number, overrun: () => Error): void {
    // Aseprite shows no frame for less than 1 ms.
    const [oldCount, ms] = [fields.u16(), fields.u16() || defaultMs || 1];
    fields.skip(2);
    this.frame = { ms, palette: this.frame.palette, cels: new Map() };
    this.document.frames.push(this.frame);
    for (let left = fields.u32() || oldCount; left > 0; left--) {
      const [size, type] = [fields.u32(), fields.u16()];
      const body = fields.bytes(size - 6);
      this.chunks[type]?.(new Fields(body, overrun));
    }
  }

  private readOldPalette(fields: Fields, bits: number): void {
    if (this.hasNewPalette) return;
    const palette = this.ownPalette();
    const widen = (value: number): number => (bits === 6 ? (value << 2) | (value >> 4) : value);
    const channel = (): number => widen(fields.u8()) & 255;
    for (let [packets, index] = [fields.u16(), 0]; packets > 0; packets--) {
      index += fields.u8();
      for (let left = fields.u8() || PALETTE_SIZE; left > 0; left--)
        palette[index++] = BLACK | (channel() << 16) | (channel() << 8) | channel();
    }
  }

  private readPalette(fields: Fields): void {
    this.hasNewPalette = true;
    const [size, first, last] = [fields.u32(), fields.u32(), fields.u32()];
    fields.skip(8);
    const palette = this.ownPalette();
    for (let index = first; index <= last; index++) {
      const hasName = fields.u16() & 1;
      palette[index] = (fields.u8() << 16) | (fields.u8() << 8) | fields.u8() | (fields.u8() << 24);
      if (hasName) fields.text();
    }
    if (size > 0) palette.fill(0, size);
  }

  /** The current frame's palette, which may then be changed without changing that of the frame before. */
  private ownPalette(): Int32Array {
    const { frame } = this;
    if (frame.palette === this.document.frames.at(-2)?.palette)
      frame.palette = frame.palette.slice();
    return frame.palette;
  }

  private readLayer(fields: Fields): void {
    const { layers, composesGroups } = this.document;
    const [flags, type, level] = [fields.u16(), fields.u16(), fields.u16()];
    fields.skip(4);
    const [mode, opacity] = [fields.u16(), fields.u8()];
    fields.skip(3);
    const name = fields.text();
    if ((layers.length + 1) * this.frameCount > MAX_ASEPRITE_CELS || layers.length > 0xffff) {
      const limit = `${MAX_ASEPRITE_CELS.toLocaleString("en")} cels or 65,536 layers`;
      throw new Error(`its timeline is larger than the limit of ${limit}.`);
    }
    if (level > MAX_GROUP_DEPTH)
      throw new Error(`its groups lie deeper than the limit of ${MAX_GROUP_DEPTH}.`);

    const isKnown = Object.values(LAYER_TYPES).includes(type) && !(flags & LAYER_FLAGS.reference);
    const kind = type === LAYER_TYPES.group ? "group" : isKnown ? "image" : "other";
    const isBackground = !!(flags & LAYER_FLAGS.background);
    const blends = kind === "group" ? composesGroups : kind === "image" && !isBackground;
    if (blends && !BLEND_MODES[mode])
      throw new Error(`the layer "${name}" has blend mode ${mode}, which Framepull does not know.`);
    this.groups = this.groups.slice(0, level);
    const layer: Layer = {
      name,
      kind,
      index: layers.length,
      parent: this.groups.at(-1),
      children: [],
      isVisible: !!(flags & LAYER_FLAGS.visible),
      isBackground,
      opacity: blends && this.hasLayerOpacity ? opacity : 255,
      blendMode: blends ? BLEND_MODES[mode] : "normal",
      tileset: type === LAYER_TYPES.tilemap ? this.tileset(fields.u32()) : undefined,
    };
    layers.push(layer);
    layer.parent?.children.push(layer);
    if (kind === "group") this.groups.push(layer);
  }

  private readCel(fields: Fields): void {
    const { layers, frames } = this.document;
    const layer = layers[fields.u16()];
    if (!layer) throw damaged(`frame ${frames.length} has a cel that belongs to no layer`);
    if (layer.kind !== "image") return;
    const [x, y, opacity] = [fields.i16(), fields.i16(), fields.u8()];
    const [type, zIndex] = [fields.u16(), fields.i16()];
    fields.skip(5);
    const image =
      type === CEL_TYPES.linked
        ? frames[fields.u16()]?.cels.get(layer)?.image
        : readImage(fields, type, layer);
    if (image && image.width * image.height > 0)
      this.frame.cels.set(layer, { x, y, opacity, zIndex, image });
  }

  /** A layer may name a tileset before its chunk has come. */
  private tileset(id: number): Tileset {
    const { tilesets } = this;
    if (!tilesets.has(id)) tilesets.set(id, { width: 0, height: 0, count: 0, isZeroEmpty: true });
    return tilesets.get(id)!;
  }

  private readTileset(fields: Fields): void {
    const [tileset, flags, count] = [this.tileset(fields.u32()), fields.u32(), fields.u32()];
    const [width, height] = [fields.u16(), fields.u16()];
    fields.skip(16);
    const name = fields.text();
    if (width * height === 0) throw damaged(`the tiles of the tileset "${name}" have no size`);
    const isZeroEmpty = !!(flags & TILESET_FLAGS.zeroIsEmpty);
    Object.assign(tileset, { width, height, count, isZeroEmpty });
    if (flags & TILESET_FLAGS.external) fields.skip(8);
    if (!(flags & TILESET_FLAGS.embedded)) return;
    const data = fields.bytes(count > 0 ? fields.u32() : 0);
    tileset.strip = { width, height: height * count, data, isCompressed: count > 0 };
  }

  private readTags(fields: Fields): void {
    const count = fields.u16();
    fields.skip(8);
    for (let left = count; left > 0; left--) {
      // Some versions of Aseprite leave a tag reaching past the last frame.
      const [from, to] = [fields.u16(), fields.u16()].map((at) =>
        Math.min(at, this.frameCount - 1),
      );
      const [direction, repeats] = [fields.u8(), fields.u16()];
      fields.skip(10);
      this.document.tags.push({
        name: fields.text(),
        from,
        to: Math.max(from, to),
        isReversed: direction === 1 || direction === 3,
        isPingPong: direction === 2 || direction === 3,
        repeats,
      });
    }
  }

  private readSlice(fields: Fields): void {
    const [count, flags] = [fields.u32(), fields.u32()];
    fields.skip(4);
    const [name, keys] = [fields.text(), new Map<number, AsepriteSlice>()];
    const rect = (): Rect => ({
      x: fields.i32(),
      y: fields.i32(),
      width: fields.u32(),
      height: fields.u32(),
    });
    for (let left = count; left > 0; left--) {
      const frame = fields.u32();
      const key: AsepriteSlice = { name, ...rect() };
      // The flags are for all of a slice's keys, so a key that has no centre has an empty one.
      const center = flags & SLICE_FLAGS.center ? rect() : undefined;
      if (center?.width && center.height) key.center = center;
      if (flags & SLICE_FLAGS.pivot) key.pivot = { x: fields.i32(), y: fields.i32() };
      if (frame < this.frameCount) keys.set(frame, key);
    }
    this.document.slices.push({ name, keys });
  }
}

function readImage(fields: Fields, type: number, { name, tileset }: Layer): Image {
  if (type > CEL_TYPES.tilemap)
    throw new Error(
      `the layer "${name}" has a cel of type ${type}, which Framepull does not know.`,
    );
  const size = { width: fields.u16(), height: fields.u16() };
  if (type !== CEL_TYPES.tilemap)
    return { ...size, data: fields.bytes(), isCompressed: type === CEL_TYPES.compressed };
  const bytesPerCell = fields.u16() / 8;
  const [id, flipX, flipY, flipDiagonal] = [fields.i32(), fields.i32(), fields.i32(), fields.i32()];
  fields.skip(10);
  if (!tileset || ![1, 2, 4].includes(bytesPerCell))
    throw damaged(`a tilemap of the layer "${name}" is not valid`);
  const tiles = { tileset, bytesPerCell, id, flipX, flipY, flipDiagonal };
  return { ...size, data: fields.bytes(), isCompressed: true, tiles };
}
