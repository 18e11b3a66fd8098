// What the game process sends to the relay in one go. Each message in a batch has a connection and a
// length, both 32 bits, and then its bytes, which the relay passes on to that connection unread.
import { ByteWriter } from "../engine/views/bytes";

/** A message to this connection is for the relay itself, and is a `FromGame`. */
export const RELAY_ADDRESS = 0;

const HEADER_BYTES = 8;

export class BatchWriter extends ByteWriter {
  /** `fill` writes the message's bytes. */
  write(connection: number, fill: (out: ByteWriter) => void): void {
    const header = this.skip(HEADER_BYTES);
    try {
      fill(this);
    } catch (error) {
      this.length = header;
      throw error;
    }
    const length = this.length - header - HEADER_BYTES;
    for (let i = 0; i < 4; i++) {
      this.bytes[header + i] = connection >>> (8 * i);
      this.bytes[header + 4 + i] = length >>> (8 * i);
    }
  }

  add(connection: number, bytes: Uint8Array): void {
    this.write(connection, (out) => out.append(bytes));
  }
}

/** Delivers the whole messages in `bytes`, and returns how many bytes they took. */
export function readBatch(
  bytes: Uint8Array,
  deliver: (connection: number, message: Uint8Array) => void,
): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  while (at + HEADER_BYTES <= bytes.length) {
    const end = at + HEADER_BYTES + view.getUint32(at + 4, true);
    if (end > bytes.length) break;
    deliver(view.getUint32(at, true), bytes.subarray(at + HEADER_BYTES, end));
    at = end;
  }
  return at;
}

/** How many more bytes the message needs that `rest` begins, as far as is known. */
export function missingBytes(rest: Uint8Array): number {
  if (rest.length < HEADER_BYTES) return 0;
  return HEADER_BYTES + new DataView(rest.buffer, rest.byteOffset).getUint32(4, true) - rest.length;
}
