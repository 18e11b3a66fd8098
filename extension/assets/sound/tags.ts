// Programs that write titles and cover art put them before or after a sound of any format.
import { hasText } from "./encoded-sound";

const ID3V1_BYTES = 128;
const [ID3V2_HEADER_BYTES, ID3V2_HAS_FOOTER] = [10, 0x10];
const [APE_HEADER_BYTES, APE_IS_HEADER] = [32, 0x20];

/** The offset after the ID3 and APE tags that begin at `at`, which is `at` itself if there are none. */
export function skipTags(bytes: Buffer, at: number): number {
  for (let length; (length = tagLength(bytes, at)) > 0;) at += length;
  return at;
}

function tagLength(bytes: Buffer, at: number): number {
  const left = bytes.length - at;
  if (hasText(bytes, at, "TAG") && left >= ID3V1_BYTES) return ID3V1_BYTES;
  if (hasText(bytes, at, "APETAGEX") && left >= APE_HEADER_BYTES) {
    const isHeader = bytes[at + 23] & APE_IS_HEADER;
    return APE_HEADER_BYTES + (isHeader ? bytes.readUInt32LE(at + 12) : 0);
  }
  if (!hasText(bytes, at, "ID3") || left < ID3V2_HEADER_BYTES || bytes[at + 3] > 4) return 0;
  // The size has seven bits in each byte.
  const size = bytes.subarray(at + 6, at + 10).reduce((sum, byte) => 128 * sum + (byte & 127), 0);
  return size + ID3V2_HEADER_BYTES * (bytes[at + 5] & ID3V2_HAS_FOOTER ? 2 : 1);
}
