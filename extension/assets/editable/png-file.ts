// Opens and saves a PNG. Its text, its colour profile, its palette's order and the unknown chunks that may be copied all stay.
import { crc32, deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { toColor, type Opened } from "../../editing/contents";
import { allCells, toGrid, type Grid } from "../../editing/grid";
import { readPng } from "../png";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
const [GRAY, RGB, INDEXED, GRAY_ALPHA, RGBA] = [0, 2, 3, 4, 6];
const [DEPTH_AT, TYPE_AT] = [8, 9];
const MAX_PALETTE = 256;

/** The chunks that are marked as unsafe to copy, but are known to hold whatever the pixels are. `savePng` adapts the last three. */
const STILL_TRUE = new Set(
  "IEND cHRM gAMA iCCP sRGB cICP mDCV sCAL sPLT PLTE sBIT bKGD".split(" "),
);

/** A capital as its fourth letter says that a chunk may depend on the pixels. Apple's iDOT, for one, holds offsets into them. */
const mayCopy = (type: string): boolean => /[a-z]$/.test(type) || STILL_TRUE.has(type);

type Chunk = [type: string, data: Buffer];

function split(bytes: Buffer): { chunks: Chunk[]; rest: Buffer } {
  const chunks: Chunk[] = [];
  let at = SIGNATURE.length;
  while (chunks.at(-1)?.[0] !== "IEND") {
    const end = at + 8 + bytes.readUInt32BE(at);
    chunks.push([bytes.toString("latin1", at + 4, at + 8), bytes.subarray(at + 8, end)]);
    at = end + 4;
  }
  return { chunks, rest: bytes.subarray(at) };
}

function join(chunks: Chunk[], rest: Buffer = Buffer.alloc(0)): Buffer {
  const parts = chunks.map(([type, data]) => {
    const part = Buffer.concat([
      Buffer.alloc(4),
      Buffer.from(type, "latin1"),
      data,
      Buffer.alloc(4),
    ]);
    part.writeUInt32BE(data.length);
    part.writeUInt32BE(crc32(part.subarray(4, -4)), part.length - 4);
    return part;
  });
  return Buffer.concat([SIGNATURE, ...parts, rest]);
}

const dataOf = (chunks: Chunk[], wanted: string): Buffer | undefined =>
  chunks.find(([type]) => type === wanted)?.[1];

export function readPicture(bytes: Buffer): Grid {
  const { width, height, rgba } = readPng(bytes);
  return toGrid(width, height, new Uint32Array(new Uint8Array(rgba).buffer));
}

export function openPng(bytes: Buffer): Opened<Grid> {
  const content = readPicture(bytes);
  const { chunks } = split(bytes);
  const header = chunks[0][1];
  const isGray = [GRAY, GRAY_ALPHA].includes(header[TYPE_AT]);
  const reasons: [unknown, string][] = [
    [header[DEPTH_AT] > 8, "It has 16 bits for each channel, and the editor has 8."],
    [dataOf(chunks, "acTL"), "It is an animated PNG, and the editor knows only its first frame."],
    [
      isGray && dataOf(chunks, "iCCP"),
      "It has a colour profile for grays, which would not hold for colours.",
    ],
  ];
  return { content, readOnly: reasons.find(([holds]) => holds)?.[1] };
}

/** A picture with a palette keeps it while its colours fit. Any other is saved as RGBA. An empty `original` is a new file. */
export function savePng(picture: Grid, original: Buffer): Buffer {
  const { width, height } = picture;
  const blank: Chunk[] = ["IHDR", "IDAT", "IEND"].map((type) => [
    type,
    Buffer.alloc(type === "IHDR" ? 13 : 0),
  ]);
  const { chunks, rest } =
    original.length > 0 ? split(original) : { chunks: blank, rest: undefined };
  const oldType = chunks[0][1][TYPE_AT];
  const indexed = oldType === INDEXED ? toIndexed(picture, chunks) : undefined;

  const header = Buffer.from([...Buffer.alloc(8), 8, indexed ? INDEXED : RGBA, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const values = indexed?.indices ?? new Uint8Array(allCells(picture).buffer);
  const stride = values.length / height;
  // Each row begins with its filter. None at all suits pixel art best.
  const rows = Buffer.alloc(height * (stride + 1));
  for (let y = 0; y < height; y++)
    rows.set(values.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);

  const firstData = chunks.findIndex(([type]) => type === "IDAT");
  const isConverted = !indexed && oldType !== RGBA;
  const written = chunks.flatMap(([type, data], at): Chunk[] => {
    if (type === "IHDR") return [[type, header]];
    if (type === "IDAT") return at === firstData ? [[type, deflateSync(rows)]] : [];
    if (type === "PLTE" && oldType === INDEXED) return indexed?.chunks ?? [];
    if (!mayCopy(type) || (type === "sBIT" && isConverted)) return [];
    return [[type, type === "bKGD" && isConverted ? backgroundAsRgb(data, chunks) : data]];
  });
  return join(written, rest);
}

function backgroundAsRgb(data: Buffer, chunks: Chunk[]): Buffer {
  const header = chunks[0][1];
  if (header[TYPE_AT] === RGB) return data;
  const gray = (data[1] * 255) / (2 ** header[DEPTH_AT] - 1);
  const rgb =
    header[TYPE_AT] === INDEXED
      ? [
          ...dataOf(chunks, "PLTE")!
            .subarray(3 * data[0])
            .subarray(0, 3),
        ]
      : [gray, gray, gray];
  return Buffer.from(rgb.flatMap((channel) => [0, channel]));
}

/** Undefined if the picture has more colours than a palette can hold. */
function toIndexed(
  picture: Grid,
  chunks: Chunk[],
): { indices: Uint8Array; chunks: Chunk[] } | undefined {
  const [colors, alphas] = [dataOf(chunks, "PLTE")!, dataOf(chunks, "tRNS")];
  const palette = Array.from(
    { length: colors.length / 3 },
    (_, at) => colors.readUIntLE(3 * at, 3) + (alphas?.[at] ?? 255) * 2 ** 24,
  );
  const places = new Map(palette.map((pixel, at) => [pixel, at] as const).reverse());
  const clear = palette.findIndex((pixel) => pixel >>> 24 === 0);
  if (clear >= 0 && !places.has(0)) places.set(0, clear);

  // Two entries may have one colour. Through a palette of ramps, the decoder tells which each pixel had.
  const ramp = Buffer.from(palette.flatMap((_, at) => [at, at, at]));
  const old = PNG.sync.read(
    join(
      chunks.flatMap(([type, data]): Chunk[] =>
        type === "tRNS" ? [] : [[type, type === "PLTE" ? ramp : data]],
      ),
    ),
  );
  const { width } = picture;
  const pixels = allCells(picture);
  const colorsUsed = new Set(pixels);
  if (colorsUsed.size > MAX_PALETTE) return undefined;
  const added = [...colorsUsed].filter((pixel) => !places.has(pixel));
  const before = (at: number): number =>
    old.data[4 * (Math.floor(at / width) * old.width + (at % width))];
  const used = new Set<number | undefined>();
  pixels.forEach((pixel, at) =>
    used.add(palette[before(at)] === pixel ? before(at) : places.get(pixel)),
  );
  const needed = new Set([...colorsUsed].map((pixel) => places.get(pixel)));
  const spare = spareEntries(palette, used, needed.add(dataOf(chunks, "bKGD")?.[0]));
  if (added.length > spare.length) return undefined;
  added.forEach((pixel, at) => places.set((palette[spare[at]] = pixel), spare[at]));
  const indices = Uint8Array.from(pixels, (pixel, at) =>
    palette[before(at)] === pixel ? before(at) : places.get(pixel)!,
  );
  const entries = Buffer.alloc(3 * palette.length);
  palette.forEach((pixel, at) => entries.writeUIntBE(toColor(pixel), 3 * at, 3));
  const seeThrough = palette.slice(0, palette.findLastIndex((pixel) => pixel >>> 24 < 255) + 1);
  const transparency: Chunk[] =
    seeThrough.length > 0 ? [["tRNS", Buffer.from(seeThrough.map((pixel) => pixel >>> 24))]] : [];
  return { indices, chunks: [["PLTE", entries], ...transparency] };
}

/**
 * The places in a palette for new colours, best first: past its end, the padding that repeats a colour, the colours that
 * no pixel has, and last the repeats that some pixels have. Each `needed` entry is the first of a colour in the picture.
 */
function spareEntries(palette: number[], used: Set<unknown>, needed: Set<unknown>): number[] {
  const rank = (at: number): number => {
    if (at >= palette.length) return 0;
    if (used.has(at)) return 3;
    return palette.indexOf(palette[at]) < at ? 1 : 2;
  };
  // An author's own colours come first in a palette, so those are taken from the end.
  return Array.from({ length: MAX_PALETTE }, (_, at) => at)
    .filter((at) => !needed.has(at))
    .sort((a, b) => rank(a) - rank(b) || (rank(a) < 2 ? a - b : b - a));
}
