// Bytes as they stand in a saved value.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { bytesOf } from "../state/contents";

export function toText(data: ArrayBufferView): string {
  return btoa(strFromU8(deflateSync(bytesOf(data)), true));
}

export function toBytes(text: unknown): Uint8Array<ArrayBuffer> {
  return inflateSync(strToU8(atob(text as string), true)).slice();
}
