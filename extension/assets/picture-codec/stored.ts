// Raw deflate whose blocks are not compressed. Each has a byte that is 1 for the last, its length, that length inverted, and its bytes.
import type { Picture } from "../../protocol/frame";
import { inflatedLength } from ".";

const [HEADER_BYTES, MAX_BLOCK_BYTES] = [5, 0xffff];

/** fflate does the same at level 0, but byte by byte, which takes several milliseconds for a large picture. */
export function store(bytes: Uint8Array): Uint8Array {
  const blocks = Math.ceil(bytes.length / MAX_BLOCK_BYTES) || 1;
  const out = new Uint8Array(HEADER_BYTES * blocks + bytes.length);
  for (let n = 0; n < blocks; n++) {
    const block = bytes.subarray(n * MAX_BLOCK_BYTES, (n + 1) * MAX_BLOCK_BYTES);
    const at = n * (HEADER_BYTES + MAX_BLOCK_BYTES);
    const { length } = block;
    out.set([Number(n === blocks - 1), length, length >> 8, ~length, ~length >> 8], at);
    out.set(block, at + HEADER_BYTES);
  }
  return out;
}

/** Whether a picture is whole, and made of uncompressed blocks that add up to its size. Then decoding it can neither throw nor take long. */
export function isStored(picture: Picture): boolean {
  const { data } = picture;
  if (picture.changes) return false;
  let length = 0;
  for (let at = 0; at + HEADER_BYTES <= data.length && data[at] <= 1;) {
    const size = data[at + 1] | (data[at + 2] << 8);
    const isLast = data[at] === 1;
    length += size;
    at += HEADER_BYTES + size;
    if (isLast) return at <= data.length && length === inflatedLength(picture);
  }
  return false;
}
