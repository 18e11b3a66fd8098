// What bundles import as "framepull/assets", to unpack the pictures and sounds embedded in them.
import { inflateSync, strToU8 } from "fflate";
import { Sprite, type Samples } from "./index";

function unpack(base64: string, out?: Uint8Array): Uint8Array {
  return inflateSync(strToU8(atob(base64), true), { out });
}

export function decodeSprite(width: number, height: number, base64: string): Sprite {
  return Sprite.fromRgba(width, height, unpack(base64, new Uint8Array(width * height * 4)));
}

export function decodeSamples(rate: number, base64: string): Samples {
  const values = new Int16Array(unpack(base64).slice().buffer);
  return { rate, data: Float32Array.from(values, (value) => value / 32768) };
}
