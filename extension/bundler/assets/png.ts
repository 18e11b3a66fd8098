import { PNG } from "pngjs";
import { MAX_IMAGE_SIDE } from "../../protocol/limits";
import { assetModule } from "./embed";

const SIGNATURE_AND_HEADER = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");
const END_CHUNK = Buffer.from("0000000049454e44ae426082", "hex");

export function pngModule(bytes: Buffer): string {
  if (bytes.length < 24 || !bytes.subarray(0, 16).equals(SIGNATURE_AND_HEADER)) {
    throw new Error("this is not a PNG file. Export the picture as PNG.");
  }
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
    const limit = `${MAX_IMAGE_SIDE}×${MAX_IMAGE_SIDE}`;
    throw new Error(`the picture is ${width}×${height}, and the limit is ${limit}.`);
  }
  const end = bytes.indexOf(END_CHUNK);
  if (end < 0) throw new Error("the PNG is cut off.");
  try {
    // Some programs append their own data, which the decoder would refuse.
    const { data } = PNG.sync.read(bytes.subarray(0, end + END_CHUNK.length));
    return assetModule("decodeSprite", [width, height], data);
  } catch (error) {
    throw new Error(`the PNG is damaged (${(error as Error).message}).`);
  }
}
