import { ByteReader, ByteWriter } from "../engine/views/bytes";
import { MB } from "../protocol/limits";

// What a host sends is binary, and its first byte says how to read the rest. JSON is the form that
// every version understands, so a refusal can name a mismatch.
const JSON_TAG = "{".charCodeAt(0);
export const PACKET_TAG = 1;
const PACKED_TAG = 2;

/** Room for the longest music. Parsed, JSON can take dozens of times its size. */
const MAX_JSON_BYTES = 1 * MB;

/** The WebSocket close code of someone who leaves on purpose. */
export const NORMAL_CLOSURE = 1000;
/** How long the other end gets to confirm a close. */
export const CLOSE_MS = 1000;

export function jsonToWire(message: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(message));
}

/** For messages that hold bytes: JSON with `{ $bytes: length }` in their places, then the bytes. */
export function packToWire(message: object): Uint8Array {
  const attached: Uint8Array[] = [];
  const json = JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    // A Buffer's `value` has been through its toJSON.
    const original = this[key];
    if (!(original instanceof Uint8Array)) return value;
    attached.push(original);
    return { $bytes: original.length };
  });
  const head = new TextEncoder().encode(json);
  const out = new ByteWriter();
  out.uint(PACKED_TAG);
  out.uint(head.length);
  for (const bytes of [head, ...attached]) out.append(bytes);
  return out.take();
}

/** The message in some bytes, not yet validated. Undefined if there is none. */
export function fromWire(bytes: Uint8Array): unknown {
  if (bytes[0] === PACKET_TAG) return { type: "packet", bytes: new Uint8Array(bytes.subarray(1)) };
  try {
    if (bytes[0] === PACKED_TAG) return unpack(new ByteReader(bytes.subarray(1)));
    if (bytes[0] !== JSON_TAG || bytes.length > MAX_JSON_BYTES) return undefined;
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function unpack(input: ByteReader): unknown {
  const json = new TextDecoder().decode(input.bytes(input.uint(MAX_JSON_BYTES)));
  return JSON.parse(json, (_key, value) => {
    const length = value?.$bytes;
    // A copy, since VS Code posts all of a view's buffer to a webview, and cannot post a Buffer.
    return Number.isInteger(length) && length >= 0 ? new Uint8Array(input.bytes(length)) : value;
  });
}
