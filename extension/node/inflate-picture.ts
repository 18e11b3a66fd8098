import { inflateRawSync } from "node:zlib";
import { inflatedLength } from "../assets/picture-codec";
import type { Picture } from "../protocol/frame";

/** Throws unless a picture inflates to its size exactly. The work stops at that size. */
export function inflateExactly(picture: Picture): Uint8Array {
  const maxOutputLength = inflatedLength(picture);
  const bytes = inflateRawSync(picture.data, { maxOutputLength });
  if (bytes.length < maxOutputLength) throw new Error("The picture is cut short.");
  return bytes;
}
