import { inflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { MAX_GRID_SIDE } from "../engine/graphics/grid";

const SIGNATURE_AND_HEADER = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const END_CHUNK = Buffer.from("0000000049454e44ae426082", "hex");
/** By colour type: gray, RGB, indexed, gray with alpha, RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };

export function readPng(bytes: Buffer): { width: number; height: number; rgba: Uint8Array } {
  if (bytes.length < 24 || !bytes.subarray(0, 16).equals(SIGNATURE_AND_HEADER)) {
    throw new Error("this is not a PNG file. Export the picture as PNG.");
  }
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width > MAX_GRID_SIDE || height > MAX_GRID_SIDE) {
    const limit = `${MAX_GRID_SIDE}×${MAX_GRID_SIDE}`;
    throw new Error(`the picture is ${width}×${height}, and the limit is ${limit}.`);
  }
  const end = bytes.indexOf(END_CHUNK);
  if (end < 0) throw new Error("the PNG is cut off.");
  try {
    checkPixelData(bytes.subarray(0, end), width, height);
    // Some programs append their own data, which the decoder would refuse.
    const { data } = PNG.sync.read(bytes.subarray(0, end + END_CHUNK.length));
    return { width, height, rgba: data };
  } catch (error) {
    throw new Error(`the PNG is damaged (${(error as Error).message}).`);
  }
}

/** The decoder fills missing pixels from stale memory, and unpacks interlaced data without bound. */
function checkPixelData(bytes: Buffer, width: number, height: number): void {
  const parts: Buffer[] = [];
  for (let at = 8; at < bytes.length; at += bytes.readUInt32BE(at) + 12) {
    const type = bytes.toString("latin1", at + 4, at + 8);
    // The decoder would take its size from the last header, which has not been held to the limit.
    if (type === "IHDR" && at > 8) throw new Error("it has two headers");
    if (type === "IDAT") parts.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  const [depth, colorType] = bytes.subarray(24);
  const needed = height * (1 + Math.ceil((width * depth * CHANNELS[colorType]) / 8));
  if (!(width > 0 && needed > 0 && depth <= 16)) throw new Error("its header is not valid");
  // Interlacing makes about twice the rows, each with a filter byte and some padding.
  const maxOutputLength = needed + 4 * height + 16;
  if (inflateSync(Buffer.concat(parts), { maxOutputLength }).length < needed) {
    throw new Error("pixels are missing");
  }
}
