import { decode, Encoder } from "@msgpack/msgpack";
import { parseJson } from "../schemas";

// What a host sends is binary, and its first byte says how to read the rest. JSON is the form that
// every version understands, so a refusal can name a mismatch.
const JSON_TAG = "{".charCodeAt(0);
export const VIEW_TAG = 1;
const PACKED_TAG = 2;

const packer = new Encoder({ ignoreUndefined: true });

export function jsonToWire(message: object): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(message));
}

/** For messages that hold bytes. */
export function packToWire(message: object): Uint8Array {
  const packed = packer.encodeSharedRef(message);
  const bytes = new Uint8Array(1 + packed.length);
  bytes[0] = PACKED_TAG;
  bytes.set(packed, 1);
  return bytes;
}

/** The message in some bytes, not yet validated. Undefined if there is none. */
export function fromWire(bytes: Uint8Array): unknown {
  if (bytes[0] === VIEW_TAG) return { type: "view", bytes: bytes.subarray(1) };
  if (bytes[0] === JSON_TAG) return parseJson(new TextDecoder().decode(bytes));
  if (bytes[0] !== PACKED_TAG) return undefined;
  try {
    return decode(bytes.subarray(1), { maxArrayLength: 1024, maxMapLength: 32 });
  } catch {
    return undefined;
  }
}
